"""On which side of each caption its figure stands, and the piece of it that is nearest."""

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
    width,
    x_overlap,
    y_overlap,
)
from figmill.records.base import Box

# In line heights: how far a figure may stand from its caption, leaving room for lettering between.
MAX_DISTANCE = 14
# In line heights: a figure this much nearer on another side outweighs the paper's habit.
HABIT_WEIGHT = 5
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
    return [
        nearest
        for caption in scene.captions
        for side in Side
        if (nearest := min(_in_view(scene, caption, side), key=lambda seen: seen.distance, default=None))
    ]


def learn_habits(seen: list[Sighting]) -> Habits:
    """Where each kind of figure stands when only one side is possible: schemes often differ from figures."""
    vertical = [s for s in seen if s.side in (Side.ABOVE, Side.BELOW)]
    options = Counter(s.caption for s in vertical)
    votes = Counter((s.caption.name.kind, s.side) for s in vertical if options[s.caption] == 1)
    return {kind: Side.BELOW for kind, _ in votes if votes[kind, Side.BELOW] > votes[kind, Side.ABOVE]}


def choose_sides(seen: list[Sighting], habits: Habits) -> list[Sighting]:
    """One sighting a caption, and no picture twice. Captions with no choice go first."""

    def cost(sighting: Sighting) -> float:
        usual = sighting.side == habits.get(sighting.caption.name.kind, Side.ABOVE)
        return sighting.distance + (0 if usual else HABIT_WEIGHT)

    chosen = []
    while seen:
        options = Counter(s.caption for s in seen)
        best = min(
            seen, key=lambda s: (not s.caption.typical and cost(s) > 2, options[s.caption] > 1, cost(s))
        )
        chosen.append(best)
        seen = [s for s in seen if s.caption != best.caption and s.piece is not best.piece]
    return chosen


def _in_view(scene: Scene, caption: Caption, side: Side) -> Iterator[Sighting]:
    turn, line = caption.turn + side, scene.line_height
    own = turned(caption.box, turn)
    walls = [turned(box, turn) for box in scene.walls + [c.box for c in scene.captions if c is not caption]]
    surround = next((padded(box, 1) for box in scene.surrounds if encloses(box, caption.box)), None)
    pictures = [
        (piece, turned(piece.box, turn))
        for piece in scene.pieces
        if piece.stuff in (Stuff.PICTURE, Stuff.FRAME)
        and min(width(piece.box), height(piece.box)) > MIN_THICKNESS * line
        and piece.box[3] > LOGO_BAND * scene.page.height
    ]
    is_one_line = side in (Side.ABOVE, Side.BELOW) and height(own) < 1.5 * line
    lane = _widened(own, walls + [box for _, box in pictures], line) if is_one_line else own
    for piece, box in pictures:
        distance = max(0.0, own[1] - box[3]) / line
        beyond = (
            box[1] < own[1] - line and box[3] < own[3] + line or encloses(box, own) and side == Side.ABOVE
        )
        if not beyond or distance > MAX_DISTANCE or x_overlap(box, lane) < 0.3 * min(width(box), width(own)):
            continue
        if (
            surround
            and height(surround) > 2 * height(caption.box) + 3 * line
            and not encloses(surround, piece.box)
        ):
            continue
        across = own if x_overlap(box, own) > 0 else box
        between = max(box[0], across[0]), box[3], min(box[2], across[2]), own[1]
        if distance and any(overlaps(padded(wall, -1), between) for wall in walls):
            continue
        yield Sighting(caption, side, piece, distance + (0 if across is own else 2))


def _widened(caption: Box, neighbours: list[Box], line: float) -> Box:
    """A short caption at the margin need not be under its centred figure, so it looks along its column."""
    level = [box for box in neighbours if y_overlap(box, caption) > -line and x_overlap(box, caption) <= 0]
    right = min((box[0] for box in level if box[0] >= caption[2]), default=float("inf"))
    return caption[0], caption[1], right, caption[3]
