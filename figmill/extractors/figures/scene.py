"""One page as the pairing rules see it: pieces that may be part of a figure, and walls that cannot."""

from dataclasses import dataclass
from enum import Enum, auto

from figmill.extractors.figures.captions import Caption
from figmill.extractors.geometry import encloses, height, width
from figmill.records.base import Box
from figmill.records.layout import Page

# Baseline to baseline in ems, and the type size in points assumed where an engine gives none.
LEADING, DEFAULT_SIZE = 1.2, 10.0


class Stuff(Enum):
    PICTURE = auto()
    # A mark smaller than a line of text: a legend's key, a letter drawn as outlines, dirt.
    SPECK = auto()
    FRAME = auto()
    RULE = auto()
    LETTERING = auto()
    # Lettering as large as the body, which may as well be a formula or a heading.
    LARGE_LETTERING = auto()


@dataclass(frozen=True, eq=False)
class Piece:
    stuff: Stuff
    box: Box


@dataclass(frozen=True)
class Scene:
    page: Page
    captions: list[Caption]
    pieces: list[Piece]
    # Prose, headings and tables.
    walls: list[Box]
    # Frames that hold a caption, and so its figure too.
    surrounds: list[Box]
    line_height: float


def set_scene(page: Page, captions: list[Caption], body_size: float) -> Scene:
    line_height = LEADING * body_size
    in_caption = [block for block in page.blocks if any(encloses(c.box, block.bbox) for c in captions)]
    blocks = [block for block in page.blocks if block not in in_caption]
    walls = [block.bbox for block in blocks if block.role in ("text", "heading", "table", "caption")]
    pieces = [
        Piece(Stuff.LARGE_LETTERING if (block.size or 0) > 0.95 * body_size else Stuff.LETTERING, block.bbox)
        for block in blocks
        if block.role == "fragment"
    ]
    surrounds = []
    for graphic in page.graphics:
        box = graphic.bbox
        if graphic.kind == "table":
            walls.append(box)
        elif graphic.kind == "rule":
            pieces.append(Piece(Stuff.RULE, box))
        elif graphic.kind == "picture":
            small = max(width(box), height(box)) < line_height
            pieces.append(Piece(Stuff.SPECK if small else Stuff.PICTURE, box))
        elif any(encloses(box, caption.box) for caption in captions):
            surrounds.append(box)
        elif not any(encloses(box, wall) for wall in walls):
            pieces.append(Piece(Stuff.FRAME, box))
    return Scene(page, captions, pieces, walls, surrounds, line_height)
