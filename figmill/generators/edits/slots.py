"""A slot is one thing in a caption that can vary. An edit is one wrong way to fill it."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, permutations
from random import Random
from typing import TypeVar

from figmill.captions.prose import Span, clauses
from figmill.generators.words import article_for

Value = TypeVar("Value")


class Kind(IntEnum):
    """From the hardest to guess without the picture to the easiest."""

    # Two arbitrary choices that change places, and of which one is replaced.
    PAIR = 0
    # The authors could as well have chosen otherwise: a colour, a marker.
    ARBITRARY = 1
    # The subject makes some values likelier: a technique.
    SUBJECT = 2
    # Custom makes one order likelier.
    ORDER = 3


STATISTICS_OR_CITATION = re.compile(
    r"±|\b[pn]\s*\*?\s*[<>≤≥=]|error bars?|standard (?:deviation|error)|confidence|ANOVA"
    r"|credible|\bCr?[IL]\b|s\.e\.m|Tukey|asterisks? .*differen"
    r"|\bt.test|post.hoc|significan|permission|copyright|©"
    r"|(?:adapted|reproduced|reprinted|modified) from",
    re.IGNORECASE,
)
CITATION = re.compile(r"\([^()]*\b(?:19|20)\d\d[a-z]?\)|\[[\d,\s–-]+\]|\w+ et al\b")
ARTICLE = re.compile(r"(?<![\w(])(?:(?<=^)|(?<=[.:;)] ))(An?) $|(?<![\w(])(an?) $")


@dataclass(frozen=True)
class Edit:
    # New text for each of the slot's spans.
    texts: tuple[str, ...]
    note: str
    # Values that it brings into the caption, which a second edit must not bring in too.
    claims: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Slot:
    kind: Kind
    spans: tuple[Span, ...]
    # Given how many ways to fill the slot are wanted, the true one included: the wrong ones, or none.
    draw: Callable[[int, Random], list[Edit]]


def overlap(first: Iterable[Span], second: Iterable[Span]) -> bool:
    others = list(second)
    return any(
        start < other_end and other_start < end for start, end in first for other_start, other_end in others
    )


def protected(caption: str) -> list[Span]:
    """Citations, and clauses of statistics or credits: no picture confirms them, and readers know them."""
    boilerplate = [span for span in clauses(caption) if STATISTICS_OR_CITATION.search(caption, *span)]
    return boilerplate + [match.span() for match in CITATION.finditer(caption)]


def apply(caption: str, changes: Iterable[tuple[Span, str]]) -> str:
    for (start, end), text in sorted(changes, reverse=True):
        before = caption[:start]
        if article := ARTICLE.search(before):
            fitting = article_for(text)
            before = f"{before[: article.start()]}{fitting.capitalize() if article[1] else fitting} "
        caption = before + text + caption[end:]
    return caption


def draw_rivals(true: Value, weights: Mapping[Value, float], ways: int, random: Random) -> list[Value]:
    """Values to offer against the true one, such that each is equally likely to be the true one.

    The values lie on a wheel, as arcs as long as their weights, and evenly spaced spokes are turned so
    that one falls anywhere on the true value. Any value under a spoke would have given the same set as
    often. An arc longer than the gap between spokes is cut to fit, and a draw in the cut-off part gives
    nothing: that value is true more often than it can be wrong.
    """
    if len(weights) < ways:
        return []
    gap = _widest_gap(sorted(weights.values(), reverse=True), ways)
    first = random.uniform(0, weights[true])
    if first >= gap:
        return []
    others = [value for value in weights if value != true]
    random.shuffle(others)
    ends = list(accumulate(min(weights[value], gap) for value in [true, *others]))
    return [others[bisect(ends, first + spoke * gap, 1, len(others)) - 1] for spoke in range(1, ways)]


def _widest_gap(descending: list[float], spokes: int) -> float:
    """The gap at which the arcs, each cut to at most one gap, go exactly round the wheel."""
    return min(sum(descending[cut:]) / (spokes - cut) for cut in range(spokes))


def other_orders(things: int, ways: int, random: Random) -> list[tuple[int, ...]]:
    """Two things can be ordered in two ways, and three in four of their six.

    All wrong orders are equally likely, so the true one is not the one that the rest resemble.
    """
    _true, *orders = permutations(range(things))
    return random.sample(orders, ways - 1) if (things, ways) in ((2, 2), (3, 4)) else []
