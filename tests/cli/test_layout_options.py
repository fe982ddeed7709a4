import json
import shutil

import pytest

from tests.commands import figmill, query, status
from tests.extractors.mineru.outputs import BODY, saved, version_4, write_paper

ENGINES = "SELECT layout->>'engine' FROM layouts"


@pytest.fixture
def paper(tmp_path):
    saved(tmp_path / "parsed" / "grains.json", version_4())
    return write_paper(tmp_path / "grains.pdf")


def test_extract_reads_existing_output_and_names_a_paper_that_has_none(paper, tmp_path):
    write_paper(tmp_path / "other.pdf", f"More. {BODY}")
    result = figmill("extract", ".", "--out", "out", "--layout-from", "parsed", cwd=tmp_path)
    assert "other.pdf has no MinerU output" in result.stderr
    assert json.loads((tmp_path / "out" / "figures.jsonl").read_text())["caption"] == "Grains of the film."
    assert json.loads((tmp_path / "out" / "layout" / "grains.json").read_text())["engine"] == "mineru"


def test_a_workspace_keeps_a_papers_layout_until_another_is_named(paper, tmp_path):
    root = tmp_path / "root"

    def build(*options):
        # One figure is too few for an item.
        figmill("build", paper, "-w", root, "--no-prefect", *options, exits=1)
        assert status(root)["figures"] == 1
        return query(root, ENGINES)

    assert build("--layout-from", tmp_path / "parsed") == [("mineru",)]
    shutil.rmtree(tmp_path / "parsed")
    (root / "figmill.toml").write_text("[extraction]\ndpi = 150")
    assert build() == [("mineru",)]
    assert build("--layout", "builtin") == [("builtin",)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--layout", "builtin", "--layout-from", "parsed"], "not both"),
        (["--layout-from", "typo"], "not a folder"),
    ],
)
def test_wrong_layout_options_are_wrong_usage(paper, tmp_path, options, message):
    assert message in figmill("extract", paper, "--out", "out", *options, exits=2, cwd=tmp_path).stderr
