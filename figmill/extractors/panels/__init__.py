"""Splits a compound figure into its lettered panels. The method and its limits are in docs/panels.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from figmill.captions import find_marks, panel_labels, sub_captions
from figmill.extractors.panels.canvas import Canvas
from figmill.extractors.panels.masking import masked_png
from figmill.extractors.panels.regions import regions
from figmill.extractors.panels.search import arrange
from figmill.records.base import Box
from figmill.records.papers import Panel

# Most letters are legible at the first resolution. The second parts small ones from their brackets.
LETTER_DPIS = (200, 300)
GUTTER_DPI = 150


@dataclass(frozen=True)
class Split:
    # Empty if the figure is left whole.
    panels: list[Panel]
    # The count of panels, or else of regions that gutters separate. At least 1.
    richness: int


def split_figure(
    picture: NDArray[np.uint8],
    bbox: Box,
    caption: str,
    words: Sequence[tuple[Box, str]],
    save_image: Callable[[bytes], str] | None,
) -> Split:
    """The panels that the caption names, or none if they cannot all be placed.

    `picture` is the RGB crop of `bbox` at any resolution, and `words` are the PDF's own words in it. All
    boxes, given and returned, are in points on the page as displayed. `save_image` stores a PNG and
    returns its name; without it no masked images are made. A panel's caption is empty if the figure's
    caption only points at it.
    """
    left, top, right, bottom = bbox
    if not picture.size or right <= left or bottom <= top:
        return Split([], 1)
    labels = panel_labels(caption)
    if not labels:
        return _whole(Canvas(picture, bbox, GUTTER_DPI))
    first = find_marks(caption)[0]
    capital = caption[first.start : first.end].strip("([ ")[0].isupper()
    for dpi in LETTER_DPIS:
        canvas = Canvas(picture, bbox, dpi)
        found = arrange(canvas, labels, capital, [(canvas.from_page(box), word) for box, word in words])
        if found or canvas.scale == 1:
            break
    if found is None:
        return _whole(canvas)
    texts = sub_captions(caption)
    panels = []
    for label in labels:
        area, letter = found.areas[label], found.sure_letter(label)
        masked = (
            save_image(masked_png(picture, area, letter, canvas.scale)) if letter and save_image else None
        )
        text = texts.get(label, "")
        panels.append(Panel(label=label, bbox=canvas.on_page(area), caption=text, masked_image=masked))
    return Split(panels, len(panels))


def _whole(canvas: Canvas) -> Split:
    return Split([], max(1, len(regions(canvas))))
