"""The one list of stages."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from figmill import extractors, generators, validators
from figmill.flows import publishing
from figmill.flows.jobs import extract_one
from figmill.flows.run import Run, Stage
from figmill.generators.recipes import write_items
from figmill.prompts.packs import DomainPack, load_pack
from figmill.records.base import Rejection, digest
from figmill.records.files import BUILTIN, MINERU
from figmill.records.papers import Extraction
from figmill.settings import Settings, load_settings
from figmill.validators.checks import check_item
from figmill.warehouse import items, ledger, papers
from figmill.warehouse.ledger import Target
from figmill.warehouse.workspace import Workspace


def extract_papers(run: Run, targets: Sequence[Target]) -> Iterator[int]:
    database, store = run.workspace.database, run.workspace.store

    def job(target: Target) -> Callable[[], Extraction]:
        layout = target.layout if target.layout in (BUILTIN, MINERU) else store.root / target.layout
        return partial(extract_one, store.paper(target.paper_id), layout, run.settings, store.add_image)

    for target, outcome in run.workers.each((target, job(target)) for target in targets):
        if isinstance(outcome, Rejection):
            papers.add_failure(database, target, _limits(run), outcome)
        else:
            papers.add_extraction(database, target, outcome)
        yield 1


def write_questions(run: Run, targets: Sequence[Target]) -> Iterator[int]:
    figures = papers.figures_of(run.workspace.database, [target.paper_id for target in targets])
    attempts = {
        target: write_items(figures[target.paper_id], run.settings.questions, run.pack) for target in targets
    }
    items.add_attempts(run.workspace.database, attempts)
    yield len(targets)


def check_questions(run: Run, targets: Sequence[Target]) -> Iterator[int]:
    written = items.items_of(run.workspace.database, [target.paper_id for target in targets])
    verdicts = {
        target: {item_id: check_item(*shown) for item_id, shown in written[target.paper_id].items()}
        for target in targets
    }
    items.add_verdicts(run.workspace.database, verdicts)
    yield len(targets)


def _limits(run: Run) -> str:
    return digest(run.settings.limits.model_dump(exclude={"file_megabytes"}))


STAGES: list[Stage[Any]] = [
    Stage(
        "extract",
        "Extracting figures",
        missing=lambda run: ledger.papers_to_extract(
            run.workspace.database, None if run.retry else _limits(run)
        ),
        work=extract_papers,
        depends_on=lambda settings, _: (extractors.RULES_VERSION, settings.extraction.model_dump()),
    ),
    Stage(
        "write",
        "Writing questions",
        missing=lambda run: ledger.accepted_papers_lacking(run.workspace.database, "write"),
        work=write_questions,
        depends_on=lambda settings, pack: (
            generators.RULES_VERSION,
            settings.questions.model_dump(exclude={"domain"}),
            pack.model_dump(),
        ),
    ),
    Stage(
        "check",
        "Checking questions",
        missing=lambda run: ledger.accepted_papers_lacking(run.workspace.database, "check"),
        work=check_questions,
        depends_on=lambda *_: validators.RULES_VERSION,
    ),
    Stage("release", "Writing the release", missing=publishing.stale_draft, work=publishing.update_draft),
]


def fingerprints(settings: Settings, pack: DomainPack) -> dict[str, str]:
    """Each covers the one before it: new input makes old output stale too."""
    found, chain = {}, ""
    for stage in STAGES:
        if stage.depends_on:
            found[stage.name] = chain = digest(chain, stage.depends_on(settings, pack))
    return found


def is_outdated(workspace: Workspace) -> bool:
    """Whether the settings or figmill's rules have changed since the last build."""
    settings = load_settings(workspace.root)
    wanted = fingerprints(settings, load_pack(settings.questions.domain, workspace.root))
    return ledger.current_fingerprints(workspace.database) != wanted
