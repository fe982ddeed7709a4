"""`figmill build`: every stage, with or without Prefect."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.progress import Progress

from figmill.errors import UsageError
from figmill.flows.intake import take_in
from figmill.flows.layouts import LayoutChoice
from figmill.flows.run import Run, directly, run_stages
from figmill.flows.stages import STAGES, fingerprints
from figmill.flows.workers import Workers
from figmill.prompts.packs import load_pack
from figmill.records.summaries import Status
from figmill.release.folder import belongs_to_another
from figmill.settings import load_settings
from figmill.sources.folder import find_pdfs
from figmill.warehouse import funnel, ledger
from figmill.warehouse.workspace import RELEASE_FOLDER, WAREHOUSE_FILE, Workspace


@dataclass(frozen=True)
class Built:
    status: Status
    release: Path
    did_work: bool


def build(
    places: Sequence[Path],
    root: Path,
    *,
    prefect: bool,
    jobs: int | None,
    layout: LayoutChoice,
    retry: bool,
    progress: Progress,
) -> Built:
    settings = load_settings(root)
    pack = load_pack(settings.questions.domain, root)
    pdfs = find_pdfs(places)
    if not (root / WAREHOUSE_FILE).exists() and belongs_to_another(release := root / RELEASE_FOLDER):
        raise UsageError(f"{release} holds files that a build would overwrite; choose another workspace")
    workspace = Workspace(root, create=True)
    with workspace.sole_builder(), Workers(jobs, settings.limits.seconds) as workers:
        run = Run(workspace, settings, pack, workers, progress, retry)
        ledger.adopt_fingerprints(workspace.database, fingerprints(settings, pack))
        take_in(run, pdfs, layout)
        has_work = any(stage.missing(run) for stage in STAGES)
        if has_work and prefect:
            from figmill.flows.orchestration import run_as_flow

            run_as_flow(run, STAGES)
        elif has_work:
            run_stages(run, STAGES, directly)
        return Built(funnel.status(workspace.database), workspace.release, has_work)
