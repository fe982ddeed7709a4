"""Files, papers and what was extracted from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from figmill.records.base import Rejection, digest
from figmill.records.files import SourceFile
from figmill.records.papers import Extraction, Figure
from figmill.warehouse.database import Database
from figmill.warehouse.ledger import Target, mark_finished


def known_files(database: Database) -> dict[str, SourceFile]:
    with database.reading() as session:
        return {row["path"]: SourceFile(**row) for row in session.rows("FROM files")}


def add_files(database: Database, files: Sequence[SourceFile]) -> None:
    """Record the files, and number those that are new papers in the order given."""
    with database.writing() as session:
        known = set(session.column("SELECT id FROM facts.papers"))
        papers = []
        for file in files:
            if file.paper_id and file.paper_id not in known:
                papers.append({"id": file.paper_id, "number": len(known), "source": file.path})
                known.add(file.paper_id)
        session.append("files", [file.model_dump() for file in files])
        session.append("papers", papers)


def choose_layouts(database: Database, layouts: Mapping[str, str]) -> None:
    """Remember how each of these papers is laid out, by paper id."""
    with database.reading() as session:
        current = {
            row["paper_id"]: row["layout"] for row in session.rows("FROM targets WHERE stage = 'extract'")
        }
    changed = [
        {"paper_id": paper, "layout": new} for paper, new in layouts.items() if current.get(paper) != new
    ]
    if changed:
        with database.writing() as session:
            session.append("layout_choices", changed)


def add_failure(database: Database, target: Target, limits: str, failure: Rejection) -> None:
    with database.writing() as session:
        session.append("failures", [{**target.columns, "limits": limits, **failure.model_dump()}])


def add_extraction(database: Database, target: Target, extraction: Extraction) -> None:
    tie = target.columns
    paper = {**tie, **extraction.metadata.model_dump(), "sieve": extraction.sieve}
    figures = [
        {**tie, **figure.model_dump(), "position": position, "id": _figure_id(target.paper_id, figure)}
        for position, figure in enumerate(extraction.figures)
    ]
    with database.writing() as session:
        session.append("extractions", [{**paper, "work": _work(target.paper_id, extraction)}])
        session.append("layouts", [{**tie, "layout": extraction.layout.model_dump(mode="json")}])
        session.append("figures", figures)
        session.append("missing_figures", [{**tie, **missing.model_dump()} for missing in extraction.missing])
        mark_finished(session, [target])


def figures_of(database: Database, paper_ids: list[str]) -> dict[str, dict[str, Figure]]:
    """Each paper's figures by their ids, in the paper's order."""
    with database.reading() as session:
        rows = session.rows(
            "FROM figures WHERE paper_id IN (SELECT unnest(?::JSON::VARCHAR[])) ORDER BY position", paper_ids
        )
    figures: dict[str, dict[str, Figure]] = defaultdict(dict)
    for row in rows:
        figures[row["paper_id"]][row["id"]] = Figure(**{name: row[name] for name in Figure.model_fields})
    return figures


def _figure_id(paper_id: str, figure: Figure) -> str:
    return digest(paper_id, figure.kind, figure.label, figure.page, figure.bbox, figure.caption)


def _work(paper_id: str, extraction: Extraction) -> str:
    """What two files of one paper share: its DOI, or failing that its captions and pictures."""
    if extraction.metadata.doi and not extraction.metadata.supplement:
        return extraction.metadata.doi.lower()
    if extraction.figures:
        return digest([(figure.caption, figure.image) for figure in extraction.figures])
    return paper_id
