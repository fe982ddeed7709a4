"""Finds lone letters in the pixels, by matching connected components against glyphs."""

from collections.abc import Collection, Iterator

import cv2
import numpy as np

from figmill.extractors.panels.area import Area, X, Y, hull
from figmill.extractors.panels.canvas import Canvas, Pixels
from figmill.extractors.panels.glyphs import glyphs, shapes_of
from figmill.extractors.panels.letters import Letter

# Points: from the x-height of 5-point type to the capitals of 36-point type.
MIN_HEIGHT, MAX_HEIGHT = 2.4, 26
# Pixels. Fewer rows than this hold no shape.
MIN_ROWS = 6
# Bounds the work on noise and scatter plots; the largest components are kept.
MAX_COMPONENTS = 2500
# Correlation with the nearest glyph. Unknown faces score about 0.85, blobs of texture rarely 0.7.
MIN_LIKENESS = 0.72
# How much better another character may fit: c, C and e are that close in small type.
RIVAL_MARGIN = 0.05
# Likeness lost by a shape that is e times as wide as the glyph. Figures do get stretched.
STRETCH_COST = 0.15
# Ems. Letters of a word are closer than this, and words are further apart.
WORD_SPACE = 0.2
# Ems between a letter and its bracket or stop.
PUNCTUATION_GAP = 0.35
# Share of the margin around a letter that other ink may fill: a frame may pass by, a texture may not.
MAX_CLUTTER = 0.3


def layers(canvas: Canvas) -> Iterator[Pixels]:
    """Masks in which a letter may stand free, the likeliest first."""
    grey = canvas.grey
    yield grey < 140
    yield grey > 215
    # Black on a grey photograph, and letters that blur into their brackets.
    yield grey < 60
    # Light on a dark photograph, and thin grey strokes on white.
    yield grey > 140
    yield grey < 200
    yield grey > 245
    red, green, blue = cv2.split(canvas.colour)
    yield cv2.subtract(cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)) > 120


def drawn_letters(mask: Pixels, point: float, labels: Collection[str]) -> Iterator[Letter]:
    _, components, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    numbers = _letter_sized(stats, point)
    if not len(numbers):
        return
    known = glyphs()
    shapes = shapes_of(components, numbers, stats[numbers])
    wanted = np.isin(np.char.lower(known.characters), list(labels))
    # Most components are like none of the few letters wanted, and need no comparing with the rest.
    hopeful = (shapes @ known.shapes[wanted].T).max(axis=1, initial=0) >= MIN_LIKENESS
    numbers, shapes = numbers[hopeful], shapes[hopeful]
    aspects = stats[numbers, 2] / stats[numbers, 3]
    fits = shapes @ known.shapes.T - STRETCH_COST * np.abs(np.log(aspects[:, None] / known.aspects))
    good = wanted & (fits >= np.maximum(MIN_LIKENESS, fits.max(axis=1, keepdims=True) - RIVAL_MARGIN))
    others = stats[1:][stats[1:, 4] > 2]
    for row in np.flatnonzero(good.any(axis=1)):
        body = _area(stats[numbers[row]])
        # Rising, so that each character keeps its best font.
        readings = {known.characters[g]: g for g in sorted(np.flatnonzero(good[row]), key=fits[row].item)}
        for character, glyph in readings.items():
            em = body.size(Y) / float(known.heights[glyph])
            if label := _as_label(body, em, others, mask):
                area, bracketed = label
                yield Letter(
                    character.lower(), character.isupper(), bracketed, area, em, float(fits[row, glyph])
                )


def _letter_sized(stats: Pixels, point: float) -> Pixels:
    width, height, filled = stats[1:, 2], stats[1:, 3], stats[1:, 4]
    sized = (height >= max(MIN_ROWS, MIN_HEIGHT * point)) & (height <= MAX_HEIGHT * point)
    numbers = np.flatnonzero(sized & (width < 1.8 * height) & (filled > 0.15 * width * height)) + 1
    return numbers[np.argsort(-stats[numbers, 4], kind="stable")[:MAX_COMPONENTS]]


def _area(stat: Pixels) -> Area:
    left, top, width, height = stat[:4].tolist()
    return Area(left, top, left + width, top + height)


def _as_label(body: Area, em: float, stats: Pixels, mask: Pixels) -> tuple[Area, bool] | None:
    """The letter's area with its punctuation, and whether it has brackets. None if it is part of a word."""
    reach = body.grown(round(em))
    left, top, width, height = stats[:, :4].T
    close = (
        (left < reach.right) & (left + width > reach.left) & (top < reach.bottom) & (top + height > reach.top)
    )
    near = [
        area
        for stat in stats[close & (height < 1.6 * em) & (width < 3 * em)]
        if (area := _area(stat)) != body
    ]
    beside = [area for area in near if _gap(area, body, Y) < 0 and _gap(area, body, X) < PUNCTUATION_GAP * em]
    closing = [
        area for area in beside if area.middle(X) > body.right and _is_bracket(area, body, em, mask, 1)
    ]
    opening = [
        area for area in beside if area.middle(X) < body.left and _is_bracket(area, body, em, mask, -1)
    ]
    dots = [
        area
        for area in near
        if max(area.size(X), area.size(Y)) < 0.3 * em
        and max(_gap(area, body, X), _gap(area, body, Y)) < WORD_SPACE * em
    ]
    label = hull([body, *dots, *closing[:1], *(opening[:1] if closing else [])])
    for area in near:
        if label.holds(area) or max(area.size(X), area.size(Y)) < 0.4 * em:
            continue
        in_line = _gap(area, body, Y) < -0.5 * min(area.size(Y), body.size(Y))
        if in_line and _gap(area, label, X) < WORD_SPACE * em and not (closing and opening):
            return None
        # The title of a vertical axis is a column of letters.
        if (
            not closing
            and _gap(area, body, X) < -0.5 * body.size(X)
            and _gap(area, body, Y) < 0.6 * WORD_SPACE * em
        ):
            return None
    around, inside = mask[label.grown(max(2, round(WORD_SPACE * em))).window], mask[label.window]
    clutter = (np.count_nonzero(around) - np.count_nonzero(inside)) / max(1, around.size - inside.size)
    return (label, bool(closing)) if clutter <= MAX_CLUTTER else None


def _gap(one: Area, other: Area, axis: int) -> int:
    """Negative where they overlap."""
    return max(one[axis], other[axis]) - min(one[axis + 2], other[axis + 2])


def _is_bracket(area: Area, letter: Area, em: float, mask: Pixels, outwards: int) -> bool:
    """Tall, thin, reaching below the letter or level with it, and bowed away from it."""
    height = area.size(Y)
    if height < 0.7 * em or area.size(X) > 0.55 * height or area.bottom < letter.bottom - 0.1 * em:
        return False
    ink = mask[area.window]
    places = (ink * np.arange(area.size(X))).sum(axis=1) / np.maximum(1, ink.sum(axis=1))
    tip = max(1, height // 8)
    bow = places[height // 3 : -height // 3].mean() - (places[:tip].mean() + places[-tip:].mean()) / 2
    return bool(bow * outwards > 0.05 * height)
