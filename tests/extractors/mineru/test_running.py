import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from figmill.errors import UnreadablePaper, UsageError
from figmill.extractors.figures import locate_figures
from figmill.extractors.mineru import check_installed, run_mineru, running
from tests.extractors.mineru.outputs import PICTURE, version_4, write_paper
from tests.processes import wait_until
from tests.typeset import iou

PREAMBLE = """
import json, os, pathlib, subprocess, sys, time
here = pathlib.Path(__file__).parent
output = pathlib.Path(sys.argv[sys.argv.index("--output") + 1])
(here / "asked.json").write_text(json.dumps([sys.argv, os.environ["MINERU_MODEL_SOURCE"]]))
"""
HANGS = """
helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
(here / "pids.tmp").write_text(json.dumps([os.getpid(), helper.pid]))
(here / "pids.tmp").rename(here / "pids.json")
time.sleep(300)
"""


@pytest.fixture
def pdf(tmp_path):
    return write_paper(tmp_path / "paper.pdf")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script on PATH in MinerU's place."""
    monkeypatch.setattr(running, "COMMAND", "stand-in")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("MINERU_MODEL_SOURCE", raising=False)

    def install(script):
        (tmp_path / "stand-in").write_text(f"#!{sys.executable}{PREAMBLE}{script}")
        (tmp_path / "stand-in").chmod(0o755)

    return install


def asked(folder):
    return json.loads((folder / "asked.json").read_text())


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_without_mineru_the_error_says_how_to_install_it(stand_in):
    with pytest.raises(UsageError, match=r"pip install .*\[mineru\]"):
        check_installed()


@pytest.mark.parametrize(("text", "mode"), [({}, "txt"), ({"body": ""}, "ocr")])
def test_only_a_scan_gets_ocr_and_nothing_is_downloaded(stand_in, tmp_path, text, mode):
    stand_in(f"output.write_text({json.dumps(version_4())!r})")
    layout = run_mineru(write_paper(tmp_path / "paper.pdf", **text))
    arguments, model_source = asked(tmp_path)
    assert (layout.engine, arguments[-1], model_source) == ("mineru", mode, "local")


def test_a_failure_passes_on_minerus_last_words(stand_in, pdf):
    stand_in("sys.exit('No page could be drawn')")
    with pytest.raises(UnreadablePaper, match=r"mineru_failed.*No page could be drawn"):
        run_mineru(pdf)


def test_missing_models_are_named_with_the_way_to_get_them(stand_in, tmp_path):
    stand_in("sys.exit('Model repo is not ready')")
    with pytest.raises(UnreadablePaper, match=r"mineru_models.*models download"):
        run_mineru(write_paper(tmp_path / "scan.pdf", ""))


def test_mineru_is_ended_at_the_time_limit(stand_in, pdf):
    stand_in("time.sleep(300)")
    with pytest.raises(UnreadablePaper, match="timeout"):
        run_mineru(pdf, seconds=0.3)
    assert not [p for p in psutil.process_iter(["cmdline"]) if str(pdf) in (p.info["cmdline"] or [])]


def test_mineru_and_its_helpers_end_when_the_caller_is_killed(stand_in, pdf, tmp_path):
    stand_in(HANGS)
    script = (
        "import pathlib, sys; from figmill.extractors.mineru import run_mineru, running;"
        "running.COMMAND = 'stand-in'; run_mineru(pathlib.Path(sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", script, pdf]) as caller:
        wait_until((tmp_path / "pids.json").exists)
        caller.kill()
    wait_until(lambda: all(map(has_ended, json.loads((tmp_path / "pids.json").read_text()))), 30)
    arguments, _ = asked(tmp_path)
    wait_until(lambda: not Path(arguments[arguments.index("--output") + 1]).parent.exists(), 30)


@pytest.mark.slow
def test_the_real_mineru_finds_the_figure(pdf):
    try:
        check_installed()
    except UsageError:
        pytest.skip("needs MinerU: install the mineru extra")
    (figure,) = locate_figures(run_mineru(pdf)).figures
    assert (figure.caption, iou(figure.bbox, PICTURE) > 0.9) == ("Grains of the film.", True)
