"""Small judgements about plain text, shared by the engine and the later steps."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

SOFT_HYPHEN = "\u00ad"

# A stop may be followed by closing marks and a citation.
_SENTENCE_END = re.compile(r"[.!?。．][)\]”\"’]*(?:[⁰¹²³⁴-⁹⁻,–]*|(?<!\d\.)\d[\d,–−-]*|\s?\[[\d,–\- ]+\])$")
_ABBREVIATION = re.compile(r"\b(?:Figs?|Eqs?|Refs?|e\.g|i\.e|cf|vs)\.$")
_UNSPACED_SCRIPT = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PLAIN_WORD = re.compile(r"[^\W\d_]{3,}")
_LAST_PART = re.compile(r"[^\W\d_]*$")
_FIRST_PART = re.compile(r"[^\W\d_]*")
# Halves that are nearly always joined by a hyphen of their own.
_COMPOUND_STARTS = frozenset(["self", "well", "non", "cross", "half", "high", "low", "two", "three", "long"])
_COMPOUND_ENDS = frozenset(
    ["based", "like", "type", "dependent", "induced", "specific", "free", "doped", "shaped", "related"]
)


def ends_sentence(text: str) -> bool:
    tail = text[-30:]
    return bool(_SENTENCE_END.search(tail)) and not _ABBREVIATION.search(tail)


def is_wordy(text: str) -> bool:
    """Mostly words, unlike a formula or a row of numbers."""
    sample = text[:200]
    return sum(map(len, _PLAIN_WORD.findall(sample))) > 0.45 * len(sample)


def letters(text: str) -> str:
    """For comparing texts whatever their spacing, case and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class Speller:
    """Joins lines, telling a word's own hyphen from a line break's by how the paper spells it elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        # The ends of a line may be halves of words, so they are no evidence.
        inner = (line[line.find(" ") + 1 : line.rfind(" ") if line[-1:] == "-" else None] for line in lines)
        self._words = Counter(_WORD.findall(" ".join(inner).lower()))

    def join(self, lines: Iterable[str]) -> str:
        text = ""
        for line in lines:
            text = self._joined(text, line) if text and line else text or line
        return text

    def _joined(self, text: str, line: str) -> str:
        last = text[-1]
        if last == SOFT_HYPHEN:
            return text[:-1] + line
        if last == "-" and text[-2:-1] != " ":
            if line.startswith(("and ", "or ", "to ")) and not self._knows(text, line):
                return f"{text} {line}"
            return text + line if self._is_own_hyphen(text, line) else text[:-1] + line
        unspaced = last in "–—/" and text[-2:-1] != " "
        return text + line if unspaced or _UNSPACED_SCRIPT.match(last) else f"{text} {line}"

    def _knows(self, text: str, line: str) -> bool:
        return "".join(_halves(text, line)).lower() in self._words

    def _is_own_hyphen(self, text: str, line: str) -> bool:
        start, end = _halves(text, line)
        hyphenated, solid = self._words[f"{start}-{end}".lower()], self._words[(start + end).lower()]
        if not start or not end:
            return True
        if hyphenated or solid:
            return hyphenated >= solid
        if not end.islower() or len(start) == 1 or not start[1:].islower():
            return True
        if start.lower() in _COMPOUND_STARTS or end in _COMPOUND_ENDS:
            return True
        is_symbol = len(start) == 2 and start.istitle() and start not in ("In", "Re", "De", "Un", "Ex", "Co")
        if is_symbol and (end in ("ion", "ions", "rich") or end in self._words):
            return True
        return all(len(half) > 3 and half.lower() in self._words for half in (start, end))


def _halves(text: str, line: str) -> tuple[str, str]:
    start, end = _LAST_PART.search(text[-30:-1]), _FIRST_PART.match(line)
    return start[0] if start else "", end[0] if end else ""
