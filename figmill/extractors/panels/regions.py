"""The parts into which a figure falls by its gutters alone, whatever its letters say."""

from collections.abc import Sequence
from itertools import pairwise

from figmill.extractors.panels.area import Area, X, Y
from figmill.extractors.panels.canvas import Canvas
from figmill.extractors.panels.cuts import gutters
from figmill.extractors.panels.letters import Letter

# Points. Axis titles, rows of tick labels and colour bars are thinner, and stay with a neighbour.
MIN_SIDE = 28
# Share of the figure's length below which a strip is furniture in a large figure too.
MIN_SHARE = 0.08
# Regions more unequal than this in area may be a plot and its legend, so their count proves nothing.
MAX_AREA_RATIO = 2.5


def regions(canvas: Canvas, first_axis: int = Y) -> list[Area]:
    """In reading order: by rows, or with `first_axis` X by columns."""

    def divided(area: Area) -> list[Area]:
        for axis in (first_axis, 1 - first_axis):
            if len(strips := _strips(canvas, area, axis)) > 1:
                return [region for strip in strips for region in divided(canvas.trimmed(strip))]
        return [area]

    return divided(canvas.content) if canvas.content.pixels else []


def _strips(canvas: Canvas, area: Area, axis: int) -> list[Area]:
    """Cuts once between each two solid stretches, at the widest gutter there."""
    cuts = gutters(canvas, area, axis)
    starts = [area.start(axis), *(cut.end for cut in cuts)]
    ends = [*(cut.start for cut in cuts), area.end(axis)]
    least = max(MIN_SIDE * canvas.point, MIN_SHARE * canvas.content.size(axis))
    solid = [
        index for index, (start, end) in enumerate(zip(starts, ends, strict=True)) if end - start >= least
    ]
    strips, rest = [], area
    for index, following in pairwise(solid):
        strip, rest = max(cuts[index:following], key=lambda cut: cut.width).sides(rest)
        strips.append(strip)
    return [*strips, rest]


def by_reading_order(
    canvas: Canvas, labels: Sequence[str], known: Sequence[Letter]
) -> dict[str, Area] | None:
    """One region a label, if there are just as many and the letters that were found agree."""
    for first_axis in (Y, X):
        found = regions(canvas, first_axis)
        if len(found) != len(labels):
            continue
        panels = dict(zip(labels, found, strict=True))
        sizes = [region.pixels for region in found]
        alike = max(sizes) <= MAX_AREA_RATIO * min(sizes)
        if all(panels[letter.label].holds(letter.area) for letter in known) and (alike or len(known) > 1):
            return panels
    return None
