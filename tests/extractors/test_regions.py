"""Which graphic a caption gets, and how much of the page."""

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.extractors.extracting import assert_figures, extract
from tests.typeset import BOLD, LEFT, RIGHT, SANS, Paper, prose

BOX = (150, 200, 450, 380)


@pytest.fixture
def paper():
    """A page that starts with prose, down to y = 170."""
    paper = Paper()
    paper.body(90)
    return paper


def test_the_bar_of_a_fraction_does_not_draw_its_formula_into_the_figure(paper):
    paper.lines(290, 196, ["a + b", "2"], pitch=1.6)
    paper.page.draw_line((288, 201), (314, 201), width=0.5)
    box = paper.photo((150, 260, 450, 440))
    paper.caption(456, "Figure 1. The film.")
    assert_figures(paper, ("1", 1, box, "The film."))


def test_a_vector_plot_is_a_figure_with_its_lettering(paper):
    paper.plot(BOX)
    paper.caption(396, "Figure 1. Growth with time.")
    assert_figures(paper, ("1", 1, BOX, "Growth with time."))
    assert "Time (s)" in extract(paper).figures[0].printed_text


def test_four_panels_with_wide_gutters_are_one_figure(paper):
    for left in (70, 350):
        for top in (200, 370):
            paper.plot((left, top, left + 180, top + 110))
    paper.caption(500, "Figure 1. Four views.")
    assert_figures(paper, ("1", 1, (70, 200, 530, 480), "Four views."))


def test_an_image_sliced_into_strips_is_one_figure(paper):
    for top in range(200, 380, 2):
        paper.photo((150, top, 450, top + 2))
    paper.caption(396, "Figure 1. Sliced.")
    assert_figures(paper, ("1", 1, BOX, "Sliced."))


@pytest.mark.parametrize("gutter", [20, 0])
def test_figures_side_by_side_keep_to_their_own_captions(paper, gutter):
    left, right = (60, 200, 300 - gutter, 380), (300 + gutter, 200, 540, 380)
    paper.photo(left)
    paper.photo(right)
    texts = prose(14, 1), prose(14, 2)
    paper.caption(396, f"Fig. 1. {texts[0]}", right=290)
    paper.caption(396, f"Fig. 2. {texts[1]}", left=310)
    assert_figures(paper, ("1", 1, left, texts[0]), ("2", 1, right, texts[1]))


def test_stacked_figures_with_captions_over_them(paper):
    paper.caption(195, "Figure 1. First.")
    first = paper.photo((150, 205, 450, 380))
    paper.caption(395, "Figure 2. Second.")
    second = paper.photo((150, 410, 450, 600))
    assert_figures(paper, ("1", 1, first, "First."), ("2", 1, second, "Second."))


def test_captions_beside_their_figures(paper):
    first, second = paper.photo((220, 200, 540, 380)), paper.photo((220, 400, 540, 600))
    paper.caption(208, f"Fig. 1 {prose(20)}", right=200)
    paper.caption(408, f"Fig. 2 {prose(20, 1)}", right=200)
    assert_figures(paper, ("1", 1, first, prose(20)), ("2", 1, second, prose(20, 1)))


@pytest.mark.parametrize(
    "style", [{"color": 0}, {"color": 0, "radius": 0.02}, {"color": None, "fill": (0.9, 0.9, 0.8)}]
)
def test_a_frame_or_tint_round_graphic_and_caption_is_left_out(paper, style):
    paper.page.draw_rect((55, 185, 545, 410), **style)
    paper.plot(BOX)
    paper.caption(396, "Figure 1. Framed.", left=66)
    assert_figures(paper, ("1", 1, BOX, "Framed."))


def test_a_frame_round_the_graphic_alone_is_left_out(paper):
    paper.page.draw_rect((60, 185, 540, 390))
    paper.photo(BOX)
    paper.caption(404, "Figure 1. Framed.")
    assert_figures(paper, ("1", 1, BOX, "Framed."))


def test_rules_that_set_off_a_float_are_left_out(paper):
    for y in (194, 386):
        paper.page.draw_line((LEFT, y), (RIGHT, y))
    paper.photo(BOX)
    paper.caption(398, "Figure 1. Ruled.")
    assert_figures(paper, ("1", 1, BOX, "Ruled."))


def test_a_table_and_its_note_over_the_figure_are_left_out(paper):
    paper.caption(190, "Table 1. Samples.", left=150)
    for y in (198, 212, 250):
        paper.page.draw_line((150, y), (450, y))
    for x in (155, 280, 400):
        paper.lines(x, 208, ["Name", "12.5", "13.5", "14.5"], size=8, pitch=1.6)
    paper.lines(150, 260, ["All values are means of three runs on the same wafer"], size=7)
    box = paper.plot((150, 275, 450, 450))
    paper.caption(466, "Figure 1. Under a table.")
    assert_figures(paper, ("1", 1, box, "Under a table."))


def test_a_running_head_and_logo_are_left_out():
    paper = Paper()
    for number in (1, 2, 3):
        paper.lines(LEFT, 46, ["Annals of Milling"], size=8)
        paper.lines(520, 46, [f"| {700 + number}"], size=8)
        paper.photo((420, 34, 500, 52))
        box = paper.photo((60, 56, 540, 300))
        paper.body(paper.caption(316, f"Figure {number}. At the top.") + 20)
        paper.new_page()
    assert_figures(paper, *((str(number), number, box, "At the top.") for number in (1, 2, 3)))


def test_a_heading_over_the_figure_is_left_out_but_one_between_its_panels_is_not(paper):
    paper.lines(LEFT, 190, ["3. Results"], size=11, font=BOLD)
    paper.photo((60, 200, 450, 300))
    paper.lines(LEFT, 316, ["Treated samples"], font=BOLD)
    paper.photo((60, 324, 450, 420))
    paper.caption(436, "Figure 1. Two rows.")
    assert_figures(paper, ("1", 1, (60, 200, 450, 420), "Two rows."))


def test_sentences_in_the_boxes_of_a_flow_chart_belong_to_it(paper):
    for top in (200, 270, 340):
        paper.page.draw_rect((150, top, 450, top + 40))
        paper.text(top + 16, prose(20, top), left=156, right=444)
    paper.caption(396, "Figure 1. The steps.")
    assert_figures(paper, ("1", 1, BOX, "The steps."))


def test_a_figure_of_type_alone(paper):
    paper.lines(
        150, 208, [f"Seq{row} ACGT ACGT TTGA CCAG 120 ACGT TTGA CCAG 240" for row in range(10)], 9, SANS
    )
    paper.caption(326, "Figure 1. An alignment.")
    (figure,) = extract(paper).figures
    assert (round(figure.bbox[1], -1), round(figure.bbox[3], -1)) == (200, 310)


def test_prose_that_flows_round_a_figure(paper):
    y = paper.text(200, " ".join(["the film was grown on a clean wafer"] * 16), right=290)
    paper.text(y, prose(60).lower())
    box = paper.photo((310, 195, 540, y - 36))
    paper.caption(y - 22, "Figure 1. Wrapped.", left=310)
    assert_figures(paper, ("1", 1, box, "Wrapped."))


@pytest.mark.parametrize("mark", ["type", "shape"])
def test_a_watermark_is_no_part_of_figure_or_caption(mark):
    paper = Paper()
    if mark == "type":
        slant = pymupdf.Point(100, 600), pymupdf.Matrix(45)
        paper.page.insert_text((100, 600), "ACCEPTED DRAFT", fontsize=70, color=(0.85,) * 3, morph=slant)
    else:
        paper.page.draw_line((80, 560), (540, 80), color=(0.85,) * 3, width=50)
    box = paper.figure_page("Figure 1. Marked.")
    assert_figures(paper, ("1", 1, box, "Marked."))


def test_white_and_clipped_shapes_are_not_ink(paper):
    paper.page.draw_rect((20, 175, 580, 385), color=None, fill=1)
    paper.plot(BOX)
    paper.caption(396, "Figure 1. On white.")
    assert_figures(paper, ("1", 1, BOX, "On white."))


def test_a_dense_scatter_plot_gives_few_pieces(paper):
    paper.scatter(BOX, 20_000)
    paper.caption(396, "Figure 1. Many points.")
    assert_figures(paper, ("1", 1, BOX, "Many points."))
    assert len(extract(paper).layout.pages[0].graphics) <= 150


def test_boxes_are_on_the_page_as_cropped(paper):
    paper.photo(BOX)
    paper.caption(396, "Figure 1. Offset.")
    paper.page.set_cropbox((40, 30, 580, 780))
    assert_figures(paper, ("1", 1, (110, 170, 410, 350), "Offset."))


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_boxes_are_on_the_page_as_displayed_and_crops_are_upright(paper, rotation):
    paper.photo(BOX)
    paper.page.draw_rect((150, 200, 190, 240), color=None, fill=(1, 0, 0))
    paper.caption(396, "Figure 1. Turned.")
    paper.page.set_rotation(rotation)
    assert_figures(paper, ("1", 1, pymupdf.Rect(BOX) * paper.page.rotation_matrix, "Turned."))
    pictures = []
    extract(paper, pictures)
    assert pictures[0][50, 50].tolist() == [255, 0, 0]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    left=st.integers(60, 250),
    width=st.integers(120, 290),
    height=st.integers(80, 300),
    gap=st.integers(9, 30),
    words=st.integers(2, 60),
    vector=st.booleans(),
)
def test_any_figure_between_paragraphs_is_found_whole(left, width, height, gap, words, vector):
    paper = Paper()
    paper.body(90)
    box = (paper.plot if vector else paper.photo)((left, 200, left + width, 200 + height))
    paper.body(paper.caption(box[3] + gap, f"Figure 1: {prose(words)}") + 14, 60)
    assert_figures(paper, ("1", 1, box, prose(words)))
