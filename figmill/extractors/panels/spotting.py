"""Finds lone letters in the pixels, by matching connected components against glyphs."""

from collections.abc import Collection, Iterator

import cv2
import numpy as np

from figmill.extractors.panels.area import Area
from figmill.extractors.panels.canvas import Canvas, Pixels
from figmill.extractors.panels.glyphs import glyphs, shapes_of
from figmill.extractors.panels.letters import Letter
from figmill.extractors.panels.punctuation import WORD_SPACE, area_of, punctuated

# Points: from the x-height of 5-point type to the capitals of 36-point type.
MIN_HEIGHT, MAX_HEIGHT = 2.4, 26
# Points: the patch whose mean grey a letter must stand out from.
SURROUND = 12
# Pixels. Fewer rows than this hold no shape.
MIN_ROWS = 6
MIN_SPECK = 3
# No letter is wider for its height, or fills less of its box.
MAX_ASPECT = 1.8
MIN_FILL = 0.15
# Bounds the work on noise and scatter plots; the largest components are kept.
MAX_COMPONENTS = 2500
# Correlation with the nearest glyph. Unknown faces score about 0.85, blobs of texture rarely 0.7.
MIN_LIKENESS = 0.72
# How much better another character may fit: c, C and e are that close in small type.
RIVAL_MARGIN = 0.05
# Likeness lost by a shape that is e times as wide as the glyph. Figures do get stretched.
STRETCH_COST = 0.15
# Share of the margin around a letter that other ink may fill: a frame may pass by, a texture may not.
MAX_CLUTTER = 0.3
# No texture is this like a letter. The white inside of an outlined letter is, with white all around it.
SURE_LIKENESS = 0.88
# Only size tells these from their capitals.
SAME_IN_BOTH_CASES = "cosvwxz"


def layers(canvas: Canvas) -> Iterator[Pixels]:
    """Masks in which a letter may stand free, the likeliest first. The numbers are grey levels."""
    grey = canvas.grey
    yield grey < 140
    yield grey > 215
    # Black on a grey photograph, and letters that blur into their brackets.
    yield grey < 60
    # Light on a dark photograph, and thin grey strokes on white.
    yield grey > 140
    yield grey < 200
    yield grey > 245
    # On a background that is neither light nor dark, or that changes from letter to letter.
    side = round(SURROUND * canvas.point) | 1
    surround = cv2.blur(grey, (side, side))
    yield cv2.subtract(grey, surround) > 45
    yield cv2.subtract(surround, grey) > 45
    # Letters that touch an axis, a frame or a grid line.
    dark = (grey < 140).view(np.uint8)
    length = round(MAX_HEIGHT * canvas.point)
    rules = [
        cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones(size, np.uint8)) for size in ((1, length), (length, 1))
    ]
    yield dark > cv2.max(rules[0], rules[1])
    red, green, blue = cv2.split(canvas.colour)
    yield cv2.subtract(cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)) > 120


def drawn_letters(mask: Pixels, point: float, labels: Collection[str]) -> Iterator[Letter]:
    _, components, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    others = stats[1:][stats[1:, cv2.CC_STAT_AREA] >= MIN_SPECK]
    for number, character, em, likeness in _readings(components, stats, point, labels):
        body = area_of(stats[number])
        if not (label := punctuated(body, em, others, mask)):
            continue
        area, bracketed = label
        dotted = character not in "ij" or area.top < body.top
        if dotted and (likeness >= SURE_LIKENESS or _clutter(mask, area, em) <= MAX_CLUTTER):
            yield Letter(character.lower(), character.isupper(), bracketed, area, em, likeness)


def _readings(
    components: Pixels, stats: Pixels, point: float, labels: Collection[str]
) -> Iterator[tuple[int, str, float, float]]:
    """Each component's number, a wanted character that it may be, its size of type, and the likeness."""
    numbers = _letter_sized(stats, point)
    if not len(numbers):
        return
    known = glyphs()
    shapes = shapes_of(components, numbers, stats[numbers])
    names = np.char.lower(known.characters)
    wanted = np.isin(names, list(labels))
    # Most components are like none of the few letters wanted, and need no comparing with the rest.
    hopeful = (shapes @ known.shapes[wanted].T).max(axis=1, initial=0) >= MIN_LIKENESS
    numbers, shapes = numbers[hopeful], shapes[hopeful]
    aspects = stats[numbers, 2] / stats[numbers, 3]
    fits = shapes @ known.shapes.T - STRETCH_COST * np.abs(np.log(aspects[:, None] / known.aspects))
    good = wanted & (fits >= np.maximum(MIN_LIKENESS, fits.max(axis=1, keepdims=True) - RIVAL_MARGIN))
    for row in np.flatnonzero(good.any(axis=1)):
        twins = np.isin(names, [name for name in names[good[row]] if name in SAME_IN_BOTH_CASES])
        # Rising, so that each character keeps its best font.
        rising = sorted(np.flatnonzero(good[row] | twins), key=fits[row].item)
        for character, glyph in {known.characters[glyph]: glyph for glyph in rising}.items():
            em = stats[numbers[row], 3] / known.heights[glyph]
            yield numbers[row], str(character), float(em), float(fits[row, glyph])


def _letter_sized(stats: Pixels, point: float) -> Pixels:
    width, height, filled = stats[1:, 2], stats[1:, 3], stats[1:, 4]
    sized = (height >= max(MIN_ROWS, MIN_HEIGHT * point)) & (height <= MAX_HEIGHT * point)
    shaped = (width < MAX_ASPECT * height) & (filled > MIN_FILL * width * height)
    numbers = np.flatnonzero(sized & shaped) + 1
    return numbers[np.argsort(-stats[numbers, 4], kind="stable")[:MAX_COMPONENTS]]


def _clutter(mask: Pixels, area: Area, em: float) -> float:
    around, inside = mask[area.grown(max(2, round(WORD_SPACE * em))).window], mask[area.window]
    return float(np.count_nonzero(around) - np.count_nonzero(inside)) / max(1, around.size - inside.size)
