"""One page as the pairing rules see it: pieces that may be part of a figure, and walls that cannot."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from figmill.extractors.figures.captions import Caption
from figmill.extractors.geometry import encloses, height, overlaps, width, x_overlap
from figmill.records.base import Box
from figmill.records.layout import Block, Page

# Baseline to baseline in ems, and the type size in points assumed where an engine gives none.
LEADING, DEFAULT_SIZE = 1.2, 10.0
# Type over this share of the body's size is as large as the body.
BODY_SHARE = 0.95
# A note inside a figure has at most this many characters, and is within this many line heights of it.
MAX_NOTE, NOTE_REACH = 300, 3
# In line heights: the bar of a fraction, which must not draw its formula into a figure.
MAX_BAR_THICKNESS, MAX_BAR_LENGTH = 0.25, 4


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
    scene = Scene(page, captions, [], [], [], LEADING * body_size)
    for block in page.blocks:
        if block.role == "furniture" or any(encloses(caption.box, block.bbox) for caption in captions):
            continue
        if block.role == "fragment" or _is_sandwiched(block, scene, body_size):
            large = (block.size or 0) > BODY_SHARE * body_size
            scene.pieces.append(Piece(Stuff.LARGE_LETTERING if large else Stuff.LETTERING, block.bbox))
        else:
            scene.walls.append(block.bbox)
    for graphic in page.graphics:
        box = graphic.bbox
        if graphic.kind == "table":
            scene.walls.append(box)
        elif graphic.kind == "rule":
            scene.pieces.append(Piece(Stuff.RULE, box))
        elif graphic.kind == "picture":
            thin, long = sorted(side / scene.line_height for side in (width(box), height(box)))
            small = long < 1 or (thin < MAX_BAR_THICKNESS and long < MAX_BAR_LENGTH)
            scene.pieces.extend(
                Piece(Stuff.SPECK if small else Stuff.PICTURE, part) for part in _parts(box, scene)
            )
        elif any(encloses(box, caption.box) for caption in captions):
            scene.surrounds.append(box)
        elif not any(encloses(box, wall) for wall in scene.walls):
            scene.pieces.append(Piece(Stuff.FRAME, box))
    return scene


def _is_sandwiched(block: Block, scene: Scene, body_size: float) -> bool:
    """A title or a short note with a picture just over it, and another or the caption just under it."""
    small = block.role == "text" and (block.size or body_size) < BODY_SHARE * body_size
    if not (small or block.role == "heading") or len(block.text) > MAX_NOTE:
        return False
    left, top, right, bottom = block.bbox
    reach = NOTE_REACH * scene.line_height
    over, under = (left, top - reach, right, top), (left, bottom, right, bottom + reach)
    pictures = [graphic.bbox for graphic in scene.page.graphics if graphic.kind == "picture"]
    captions = [caption.box for caption in scene.captions]
    return (
        any(overlaps(over, box) for box in pictures)
        and not any(overlaps(over, box) for box in captions)
        and any(overlaps(under, box) for box in pictures + captions)
    )


def _parts(picture: Box, scene: Scene) -> list[Box]:
    """Two figures side by side may touch, or be one image; their captions show where they part."""
    left, top, right, bottom = picture
    under = sorted(
        caption.box
        for caption in scene.captions
        if 0 <= caption.box[1] - bottom < NOTE_REACH * scene.line_height
        and x_overlap(caption.box, picture) > 0.7 * width(caption.box)
    )
    cuts = [(first[2] + second[0]) / 2 for first, second in pairwise(under) if first[2] < second[0]]
    return [(start, top, end, bottom) for start, end in pairwise([left, *cuts, right])]
