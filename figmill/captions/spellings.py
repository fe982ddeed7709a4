"""The ways in which a caption writes a panel's letter. A match here is only a candidate."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from figmill.captions.prose import PREPOSITION, before, in_brackets, opens_clause, opens_sentence

LETTERS = tuple(ascii_lowercase)
NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")

_DASH = r"\s?(?:[-‐‑–—−~]|\bto\b|\bthrough\b)\s?"
_JOIN = r"\s?(?:,\s?and\b|,|\band\b|&)\s?"
# Words after which a letter in brackets belongs to another figure, or numbers something else.
_ELSEWHERE = re.compile(
    r"\b(?:fig(?:ure)?s?|tables?|schemes?|eqs?|equations?)\.?\s*S?\d+\s*(?:\(\w\)\s*(?:,|and)\s*)?$", re.I
)
# Letters that mark significant differences between means.
_SIGNIFICANCE = re.compile(r"\b(?:letters?|superscripts?),? $", re.I)
_METAL = re.compile(
    r"\b(?:\w{3,}ium|[Cc]opper|[Ii]ron|[Cc]obalt|[Nn]ickel|[Gg]old|[Ll]ead|[Tt]in|[A-Z][a-z]) $"
)
_VARIABLE = re.compile(r"\s*(?:[=<>≤≥≈×+/]|(?:axis|axes|values?|directions?|planes?|is|are|cells?)\b)")


@dataclass(frozen=True)
class Candidate:
    start: int
    end: int
    labels: tuple[str, ...]
    # Nothing but its place in the sentence tells it from a word or a variable.
    bare: bool = False


class Spelling:
    """One series of labels: small letters, capitals or Roman numerals."""

    def __init__(self, series: tuple[str, ...], label: str) -> None:
        self.series = series
        self._label = re.compile(rf"(?<![A-Za-z])(?:{label})(?![A-Za-z])")
        # "(a1)" and "(a′)" are parts of panel a.
        one = rf"(?:{label})[1-9₁-₉′'’]?(?!\w)"
        several = rf"{one}(?:(?:{_DASH}|{_JOIN}){one}){{0,25}}"
        side = r"(?:,? (?:left|right|top|bottom|upper|lower|middle|inset)(?: panels?)?)?"
        bracketed = rf"[(\[]\s?(?:[Pp]anels? )?{several}{side}\s?[)\]]"
        self._bracketed = re.compile(rf"{bracketed}(?:(?:{_DASH}|{_JOIN}){bracketed})*")
        plain = rf"(?:{label})(?!\w)"
        self._plain = re.compile(rf"(?<![^\s(]){plain}(?:(?:{_DASH}|{_JOIN}){plain}){{0,25}}")

    def candidates(self, caption: str) -> list[Candidate]:
        bracketed = list(self._in_brackets(caption))
        taken = {position for mark in bracketed for position in range(mark.start, mark.end)}
        plain = [mark for mark in self._without_brackets(caption) if mark.start not in taken]
        found = [mark for mark in bracketed + plain if mark.labels]
        leads = {mark: before(caption, mark.start) for mark in found}
        own = [
            mark
            for mark, lead in leads.items()
            if not _ELSEWHERE.search(lead) and not _SIGNIFICANCE.search(lead)
        ]
        return sorted(own, key=lambda mark: mark.start)

    def _in_brackets(self, caption: str) -> Iterator[Candidate]:
        for match in self._bracketed.finditer(caption):
            lead, rest = before(caption, match.start()), caption[match.end() : match.end() + 2]
            # "f(x)" and "Cu(I)" hang on a symbol; "and(b) the" only lacks a space.
            glued = re.search(r"[\w)\]]$", lead) and not re.search(r"\b(?:and|of|[a-z]{4,})$", lead)
            plural = match[0] == "(s)" and lead[-1:].isalpha()
            oxidation_state = re.fullmatch(r"\((?:I{1,3}|IV|VI?)\)", match[0]) and _METAL.search(lead)
            if not (glued or plural or oxidation_state) and not re.match(r"-\w", rest):
                yield Candidate(match.start(), match.end(), self._expanded(match[0]))

    def _without_brackets(self, caption: str) -> Iterator[Candidate]:
        for match in self._plain.finditer(caption):
            start, end = match.span()
            lead, rest, labels = before(caption, start), caption[end : end + 20], self._expanded(match[0])
            enclosed = in_brackets(caption, start)
            closed = rest.startswith(")") and not enclosed
            if closed or (rest.startswith(":") and (opens_clause(caption, start) or lead.endswith("("))):
                yield Candidate(start, end + 1, labels)
            elif re.search(r"\b[Pp]anels? $", lead):
                yield Candidate(start, end, labels)
            elif _VARIABLE.match(rest) or re.match(r"[^\s.,;)]", rest):
                continue
            elif not enclosed and _takes_a_stop(caption, start, rest):
                yield Candidate(start, end + 1, labels, bare=True)
            elif not re.match(r"\. [a-z]{2}", rest) and _stands_apart(caption, start, match[0]):
                yield Candidate(start, end, labels, bare=True)

    def _expanded(self, mark: str) -> tuple[str, ...]:
        """The labels of a list or range; none if it runs backwards, as "(x, y)" may and "(c–a)" does."""
        places: list[int] = []
        last_end = 0
        for label in self._label.finditer(mark):
            if label[0].lower() not in self.series:
                return ()
            place = self.series.index(label[0].lower())
            if places and re.search(_DASH, mark[last_end : label.start()]):
                if place < places[-1]:
                    return ()
                places += range(places[-1] + 1, place)
            places.append(place)
            last_end = label.end()
        return tuple(self.series[place] for place in dict.fromkeys(places))


def _takes_a_stop(caption: str, start: int, rest: str) -> bool:
    """As in "A. Map" and "a, map"; but "A. niger" is a species."""
    if caption[start].islower() and rest.startswith(", ") and opens_sentence(caption, start):
        return True
    return opens_clause(caption, start) and bool(re.match(r"[.,] [A-Z\d]", rest))


def _stands_apart(caption: str, start: int, letters: str) -> bool:
    """A bare letter can be a mark where a phrase begins, but not after a number or noun: "2 h", "type B"."""
    lead = before(caption, start)
    # Every "a" is let through, to be told from the article once the other letters are known.
    if (
        letters == "a"
        or opens_clause(caption, start)
        or re.search(rf"\b(?:(?i:{PREPOSITION})|and|as|see) $", lead)
    ):
        return True
    # Some captions leave out the full stop before the next panel.
    follows = caption[start + len(letters) :]
    return bool(letters.islower() and re.search(r"[a-z)] $", lead) and re.match(r" [A-Z][a-z]{3}", follows))


# Capitals come first: where a caption has both, the small letters name things inside a panel.
SPELLINGS = (
    Spelling(LETTERS, "[A-Z]"),
    Spelling(LETTERS, "[a-z]"),
    Spelling(NUMERALS, "[ivx]{1,4}"),
    Spelling(NUMERALS, "[IVX]{1,4}"),
)
