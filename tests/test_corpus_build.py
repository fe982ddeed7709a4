"""A build of real papers, judged by guessers that see no picture."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.commands import figmill, released

SHARED = Path(__file__).parents[2] / "shared"


@pytest.mark.slow
@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="needs the corpus in ../shared")
def test_real_papers_give_enough_items_and_no_shortcut(tmp_path):
    figmill("build", SHARED / "corpus" / "pdf", "-w", tmp_path, "--no-prefect")
    rows = released(tmp_path / "release").values()
    recipes = Counter(row["recipe"] for row in rows)
    assert recipes["perturbed"] >= 40
    assert recipes["perturbed"] + recipes["sibling"] >= 200
    assert len({(row["paper_id"], row["kind"], row["figure"], row["recipe"]) for row in rows}) == len(rows)
    guessers = subprocess.run(
        [sys.executable, SHARED / "tools" / "shortcuts.py", tmp_path / "release"],
        capture_output=True,
        text=True,
    )
    assert guessers.returncode == 0, guessers.stdout + guessers.stderr
