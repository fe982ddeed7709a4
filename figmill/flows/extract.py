"""`figmill extract`: figures alone, into a folder, with no warehouse and no Prefect."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.progress import Progress

from figmill.files import require_folder
from figmill.flows.jobs import Destination, Found, extract_to_folder
from figmill.flows.layouts import LayoutChoice
from figmill.flows.workers import Workers
from figmill.records.base import Rejection, digest
from figmill.records.files import BUILTIN, Notice, duplicate_notice, missing_figure_notice
from figmill.settings import Limits, Settings
from figmill.sources.folder import find_pdfs, identify, printable

Value = TypeVar("Value")

# Leaves room for a suffix within the 255 bytes that file systems allow.
MAX_NAME_BYTES = 200


@dataclass
class Extracted:
    papers: int = 0
    figures: int = 0
    failed: list[Notice] = field(default_factory=list)
    duplicates: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)


def extract(
    places: Sequence[Path],
    out: Path,
    settings: Settings,
    *,
    images: bool,
    overlay: bool,
    layout: LayoutChoice,
    jobs: int | None,
    progress: Progress,
) -> Extracted:
    require_folder(out)
    out.mkdir(parents=True, exist_ok=True)
    report = Extracted()
    pdfs = _distinct(find_pdfs(places), settings.limits, layout, report)
    names = _folder_names(pdfs)
    bar = progress.add_task("Extracting figures", total=len(pdfs))
    with (
        tempfile.TemporaryDirectory(dir=out, prefix=".figmill-") as scratch,
        Path(scratch, "papers.jsonl").open("w", encoding="utf-8") as papers,
        Path(scratch, "figures.jsonl").open("w", encoding="utf-8") as figures,
        Workers(jobs, settings.limits.seconds) as workers,
    ):
        work = (
            partial(
                extract_to_folder,
                pdf,
                layout.output_for(pdf) or layout.engine or BUILTIN,
                settings,
                Destination(out, Path(scratch), name, images, overlay),
            )
            for pdf, name in zip(pdfs, names, strict=True)
        )
        for pdf, outcome in zip(pdfs, _in_order(workers.each(enumerate(work))), strict=True):
            source = printable(pdf)
            progress.advance(bar)
            if isinstance(outcome, Rejection):
                report.failed.append(Notice(source=source, **outcome.model_dump()))
                continue
            papers.write(_line(source, outcome.metadata.model_dump() | {"layout": outcome.layout_file}))
            figures.writelines(_line(source, figure.model_dump()) for figure in outcome.figures)
            _count(report, source, outcome)
        # A run that is stopped, or that reads nothing, leaves the lists of an earlier one.
        for listing in (figures, papers) if report.papers else ():
            listing.close()
            Path(listing.name).replace(out / Path(listing.name).name)
    return report


def _distinct(pdfs: Iterable[Path], limits: Limits, layout: LayoutChoice, report: Extracted) -> list[Path]:
    first: dict[str, Path] = {}
    for pdf in pdfs:
        file = layout.vetted(pdf, identify(pdf, limits, known={}))
        if file.paper_id is None:
            report.failed.append(Notice(source=file.path, reason=file.reason, detail=file.detail))
        elif (original := first.setdefault(file.paper_id, pdf)) != pdf:
            report.duplicates.append(duplicate_notice(file.path, printable(original)))
    return list(first.values())


def _folder_names(pdfs: Sequence[Path]) -> list[str]:
    """Each paper's files are named after it, with a suffix where two papers share a name."""
    stems = [pdf.stem.encode(errors="replace")[:MAX_NAME_BYTES].decode(errors="ignore") for pdf in pdfs]
    stems = [stem.strip(". ") or "paper" for stem in stems]
    uses = Counter(stem.casefold() for stem in stems)
    return [
        stem if uses[stem.casefold()] == 1 else f"{stem}-{digest(printable(pdf))[:8]}"
        for pdf, stem in zip(pdfs, stems, strict=True)
    ]


def _in_order(numbered: Iterable[tuple[int, Value]]) -> Iterator[Value]:
    early: dict[int, Value] = {}
    due = 0
    for number, value in numbered:
        early[number] = value
        while due in early:
            yield early.pop(due)
            due += 1


def _line(source: str, fields: dict[str, object]) -> str:
    return json.dumps({"source": source, **fields}, ensure_ascii=False) + "\n"


def _count(report: Extracted, source: str, found: Found) -> None:
    report.papers += 1
    report.figures += len(found.figures)
    report.warnings += [missing_figure_notice(source, missing) for missing in found.missing]
