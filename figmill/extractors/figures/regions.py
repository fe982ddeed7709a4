"""Growing each figure from its first piece until it meets text or another figure."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from figmill.extractors.figures.captions import Caption
from figmill.extractors.figures.scene import Piece, Scene, Stuff
from figmill.extractors.figures.sides import Side
from figmill.extractors.geometry import (
    area,
    encloses,
    gap,
    height,
    hull,
    intersection,
    overlaps,
    padded,
    rounded,
    turned,
    union,
    width,
    x_overlap,
)
from figmill.records.base import Box

# How far each kind of piece may be from the rest of its figure, in line heights.
REACH = {
    Stuff.PICTURE: 12.0,
    Stuff.FRAME: 12.0,
    Stuff.SPECK: 2.0,
    Stuff.LETTERING: 2.0,
    Stuff.LARGE_LETTERING: 1.1,
    Stuff.RULE: 1.0,
}
# In line heights: a piece off to one side waits until every figure has taken what is in line with it.
DETOUR = 20
# In points: boxes of type are generous, so this much overlap is not a collision.
SLACK = 2
# In points: round a crop, so that no stroke is shaved.
MARGIN = 1.0

_LETTERS = (Stuff.LETTERING, Stuff.LARGE_LETTERING, Stuff.SPECK)


@dataclass(eq=False)
class Region:
    box: Box
    members: list[Piece]
    caption: Caption | None = None
    side: Side = Side.ABOVE
    refused: set[Piece] = field(default_factory=set)


def grow(
    scene: Scene, regions: list[Region], free: list[Piece], settled: Sequence[Region] = ()
) -> list[Piece]:
    """Gives pieces to regions, nearest first, and returns those that are left."""
    while True:
        for region in regions:
            inside = {
                piece for piece in free if encloses(region.box, piece.box) and piece.stuff != Stuff.RULE
            }
            region.members += [piece for piece in free if piece in inside]
            region.box = hull([region.box, *(piece.box for piece in inside)])
            free = [piece for piece in free if piece not in inside]
        offers = [
            (cost, region, piece)
            for region in regions
            for piece in free
            if piece not in region.refused and (cost := _cost(scene, region, piece)) is not None
        ]
        for _, region, piece in sorted(offers, key=lambda offer: offer[0]):
            if _has_room(scene, region, piece, [*regions, *settled]):
                region.members.append(piece)
                region.box = union(region.box, piece.box)
                free = [other for other in free if other is not piece]
                break
            region.refused.add(piece)
        else:
            return free


def crop_box(scene: Scene, region: Region) -> Box:
    """The region without a frame round the whole of it, with a margin, and clear of its caption."""
    boxes = [piece.box for piece in region.members]
    inner = [p.box for p in region.members if p.stuff != Stuff.FRAME or area(p.box) < 0.97 * area(region.box)]
    has_picture = any(piece.stuff == Stuff.PICTURE for piece in region.members)
    box = padded(hull(inner if has_picture else boxes), MARGIN)
    if region.caption:
        turn = region.caption.turn + region.side
        view, caption = turned(box, turn), turned(region.caption.box, turn)
        if view[1] < caption[1] < view[3] < caption[1] + scene.line_height:
            box = turned((view[0], view[1], view[2], caption[1]), -turn)
    return rounded(intersection(box, (0, 0, scene.page.width, scene.page.height)))


def _cost(scene: Scene, region: Region, piece: Piece) -> float | None:
    distance = gap(region.box, piece.box) / scene.line_height
    if piece.stuff == Stuff.RULE and not _is_own_rule(region, piece):
        return None
    if region.caption is None:
        return distance if distance <= REACH[piece.stuff] else None
    turn = region.caption.turn + region.side
    box, figure, caption = turned(piece.box, turn), turned(region.box, turn), turned(region.caption.box, turn)
    if box[1] >= max(caption[1], figure[3]):
        return None
    in_line = x_overlap(box, figure) > 0 or x_overlap(box, caption) > 0
    before_caption = in_line and box[1] >= figure[1] and box[3] <= caption[1] + SLACK
    level = figure[1] - scene.line_height <= box[1] and box[3] <= figure[3] + scene.line_height
    reach = REACH[piece.stuff] if piece.stuff == Stuff.RULE or not level else max(REACH[piece.stuff], 3)
    if distance > reach and not (before_caption and piece.stuff != Stuff.RULE):
        return None
    return distance if in_line or piece.stuff in _LETTERS else distance + DETOUR


def _is_own_rule(region: Region, rule: Piece) -> bool:
    """An axis or a bracket is shorter than its figure; the rule of a float, a column or a page is not."""
    shorter = width(rule.box) < 0.95 * width(region.box) and height(rule.box) < 0.95 * height(region.box)
    return shorter and not encloses(region.box, rule.box)


def _has_room(scene: Scene, region: Region, piece: Piece, regions: list[Region]) -> bool:
    grown = padded(union(region.box, piece.box), -SLACK)
    others = [caption.box for caption in scene.captions if caption is not region.caption]
    others += [other.box for other in regions if other is not region]
    inner = padded(region.box, -SLACK)
    if any(overlaps(grown, wall) and not overlaps(inner, wall) for wall in scene.walls + others):
        return False
    if any(overlaps(padded(piece.box, -SLACK), wall) for wall in others):
        return False
    if any(
        _separates(other, region, piece)
        for other in scene.pieces
        if other.stuff in (Stuff.RULE, Stuff.FRAME, Stuff.PICTURE)
    ):
        return False
    holding = [box for box in scene.surrounds if encloses(box, region.box)]
    return all(overlaps(box, piece.box) for box in holding)


def _separates(bar: Piece, region: Region, piece: Piece) -> bool:
    """A rule or band that passes between the two, and on across the page, ends the figure."""
    upper, lower = sorted((region.box, piece.box), key=lambda box: box[1])
    if not upper[3] - SLACK <= bar.box[1] < bar.box[3] <= lower[1] + SLACK:
        return False
    extent = hull([upper, lower, region.caption.box if region.caption else upper])
    return 0.9 * width(region.box) < x_overlap(bar.box, extent) < 0.7 * width(bar.box)
