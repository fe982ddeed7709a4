"""Tells a letter that stands alone, with its brackets or stop, from a letter in a word."""

import numpy as np

from figmill.extractors.panels.area import Area, X, Y, hull
from figmill.extractors.panels.canvas import Pixels

# All in ems. Letters of a word are closer than a word space, and so are a letter and its dot.
WORD_SPACE = 0.2
BRACKET_GAP = 0.35
# Lines of text are further apart than the letters of a word that is set sideways.
SIDEWAYS_GAP = 0.12
MAX_DOT = 0.3
# Smaller ink is a tick or a speck; larger ink is a drawing.
MIN_NEIGHBOUR, MAX_NEIGHBOUR = 0.4, 1.6
MIN_BRACKET = 0.7
# Shares of a bracket's height: its width, and how far its middle bows out.
MAX_BRACKET_WIDTH = 0.55
MIN_BOW = 0.05


def area_of(stat: Pixels) -> Area:
    left, top, width, height = stat[:4].tolist()
    return Area(left, top, left + width, top + height)


def punctuated(body: Area, em: float, stats: Pixels, mask: Pixels) -> tuple[Area, bool] | None:
    """The letter's area with its punctuation, and whether it has brackets. None if it is part of a word."""
    near = _neighbours(body, em, stats)
    beside = [area for area in near if _gap(area, body, Y) < 0 and _gap(area, body, X) < BRACKET_GAP * em]
    closing = [area for area in beside if area.middle(X) > body.right and _bow(area, em, mask) > MIN_BOW]
    opening = [area for area in beside if area.middle(X) < body.left and _bow(area, em, mask) < -MIN_BOW]
    dots = [
        area
        for area in near
        if _extent(area) < MAX_DOT * em and max(_gap(area, body, X), _gap(area, body, Y)) < WORD_SPACE * em
    ]
    label = hull([body, *dots, *closing[:1], *(opening[:1] if closing else [])])
    if closing and opening:
        return label, True
    for area in near:
        if label.holds(area) or _extent(area) < MIN_NEIGHBOUR * em:
            continue
        in_line = _gap(area, body, Y) < -min(area.size(Y), body.size(Y)) / 2
        if in_line and _gap(area, label, X) < WORD_SPACE * em:
            return None
        in_column = _gap(area, body, X) < -body.size(X) / 2
        if in_column and not closing and _gap(area, body, Y) < SIDEWAYS_GAP * em:
            return None
    return label, bool(closing)


def _neighbours(body: Area, em: float, stats: Pixels) -> list[Area]:
    reach = body.grown(round(em))
    left, top, width, height = stats[:, :4].T
    close = (left < reach.right) & (left + width > reach.left)
    close &= (top < reach.bottom) & (top + height > reach.top)
    # Several letters may have run together, so a neighbour can be wider than it is tall.
    close &= (height < MAX_NEIGHBOUR * em) & (width < 2 * MAX_NEIGHBOUR * em)
    return [area for area in map(area_of, stats[close]) if area != body]


def _extent(area: Area) -> int:
    return max(area.size(X), area.size(Y))


def _gap(one: Area, other: Area, axis: int) -> int:
    """Negative where they overlap."""
    return max(one.start(axis), other.start(axis)) - min(one.end(axis), other.end(axis))


def _bow(area: Area, em: float, mask: Pixels) -> float:
    """Positive for ")", negative for "(", and 0 for what is not tall and thin."""
    height = area.size(Y)
    if height < MIN_BRACKET * em or area.size(X) > MAX_BRACKET_WIDTH * height:
        return 0.0
    ink = mask[area.window]
    places = (ink * np.arange(area.size(X))).sum(axis=1) / np.maximum(1, ink.sum(axis=1))
    tip = max(1, height // 8)
    middle = places[height // 3 : height - height // 3].mean()
    return float(middle - (places[:tip].mean() + places[-tip:].mean()) / 2) / height
