"""Status is derived from facts that are only appended."""

import pytest

from figmill.records.base import Rejection
from figmill.records.files import SourceFile
from figmill.records.items import Attempt
from figmill.records.papers import MissingFigure
from figmill.warehouse import funnel, items, ledger, papers
from figmill.warehouse.workspace import Workspace
from tests.samples import extraction, item


@pytest.fixture
def database(tmp_path):
    database = Workspace(tmp_path, create=True).database
    ledger.adopt_fingerprints(database, {"extract": "e1", "write": "w1", "check": "c1"})
    return database


def register(database, **ids_by_path):
    files = [
        SourceFile(path=path, size=1, modified_ns=1, paper_id=paper) for path, paper in ids_by_path.items()
    ]
    papers.add_files(database, files)
    return {target.paper_id: target for target in ledger.papers_to_extract(database, "limits")}


def write_one_item_a_paper(database):
    for target in ledger.accepted_papers_lacking(database, "write"):
        [figure_id] = papers.figures_of(database, [target.paper_id])[target.paper_id]
        items.add_attempts(
            database, {target: [Attempt(figure_id=figure_id, recipe="sibling", outcome=item())]}
        )
    for target in ledger.accepted_papers_lacking(database, "check"):
        items.add_verdicts(database, {target: {item().id: None}})


def test_the_first_to_arrive_counts_whichever_is_extracted_first(database):
    targets = register(database, first="a", second="b", supplement="c")
    papers.add_extraction(database, targets["b"], extraction("Tides.", doi="10.1/X"))
    papers.add_extraction(database, targets["c"], extraction("More tides.", doi="10.1/x", supplement=True))
    papers.add_extraction(database, targets["a"], extraction("Tides.", doi="10.1/x"))
    status = funnel.status(database)
    assert (status.papers, status.figures) == (2, 2)
    assert [(n.source, n.detail) for n in status.duplicates] == [("second", "is the same paper as first")]


def test_papers_without_a_doi_are_duplicates_only_if_their_figures_are(database):
    targets = register(database, first="a", resaved="b", other="c")
    for paper, caption in zip("abc", ["Tides.", "Tides.", "Crabs."], strict=True):
        papers.add_extraction(database, targets[paper], extraction(caption))
    assert [notice.source for notice in funnel.status(database).duplicates] == ["resaved"]


def test_a_failure_is_retried_only_under_other_limits(database):
    targets = register(database, slow="a")
    papers.add_failure(database, targets["a"], "limits", Rejection(reason="timeout", detail="took long"))
    assert ledger.papers_to_extract(database, "limits") == []
    assert [notice.reason for notice in funnel.status(database).failed] == ["timeout"]

    [again] = ledger.papers_to_extract(database, "higher limits")
    papers.add_extraction(database, again, extraction())
    assert funnel.status(database).failed == []


def test_each_bad_file_is_named_until_it_is_replaced(database):
    targets = register(database, one="empty", two="empty")
    papers.add_failure(database, targets["empty"], "limits", Rejection(reason="empty", detail="is empty"))
    assert [notice.source for notice in funnel.status(database).failed] == ["one", "two"]
    register(database, one="a", two="b")
    assert funnel.status(database).failed == []


def test_a_new_fingerprint_hides_old_output_and_the_old_one_brings_it_back(database):
    papers.add_extraction(database, register(database, paper="a")["a"], extraction("Tides."))
    write_one_item_a_paper(database)
    ledger.adopt_fingerprints(database, {"write": "w2", "check": "c2"})
    status = funnel.status(database)
    assert (status.figures, status.items, status.unfinished) == (1, 0, 1)
    ledger.adopt_fingerprints(database, {"write": "w1", "check": "c1"})
    status = funnel.status(database)
    assert (status.items, status.unfinished) == (1, 0)


def test_an_item_that_two_papers_give_counts_once(database):
    for paper, target in register(database, preprint="a", article="b").items():
        papers.add_extraction(database, target, extraction("Tides.", doi=f"10.1/{paper}"))
    write_one_item_a_paper(database)
    recipe = funnel.status(database).funnel[-1]
    assert (recipe.kept, recipe.dropped) == (1, {"duplicate_item": 1})


def test_a_figure_that_could_not_be_cropped_is_reported(database):
    missing = [MissingFigure(kind="figure", label="2", page=5, reason="no_graphic")]
    found = extraction("Tides.").model_copy(update={"missing": missing})
    papers.add_extraction(database, register(database, paper="a")["a"], found)
    status = funnel.status(database)
    assert "figure 2 on page 5" in status.warnings[0].detail
    assert status.funnel[2].dropped == {"no_graphic": 1}


def test_a_revised_paper_in_the_same_file_replaces_the_old_one(database):
    papers.add_extraction(
        database, register(database, paper="old")["old"], extraction("Tides.", doi="10.1/x")
    )
    papers.add_extraction(database, register(database, paper="new")["new"], extraction("Tide.", doi="10.1/x"))
    assert list(papers.figures_of(database, ["old", "new"])) == ["new"]
    assert funnel.status(database).duplicates == []
