"""On which side of each caption its figure stands, and the piece of it that is nearest."""

import math
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from figmill.extractors.figures.captions import Caption
from figmill.extractors.figures.scene import Piece, Scene, Stuff
from figmill.extractors.geometry import (
    encloses,
    height,
    overlaps,
    padded,
    turned,
    union,
    width,
    x_overlap,
    y_overlap,
)
from figmill.records.base import Box

# In line heights: how far a figure may stand from its caption, leaving room for lettering between.
MAX_DISTANCE = 14
# In line heights: a figure this much nearer on another side outweighs the paper's habit.
HABIT_WEIGHT = 5
# In line heights: added to the distance of a picture that is not straight over or under the caption.
ASKEW_WEIGHT = 2
# In line heights: a thinner picture is a banner or a bar, too little to start a figure from.
MIN_THICKNESS = 0.6
# A picture that ends within this share of the page's height is a logo.
LOGO_BAND = 0.085


class Side(IntEnum):
    """Where the figure is, as the clockwise turn that brings it above its caption."""

    ABOVE = 0
    LEFT = 90
    BELOW = 180
    RIGHT = 270


class Sighting(NamedTuple):
    caption: Caption
    side: Side
    piece: Piece
    # In line heights.
    distance: float


Habits = dict[str, Side]


def sightings(scene: Scene) -> list[Sighting]:
    """The nearest picture in plain view on each side of each caption."""
    seen = []
    for caption in scene.captions:
        is_one_line = height(turned(caption.box, caption.turn)) < 1.5 * scene.line_height
        seen += _nearest(scene, caption, is_one_line) or _nearest(scene, caption, along_column=True)
    return seen


def learn_habits(seen: list[Sighting]) -> Habits:
    """Where each kind of figure stands when only one side is possible: schemes often differ from figures."""
    vertical = [s for s in seen if s.side in (Side.ABOVE, Side.BELOW)]
    options = Counter(s.caption for s in vertical)
    votes = Counter((s.caption.name.kind, s.side) for s in vertical if options[s.caption] == 1)
    return {kind: Side.BELOW for kind, _ in votes if votes[kind, Side.BELOW] > votes[kind, Side.ABOVE]}


def choose_sides(scene: Scene, seen: list[Sighting], habits: Habits) -> list[Sighting]:
    """One sighting a caption, and no picture twice. Captions with no choice go first."""

    def is_usual(sighting: Sighting) -> bool:
        return sighting.side == habits.get(sighting.caption.name.kind, Side.ABOVE)

    def cost(sighting: Sighting) -> float:
        return sighting.distance + (0 if is_usual(sighting) else HABIT_WEIGHT)

    usual = [s for s in seen if is_usual(s)]
    seen = [s for s in seen if is_usual(s) or not any(_intrudes(scene, s, other) for other in usual)]
    chosen = []
    while seen:
        options = Counter(s.caption for s in seen)
        best = min(
            seen, key=lambda s: (not s.caption.typical and cost(s) > 2, options[s.caption] > 1, cost(s))
        )
        chosen.append(best)
        seen = [s for s in seen if s.caption != best.caption and s.piece is not best.piece]
    return chosen


def _intrudes(scene: Scene, sighting: Sighting, owner: Sighting) -> bool:
    """A legend that opens a page may describe the last page's figure, and only happen to face the next."""
    own, other, box = sighting.caption.box, owner.caption.box, sighting.piece.box
    opens_page = not any(wall[3] < own[1] and x_overlap(wall, own) > 0 for wall in scene.walls)
    if owner.caption is sighting.caption or owner.side != Side.ABOVE or not opens_page:
        return False
    if sighting.side != Side.BELOW and x_overlap(own, other) > 0:
        return False
    between = padded((box[0], box[3], box[2], other[1]), -1)
    walls = scene.walls + [caption.box for caption in scene.captions]
    in_line = box[3] <= other[1] and x_overlap(box, union(other, owner.piece.box)) > 0
    return in_line and not any(overlaps(wall, between) for wall in walls)


def _nearest(scene: Scene, caption: Caption, along_column: bool) -> list[Sighting]:
    """A short caption at the margin need not be under its centred figure, so it may look along its column."""
    pictures = [piece for piece in scene.pieces if _can_start_figure(piece, caption, scene)]
    walls = scene.walls + [other.box for other in scene.captions if other is not caption]
    column = _column(caption, walls, pictures, scene.line_height) if along_column else caption.box
    nearest = []
    for side in Side:
        lane = column if side in (Side.ABOVE, Side.BELOW) else caption.box
        in_view = _in_view(caption, side, lane, pictures, walls, scene.line_height)
        nearest += sorted(in_view, key=lambda sighting: sighting.distance)[:1]
    return nearest


def _can_start_figure(piece: Piece, caption: Caption, scene: Scene) -> bool:
    line = scene.line_height
    if piece.stuff not in (Stuff.PICTURE, Stuff.FRAME) or piece.box[3] < LOGO_BAND * scene.page.height:
        return False
    # A frame with room for more than the caption holds the figure too.
    frames = (box for box in scene.surrounds if encloses(box, caption.box))
    roomy = (box for box in frames if height(box) > 2 * height(caption.box) + 3 * line)
    thick = min(width(piece.box), height(piece.box)) > MIN_THICKNESS * line
    return thick and all(encloses(box, piece.box) for box in roomy)


def _column(caption: Caption, walls: list[Box], pictures: list[Piece], line: float) -> Box:
    own = turned(caption.box, caption.turn)
    near = [turned(padded(wall, line), caption.turn) for wall in walls]
    near += [turned(piece.box, caption.turn) for piece in pictures]
    right = min(
        (box[0] for box in near if y_overlap(box, own) > 0 and box[0] > own[2] - line), default=math.inf
    )
    return turned((own[0], own[1], max(right, own[2]), own[3]), -caption.turn)


def _in_view(
    caption: Caption, side: Side, lane: Box, pictures: list[Piece], walls: list[Box], line: float
) -> Iterator[Sighting]:
    turn = caption.turn + side
    own, lane = turned(caption.box, turn), turned(lane, turn)
    for piece in pictures:
        box = turned(piece.box, turn)
        distance = max(0.0, own[1] - box[3]) / line
        beyond = box[1] < own[1] - line and box[3] < own[3] + line
        around = side == Side.ABOVE and encloses(box, own)
        in_lane = x_overlap(box, lane) > 0.3 * min(width(box), width(own))
        if not (beyond or around) or not in_lane or distance > MAX_DISTANCE:
            continue
        straight = x_overlap(box, own) > 0
        left, right = (max(box[0], own[0]), min(box[2], own[2])) if straight else (box[0], box[2])
        between = padded(turned((left, box[3], right, own[1]), -turn), -1)
        if not distance or not any(overlaps(wall, between) for wall in walls):
            yield Sighting(caption, side, piece, distance + (0 if straight else ASKEW_WEIGHT))
