"""Kills and Ctrl-C, at each phase of a build."""

import os
import signal
import time
from random import Random

import pytest

from tests.commands import figmill, query, released
from tests.processes import Started, wait_until

pytestmark = pytest.mark.slow

PHASES = {
    "starting the server": lambda build, root: build.has("private_server"),
    "extracting": lambda build, root: any(root.glob("images/*/*.png")),
    "writing the release": lambda build, root: (root / "release").exists(),
}


def assert_finishes_the_same(papers, root, built):
    figmill("build", papers, "-w", root, "--no-prefect")
    assert released(root / "release") == released(built / "release")
    assert query(root, "SELECT count(*) FROM facts.finished") == query(
        built, "SELECT count(*) FROM facts.finished"
    )


def test_prefect_starts_and_stops_by_itself_quietly(example_papers, built, tmp_path):
    with Started("build", example_papers, "-w", tmp_path / "root", log=tmp_path / "log") as build:
        assert build.process.wait() == 0
        wait_until(lambda: not build.family(), seconds=20)
    wait, *bars, funnel_heading = build.log.read_text().splitlines()[:6]
    assert wait.startswith("Starting a local Prefect server")
    assert [bar.split()[0] for bar in bars] == ["Extracting", "Writing", "Checking", "Writing"]
    assert "kept" in funnel_heading
    assert released(tmp_path / "root" / "release") == released(built / "release")


@pytest.mark.parametrize("phase", PHASES)
def test_sigkill_leaves_no_process_and_loses_nothing(example_papers, built, tmp_path, phase):
    root = tmp_path / "root"
    with Started("build", example_papers, "-w", root, log=tmp_path / "log") as build:
        wait_until(lambda: PHASES[phase](build, root))
        build.process.kill()
        wait_until(lambda: not build.family(), seconds=20)
    assert_finishes_the_same(example_papers, root, built)


@pytest.mark.parametrize("phase", ["starting the server", "extracting"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_request_to_stop_ends_quietly_and_leaves_no_process(example_papers, built, tmp_path, phase, stop):
    root = tmp_path / "root"
    with Started("build", example_papers, "-w", root, log=tmp_path / "log") as build:
        wait_until(lambda: PHASES[phase](build, root))
        os.killpg(build.process.pid, stop)
        assert build.process.wait(timeout=60) == 130
        wait_until(lambda: not build.family(), seconds=20)
    assert "Stopped." in build.log.read_text()
    assert "Traceback" not in build.log.read_text()
    assert_finishes_the_same(example_papers, root, built)


def test_kills_at_random_moments_end_in_the_same_items(example_papers, built, tmp_path):
    random = Random(0)
    for round_ in range(5):
        root = tmp_path / f"root-{round_}"
        for _ in range(3):
            with Started("build", example_papers, "-w", root, "--no-prefect", log=tmp_path / "log"):
                time.sleep(random.uniform(0.5, 3.5))
        assert_finishes_the_same(example_papers, root, built)


def test_a_kill_during_prefects_first_migration_spoils_no_later_start(example_papers, tmp_path):
    home = tmp_path / "prefect"
    arguments, env = ("build", example_papers, "-w", tmp_path / "root"), {"PREFECT_HOME": str(home)}
    with Started(*arguments, log=tmp_path / "log", env=env):
        wait_until(lambda: any(home.glob("figmill-*.db")))
    assert not any(home.glob("*.ready"))
    figmill(*arguments, env=env)
