"""Figures that a paper has or implies, but that were not found."""

from collections import defaultdict
from collections.abc import Collection

from figmill.extractors.figures.captions import Caption
from figmill.extractors.labels import Name, split_number
from figmill.records.papers import MissingFigure

# A longer jump is another numbering, not a gap.
MAX_GAP = 10


def missing_figures(captions: list[Caption], found: Collection[Name]) -> list[MissingFigure]:
    pages = {caption.name: caption.page for caption in reversed(captions)}
    series_found = {_series(name) for name in found}
    missing = [
        MissingFigure(kind=name.kind, label=name.label, page=page, reason="no_graphic")
        for name, page in reversed(pages.items())
        # Articles list the legends of supplements that are in another file.
        if name not in found and ("S" not in name.label or _series(name) in series_found or not found)
    ]
    numbers: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for name in pages:
        if parts := split_number(name.label):
            numbers[name.kind, parts[0]].add(parts[1])
    for (kind, series), present in numbers.items():
        # Appendices may go on from the numbers of the main text.
        previous = min(present) - 1 if series.isalpha() else 0
        for number in sorted(present):
            if number - previous <= MAX_GAP:
                missing += [
                    MissingFigure(kind=kind, label=f"{series}{absent}", page=None, reason="numbering_gap")
                    for absent in range(previous + 1, number)
                ]
            previous = number
    return missing


def _series(name: Name) -> tuple[str, str]:
    return name.kind, name.label.rstrip("0123456789")
