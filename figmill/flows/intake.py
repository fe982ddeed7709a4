"""Taking files into a workspace."""

from collections.abc import Sequence
from pathlib import Path

from figmill.flows.run import Run
from figmill.records.files import SourceFile
from figmill.sources.folder import identify
from figmill.warehouse import papers

# Fewer files than this are read before a progress bar could be seen.
FILES_WORTH_A_BAR = 200


def take_in(run: Run, pdfs: Sequence[Path]) -> dict[Path, SourceFile]:
    """Copy new papers into the store, and record the files that are new or have changed."""
    database, store = run.workspace.database, run.workspace.store
    known = papers.known_files(database)
    paths = [pdf.parent.resolve() / pdf.name for pdf in pdfs if not store.holds(pdf)]
    bar = run.progress.add_task("Reading files", total=len(paths), visible=len(paths) >= FILES_WORTH_A_BAR)
    files = {}
    for path in paths:
        files[path] = file = identify(path, run.settings.limits, known)
        if file.paper_id and not store.paper(file.paper_id).exists():
            store.add_paper(path, file.paper_id)
        run.progress.advance(bar)
    # One transaction, so the order of arrival is the same wherever a kill falls.
    if changed := [file for file in files.values() if known.get(file.path) != file]:
        papers.add_files(database, changed)
    return files
