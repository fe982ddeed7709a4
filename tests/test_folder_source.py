import os

import pytest

from figmill.errors import FigmillError, UsageError
from figmill.settings import Limits
from figmill.sources.folder import find_pdfs, identify


def test_pdfs_are_found_in_any_case_and_depth_and_only_once(tmp_path):
    wanted = [tmp_path / "a b" / "Müller.PDF", tmp_path / "z.pdf"]
    for path in [
        *wanted,
        tmp_path / "._z.pdf",
        tmp_path / "notes.txt",
        tmp_path / "folder.pdf" / "inner.txt",
    ]:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    (tmp_path / "a b" / "loop").symlink_to(tmp_path)
    assert find_pdfs([tmp_path, tmp_path / "a b" / ".." / "z.pdf"]) == wanted


def test_a_missing_place_is_wrong_usage_and_an_empty_one_is_a_failure(tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        find_pdfs([tmp_path / "typo"])
    with pytest.raises(FigmillError, match="no PDF files"):
        find_pdfs([tmp_path])


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(10**12)
    assert identify(tmp_path / "huge.pdf", Limits(), {}).reason == "too_large"


def test_a_broken_link_and_a_pipe_are_named(tmp_path):
    (tmp_path / "link.pdf").symlink_to("gone")
    os.mkfifo(tmp_path / "pipe.pdf")
    assert [identify(path, Limits(), {}).reason for path in find_pdfs([tmp_path])] == ["unreadable"] * 2


def test_a_file_is_read_again_only_when_it_has_changed(tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_text("one")
    remembered = identify(path, Limits(), {}).model_copy(update={"paper_id": "remembered"})
    assert identify(path, Limits(), {remembered.path: remembered}).paper_id == "remembered"
    path.write_text("longer")
    assert identify(path, Limits(), {remembered.path: remembered}).paper_id != "remembered"
