import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figmill.extractors.panels import split_figure
from tests.extractors.panels.sketch import WHITE, Sketch, caption_for, cells, lettered_plots
from tests.typeset import iou


def assert_panels(split, boxes, labels="abcdefghi", least=0.8):
    assert [panel.label for panel in split.panels] == sorted(labels[: len(boxes)])
    wanted = dict(zip(labels, boxes, strict=False))
    assert all(iou(panel.bbox, wanted[panel.label]) > least for panel in split.panels), split.panels


def test_panels_get_their_boxes_captions_and_count():
    split = lettered_plots(cells(2, 2), "abcd").split(caption_for("abcd"))
    assert_panels(split, cells(2, 2))
    assert split.panels[2].caption == "Growth of sample C1."
    assert split.richness == 4


def test_letters_settle_that_a_grid_is_read_by_columns():
    split = lettered_plots(cells(2, 2), "acbd").split(caption_for("abcd"))
    assert_panels(split, cells(2, 2), "acbd")


@pytest.mark.parametrize(
    ("style", "font"), [("({})", "tiro"), ("{})", "heit"), ("{}.", "tibo"), ("{}", "helv")]
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letters_are_read_in_any_style_and_case(style, font, case):
    sketch = lettered_plots(cells(1, 3), [style.format(case(letter)) for letter in "cab"], font=font)
    assert_panels(sketch.split(caption_for("abc")), cells(1, 3), "cab")


def test_a_capital_i_is_read():
    split = lettered_plots(cells(3, 3, 90, 70), "ABCDEFGHI").split(caption_for("ABCDEFGHI"))
    assert split.panels[-1].masked_image


def test_letters_that_touch_their_frames_are_read():
    sketch = lettered_plots(cells(1, 2), ["", ""])
    for left, letter in [(20, "B"), (150, "A")]:
        sketch.text(left, 21.3, letter)
    assert_panels(sketch.split(caption_for("AB")), [(0, 14, 120, 90), (130, 14, 250, 90)], "ba")


def test_a_panel_of_two_plots_stays_one():
    sketch = lettered_plots(cells(2, 2), ["a", "", "b", "c"])
    assert_panels(sketch.split(caption_for("abc")), [(0, 0, 250, 90), *cells(2, 2)[2:]])


def test_letters_under_their_panels():
    sketch = Sketch(130, 230)
    for top, letter in [(0, "(a)"), (120, "(b)")]:
        sketch.plot((0, top, 130, top + 88))
        sketch.text(60, top + 107, letter, "tiro")
    assert_panels(sketch.split(caption_for("ab")), [(0, 0, 130, 110), (0, 120, 130, 230)], least=0.93)


@pytest.mark.parametrize("greys", [(50, 120, 130, 60), (90, 90, 90, 90)], ids=["seams", "no seams"])
def test_photographs_with_no_gutter(greys):
    boxes = cells(2, 2, gutter=0)
    sketch = Sketch(240, 180)
    for index, box in enumerate(boxes):
        sketch.photo(box, greys[index], index)
        sketch.text(box[0] + 4, box[1] + 12, "ABCD"[index], colour=WHITE)
    assert_panels(sketch.split(caption_for("ABCD")), boxes, least=0.9)


def test_panels_on_black():
    sketch = Sketch(300, 120, backdrop=(0, 0, 0))
    for left, letter in [(30, "a"), (180, "b")]:
        sketch.photo((left, 34, left + 90, 100), 150)
        sketch.text(left, 28, letter, colour=WHITE)
    assert_panels(sketch.split(caption_for("ab")), [(30, 20, 120, 100), (180, 20, 270, 100)])


def test_a_frame_around_the_figure_is_no_obstacle():
    boxes = [(8, 8, 128, 98), (140, 8, 260, 98)]
    sketch = Sketch(268, 106)
    sketch.page.draw_rect((1, 1, 267, 105))
    for box in boxes:
        sketch.plot(box)
    assert_panels(sketch.split(caption_for("ab")), boxes)


def test_stacked_plots_that_share_an_axis():
    boxes = cells(3, 1, 200, 60, gutter=0)
    sketch = Sketch(200, 180)
    for box, letter in zip(boxes, ["(a)", "(b)", "(c)"], strict=True):
        sketch.page.draw_rect((30, *box[1:]))
        sketch.text(0, box[1] + 32, "Mass", "helv", size=7)
        sketch.text(36, box[1] + 14, letter)
    assert_panels(sketch.split(caption_for("abc")), boxes)


def test_letters_in_the_corners_part_panels_that_a_long_arrow_joins():
    sketch = lettered_plots(cells(1, 2), "ab")
    sketch.page.draw_line((40, 50), (220, 50), width=4)
    sketch.page.draw_circle((125, 50), 12, fill=(0, 0, 0))
    assert_panels(sketch.split(caption_for("ab")), cells(1, 2))


def test_an_inset_leaves_the_figure_whole():
    sketch = lettered_plots([(0, 0, 240, 180)], "a")
    sketch.plot((140, 45, 230, 110))
    sketch.text(140, 40, "b")
    assert sketch.split(caption_for("ab")).panels == []


def test_a_title_over_all_panels_belongs_to_none():
    boxes = [(0, 20, 120, 110), (130, 20, 250, 110)]
    sketch = lettered_plots(boxes, "ab")
    sketch.page.draw_rect((60, 0, 190, 12), fill=(0.8, 0.8, 0.8))
    sketch.text(80, 10, "Northern meadow", "helv")
    assert_panels(sketch.split(caption_for("ab")), boxes, least=0.9)


@pytest.mark.parametrize("letter_height", [6, 22], ids=["on baselines", "between curves"])
def test_letters_that_name_curves_leave_the_figure_whole(letter_height):
    sketch = Sketch(220, 200)
    sketch.plot((0, 0, 220, 200))
    for baseline, letter in [(55, "(a)"), (115, "(b)"), (175, "(c)")]:
        sketch.page.draw_line((14, baseline), (220, baseline))
        sketch.text(195, baseline - letter_height, letter)
    split = sketch.split(caption_for("abc"))
    assert (split.panels, split.richness) == ([], 1)


def test_marks_of_significance_are_not_taken_for_the_letters():
    sketch = lettered_plots(cells(1, 2), "ab", size=11)
    for x, mark in [(40, "b"), (90, "a"), (170, "b"), (220, "a")]:
        sketch.text(x, 30, mark, "helv", size=7)
    assert_panels(sketch.split(caption_for("ab")), cells(1, 2))


def test_without_letters_equal_regions_are_read_in_order_and_not_masked():
    split = lettered_plots(cells(1, 2), ["", ""]).split(caption_for("ab"))
    assert [(panel.bbox[0] > 100, panel.masked_image) for panel in split.panels] == [
        (False, None),
        (True, None),
    ]


def test_a_letter_that_is_missing_from_a_grid_is_placed_but_not_masked():
    boxes = cells(2, 2, gutter=0)
    sketch = Sketch(240, 180)
    for box, grey, letter in zip(boxes, (50, 120, 130, 60), ["a", "c", "", "d"], strict=True):
        sketch.photo(box, grey)
        sketch.text(box[0] + 4, box[1] + 12, letter, colour=WHITE)
    split = sketch.split(caption_for("abcd"))
    assert_panels(split, boxes, "acbd")
    assert [panel.label for panel in split.panels if not panel.masked_image] == ["b"]


@pytest.mark.parametrize("caption", ["Growth in three ponds.", caption_for("ab"), caption_for("abcd")])
def test_regions_count_towards_richness_where_the_figure_stays_whole(caption):
    split = lettered_plots(cells(1, 3), ["", "", ""]).split(caption)
    assert (split.panels, split.richness) == ([], 3)


def test_numerals_come_from_the_text_layer():
    sketch = lettered_plots(cells(1, 2), ["(ii)", "(i)"])
    words = [(word[:4], word[4]) for word in sketch.page.get_text("words")]
    assert_panels(sketch.split("(i) Egg. (ii) Larva.", words), cells(1, 2), ["ii", "i"])


def test_boxes_are_on_the_page_at_any_resolution():
    picture = lettered_plots(cells(1, 2), "ab").picture()[::2, ::2]
    split = split_figure(picture, (100, 400, 350, 490), caption_for("ab"), [], None)
    assert_panels(split, [(100, 400, 220, 490), (230, 400, 350, 490)])
    assert not any(panel.masked_image for panel in split.panels)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(0, 40),
    st.integers(0, 40),
    st.integers(1, 12),
    st.sampled_from([0.5, 20, 400]),
    st.integers(0, 99),
)
def test_any_picture_gives_all_panels_inside_the_figure_or_none(rows, columns, zoom, width, seed):
    blocks = np.random.default_rng(seed).choice(np.uint8([0, 255, 255]), (rows, columns, 1))
    picture = blocks.repeat(zoom, 0).repeat(zoom, 1).repeat(3, 2)
    height = width * rows / max(1, columns)
    words = [((0, 0, 4, 6), "a"), ((width - 4, 0, width, 6), "b")][: seed % 3]
    split = split_figure(picture, (0, 0, width, height), caption_for("ab"), words, lambda png: "saved")
    assert split.richness >= 1
    assert len(split.panels) in (0, 2)
    for left, top, right, bottom in (panel.bbox for panel in split.panels):
        assert 0 <= left <= right <= width and 0 <= top <= bottom <= height
