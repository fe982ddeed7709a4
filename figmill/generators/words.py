"""Words: splitting them, matching a pack's phrases, and the article that each takes."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from figmill.captions.prose import PREPOSITIONS

DASHES = "-‐‑–—−"
DASH_CLASS = re.escape(DASHES)
FUNCTION_WORDS = PREPOSITIONS | {
    "as",
    "a",
    "an",
    "the",
    "and",
    "or",
    "is",
    "are",
    "was",
    "were",
    "that",
    "which",
}

WORD = re.compile(r"\w+(?:\.\d+)?")


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1024)
def content_words(text: str) -> frozenset[str]:
    """Words that carry meaning, with plurals folded."""
    return frozenset(re.sub(r"(?<=\w{3})s$", "", word) for word in words(text) if word not in FUNCTION_WORDS)


def literal(phrase: str) -> str:
    """A pattern for a phrase with any kind of dash; * stands for the rest of a word."""
    return "".join(f"[{DASHES}]" if c in DASHES else r"\w*" if c == "*" else re.escape(c) for c in phrase)


def any_phrase(phrases: Iterable[str]) -> re.Pattern[str]:
    return _any_phrase(tuple(phrases))


@cache
def _any_phrase(phrases: tuple[str, ...]) -> re.Pattern[str]:
    alternatives = "|".join(map(literal, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE)


def article_for(text: str) -> str:
    if re.match(r"[A-Z](?:[A-Z\d]|\b|[a-z]?[A-Z\d₀-₉])", text):
        return "an" if text[0] in "AEFHILMNORSX" else "a"
    return "an" if re.match(r"[aeio]|u(?!ni|s)|8|1[18](?!\d)", text, re.IGNORECASE) else "a"
