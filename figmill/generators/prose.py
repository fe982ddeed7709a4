"""Sentences, words and the small repairs that keep an edited caption grammatical."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

Span = tuple[int, int]

DASHES = "-‐‑–—−"
DASH_CLASS = re.escape(DASHES)
ABBREVIATIONS = frozenset(
    {"al", "approx", "ca", "cf", "eq", "eqs", "fig", "figs", "no", "ref", "refs", "sp", "spp", "var", "vs"}
    | {"dr", "st", "mt", "sect", "subsp", "suppl", "cv", "wt", "at", "vol", "e.g", "i.e", "s.l", "u.s"}
)
PREPOSITIONS = frozenset(
    {"of", "in", "on", "at", "for", "with", "without", "from", "by", "to", "under", "over", "using", "during"}
    | {
        "between",
        "as",
        "via",
        "across",
        "along",
        "versus",
        "vs",
        "against",
        "into",
        "within",
        "after",
        "before",
    }
)
FUNCTION_WORDS = PREPOSITIONS | {"a", "an", "the", "and", "or", "is", "are", "was", "were", "that", "which"}

WORD = re.compile(r"\w+(?:\.\d+)?")
SEMICOLON = re.compile(r";\s*")
SENTENCE_END = re.compile(r"[.!?][\"”’]?\s+(?=[^a-z\s]|[a-z]\))")


def sentences(text: str) -> list[Span]:
    """Full stops after initials, abbreviations and inside brackets end no sentence."""
    spans, start = [], 0
    for stop in SENTENCE_END.finditer(text):
        before = text[start : stop.start()]
        last_word = re.split(r"[\s(]", before)[-1].lower()
        is_initial = len(last_word) == 1 and last_word.isalpha() and not re.search(r"\d\s\S$", before)
        if last_word in ABBREVIATIONS or is_initial or in_brackets(before):
            continue
        spans.append((start, stop.start() + len(stop[0].rstrip())))
        start = stop.end()
    return [*spans, (start, len(text))]


def clauses(text: str) -> list[Span]:
    """Sentences, divided further at semicolons outside brackets."""
    spans = []
    for start, end in sentences(text):
        for stop in SEMICOLON.finditer(text, start, end):
            if not in_brackets(text[start : stop.start()]):
                spans.append((start, stop.start()))
                start = stop.end()
        spans.append((start, end))
    return spans


def clause_at(text: str, position: int) -> str:
    return next(text[start:end] for start, end in clauses(text) if position <= end)


def in_brackets(before: str) -> bool:
    """Whether text that ends here has left a bracket open."""
    depth = 0
    for char in before:
        depth = max(0, depth + (char in "([") - (char in ")]"))
    return depth > 0


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def content_words(text: str) -> set[str]:
    """Words that carry meaning, with plurals folded."""
    return {re.sub(r"(?<=\w{3})s$", "", word) for word in words(text) if word not in FUNCTION_WORDS}


def literal(phrase: str) -> str:
    """A pattern for a phrase with any kind of dash; * stands for the rest of a word."""
    return "".join(f"[{DASHES}]" if c in DASHES else r"\w*" if c == "*" else re.escape(c) for c in phrase)


def any_phrase(phrases: Iterable[str]) -> re.Pattern[str]:
    return _any_phrase(tuple(phrases))


@cache
def _any_phrase(phrases: tuple[str, ...]) -> re.Pattern[str]:
    alternatives = "|".join(map(literal, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE)


def capitalised(text: str) -> str:
    """Names such as pH and mRNA keep their small letter, as do symbols."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]{2,}(?![A-Z\d])|a\s", text) else text


def article_for(text: str) -> str:
    if re.match(r"[A-Z](?:[A-Z\d]|\b|[a-z]?[A-Z\d₀-₉])", text):
        return "an" if text[0] in "AEFHILMNORSX" else "a"
    return "an" if re.match(r"[aeio]|u(?!ni|s)|8|1[18](?!\d)", text, re.IGNORECASE) else "a"
