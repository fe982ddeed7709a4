"""Which stage has done what, and under which fingerprint."""

from collections.abc import Mapping, Sequence

from figmill.records.base import Record
from figmill.warehouse.database import Database, Session


class Target(Record):
    """A paper that lacks a stage's output."""

    stage: str
    paper_id: str
    layout: str
    fingerprint: str

    @property
    def columns(self) -> dict[str, str]:
        """What ties a row of output to this target."""
        return {"paper_id": self.paper_id, "fingerprint": self.fingerprint}


def current_fingerprints(database: Database) -> dict[str, str]:
    with database.reading() as session:
        return {row["stage"]: row["fingerprint"] for row in session.rows("FROM stages")}


def adopt_fingerprints(database: Database, fingerprints: Mapping[str, str]) -> None:
    """From now on only output under these counts. Older output stays, and counts again if they return."""
    current = current_fingerprints(database)
    changed = [
        {"stage": stage, "fingerprint": new}
        for stage, new in fingerprints.items()
        if current.get(stage) != new
    ]
    if changed:
        with database.writing() as session:
            session.append("fingerprints", changed)


def papers_to_extract(database: Database, limits: str | None) -> list[Target]:
    """Papers that have failed under these limits and today's rules are left out."""
    with database.reading() as session:
        rows = session.rows(
            """
            SELECT stage, paper_id, layout, fingerprint FROM targets
            ANTI JOIN facts.finished USING (stage, paper_id, fingerprint)
            ANTI JOIN (FROM facts.failures WHERE limits = ?) USING (paper_id, fingerprint)
            WHERE stage = 'extract' ORDER BY number
            """,
            limits,
        )
    return [Target(**row) for row in rows]


def accepted_papers_lacking(database: Database, stage: str) -> list[Target]:
    with database.reading() as session:
        rows = session.rows(
            """
            SELECT stage, paper_id, layout, fingerprint FROM accepted_targets
            ANTI JOIN facts.finished USING (stage, paper_id, fingerprint)
            WHERE stage = ? ORDER BY number
            """,
            stage,
        )
    return [Target(**row) for row in rows]


def mark_finished(session: Session, targets: Sequence[Target]) -> None:
    session.append("finished", [{"stage": target.stage, **target.columns} for target in targets])
