"""Where a straight line can part an area: at a gutter, at the seam of two pictures, or through little ink."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from figmill.extractors.panels.area import Area, X
from figmill.extractors.panels.canvas import WHOLE_LINE, Canvas, Pixels, mean_across, runs

# Grey levels. A larger step counts no more, so that a seam is a step along all of its length.
FULL_STEP = 40
# How much more the grey changes across a seam than beside it, as a share of a full step.
MIN_SEAM_CONTRAST = 0.15
# Points on either side against which a seam stands out.
SEAM_SURROUND = 3
# Share of a cut that may lie on ink, such as an arrow or a label that overhangs.
MAX_CROSSED = 0.12
# Share of the area's length. Ink that runs on this far to both sides of a cut is an axis or a frame.
AXIS_REACH = 0.12


@dataclass(frozen=True)
class Cut:
    kind: Literal["gutter", "seam", "gap"]
    axis: int
    # What lies from start to end belongs to neither side.
    start: int
    end: int
    crossed: float = 0.0

    @property
    def width(self) -> int:
        return self.end - self.start

    def sides(self, area: Area) -> tuple[Area, Area]:
        axis = self.axis
        return area.between(axis, area.start(axis), self.start), area.between(axis, self.end, area.end(axis))


def gutters(canvas: Canvas, area: Area, axis: int) -> list[Cut]:
    origin = area.start(axis)
    return [
        Cut("gutter", axis, origin + start, origin + end)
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
    change = mean_across(steps, axis) / FULL_STEP
    surround = np.median(np.lib.stride_tricks.sliding_window_view(change, 2 * reach + 1), axis=1)
    contrast = change[reach:-reach] - surround
    ink, origin = canvas.profile(area, axis), reach + 1
    for start, end in runs(contrast > MIN_SEAM_CONTRAST):
        place = origin + start + int(contrast[start:end].argmax())
        if ink[place - 2 : place + 3].max() > WHOLE_LINE:
            yield Cut("seam", axis, area.start(axis) + place, area.start(axis) + place + 1)


def gaps(canvas: Canvas, area: Area, axis: int) -> Iterator[Cut]:
    """The emptiest line of each stretch that has little ink and no axis running through it."""
    ink = canvas.profile(area, axis)
    passable = (ink <= MAX_CROSSED) & ~_on_an_axis(canvas, area, axis)
    window = np.ones((4 * max(1, round(canvas.point)) + 1, 1), np.uint8)
    lowest = ink == cv2.erode(ink[:, None], window).ravel()
    for start, end in runs(passable & lowest & (ink > 0)):
        for place in {start, (start + end) // 2, end - 1}:
            yield Cut("gap", axis, area.start(axis) + place, area.start(axis) + place, float(ink[place]))


def _on_an_axis(canvas: Canvas, area: Area, axis: int) -> Pixels:
    length = 2 * round(AXIS_REACH * area.size(axis)) + 1
    # A box filter takes the same time at any length, which erosion does not.
    along = cv2.blur(
        canvas.ink[area.window], (length, 1) if axis == X else (1, length), borderType=cv2.BORDER_CONSTANT
    )
    solid: Pixels = along.max(axis=axis) == 255
    return solid
