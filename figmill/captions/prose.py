"""The little grammar that reading a caption takes."""

import re
from itertools import pairwise

Span = tuple[int, int]

PREPOSITIONS = frozenset(
    {"of", "for", "in", "on", "at", "with", "without", "from", "to", "by", "over", "under", "using", "after"}
    | {"before", "during", "between", "versus", "vs", "via", "across", "along", "against", "into", "within"}
)
PREPOSITION = rf"(?:vs\.|{'|'.join(sorted(PREPOSITIONS))})"
# Words that cannot end a phrase, so that a mark after one belongs to what follows.
_OPEN_END = re.compile(
    rf"\b(?:{PREPOSITION}|and|or|the|an|as|is|are|while|whereas|shows?|showing|including|(?:sub)?panels?)\s*$",
    re.I,
)
_FULL_STOP = re.compile(r"[.!?][”\"]?\s+(?=\S)")
_ABBREVIATION = re.compile(
    r"(?:\b(?:figs?|eqs?|refs?|vs|cf|ca|al|approx|resp|no|var|spp?|wt|vol|st|sect|subsp|suppl)|\.[a-z])$",
    re.I,
)
# "S. Typhimurium" and "F. Smith", where "panel B. The" and "300 K. Data" end a sentence.
_INITIAL = re.compile(rf"(?:^|[(,:] ?|\b(?:{PREPOSITION}|and) )[A-Z]$")
_BRACKETED_MARK = re.compile(r"\(|[a-z]\)")
_EDGE = re.compile(r"^(?:[\s.,;:]|[-–—]\s|(?:and|or)\b)+|(?:[\s.,;:]|\s[-–—]|\b(?:and|or|while|whereas))+$")
_SEMICOLON = re.compile(r";\s*")
_CLOSES = re.compile(r"[^(]*\)")
# No test of what stands before a mark needs more characters than this.
LOOK_BACK = 40


def before(text: str, position: int) -> str:
    return text[max(0, position - LOOK_BACK) : position]


def ends_open(text: str) -> bool:
    return bool(_OPEN_END.search(text[-LOOK_BACK:]))


def in_brackets(text: str, position: int) -> bool:
    """Inside a pair that is closed again: a stray bracket does not swallow the rest of the caption."""
    opened = text.rfind("(", 0, position) > text.rfind(")", 0, position)
    return opened and bool(_CLOSES.match(text, position))


def sentence_starts(text: str) -> list[int]:
    """Where a sentence begins with a capital or a digit. One that begins with a mark is not found here."""
    return [0] + [
        stop.end()
        for stop in _FULL_STOP.finditer(text)
        if not text[stop.end()].islower()
        and text[stop.end()] not in "([.,"
        and not _ABBREVIATION.search(before(text, stop.start()))
        and not _INITIAL.search(before(text, stop.start()))
        and not in_brackets(text, stop.start())
    ]


def sentences(text: str) -> list[Span]:
    """Those that begin with a bracketed mark too."""
    marked = (
        stop.end()
        for stop in _FULL_STOP.finditer(text)
        if _BRACKETED_MARK.match(text, stop.end()) and opens_sentence(text, stop.end())
    )
    starts = sorted({*sentence_starts(text), *marked})
    return [(start, len(text[:end].rstrip())) for start, end in pairwise([*starts, len(text)])]


def clauses(text: str) -> list[Span]:
    """Sentences, divided further at semicolons outside brackets."""
    spans = []
    for start, end in sentences(text):
        for stop in _SEMICOLON.finditer(text, start, end):
            if not in_brackets(text, stop.start()):
                spans.append((start, stop.start()))
                start = stop.end()
        spans.append((start, end))
    return spans


def clause_at(text: str, position: int) -> str:
    return next(text[start:end] for start, end in reversed(clauses(text)) if start <= position)


def opens_sentence(text: str, position: int) -> bool:
    lead = before(text, position).rstrip()
    return not lead or lead[-1] == "|" or (lead[-1] in ".!?" and not _ABBREVIATION.search(lead[:-1]))


def opens_clause(text: str, position: int) -> bool:
    return opens_sentence(text, position) or before(text, position).rstrip()[-1] in ",;:"


def trimmed(text: str) -> str:
    """A phrase without the punctuation and conjunctions that tied it to its neighbours."""
    text = re.sub(r"\s+", " ", text)
    return re.sub(r" ([,;.])(?= |$)", r"\1", _EDGE.sub("", _balanced(text)))


def _balanced(text: str) -> str:
    """Cutting a caption at its marks can leave half of a pair of brackets."""
    opened: list[int] = []
    stray = set()
    for position, character in enumerate(text):
        if character in "([":
            opened.append(position)
        elif character in ")]" and opened:
            opened.pop()
        elif character in ")]":
            stray.add(position)
    stray.update(opened)
    return "".join(character for position, character in enumerate(text) if position not in stray)


def capitalised(text: str) -> str:
    """Only a plain word takes a capital: "pH", "x-axis" and "mRNA" keep their case."""
    return (
        text[0].upper() + text[1:] if re.match(r"(?:[a-z]{3,}|an?|in|at|on|as)(?:[ ,:/–-]|$)", text) else text
    )
