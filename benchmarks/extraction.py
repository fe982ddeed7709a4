"""Measures the speed, memory and accuracy of `figmill extract` beside its peers, in one run.

    python -m benchmarks.extraction CORPUS SCORER

CORPUS has `pdf/NAME.pdf` and `truth/NAME.json`. SCORER is a script that takes `OUT TRUTH --json`.
A peer that is not installed is named and left out. Run it on an idle machine.
"""

import argparse
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.timing import Cost, measure
from figmill.errors import UsageError
from figmill.extractors.mineru.running import program

LOCATING, FULL, TWO_JOBS = "figmill extract --no-images", "figmill extract", "figmill extract --jobs 2"
FLOOR, PYMUPDF4LLM, MINERU = "floor: text and boxes", "pymupdf4llm layout", "MinerU flash"

METHOD = """\
CPU is user plus system time, start-up and child processes included. Memory is the largest single process.
Each row is one run over all the papers; figmill has one job unless the row says otherwise.
The peers parse whole documents: reading order, tables and all the text. figmill does less, by design.
Both peers run without OCR. pymupdf4llm writes no images; MinerU writes its crops, as it always does.
The peers list no numbered figures. To score them, their layouts went through figmill's own trimming to
ink, pairing of captions and search for mentions, which is not charged to their time. Those steps were
tuned on figmill's and MinerU's layouts, not on pymupdf4llm's."""


@dataclass(frozen=True)
class Row:
    cost: Cost
    scores: dict[str, float]


class Bench:
    def __init__(self, corpus: Path, scorer: Path, names: list[str], work: Path) -> None:
        self.scorer, self.work = scorer, work
        self.pdfs, self.truth = work / "pdf", work / "truth"
        # Copies, so that the scorer sees only the chosen papers and no contender finds a cold disk.
        for folder, suffix in ((self.pdfs, ".pdf"), (self.truth, ".json")):
            folder.mkdir()
            for name in names:
                shutil.copy(corpus / folder.name / f"{name}{suffix}", folder)

    def rows(self) -> Iterator[tuple[str, Row]]:
        yield (
            FLOOR,
            Row(self._python("floor", "benchmarks.readers", "floor", self.pdfs, self.work / "floor"), {}),
        )
        yield LOCATING, self._figmill("locating", "--jobs", "1", "--no-images")
        yield FULL, self._figmill("full", "--jobs", "1")
        yield TWO_JOBS, self._figmill("two-jobs", "--jobs", "2")
        if importlib.util.find_spec("pymupdf4llm"):
            parsed = self.work / "pymupdf4llm"
            cost = self._python("pymupdf4llm", "benchmarks.readers", "pymupdf4llm", self.pdfs, parsed)
            yield PYMUPDF4LLM, Row(cost, self._peer_scores(parsed))
        try:
            command: list[str | Path] = [program(), "parse", self.pdfs, "--output", self.work / "mineru"]
        except UsageError:
            return
        command += ["--format", "zip", "--tier", "flash", "--ocr-mode", "txt"]
        yield MINERU, Row(measure(command, self.work / "mineru.log"), self._peer_scores(self.work / "mineru"))

    def pages(self) -> int:
        papers = (self.work / "full" / "papers.jsonl").read_bytes().splitlines()
        return sum(json.loads(paper)["pages"] for paper in papers)

    def _python(self, name: str, module: str, *arguments: str | Path) -> Cost:
        return measure([sys.executable, "-m", module, *arguments], self.work / f"{name}.log")

    def _figmill(self, name: str, *options: str) -> Row:
        out = self.work / name
        return Row(
            self._python(name, "figmill", "extract", self.pdfs, "--out", out, *options), self._scores(out)
        )

    def _peer_scores(self, parsed: Path) -> dict[str, float]:
        out = self.work / f"{parsed.name}-figures"
        self._python(out.name, "benchmarks.pairing", parsed.name, self.pdfs, parsed, out)
        return self._scores(out)

    def _scores(self, out: Path) -> dict[str, float]:
        printed = subprocess.check_output([sys.executable, self.scorer, out, self.truth, "--json"])
        return dict(json.loads(printed.splitlines()[-1]))


def report(rows: dict[str, Row], pages: int) -> Iterator[str]:
    """Markdown, ready for the docs."""
    peers = [name for name in (PYMUPDF4LLM, MINERU) if name in rows]
    yield "| | CPU s | CPU ms a page | × floor | Wall s | Peak MB | Figure F1 | Context P / R | Panel P / R |"
    yield "|---" * 9 + "|"
    for name, row in rows.items():
        cost, scores = row.cost, row.scores
        cells = [
            name,
            f"{cost.cpu_seconds:.1f}",
            f"{1000 * cost.cpu_seconds / pages:.0f}",
            f"{cost.cpu_seconds / rows[FLOOR].cost.cpu_seconds:.1f}",
            f"{cost.wall_seconds:.1f}",
            f"{cost.peak_megabytes:.0f}",
            f"{scores['f1']:.3f}" if scores else "",
            _pair(scores, "context") if scores else "",
            _pair(scores, "panel") if name in (FULL, TWO_JOBS) else "",
        ]
        yield f"| {' | '.join(cells)} |"
    yield ""
    for peer in peers:
        locating, full = (
            rows[peer].cost.cpu_seconds / rows[own].cost.cpu_seconds for own in (LOCATING, FULL)
        )
        yield f"- Of the CPU time of {peer}, locating takes 1/{locating:.1f} and the full job 1/{full:.1f}."
    gain = rows[FULL].cost.wall_seconds / rows[TWO_JOBS].cost.wall_seconds
    yield f"- Two jobs are {gain:.2f} times as fast as one."
    for absent in sorted({PYMUPDF4LLM, MINERU} - rows.keys()):
        yield f"- {absent} is not installed, so it was not measured."


def _pair(scores: dict[str, float], name: str) -> str:
    return f"{scores[f'{name}_precision']:.3f} / {scores[f'{name}_recall']:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--papers", nargs="+", metavar="NAME", help="only these papers")
    options = parser.parse_args()
    known = sorted(path.stem for path in (options.corpus / "truth").glob("*.json"))
    names = options.papers or known
    if not names or not set(names) <= set(known) or not options.scorer.is_file():
        parser.error("the scorer, the corpus's truth or one of the papers was not found")
    with tempfile.TemporaryDirectory(prefix="figmill-benchmark-") as work:
        bench = Bench(options.corpus, options.scorer, names, Path(work))
        rows = {}
        for name, row in bench.rows():
            print(f"{name}: {row.cost.wall_seconds:.0f} s", file=sys.stderr)
            rows[name] = row
        pages = bench.pages()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{len(names)} papers, {pages} pages; {machine}.", "", *report(rows, pages), "", METHOD, sep="\n")


if __name__ == "__main__":
    main()
