"""A slot is one thing in a caption that can vary. An edit is one wrong way to fill it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import TypeVar

from figmill.generators.prose import Span, article_for, sentences

Value = TypeVar("Value")

STATISTICS_OR_CITATION = re.compile(
    r"±|\b[pn]\s*\*?\s*[<>≤≥=]|error bars?|standard (?:deviation|error)|confidence|\bCI\b|ANOVA"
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
    kind: str
    spans: tuple[Span, ...]
    # Given how many ways to fill the slot are wanted, the true one included: the wrong ones, or none.
    draw: Callable[[int, Random], list[Edit]]


def overlap(first: Iterable[Span], second: Iterable[Span]) -> bool:
    others = list(second)
    return any(
        start < other_end and other_start < end for start, end in first for other_start, other_end in others
    )


def protected(caption: str) -> list[Span]:
    """Citations, and sentences of statistics or credits: no picture confirms them, and readers know them."""
    boilerplate = [span for span in sentences(caption) if STATISTICS_OR_CITATION.search(caption, *span)]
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

    The values lie on a wheel, as arcs as long as their weights. Evenly spaced spokes are turned so that
    one falls anywhere on the true value. Any of the values under the spokes would have given the same
    set as often. A value too common to be balanced catches two spokes, and then there is no draw.
    """
    order = list(weights)
    random.shuffle(order)
    order.remove(true)
    total = sum(weights.values())
    first = random.uniform(0, weights[true])
    rivals = []
    for spoke in range(1, ways):
        place = (first + spoke * total / ways) % total
        for value in [true, *order]:
            place -= weights[value]
            if place < 0:
                break
        rivals.append(value)
    return rivals if len({true, *rivals}) == ways else []


def other_orders(things: int, ways: int, random: Random) -> list[tuple[int, ...]]:
    """Two things can be ordered in two ways, and three in four of their six.

    All wrong orders are equally likely, so the true one is not the one that the rest resemble.
    """
    _true, *orders = permutations(range(things))
    return random.sample(orders, ways - 1) if (things, ways) in ((2, 2), (3, 4)) else []
