"""Accuracy on real papers, which are kept beside the repository with their scorer."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.extractors.extracting import extract

SHARED = Path(__file__).parents[3] / "shared"
FLOORS = {
    "f1": 0.97,
    "context_precision": 0.92,
    "context_recall": 0.92,
    "doi": 0.95,
    "title": 0.95,
    "published": 0.88,
    "licence": 0.88,
}


@pytest.mark.slow
@pytest.mark.skipif(not (SHARED / "corpus").exists(), reason="needs the corpus in ../shared")
def test_figures_context_and_metadata(tmp_path):
    with (tmp_path / "papers.jsonl").open("w") as papers, (tmp_path / "figures.jsonl").open("w") as figures:
        for path in sorted((SHARED / "corpus" / "pdf").glob("*.pdf")):
            extraction = extract(path)
            print(json.dumps({"source": path.name, **extraction.metadata.model_dump()}), file=papers)
            for figure in extraction.figures:
                print(json.dumps({"source": path.name, **figure.model_dump()}), file=figures)
    command = [
        sys.executable,
        SHARED / "tools" / "score_figures.py",
        tmp_path,
        SHARED / "corpus" / "truth",
        "--json",
    ]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    assert {name: scores[name] for name, floor in FLOORS.items() if scores[name] < floor} == {}
    assert scores["wrong_metadata"] <= 2
