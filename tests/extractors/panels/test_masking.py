import numpy as np

from tests.extractors.panels.sketch import SCALE, WHITE, Sketch, caption_for, cells, lettered_plots


def test_letter_and_brackets_are_gone_and_the_rest_is_kept():
    sketch = lettered_plots(cells(1, 2), ["(a)", "(b)"], colour=(0, 0, 1))
    for panel in sketch.split(caption_for("ab")).panels:
        red, green, blue = sketch.masked[panel.masked_image].astype(int).transpose(2, 0, 1)
        assert (blue - red).max() < 10
        assert (red - green).max() > 150


def test_the_patch_takes_the_colour_behind_the_letter():
    sketch = Sketch(250, 90)
    for box, letter in zip(cells(1, 2), "AB", strict=True):
        sketch.page.draw_rect(box, color=None, fill=(0.1, 0.3, 0.5))
        sketch.text(box[0] + 8, 16, letter, colour=WHITE)
    first, second = (sketch.masked[panel.masked_image] for panel in sketch.split(caption_for("AB")).panels)
    assert len(np.unique(np.hstack([first[3:-3, 3:-3], second[3:-3, 3:-3]]).reshape(-1, 3), axis=0)) == 1


def test_a_bracket_that_the_text_layer_sets_apart_is_masked_too():
    sketch = lettered_plots(cells(1, 2), ["(a)", "(b )"])
    words = [(word[:4], word[4]) for word in sketch.page.get_text("words")]
    masked = sketch.masked[sketch.split(caption_for("ab"), words).panels[1].masked_image]
    assert masked[: round(10 * SCALE)].min() == 255


def test_a_heavy_letter_leaves_no_grey_patch():
    sketch = lettered_plots(cells(1, 2), ["", ""])
    for left, letter in [(0, "A"), (130, "B")]:
        sketch.page.insert_text(
            (left + 1, 9), letter, fontname="hebo", fontsize=10, render_mode=2, border_width=0.04
        )
    masked = sketch.masked[sketch.split(caption_for("AB")).panels[1].masked_image]
    assert masked[: round(9 * SCALE)].min() > 250
