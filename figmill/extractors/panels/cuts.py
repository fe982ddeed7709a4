"""Where a straight line can part an area: at a gutter, at the seam of two pictures, or through little ink."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from figmill.extractors.panels.area import Area, X
from figmill.extractors.panels.canvas import Canvas, Pixels, mean_across, runs

# Grey levels. A larger step counts no more, so that a seam is a step along all of its length.
FULL_STEP = 40
# How much more the grey changes across a seam than beside it, as a share of a full step.
MIN_SEAM_CONTRAST = 0.1
# Points on either side against which a seam stands out.
SEAM_SURROUND = 3
# Points on either side that are dropped, so that no panel keeps a sliver of its neighbour.
SEAM_MARGIN = 1.2
# A seam is judged in this many pieces, and may be faint in so many of them.
SEAM_PIECES, FAINT_PIECES = 8, 2
# Share of the way across. The line between stacked plots stops short of their axis titles.
MIN_SEAM_LENGTH = 0.7
# Share of a cut that may lie on ink, such as an arrow or a label that overhangs.
MAX_CROSSED = 0.12
# Share of the area's length. A straight line this long is an axis or a frame, which no cut may cross.
MIN_AXIS = 0.25
# Share of that length, half at each end, that may overhang a neighbour.
AXIS_TIPS = 0.4

SEAM_DOUBT = 0.1
FAINTNESS_DOUBT = 0.25
GAP_DOUBT = 0.25
CROSSED_INK_DOUBT = 2.0


@dataclass(frozen=True)
class Cut:
    axis: int
    # What lies from start to end belongs to neither side.
    start: int
    end: int
    # How unlike a gutter it is, from 0 to about 0.5.
    doubt: float = 0.0
    seam: bool = False

    @property
    def width(self) -> int:
        return self.end - self.start

    def sides(self, area: Area) -> tuple[Area, Area]:
        axis = self.axis
        return area.between(axis, area.start(axis), self.start), area.between(axis, self.end, area.end(axis))


def gutters(canvas: Canvas, area: Area, axis: int) -> list[Cut]:
    origin = area.start(axis)
    return [
        Cut(axis, origin + start, origin + end)
        for start, end in runs(canvas.profile(area, axis) == 0)
        if start > 0 and end < area.size(axis)
    ]


def seams(canvas: Canvas, area: Area, axis: int) -> Iterator[Cut]:
    """Edges that run right across the area, where pictures or frames abut."""
    reach = max(2, round(SEAM_SURROUND * canvas.point))
    if area.size(axis) <= 2 * reach + 2:
        return
    grey = canvas.grey[area.window]
    ahead, behind = (grey[:, 2:], grey[:, :-2]) if axis == X else (grey[2:], grey[:-2])
    _, steps = cv2.threshold(cv2.absdiff(ahead, behind), FULL_STEP, 0, cv2.THRESH_TRUNC)
    # Judged piece by piece, since the horizon of one photograph is no seam of its neighbour.
    pieces = np.array_split(steps, min(SEAM_PIECES, steps.shape[axis]), axis=axis)
    change = np.stack([mean_across(piece, axis) for piece in pieces]) / FULL_STEP
    surround = np.median(np.lib.stride_tricks.sliding_window_view(change, 2 * reach + 1, axis=1), axis=2)
    contrast = np.sort(change[:, reach:-reach] - surround, axis=0)[min(FAINT_PIECES, len(pieces) - 1)]
    ink, margin = canvas.profile(area, axis), round(SEAM_MARGIN * canvas.point)
    for start, end in runs(contrast > MIN_SEAM_CONTRAST):
        peak = start + int(contrast[start:end].argmax())
        place = peak + reach + 1
        if ink[place - 2 : place + 3].max() > MIN_SEAM_LENGTH:
            doubt = SEAM_DOUBT + FAINTNESS_DOUBT * (1 - float(contrast[peak]))
            place += area.start(axis)
            yield Cut(axis, place - margin, place + margin + 1, doubt, seam=True)


def gaps(canvas: Canvas, area: Area, axis: int) -> Iterator[Cut]:
    """The emptiest line of each stretch that has little ink and no axis running through it."""
    ink = canvas.profile(area, axis)
    passable = (ink <= MAX_CROSSED) & ~_on_an_axis(canvas, area, axis)
    window = np.ones((4 * max(1, round(canvas.point)) + 1, 1), np.uint8)
    lowest = ink == cv2.erode(ink[:, None], window).ravel()
    for start, end in runs(passable & lowest & (ink > 0)):
        for place in {start, (start + end) // 2, end - 1}:
            at = area.start(axis) + place
            yield Cut(axis, at, at, GAP_DOUBT + CROSSED_INK_DOUBT * float(ink[place]))


def _on_an_axis(canvas: Canvas, area: Area, axis: int) -> Pixels:
    length = round(MIN_AXIS * area.size(axis)) | 1
    # A box filter takes the same time at any length, which erosion does not.
    along = cv2.blur(
        canvas.ink[area.window], (length, 1) if axis == X else (1, length), borderType=cv2.BORDER_CONSTANT
    )
    middles = (along.max(axis=axis) == 255).astype(np.uint8)
    reach = np.ones((round(length * (1 - AXIS_TIPS)) | 1, 1), np.uint8)
    covered: Pixels = cv2.dilate(middles[:, None], reach).ravel() > 0
    return covered
