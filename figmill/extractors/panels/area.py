"""Rectangles of pixels, addressed by axis so that rows and columns share their code."""

from collections.abc import Iterable
from typing import NamedTuple

X, Y = 0, 1


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def start(self, axis: int) -> int:
        return self[axis]

    def end(self, axis: int) -> int:
        return self[axis + 2]

    def size(self, axis: int) -> int:
        return self[axis + 2] - self[axis]

    def middle(self, axis: int) -> float:
        return (self[axis] + self[axis + 2]) / 2

    def between(self, axis: int, start: int, end: int) -> "Area":
        return (
            Area(start, self.top, end, self.bottom) if axis == X else Area(self.left, start, self.right, end)
        )

    def holds(self, other: "Area") -> bool:
        """Whether the middle of `other` is inside."""
        return all(self.start(axis) <= other.middle(axis) < self.end(axis) for axis in (X, Y))

    def grown(self, margin: int) -> "Area":
        return Area(
            max(0, self.left - margin), max(0, self.top - margin), self.right + margin, self.bottom + margin
        )

    def within(self, outer: "Area") -> "Area":
        """Its place in a crop of `outer`."""
        return Area(*(max(0, edge - origin) for edge, origin in zip(self, outer[:2] * 2, strict=True)))

    def scaled(self, factor: float) -> "Area":
        return Area(*(round(edge * factor) for edge in self))

    @property
    def pixels(self) -> int:
        return self.size(X) * self.size(Y)

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)


def hull(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))
