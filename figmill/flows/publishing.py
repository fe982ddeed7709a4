"""From the warehouse to a release folder: the workspace's draft, or an export."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from figmill.errors import FigmillError, UsageError
from figmill.flows.run import Run
from figmill.records.summaries import Contents
from figmill.release import folder
from figmill.release.preview import ITEMS_A_RECIPE
from figmill.settings import DatasetSettings, load_settings
from figmill.warehouse import funnel, released
from figmill.warehouse.workspace import Workspace


def stale_draft(run: Run) -> list[Contents]:
    contents = released.contents(run.workspace.database)
    return [] if folder.is_current(run.workspace.release, contents, run.settings.dataset) else [contents]


def update_draft(run: Run, drafts: Sequence[Contents]) -> Iterator[int]:
    for contents in drafts:
        _write(run.workspace, run.workspace.release, contents, run.settings.dataset)
        yield 1


def export(root: Path, out: Path) -> Contents:
    """A copy of the release that no later build changes."""
    workspace = Workspace(root)
    dataset = load_settings(root).dataset
    if out.resolve().is_relative_to(workspace.release.resolve()):
        raise UsageError(f"{out} is in the draft release, which builds rewrite; export to another folder")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"{out} already holds something, and an export never overwrites; name a new folder")
    with workspace.sole_builder():
        if unfinished := funnel.status(workspace.database).unfinished:
            raise FigmillError(f"the last build left {unfinished} papers unfinished; run it again first")
        contents = released.contents(workspace.database)
        if not contents.shards:
            raise FigmillError(f"{root} has no items to export; `figmill status` says why")
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".figmill-export-") as scratch:
            staged = Path(scratch, "release")
            _write(workspace, staged, contents, dataset)
            out.mkdir(exist_ok=True)
            # The manifest goes last: it marks the release as complete.
            for entry in sorted(staged.iterdir(), key=lambda entry: entry.name == folder.MANIFEST):
                shutil.move(entry, out)
    return contents


def _write(workspace: Workspace, target: Path, contents: Contents, dataset: DatasetSettings) -> None:
    folder.write_release(
        target,
        contents,
        dataset,
        rows_of=partial(released.shard_rows, workspace.database),
        sample=released.sample_rows(workspace.database, ITEMS_A_RECIPE),
        read_image=workspace.store.read,
    )
