"""Each figure as a picture, upright and free of its caption, and its panels."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
import pymupdf

from figmill.captions import panel_labels
from figmill.extractors.document import check_pixels
from figmill.extractors.geometry import area, encloses, intersection, overlaps, padded, turned
from figmill.extractors.labels import Name, caption_opening
from figmill.extractors.panels import split_figure
from figmill.extractors.pictures import POINTS_PER_INCH, Picture, as_png, is_photographic, render
from figmill.records.base import Box
from figmill.records.layout import Layout, Page
from figmill.records.papers import Figure
from figmill.settings import ExtractionSettings, Limits

# A larger crop is rendered at a lower resolution, which keeps a worker under a gigabyte.
MAX_CROP_PIXELS = 50e6


def with_crops(
    figures: list[Figure],
    document: pymupdf.Document,
    layout: Layout,
    settings: ExtractionSettings,
    limits: Limits,
    save_image: Callable[[bytes], str],
) -> Iterator[Figure]:
    scale = settings.dpi / POINTS_PER_INCH
    for figure in figures:
        check_pixels(area(figure.bbox) * scale**2, f"a figure on page {figure.page}", limits)
    pages = {page.number: page for page in layout.pages}
    for number, on_page in groupby(figures, key=lambda figure: figure.page):
        drawing = document[number - 1].get_displaylist(annots=False)
        for figure in on_page:
            inside = _words(drawing, figure.bbox) if panel_labels(figure.caption) else []
            picture = _picture(drawing, figure.bbox, pages[number], scale)
            yield _cropped(figure, picture, _turn(figure, pages[number]), inside, save_image)
        # MuPDF keeps decoded images, up to a limit that several workers together cannot afford.
        pymupdf.TOOLS.store_shrink(50)


def _words(drawing: pymupdf.DisplayList, box: Box) -> list[tuple[Box, str]]:
    words = pymupdf.TextPage(drawing.get_textpage(pymupdf.TEXT_CLIP)).extractWORDS()
    around = padded(box, 3)
    return [(word[:4], word[4]) for word in words if encloses(around, word[:4])]


def _picture(drawing: pymupdf.DisplayList, box: Box, page: Page, scale: float) -> Picture:
    scale = min(scale, math.sqrt(MAX_CROP_PIXELS / area(box)))
    picture = render(drawing, box, scale)
    # A caption set in a corner of its figure would give the answer away.
    for block in page.blocks:
        if block.role == "caption" and overlaps(box, padded(block.bbox, -1)):
            covered = zip(intersection(box, padded(block.bbox, 1)), box[:2] * 2, strict=True)
            left, top, right, bottom = ((edge - origin) * scale for edge, origin in covered)
            picture[int(top) : math.ceil(bottom) + 1, int(left) : math.ceil(right) + 1] = 255
    return picture


def _turn(figure: Figure, page: Page) -> int:
    """A figure is upright when its caption is."""
    for block in page.blocks:
        opening = caption_opening(block.text) if block.role == "caption" else None
        if opening and opening.name == Name(figure.kind, figure.label):
            return block.turn
    return 0


def _cropped(
    figure: Figure,
    picture: Picture,
    turn: int,
    words: list[tuple[Box, str]],
    save_image: Callable[[bytes], str],
) -> Figure:
    upright = np.ascontiguousarray(np.rot90(picture, -turn // 90))
    image = save_image(as_png(upright))
    words = [(turned(box, turn), word) for box, word in words]
    split = split_figure(upright, turned(figure.bbox, turn), figure.caption, words, save_image)
    panels = [panel.model_copy(update={"bbox": turned(panel.bbox, -turn)}) for panel in split.panels]
    seen = {"panels": panels, "richness": split.richness, "photographic": is_photographic(upright)}
    return figure.model_copy(update={"image": image, **seen})
