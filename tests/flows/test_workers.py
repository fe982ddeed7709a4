from functools import partial

import pytest

from figmill.flows.workers import Workers
from tests.flows import faults


def test_a_paper_that_crashes_hangs_or_is_refused_costs_only_itself(tmp_path):
    work = {
        "crash": faults.crash,
        "hang": faults.hang_in_c,
        "before": faults.succeed,
        "refused": faults.refuse,
        "stumbles": faults.stumble,
        "unlucky": partial(faults.crash_the_first_time, tmp_path / "marker"),
        "after": faults.succeed,
    }
    with Workers(jobs=2, seconds=3) as workers:
        outcomes = dict(workers.each(work.items()))
    assert {name: getattr(outcome, "reason", outcome) for name, outcome in outcomes.items()} == {
        "crash": "crash",
        "hang": "timeout",
        "before": "done",
        "refused": "password",
        "stumbles": "error",
        "unlucky": "done",
        "after": "done",
    }
    assert "bad xref" in outcomes["stumbles"].detail


def test_a_full_disk_stops_the_run_and_is_not_blamed_on_the_paper():
    with Workers(jobs=1, seconds=60) as workers, pytest.raises(OSError, match="No space"):
        list(workers.each([("paper", faults.fill_the_disk)]))
