"""Arithmetic on boxes, which are plain tuples because there are many."""

from collections.abc import Iterable

from figmill.records.base import Box


def width(box: Box) -> float:
    return box[2] - box[0]


def height(box: Box) -> float:
    return box[3] - box[1]


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def union(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def hull(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def padded(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def rounded(box: Box) -> Box:
    return round(box[0], 1), round(box[1], 1), round(box[2], 1), round(box[3], 1)


def x_overlap(a: Box, b: Box) -> float:
    """Negative when there is a gap."""
    return min(a[2], b[2]) - max(a[0], b[0])


def y_overlap(a: Box, b: Box) -> float:
    return min(a[3], b[3]) - max(a[1], b[1])


def overlaps(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def gap(a: Box, b: Box) -> float:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3], 0.0)


def share_inside(inner: Box, outer: Box) -> float:
    if not overlaps(inner, outer):
        return 0.0
    return x_overlap(inner, outer) * y_overlap(inner, outer) / (area(inner) or 1.0)


def encloses(outer: Box, inner: Box) -> bool:
    """Allows for the inner box to stick out a little, as the box of a line of type does."""
    return share_inside(inner, outer) > 0.85


def turned(box: Box, degrees: int) -> Box:
    """The box after the page is turned clockwise about its origin; a negative turn undoes it."""
    left, top, right, bottom = box
    match degrees % 360:
        case 90:
            return -bottom, left, -top, right
        case 180:
            return -right, -bottom, -left, -top
        case 270:
            return top, -right, bottom, -left
    return box
