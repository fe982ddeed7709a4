import json
import shutil
import subprocess
import sys

import cv2
import pytest

from figmill.warehouse import ledger
from figmill.warehouse.workspace import Workspace
from tests.commands import figmill, snapshot


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_extract_writes_papers_figures_layouts_crops_and_overlays(papers, tmp_path):
    (papers / "empty.pdf").touch()
    out = tmp_path / "out"
    result = figmill("extract", papers, "--out", out, "--overlay", cwd=tmp_path)
    assert "empty.pdf is empty" in result.stderr
    assert "12 figures from 3 papers" in result.stdout
    assert [paper["source"] for paper in lines(out / "papers.jsonl")] == sorted(
        map(str, papers.glob("synthetic*"))
    )
    assert all(
        len(json.loads((out / paper["layout"]).read_text())["pages"]) == 3
        for paper in lines(out / "papers.jsonl")
    )
    first, *_ = figures = lines(out / "figures.jsonl")
    assert first["image"] == "images/synthetic-battery-cells/figure-1.png"
    assert first["caption"] == "Nyquist plot of a freshly assembled coin cell held at room temperature."
    assert all(
        cv2.imread(str(out / figure["image"])) is not None and figure["mentions"] for figure in figures
    )
    assert len(list(out.glob("overlays/*/page-*.png"))) == 9
    assert not list(out.glob(".*")) and not (tmp_path / "figmill-workspace").exists()


def test_papers_of_one_name_keep_their_own_files_and_copies_count_once(example_papers, tmp_path):
    first, second, _ = sorted(example_papers.iterdir())
    for folder, paper in ("a", first), ("b", second), ("c", second):
        (tmp_path / folder).mkdir()
        shutil.copy(paper, tmp_path / folder / "paper.pdf")
    result = figmill("extract", "a", "b", "c", "--out", "out", "--no-images", "--jobs", 1, cwd=tmp_path)
    assert "c/paper.pdf is the same paper as b/paper.pdf" in result.stderr
    assert len(list(tmp_path.glob("out/layout/*.json"))) == 2
    assert {figure["image"] for figure in lines(tmp_path / "out" / "figures.jsonl")} == {None}
    assert not (tmp_path / "out" / "images").exists()


def test_extract_fails_when_nothing_is_usable_and_keeps_earlier_output(tmp_path):
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "figures.jsonl").write_text("earlier")
    assert "no paper could be read" in figmill("extract", tmp_path, "--out", tmp_path / "out", exits=1).stderr
    assert (tmp_path / "out" / "figures.jsonl").read_text() == "earlier"


def test_init_writes_settings_once(tmp_path):
    figmill("init", "-w", tmp_path / "new")
    settings = tmp_path / "new" / "figmill.toml"
    assert "# dpi = 300" in settings.read_text()
    settings.write_text("# mine")
    figmill("init", "-w", tmp_path / "new")
    assert settings.read_text() == "# mine"


@pytest.mark.parametrize("arguments", [["status"], ["sql", "SELECT 1"], ["export", "--out", "frozen"]])
def test_a_folder_that_is_no_workspace_is_named_and_not_created(tmp_path, arguments):
    assert "figmill build" in figmill(*arguments, "-w", "typo", exits=1, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_status_shows_the_funnel_and_the_next_step(built):
    assert {"pages", "sibling", "export"} <= set(figmill("status", "-w", built).stdout.split())


def test_sql_prints_rows_or_json_and_refuses_to_write(built):
    assert (
        figmill("sql", "SELECT count(*) AS n, NULL AS x FROM figures", "-w", built).stdout
        == "n\tx\n12\tNULL\n"
    )
    papers = json.loads(figmill("sql", "FROM papers", "-w", built, "--json").stdout)
    assert [paper["status"] for paper in papers] == ["accepted"] * 3
    assert "only reads" in figmill("sql", "DROP VIEW items", "-w", built, exits=2).stderr


def test_an_export_equals_the_draft_and_is_never_overwritten(built, tmp_path):
    figmill("export", "-w", built, "--out", tmp_path / "v1", "--format", "hf")
    frozen = snapshot(tmp_path / "v1")
    assert {name: content for name, (_, content) in frozen.items()} == {
        name: content for name, (_, content) in snapshot(built / "release").items()
    }
    assert "never overwrites" in figmill("export", "-w", built, "--out", tmp_path / "v1", exits=2).stderr
    assert snapshot(tmp_path / "v1") == frozen


def test_status_and_export_say_when_the_settings_have_changed(workspace, tmp_path):
    (workspace / "figmill.toml").write_text('[questions]\nrecipes = ["sibling"]')
    assert "have changed" in figmill("status", "-w", workspace).stdout
    assert "have changed" in figmill("export", "-w", workspace, "--out", tmp_path / "v1").stderr


def test_an_unfinished_build_is_not_exported(workspace, tmp_path):
    ledger.adopt_fingerprints(Workspace(workspace).database, {"check": "newer rules"})
    assert "unfinished" in figmill("export", "-w", workspace, "--out", tmp_path / "v1", exits=1).stderr


def test_the_command_line_loads_no_heavy_library_and_turns_telemetry_off():
    script = "import figmill.cli, os, sys; print(os.environ['DO_NOT_TRACK'], *sys.modules)"
    switch, *modules = subprocess.check_output([sys.executable, "-c", script], env={}, text=True).split()
    assert switch == "1"
    assert not {"prefect", "duckdb", "pymupdf", "pyarrow", "cv2", "pydantic"} & set(modules)
