"""Captions and graphics on different pages, and figures that are not found."""

import pytest

from tests.extractors.extracting import assert_figures, extract
from tests.typeset import LEFT, Paper

FULL_PAGE = (80, 100, 520, 650)


@pytest.fixture
def paper():
    paper = Paper()
    paper.body(90, 400)
    return paper.new_page()


def missing(paper):
    return [(figure.label, figure.page, figure.reason) for figure in extract(paper).missing]


def list_legends(paper, count):
    for number in range(1, count + 1):
        paper.text(60 + 40 * number, f"Figure {number}. Legend number {number}.")


def test_a_legend_overleaf(paper):
    paper.photo(FULL_PAGE)
    paper.lines(420, 664, ["(legend on next page)"], size=8)
    paper.new_page().body(paper.caption(90, "Figure 1. Overleaf.") + 20)
    assert_figures(paper, ("1", 2, FULL_PAGE, "Overleaf."))


def test_a_legend_overleaf_leaves_the_next_figure_whole(paper):
    paper.figure_page("Figure 1. As usual.")
    paper.new_page().photo(FULL_PAGE)
    paper.new_page().caption(90, "Figure 2. Overleaf.")
    paper.photo((60, 110, 540, 250))
    paper.photo((60, 270, 540, 400))
    paper.caption(416, "Figure 3. Two rows.")
    assert_figures(
        paper,
        ("1", 2, (150, 200, 450, 380), "As usual."),
        ("2", 3, FULL_PAGE, "Overleaf."),
        ("3", 4, (60, 110, 540, 400), "Two rows."),
    )


def test_a_plate_of_several_figures_leaves_no_gap(paper):
    paper.figure_page("Figures 1–3. Three views.")
    paper.text(600, "The film was grown on a clean wafer and cooled slowly, as is shown by Fig. 2.")
    paper.new_page().figure_page("Figure 4. A map.")
    extraction = extract(paper)
    assert [(figure.label, len(figure.mentions)) for figure in extraction.figures] == [("1–3", 1), ("4", 0)]
    assert extraction.missing == []


def test_listed_legends_go_with_the_figure_pages_in_order(paper):
    list_legends(paper, 3)
    for _ in range(3):
        paper.new_page().photo(FULL_PAGE)
    assert_figures(paper, *((str(n), n + 2, FULL_PAGE, f"Legend number {n}.") for n in (1, 2, 3)))


def test_listed_legends_go_with_figure_pages_by_their_bare_labels(paper):
    list_legends(paper, 2)
    for number in (2, 1):
        paper.new_page().photo(FULL_PAGE)
        paper.lines(80, 85, [f"Figure {number}"])
    assert_figures(paper, ("1", 4, FULL_PAGE, "Legend number 1."), ("2", 3, FULL_PAGE, "Legend number 2."))


def test_listed_legends_are_not_guessed_when_the_counts_differ(paper):
    list_legends(paper, 3)
    for _ in range(2):
        paper.new_page().photo(FULL_PAGE)
    assert missing(paper) == [(label, 2, "no_graphic") for label in "123"]


def test_a_list_of_figures_is_neither_captions_nor_mentions(paper):
    paper.lines(LEFT, 100, [f"Figure 2.{n}: Short title {'. ' * 60} {n + 2}" for n in (1, 2)])
    boxes = [paper.new_page().figure_page(f"Figure 2.{n}: The full caption.") for n in (1, 2)]
    assert_figures(
        paper, ("2.1", 3, boxes[0], "The full caption."), ("2.2", 4, boxes[1], "The full caption.")
    )
    assert [figure.mentions for figure in extract(paper).figures] == [[], []]


def test_a_figure_over_two_pages_is_given_on_its_first(paper):
    box = paper.figure_page("Figure 1. Cont.")
    paper.new_page().figure_page("Figure 1. All the samples.")
    assert_figures(paper, ("1", 2, box, "All the samples."))
    assert extract(paper).figures[0].continued


def test_captions_with_no_graphic_are_both_reported(paper):
    for number in range(1, 6):
        if number in (2, 4):
            paper.body(paper.caption(paper.body(90) + 30, f"Figure {number}. Lost.") + 20)
        else:
            paper.figure_page(f"Figure {number}. Found.")
        paper.new_page()
    assert missing(paper) == [("2", 3, "no_graphic"), ("4", 5, "no_graphic")]
    assert extract(paper).sieve[:4] == ["no_caption", "passed", "no_graphics", "passed"]


def test_a_gap_in_the_numbering_is_reported(paper):
    paper.figure_page("Figure 1. Found.")
    paper.new_page().figure_page("Figure 3. Found.")
    assert missing(paper) == [("2", None, "numbering_gap")]


def test_a_last_figure_that_only_the_text_names_is_reported(paper):
    paper.figure_page("Figure 1. Found.")
    paper.text(
        600, "The film was grown on a clean wafer and cooled slowly, as Fig. 2 shows but Fig. 9 does not."
    )
    assert missing(paper) == [("2", None, "numbering_gap")]


def test_a_second_figure_with_the_same_number_is_reported(paper):
    paper.figure_page("Figure 1. Growth.")
    paper.new_page().figure_page("Figure 1. Decay.")
    assert [figure.caption for figure in extract(paper).figures] == ["Growth."]
    assert missing(paper) == [("1", 3, "repeated_label")]


def test_legends_of_a_supplement_in_another_file_are_not_missed(paper):
    paper.figure_page("Figure 1. Found.")
    paper.caption(600, "Figure S1. In the other file.")
    assert missing(paper) == []
