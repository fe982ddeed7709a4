"""Graphics that belong to the journal's template: logos, banners, tabs."""

from collections import Counter

from figmill.extractors.engine.furniture import HEAD_BAND, SIDE_BAND
from figmill.extractors.geometry import height, overlaps, width
from figmill.records.base import Box
from figmill.records.layout import Graphic, Page


def without_ornaments(pages: list[Page]) -> list[Page]:
    repeats = Counter(_place(graphic) for page in pages for graphic in page.graphics)
    # The first page has a design of its own.
    prose = [block.bbox for page in pages[1:] for block in page.blocks if block.role in ("text", "caption")]
    top, bottom = min((box[1] for box in prose), default=0), max((box[3] for box in prose), default=1e9)

    def is_ornament(graphic: Graphic, page: Page) -> bool:
        box = graphic.bbox
        if box[2] < SIDE_BAND * page.width or box[0] > (1 - SIDE_BAND) * page.width:
            return repeats[_place(graphic)] > 1 or box[2] > page.width - 2 or box[0] < 2
        if box[3] > HEAD_BAND * page.height and box[1] < (1 - HEAD_BAND) * page.height:
            return False
        outside_type_area = box[3] < top or box[1] > bottom
        beside_head = any(
            block.role == "furniture" and _is_level(block.bbox, box, page) for block in page.blocks
        )
        return (
            repeats[_place(graphic)] > 2
            or beside_head
            or (outside_type_area and repeats[_place(graphic)] > 1)
        )

    return [
        page.model_copy(update={"graphics": [g for g in page.graphics if not is_ornament(g, page)]})
        for page in pages
    ]


def _place(graphic: Graphic) -> tuple[int, ...]:
    return tuple(round(edge / 2) for edge in graphic.bbox)


def _is_level(head: Box, box: Box, page: Page) -> bool:
    return width(head) > height(head) and overlaps((0, head[1] - 3, page.width, head[3] + 3), box)
