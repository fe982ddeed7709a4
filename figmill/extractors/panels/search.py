"""Looks for a figure's letters, the cheapest way first, until a series of them parts it into panels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from figmill.extractors.panels.area import Area
from figmill.extractors.panels.canvas import Canvas
from figmill.extractors.panels.letters import Letter, typeset_letters
from figmill.extractors.panels.partition import partition
from figmill.extractors.panels.regions import by_reading_order
from figmill.extractors.panels.series import Series, likely_series
from figmill.extractors.panels.spotting import drawn_letters, layers

# Merits of a series. Clear letters that line up score about 1, and end the search.
SURE_MERIT = 0.97
MIN_MERIT = 0.78
# Series to try before leaving the figure whole.
MAX_TRIES = 3


@dataclass(frozen=True)
class Arrangement:
    areas: dict[str, Area]
    letters: dict[str, Letter]


def arrange(canvas: Canvas, labels: Sequence[str], words: Sequence[tuple[Area, str]]) -> Arrangement | None:
    found: list[Letter] = []
    ranked: list[Series] = []
    tried: set[tuple[Letter, ...]] = set()

    def parted(candidates: list[Series], least_merit: float) -> Arrangement | None:
        for series in candidates:
            if len(series.letters) < len(labels) or series.merit < least_merit or series.letters in tried:
                continue
            tried.add(series.letters)
            if areas := partition(canvas, series.letters):
                return Arrangement(areas, {letter.label: letter for letter in series.letters})
        return None

    for more in _batches(canvas, labels, words):
        if more:
            found += more
            ranked = likely_series(found, labels)
            if arrangement := parted(ranked[:1], SURE_MERIT):
                return arrangement
    if arrangement := parted(ranked[:MAX_TRIES], MIN_MERIT):
        return arrangement
    known = next((s.letters for s in ranked if s.merit >= SURE_MERIT and len(s.letters) > 1), ())
    areas = by_reading_order(canvas, labels, known)
    return Arrangement(areas, {letter.label: letter for letter in known}) if areas else None


def _batches(
    canvas: Canvas, labels: Sequence[str], words: Sequence[tuple[Area, str]]
) -> Iterator[list[Letter]]:
    yield list(typeset_letters(words, labels))
    for mask in layers(canvas):
        yield list(drawn_letters(mask, canvas.point, labels))
