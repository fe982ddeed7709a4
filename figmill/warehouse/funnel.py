"""Counting what was kept and dropped at each step."""

from collections import Counter, defaultdict

from figmill.records.files import Notice, duplicate_notice, missing_figure_notice
from figmill.records.papers import MissingFigure
from figmill.records.summaries import Status, Step
from figmill.warehouse.database import Database, Session

# Each file with why it gave no paper, if it gave none. A paper counts through one file alone, and
# still counts when that file has gone; a bad file or a copy is forgotten once it is gone or replaced.
FILES = """
WITH copies AS (
    SELECT f.path, f.paper_id, f.reason, f.detail,
        first(f.path) OVER (PARTITION BY f.paper_id ORDER BY f.path != p.source, f.path) AS first_path
    FROM files f LEFT JOIN facts.papers p ON p.id = f.paper_id
    WHERE NOT gone
)
SELECT
    coalesce(c.path, p.source) AS source,
    CASE
        WHEN p.id IS NULL THEN c.reason
        WHEN p.status = 'failed' THEN p.reason
        WHEN p.status = 'duplicate' OR c.path != c.first_path THEN 'duplicate'
        WHEN p.status = 'pending' THEN 'pending'
    END AS reason,
    coalesce(c.detail, p.detail) AS detail,
    coalesce(original.source, c.first_path) AS original
FROM copies c
FULL JOIN papers p ON p.id = c.paper_id
LEFT JOIN facts.papers original ON original.id = p.duplicate_of
WHERE c.path IS NOT NULL OR p.status IN ('accepted', 'pending')
"""

# Steps after the papers. `reason` is null for what was kept.
LATER_STEPS = """
SELECT 1 AS place, 'pages' AS name, nullif(verdict, 'passed') AS reason, count(*) AS n FROM pages GROUP BY ALL
UNION ALL SELECT 2, 'figures', NULL, count(*) FROM figures
UNION ALL SELECT 2, 'figures', reason, count(*) FROM missing_figures GROUP BY ALL
UNION ALL SELECT 3, recipe, reason, count(*) FROM attempts WHERE item_id IS NULL GROUP BY ALL
UNION ALL SELECT 3, recipe, coalesce(reason, nullif(status, 'accepted')), count(*) FROM items GROUP BY ALL
"""

UNFINISHED = """
SELECT count(*) FROM papers WHERE status = 'pending' OR id IN (
    SELECT paper_id FROM accepted_targets ANTI JOIN facts.finished USING (stage, paper_id, fingerprint)
)
"""

MISSING = """
SELECT source, kind, label, page, reason FROM missing_figures JOIN facts.papers ON id = paper_id ORDER BY ALL
"""


def status(database: Database) -> Status:
    with database.reading() as session:
        files = session.rows(f"{FILES} ORDER BY source")
        later = steps_after_papers(session)
        [unfinished] = session.column(UNFINISHED)
        warnings = [
            missing_figure_notice(row.pop("source"), MissingFigure(**row)) for row in session.rows(MISSING)
        ]
    papers = _step("papers", Counter(file["reason"] for file in files))
    _pages, figures, *recipes = later
    return Status(
        papers=papers.kept,
        figures=figures.kept,
        items=sum(recipe.kept for recipe in recipes),
        # No stage asks a model.
        calls=0,
        cost=0.0,
        failed=[
            Notice(source=f["source"], reason=f["reason"], detail=f["detail"]) for f in files if f["detail"]
        ],
        duplicates=[
            duplicate_notice(f["source"], f["original"]) for f in files if f["reason"] == "duplicate"
        ],
        warnings=warnings,
        unfinished=unfinished,
        funnel=[papers, *later],
    )


def steps_after_papers(session: Session) -> list[Step]:
    tallies: dict[str, Counter[str | None]] = defaultdict(Counter, pages=Counter(), figures=Counter())
    for row in session.rows(f"FROM ({LATER_STEPS}) ORDER BY place, name"):
        tallies[row["name"]][row["reason"]] += row["n"]
    return [_step(name, tally) for name, tally in tallies.items()]


def _step(name: str, tally: Counter[str | None]) -> Step:
    dropped = sorted(
        ((reason, n) for reason, n in tally.items() if reason), key=lambda pair: (-pair[1], pair[0])
    )
    return Step(name=name, kept=tally[None], dropped=dict(dropped))
