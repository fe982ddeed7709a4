"""What the user sees. Results go to standard output; progress, notices and errors to standard error."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from figmill.records.files import Notice
from figmill.records.summaries import Status

MOST_NOTICES_IN_BRIEF = 10
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def _plain(value: object) -> str:
    """File names and papers' text must not steer the terminal."""
    return CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", str(value))


def say(line: str) -> None:
    out.print(_plain(line), soft_wrap=True)


def print_error(message: str) -> None:
    err.print(Text.assemble(("Error: ", "bold red"), _plain(message)), soft_wrap=True)


def print_warning(message: str, word: str = "Warning") -> None:
    err.print(Text.assemble((f"{word}: ", "yellow"), _plain(message)), soft_wrap=True)


def print_json(value: object) -> None:
    print(to_json(value, indent=2, ensure_ascii=True, inf_nan_mode="null", bytes_mode="hex").decode())


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(when_stopped: str) -> Iterator[Progress]:
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    try:
        with Progress(*columns, TimeRemainingColumn(elapsed_when_finished=True), console=err) as bars:
            yield bars
    except KeyboardInterrupt:
        err.print(when_stopped)
        raise


def print_notices(
    failed: Sequence[Notice], duplicates: Sequence[Notice], warnings: Sequence[Notice], most: int | None
) -> None:
    """Every skipped file is named; of the lesser notices, `most` of each kind."""
    here = f"{Path.cwd()}{os.sep}"
    kinds = ("Skipped", failed, None), ("Counted once", duplicates, most), ("Warning", warnings, most)
    for word, notices, limit in kinds:
        for notice in notices[:limit]:
            print_warning(
                f"{notice.source.removeprefix(here)} {notice.detail.replace(f' {here}', ' ')}", word
            )
        if limit and len(notices) > limit:
            err.print(f"… and {len(notices) - limit:,} more, which `figmill status` lists.")


def print_status(status: Status, in_full: bool = False) -> None:
    print_notices(
        status.failed, status.duplicates, status.warnings, None if in_full else MOST_NOTICES_IN_BRIEF
    )
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("")
    table.add_column("in", justify="right")
    table.add_column("kept", justify="right", style="bold")
    table.add_column("dropped because")
    for step in status.funnel:
        reasons = ", ".join(f"{reason.replace('_', ' ')} {n:,}" for reason, n in step.dropped.items())
        table.add_row(step.name, f"{step.entered:,}", f"{step.kept:,}", reasons)
    out.print(table)


def print_release(release: Path, items: int, changed: bool) -> None:
    say(f"\n{'' if changed else 'Nothing to do. '}{count(items, 'item')} in {release}")
    say(f"Browse a sample: {release / 'preview.html'}")


def print_next_step(status: Status, workspace: Path, outdated: bool) -> None:
    option = f"-w {quoted(workspace)}"
    if status.unfinished:
        advice = f"{count(status.unfinished, 'paper')} unfinished. Unless a build is running, run it again."
    elif outdated:
        advice = f"The settings or rules have changed. Apply them with: figmill build PDFS {option}"
    elif status.items:
        advice = f"{count(status.items, 'item')}. Freeze them with: figmill export {option} --out DIR"
    else:
        advice = f"No items yet. Add papers with: figmill build PDFS {option}"
    say(f"\n{advice}")


def print_rows(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    cells = [["NULL" if value is None else _plain(value) for value in row] for row in [columns, *rows]]
    if not out.is_terminal:
        for row in cells:
            print("\t".join(re.sub(r"[\t\n]", " ", cell) for cell in row))
        return
    table = Table(box=None, pad_edge=False)
    for heading in cells[0]:
        table.add_column(heading, overflow="fold")
    for row in cells[1:]:
        table.add_row(*row)
    out.print(table)
