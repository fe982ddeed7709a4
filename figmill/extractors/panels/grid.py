"""Where the letters that were not found must stand, if those that were found lie on a grid."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from figmill.extractors.panels.area import Area, X, Y
from figmill.extractors.panels.letters import Letter

# Ems by which the letters of one row or column may stray.
MAX_STRAY = 2.5


def completed(known: Sequence[Letter], labels: Sequence[str]) -> list[Letter] | None:
    """A letter a label, if the grid has just one place for each and is read by rows or by columns."""
    model = known[0]
    reach = MAX_STRAY * model.em
    columns, rows = (_lines([letter.area.middle(axis) for letter in known], reach) for axis in (X, Y))
    if len(columns) * len(rows) != len(labels):
        return None
    for order in ([(x, y) for y in rows for x in columns], [(x, y) for x in columns for y in rows]):
        places = dict(zip(labels, order, strict=True))
        if all(abs(x.area.middle(axis) - places[x.label][axis]) < reach for x in known for axis in (X, Y)):
            found = {letter.label: letter for letter in known}
            return [
                found.get(label) or replace(model, label=label, area=Area(x, y, x + 1, y + 1))
                for label, (x, y) in places.items()
            ]
    return None


def _lines(places: list[float], reach: float) -> list[int]:
    groups: list[list[float]] = []
    for place in sorted(places):
        if not groups or place - groups[-1][0] > reach:
            groups.append([])
        groups[-1].append(place)
    return [round(mean(group)) for group in groups]
