import os
from pathlib import Path

import pytest

from figmill.extractors.mineru import find_output
from tests.extractors.mineru.outputs import saved

PDF = Path("papers/v1.2 [draft].pdf")


@pytest.mark.parametrize(
    "place",
    [
        "{0}/auto/{0}_middle.json",
        "{0}/hybrid_auto/{0}_middle.json",
        "{0}_middle.json",
        "{0}.zip",
        "{0}.json",
        "{0}/middle_json.json",
        "{0}/layout.json",
    ],
)
def test_output_is_found_where_each_version_puts_it(tmp_path, place):
    saved(tmp_path / place.format("another"), {})
    assert find_output(tmp_path, PDF) is None
    own = saved(tmp_path / place.format(PDF.stem), {})
    assert find_output(tmp_path, PDF) == own


def test_the_folder_may_be_the_papers_own(tmp_path):
    own = saved(tmp_path / PDF.stem / "middle_json.json", {})
    assert find_output(own.parent, PDF) == own


@pytest.mark.parametrize("older", ["ocr", "vlm"])
def test_the_newest_of_several_runs_is_taken(tmp_path, older):
    runs = {
        name: saved(tmp_path / PDF.stem / name / f"{PDF.stem}_middle.json", {}) for name in ("ocr", "vlm")
    }
    os.utime(runs.pop(older), (0, 0))
    assert [find_output(tmp_path, PDF)] == list(runs.values())
