"""`figmill export`: a copy of the release that no later build changes."""

import shutil
import tempfile
from pathlib import Path

from figmill.errors import FigmillError, UsageError
from figmill.flows.publishing import publish
from figmill.release.folder import MANIFEST
from figmill.settings import load_settings
from figmill.warehouse import funnel, released
from figmill.warehouse.workspace import Workspace


def export(workspace: Workspace, out: Path) -> int:
    """The number of items."""
    dataset = load_settings(workspace.root).dataset
    if out.resolve().is_relative_to(workspace.release.resolve()):
        raise UsageError(f"{out} is in the draft release, which builds rewrite; export to another folder")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"{out} already holds something, and an export never overwrites; name a new folder")
    with workspace.sole_builder():
        status = funnel.status(workspace.database)
        if status.unfinished:
            raise FigmillError("the last build left papers unfinished; run it again first")
        if not status.items:
            raise FigmillError(f"{workspace.root} has no items to export; `figmill status` says why")
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".figmill-export-") as scratch:
            publish(workspace, Path(scratch), released.contents(workspace.database), dataset)
            out.mkdir(exist_ok=True)
            # The manifest goes last: it marks the release as complete.
            for entry in sorted(Path(scratch).iterdir(), key=lambda entry: entry.name == MANIFEST):
                shutil.move(entry, out)
    return status.items
