"""The items that belong in a release."""

from collections import defaultdict

from figmill.records.items import ReleaseRow
from figmill.records.summaries import Contents, Credit, Shard
from figmill.warehouse.database import Database
from figmill.warehouse.funnel import steps_after_papers

# Papers fill shards in order of arrival, so a new paper rewrites only the last. This many make about 100 MB.
PAPERS_A_SHARD = 20

RELEASED = f"""
WITH released AS (
    SELECT
        i.* EXCLUDE (figure_id, status, reason),
        p.doi, p.published, p.licence, p.title,
        f.label AS figure, f.kind, f.page, f.bbox, f.third_party,
        p.number // {PAPERS_A_SHARD} AS shard
    FROM items i JOIN figures f ON f.id = i.figure_id JOIN papers p ON p.id = i.paper_id
    WHERE i.status = 'accepted'
)
"""

SHARDS = """
SELECT task, shard AS number, md5(string_agg(md5(to_json(released)), '' ORDER BY id)) AS content
FROM released GROUP BY ALL ORDER BY ALL
"""

CREDITS = """
SELECT
    p.id AS paper_id, parse_filename(p.source) AS file_name,
    p.doi, p.title, p.authors, p.published, p.licence,
    coalesce(items, 0) AS items, coalesce(third_party_items, 0) AS third_party_items
FROM papers p LEFT JOIN (
    SELECT paper_id, count(*) AS items, count(*) FILTER (third_party) AS third_party_items
    FROM released GROUP BY ALL
) ON paper_id = p.id
WHERE p.status = 'accepted'
ORDER BY lower(p.title), p.id
"""


def contents(database: Database) -> Contents:
    with database.reading() as session:
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for row in session.rows(
            f"{RELEASED} SELECT task, recipe, count(*) n FROM released GROUP BY ALL ORDER BY ALL"
        ):
            counts[row["task"]][row["recipe"]] = row["n"]
        return Contents(
            shards=[Shard(**row) for row in session.rows(RELEASED + SHARDS)],
            credits=[Credit(**row) for row in session.rows(RELEASED + CREDITS)],
            counts=counts,
            funnel=steps_after_papers(session),
        )


def shard_rows(database: Database, shard: Shard) -> list[ReleaseRow]:
    return _rows(database, "WHERE task = ? AND shard = ? ORDER BY id", shard.task, shard.number)


def sample_rows(database: Database, size: int) -> list[ReleaseRow]:
    """Up to `size` items of each recipe. Ids are hashes, so the first ones are a random sample."""
    return _rows(
        database, "QUALIFY row_number() OVER (PARTITION BY recipe ORDER BY id) <= ? ORDER BY id", size
    )


def _rows(database: Database, clause: str, *parameters: object) -> list[ReleaseRow]:
    with database.reading() as session:
        rows = session.rows(f"{RELEASED} SELECT * EXCLUDE (shard) FROM released {clause}", *parameters)
    return [ReleaseRow(**row) for row in rows]
