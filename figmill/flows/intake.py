"""Taking files into a workspace."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from figmill.flows.layouts import LayoutChoice
from figmill.flows.run import Run
from figmill.records.files import SourceFile
from figmill.sources.folder import identify
from figmill.warehouse import papers

# Fewer files than this are read before a progress bar could be seen.
FILES_WORTH_A_BAR = 200


def take_in(run: Run, pdfs: Sequence[Path], layout: LayoutChoice) -> None:
    """Copy new papers into the store, and record the files that are new, changed or gone.

    A layout that was asked for is remembered for these papers alone.
    """
    database, store = run.workspace.database, run.workspace.store
    known = papers.known_files(database)
    paths = [pdf.parent.resolve() / pdf.name for pdf in pdfs if not store.holds(pdf)]
    bar = run.progress.add_task("Reading files", total=len(paths), visible=len(paths) >= FILES_WORTH_A_BAR)
    files, layouts = [], {}
    for path in paths:
        file = identify(path, run.settings.limits, known)
        if file.paper_id and not store.paper(file.paper_id).exists():
            file = layout.vetted(path, file)
            if file.paper_id:
                store.add_paper(path, file.paper_id)
        files.append(file)
        if file.paper_id and (output := layout.output_for(path)):
            layouts[file.paper_id] = store.add_layout(output)
        elif file.paper_id and layout.engine:
            layouts[file.paper_id] = layout.engine
        run.progress.advance(bar)
    files += _vanished(known, named={file.path for file in files})
    # One transaction, so the order of arrival is the same wherever a kill falls.
    if changed := [file for file in files if known.get(file.path) != file]:
        papers.add_files(database, changed)
    papers.choose_layouts(database, layouts)


def _vanished(known: Mapping[str, SourceFile], named: set[str]) -> Iterator[SourceFile]:
    for path, file in known.items():
        if not file.gone and path not in named and not os.path.lexists(path):
            yield file.model_copy(update={"gone": True})
