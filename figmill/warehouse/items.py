"""Items and the verdicts on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from figmill.records.base import Rejection
from figmill.records.items import Attempt, Item
from figmill.warehouse.database import Database, Row
from figmill.warehouse.ledger import Target, mark_finished


def add_attempts(database: Database, attempts: Mapping[Target, Sequence[Attempt]]) -> None:
    tried: list[Row] = []
    made: list[Row] = []
    for target, of_paper in attempts.items():
        for attempt in of_paper:
            tie = {**target.columns, "figure_id": attempt.figure_id, "recipe": attempt.recipe}
            if isinstance(attempt.outcome, Item):
                tried.append({**tie, "item_id": attempt.outcome.id, "reason": None})
                made.append({**tie, **attempt.outcome.model_dump(), "id": attempt.outcome.id})
            else:
                tried.append({**tie, "item_id": None, "reason": attempt.outcome.reason})
    with database.writing() as session:
        session.append("attempts", tried)
        session.append("items", made)
        mark_finished(session, list(attempts))


def items_of(database: Database, paper_ids: list[str]) -> dict[str, dict[str, tuple[Item, str]]]:
    """Each paper's items by their ids, each with the text that is printed in its figure."""
    with database.reading() as session:
        rows = session.rows(
            """
            SELECT i.*, f.printed_text FROM items i JOIN figures f ON f.id = i.figure_id
            WHERE i.paper_id IN (SELECT unnest(?::JSON::VARCHAR[])) ORDER BY i.id
            """,
            paper_ids,
        )
    items: dict[str, dict[str, tuple[Item, str]]] = defaultdict(dict)
    for row in rows:
        item = Item(**{name: row[name] for name in Item.model_fields})
        items[row["paper_id"]][row["id"]] = item, row["printed_text"]
    return items


def add_verdicts(database: Database, verdicts: Mapping[Target, Mapping[str, Rejection | None]]) -> None:
    rows = [
        {**target.columns, "item_id": item_id, "reason": rejection and rejection.reason}
        for target, of_paper in verdicts.items()
        for item_id, rejection in of_paper.items()
    ]
    with database.writing() as session:
        session.append("verdicts", rows)
        mark_finished(session, list(verdicts))
