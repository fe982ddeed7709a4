"""Which pages are searched for graphics, and what the search means for their text."""

import pymupdf

from figmill.extractors.engine.ink import find_graphics
from figmill.extractors.engine.paragraphs import Paragraph
from figmill.extractors.engine.roles import is_firm
from figmill.extractors.engine.tables import mark_tables
from figmill.extractors.engine.typography import SINGLE_SPACING, Typography
from figmill.extractors.geometry import area, encloses
from figmill.records.base import Box
from figmill.records.layout import Graphic

# A page with less of its area under prose may be a figure whose legend is far away.
SPARSE_SHARE = 0.15
# A page with less than this has room for a figure whose caption is overleaf.
ROOMY_SHARE = 0.45


def may_hold_figure(index: int, pages: list[list[Paragraph]], sheet_area: float) -> bool:
    """Only pages with a caption, or with room for a figure without one, are worth rendering."""
    if any(p.role == "caption" for p in pages[index]):
        return True
    prose_share = sum(area(p.box) for p in pages[index] if p.role == "text") / sheet_area
    beside_caption = any(p.role == "caption" for page in pages[max(0, index - 1) : index + 2] for p in page)
    return prose_share < (ROOMY_SHARE if beside_caption else SPARSE_SHARE)


def survey(
    page: pymupdf.Page, paragraphs: list[Paragraph], heads: list[Box], typography: Typography
) -> list[Graphic]:
    """The page's graphics. Text that turns out to be inside one loses its role."""
    firm = [p for p in paragraphs if is_firm(p, typography)]
    graphics = find_graphics(page, [p.on_page for p in firm], heads)
    graphics = mark_tables(paragraphs, graphics, SINGLE_SPACING * typography.body_size)
    drawn = [
        graphic.bbox
        for graphic in graphics
        if graphic.kind in ("picture", "frame") and not any(encloses(graphic.bbox, p.on_page) for p in firm)
    ]
    for paragraph in paragraphs:
        if paragraph.role in ("text", "heading") and any(encloses(box, paragraph.on_page) for box in drawn):
            paragraph.role = "fragment"
    return graphics
