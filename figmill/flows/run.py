"""What the stages of one build share, and the shape of a stage."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.progress import Progress

from figmill.flows.workers import Workers
from figmill.prompts.packs import DomainPack
from figmill.settings import Settings
from figmill.warehouse.workspace import Workspace

Input = TypeVar("Input")

# A Prefect task costs about 50 ms, so it takes a batch; a batch's records are in memory together.
BATCH_SIZE = 100


@dataclass(frozen=True)
class Run:
    workspace: Workspace
    settings: Settings
    pack: DomainPack
    workers: Workers
    progress: Progress
    # Whether papers that failed before are tried again.
    retry: bool


@dataclass(frozen=True)
class Stage(Generic[Input]):
    name: str
    activity: str
    missing: Callable[[Run], Sequence[Input]]
    # Yields the number of inputs that it has just stored.
    work: Callable[[Run, Sequence[Input]], Iterator[int]]
    # The rules and settings that decide its output for a paper; None where it has none a paper.
    depends_on: Callable[[Settings, DomainPack], object] | None = None


Executor = Callable[[str, Callable[[], None]], None]


def directly(_name: str, batch: Callable[[], None]) -> None:
    batch()


def run_stages(run: Run, stages: Iterable[Stage[Any]], execute: Executor) -> None:
    for stage in stages:
        _run_stage(run, stage, execute)


def _run_stage(run: Run, stage: Stage[Input], execute: Executor) -> None:
    inputs = stage.missing(run)
    if not inputs:
        return
    bar = run.progress.add_task(stage.activity, total=len(inputs))
    for start in range(0, len(inputs), BATCH_SIZE):

        def batch(start: int = start) -> None:
            for stored in stage.work(run, inputs[start : start + BATCH_SIZE]):
                run.progress.advance(bar, stored)

        execute(stage.name, batch)
