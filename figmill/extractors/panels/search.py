"""Looks for a figure's letters, the cheapest way first, until a series of them parts it into panels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from figmill.extractors.panels.area import Area, X, Y
from figmill.extractors.panels.canvas import Canvas
from figmill.extractors.panels.grid import completed
from figmill.extractors.panels.letters import Letter, typeset_letters
from figmill.extractors.panels.partition import partition
from figmill.extractors.panels.regions import by_reading_order
from figmill.extractors.panels.series import Series, likely_series
from figmill.extractors.panels.spotting import drawn_letters, layers

# Merits of a series. Clear letters that line up score about 1, and end the search.
SURE_MERIT = 0.97
MIN_MERIT = 0.8
# A series with letters missing must make up for them in quality.
MIN_MERIT_IF_PARTIAL = 0.9
# Series to try before leaving the figure whole.
MAX_TRIES = 3
# Share of a panel's width or height from its middle to its letter.
MIN_OFF_CENTRE = 0.25

Words = Sequence[tuple[Area, str]]


@dataclass(frozen=True)
class Arrangement:
    areas: dict[str, Area]
    # Those that were seen, which may be fewer.
    letters: Sequence[Letter]

    def sure_letter(self, label: str) -> Letter | None:
        """A letter deep inside its panel may be some other mark, with the real one still showing."""
        panel = self.areas[label]
        for letter in self.letters:
            if letter.label == label and any(
                abs(letter.area.middle(axis) - panel.middle(axis)) > MIN_OFF_CENTRE * panel.size(axis)
                for axis in (X, Y)
            ):
                return letter
        return None


def arrange(canvas: Canvas, labels: Sequence[str], capital: bool, words: Words) -> Arrangement | None:
    """`capital` is the case of the labels in the caption, which the figure need not share."""
    found: list[Letter] = []
    ranked: list[Series] = []
    tried: set[tuple[Letter, ...]] = set()

    def parted(candidates: list[Series], least_merit: float) -> Arrangement | None:
        for series in candidates:
            if (
                len(series.letters) == len(labels)
                and series.merit >= least_merit
                and series.letters not in tried
            ):
                tried.add(series.letters)
                if areas := partition(canvas, series.letters):
                    return Arrangement(areas, series.letters)
        return None

    for more in filter(None, _batches(canvas, labels, words)):
        found += more
        ranked = likely_series(found, labels, capital)
        if arrangement := parted(ranked[:1], SURE_MERIT):
            return arrangement
    # Stray shapes can fill up a poor series, so a clear one with a letter missing comes first.
    clear = next((s for s in ranked if s.merit >= MIN_MERIT_IF_PARTIAL and len(s.letters) > 1), None)
    rivals = [s for s in ranked[:MAX_TRIES] if not clear or s.merit > clear.merit - (SURE_MERIT - MIN_MERIT)]
    return parted(rivals, MIN_MERIT) or _from_few_letters(canvas, labels, clear.letters if clear else ())


def _batches(canvas: Canvas, labels: Sequence[str], words: Words) -> Iterator[list[Letter]]:
    yield list(typeset_letters(words, labels))
    for mask in layers(canvas):
        yield list(drawn_letters(mask, canvas.point, labels))


def _from_few_letters(canvas: Canvas, labels: Sequence[str], known: Sequence[Letter]) -> Arrangement | None:
    areas = by_reading_order(canvas, labels, known)
    if not areas and known and (letters := completed(known, labels)):
        areas = partition(canvas, letters)
    return Arrangement(areas, known) if areas else None
