"""A reduced copy of a figure, with its ink told from its background."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from figmill.extractors.geometry import intersection
from figmill.extractors.panels.area import Area, X, Y
from figmill.extractors.pictures import POINTS_PER_INCH
from figmill.records.base import Box

Pixels = NDArray[Any]

# Bounds time and memory on posters.
MAX_PIXELS = 3_000_000
# Grey levels. JPEG ringing around lettering stays within this of the background.
BACKGROUND_TOLERANCE = 22
# Points. A thicker border is part of the picture.
MAX_FRAME_WIDTH = 2.5
# Share of a line that must be alike for it to count as one rule or one colour.
WHOLE_LINE = 0.9


class Canvas:
    def __init__(self, picture: Pixels, bbox: Box, dpi: float) -> None:
        self.bbox = bbox
        width_in_points = bbox[2] - bbox[0]
        height, width = picture.shape[:2]
        wanted = dpi / POINTS_PER_INCH * width_in_points / width
        # Canvas pixels to a pixel of the picture, and to a point.
        self.scale: float = min(1.0, wanted, (MAX_PIXELS / (height * width)) ** 0.5)
        self.point: float = self.scale * width / width_in_points
        size = max(1, round(width * self.scale)), max(1, round(height * self.scale))
        # Linear reduction is several times faster, but skips hairlines once it more than halves.
        method = cv2.INTER_LINEAR if self.scale >= 0.5 else cv2.INTER_AREA
        self.colour: Pixels = cv2.resize(picture, size, interpolation=method)
        self.whole = Area(0, 0, *size)
        self.ink = self._unlike(np.full(3, 255))
        self._erase_frame()
        self._clear_backdrop()
        self.content = self.trimmed(self.whole)

    @cached_property
    def grey(self) -> Pixels:
        return cv2.cvtColor(self.colour, cv2.COLOR_RGB2GRAY)

    def from_page(self, box: Box) -> Area:
        origin = self.bbox[:2] * 2
        return Area(*(round((edge - at) * self.point) for edge, at in zip(box, origin, strict=True)))

    def on_page(self, area: Area) -> Box:
        origin = self.bbox[:2] * 2
        left, top, right, bottom = (
            round(at + edge / self.point, 2) for edge, at in zip(area, origin, strict=True)
        )
        return intersection((left, top, right, bottom), self.bbox)

    def trimmed(self, area: Area) -> Area:
        """The box around the ink of an area; empty if there is none."""
        if area.size(X) <= 0 or area.size(Y) <= 0:
            return Area(area.left, area.top, area.left, area.top)
        left, top, width, height = cv2.boundingRect(self.ink[area.window])
        return Area(area.left + left, area.top + top, area.left + left + width, area.top + top + height)

    def profile(self, area: Area, axis: int) -> Pixels:
        """For each place along the axis, the share of ink on the line that crosses the area there."""
        return mean_across(self.ink[area.window], axis) / 255

    def _unlike(self, colour: Pixels) -> Pixels:
        low, high = colour - BACKGROUND_TOLERANCE, colour + BACKGROUND_TOLERANCE
        return cv2.bitwise_not(cv2.inRange(self.colour, low.astype(float), high.astype(float)))

    def _erase_frame(self) -> None:
        """A rule around the whole figure would cross every gutter."""
        box = self.trimmed(self.whole)
        width = max(1, round(MAX_FRAME_WIDTH * self.point))
        if min(box.size(X), box.size(Y)) <= 4 * width:
            return
        ends = [side for axis in (X, Y) for line in [self.profile(box, axis)] for side in (line, line[::-1])]
        if all(side[:width].max() > WHOLE_LINE and side[width] < WHOLE_LINE for side in ends):
            inner = box.grown(-width)
            kept = self.ink[inner.window].copy()
            self.ink[:] = 0
            self.ink[inner.window] = kept

    def _clear_backdrop(self) -> None:
        """Where panels stand on black or on a tint, that colour is the background."""
        box = self.trimmed(self.whole).grown(-max(1, round(self.point)))
        if min(box.size(X), box.size(Y)) <= 0:
            return
        if min(self.profile(box, axis).min() for axis in (X, Y)) < 1 - WHOLE_LINE:
            return
        inner = self.colour[box.window]
        rim = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]]).astype(int)
        backdrop = np.median(rim, axis=0)
        if (np.abs(rim - backdrop).max(axis=1) <= BACKGROUND_TOLERANCE).mean() > WHOLE_LINE:
            self.ink[:] = 0
            self.ink[box.window] = self._unlike(backdrop)[box.window]


def mean_across(values: Pixels, axis: int) -> Pixels:
    sums: Pixels = cv2.reduce(values, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
    return sums.ravel() / int(values.shape[axis])


def runs(flags: Pixels) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values."""
    edges = np.flatnonzero(np.diff(flags.astype(np.int8), prepend=0, append=0)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
