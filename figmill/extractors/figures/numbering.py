"""Figures that a paper has or implies, but that were not found."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile

from figmill.extractors.figures.captions import Caption
from figmill.extractors.labels import Name, also_called, references, split_number
from figmill.records.layout import Layout
from figmill.records.papers import MissingFigure

# A longer jump is another numbering, not a gap.
MAX_GAP = 10


def missing_figures(layout: Layout, captions: list[Caption], found: Collection[Name]) -> list[MissingFigure]:
    pages = {caption.name: caption.page for caption in captions}
    series_found = {_series(name) for name in found}
    missing = [
        MissingFigure(kind=name.kind, label=name.label, page=page, reason="no_graphic")
        for name, page in pages.items()
        # Articles list the legends of supplements that are in another file.
        if name not in found and ("S" not in name.label or _series(name) in series_found or not found)
    ]
    captioned = [alias for name in pages for alias in also_called(name)]
    return missing + [
        MissingFigure(kind=name.kind, label=name.label, page=None, reason="numbering_gap")
        for name in [*_skipped(captioned), *_named_after_last(layout, captioned)]
    ]


def _skipped(captioned: Collection[Name]) -> Iterator[Name]:
    numbers: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for name in captioned:
        if parts := split_number(name.label):
            numbers[name.kind, parts[0]].add(parts[1])
    for (kind, series), present in numbers.items():
        # Appendices may go on from the numbers of the main text.
        start = min(present) - 1 if series.isalpha() else 0
        for previous, number in pairwise([start, *sorted(present)]):
            if number - previous <= MAX_GAP:
                yield from (Name(kind, f"{series}{absent}") for absent in range(previous + 1, number))


def _named_after_last(layout: Layout, captioned: Collection[Name]) -> Iterator[Name]:
    """A lost last figure leaves no gap, but the text still refers to it."""
    last = max(
        (int(name.label) for name in captioned if name.kind == "figure" and name.label.isdecimal()), default=0
    )
    following = [Name("figure", str(last + step)) for step in range(1, MAX_GAP + 1)]
    prose = (block.text for page in layout.pages for block in page.blocks if block.role == "text")
    named = set().union(*(references(text, following) for text in prose)) if last else set()
    return takewhile(named.__contains__, following)


def _series(name: Name) -> tuple[str, str]:
    return name.kind, name.label.rstrip("0123456789")
