"""Pages drawn with what was found on them, for checking an extraction by eye."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from figmill.extractors.document import open_pdf
from figmill.extractors.geometry import padded
from figmill.extractors.pictures import Picture, as_png, render
from figmill.records.base import Box
from figmill.records.papers import Extraction

Colour = tuple[int, int, int]

LONG_SIDE_PIXELS = 1400
# From the Okabe–Ito palette, which stays distinct under colour blindness.
FIGURE, CAPTION, PANEL, MISSING = (0, 114, 178), (0, 158, 115), (213, 94, 0), (204, 121, 167)
_FONT, _FONT_SCALE, _TAG_HEIGHT = cv2.FONT_HERSHEY_SIMPLEX, 0.55, 22


def draw_overlays(path: Path, extraction: Extraction) -> Iterator[tuple[int, bytes]]:
    """The number and a PNG of each page that has a figure, or a caption without one."""
    numbers = {figure.page for figure in extraction.figures} | {
        missing.page for missing in extraction.missing
    }
    with open_pdf(path) as document:
        for page in extraction.layout.pages:
            if page.number not in numbers:
                continue
            sheet = document[page.number - 1]
            scale = LONG_SIDE_PIXELS / max(sheet.rect.width, sheet.rect.height)
            picture = render(sheet.get_displaylist(annots=False), tuple(sheet.rect), scale)
            for block in page.blocks:
                if block.role == "caption":
                    _outline(picture, padded(block.bbox, 1.5), scale, CAPTION)
            _draw_figures(picture, extraction, page.number, scale)
            yield page.number, as_png(picture)


def _draw_figures(picture: Picture, extraction: Extraction, page: int, scale: float) -> None:
    for figure in extraction.figures:
        if figure.page != page:
            continue
        for panel in figure.panels:
            left, _, _, bottom = _outline(picture, panel.bbox, scale, PANEL)
            _tag(picture, panel.label, left, bottom, PANEL)
        left, top, _, _ = _outline(picture, padded(figure.bbox, 1), scale, FIGURE)
        _tag(picture, f"{figure.kind} {figure.label}", left, top, FIGURE)
    absent = [f"{missing.kind} {missing.label}" for missing in extraction.missing if missing.page == page]
    if absent:
        _tag(picture, f"no graphic found for {', '.join(absent)}", 0, 0, MISSING)


def _outline(picture: Picture, box: Box, scale: float, colour: Colour) -> list[int]:
    edges = [round(edge * scale) for edge in box]
    cv2.rectangle(picture, edges[:2], edges[2:], colour, 2)
    return edges


def _tag(picture: Picture, text: str, left: int, bottom: int, colour: Colour) -> None:
    (length, _), _ = cv2.getTextSize(text, _FONT, _FONT_SCALE, 1)
    bottom = max(bottom, _TAG_HEIGHT)
    cv2.rectangle(picture, (left - 1, bottom - _TAG_HEIGHT), (left + length + 10, bottom), colour, cv2.FILLED)
    cv2.putText(picture, text, (left + 5, bottom - 6), _FONT, _FONT_SCALE, (255, 255, 255), 1, cv2.LINE_AA)
