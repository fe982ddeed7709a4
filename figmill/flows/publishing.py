"""From the warehouse to a release folder."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from figmill.flows.run import Run
from figmill.records.summaries import Contents
from figmill.release import folder
from figmill.release.preview import ITEMS_A_RECIPE
from figmill.settings import DatasetSettings
from figmill.warehouse import released
from figmill.warehouse.workspace import Workspace


def stale_draft(run: Run) -> list[Contents]:
    contents = released.contents(run.workspace.database)
    return [] if folder.is_current(run.workspace.release, contents, run.settings.dataset) else [contents]


def update_draft(run: Run, drafts: Sequence[Contents]) -> Iterator[int]:
    for contents in drafts:
        publish(run.workspace, run.workspace.release, contents, run.settings.dataset)
        yield 1


def publish(workspace: Workspace, target: Path, contents: Contents, dataset: DatasetSettings) -> None:
    folder.write_release(
        target,
        contents,
        dataset,
        rows_of=partial(released.shard_rows, workspace.database),
        sample=released.sample_rows(workspace.database, ITEMS_A_RECIPE),
        read_image=workspace.store.read,
    )
