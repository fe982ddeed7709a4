"""Which letters of a caption name panels, and whether each begins a description or only points at one."""

import re
from dataclasses import dataclass

from figmill.captions.prose import before, ends_open, opens_clause, opens_sentence, sentence_starts
from figmill.captions.spellings import LETTERS, NUMERALS, SPELLINGS, Candidate

_POINTER = re.compile(
    r"\b(?:(?:as|than|shown|seen|given|marked|indicated|outlined|highlighted|boxed|those|that|data|"
    r"insets?|box(?:es)?|lines?|arrows?|areas?|regions?|circles?|squares?|rectangles?) (?:in|for)|"
    r"(?:insets?|enlargement|magnification|close-up|zoom) (?:of|to)|"
    r"same as|similar to|identical to|see|cf\.|like|as)(?: the)?(?: panels?)?\s*$",
    re.I,
)
_PHRASE_END = re.compile(r"\s*(?:[.,;)]|$|(?:but|and|shows?|is|are|at|with)\b)")
# A quantity and the unit or symbol that follows it in brackets.
_UNIT = re.compile(
    r"\b(?:current \(A|(?:time|age|duration) \([dh]|(?:mass|weight) \(g|temperature \([CFK]|"
    r"(?:diameter|distance|thickness|spacing) \([dD]|height \([hH]|(?:energy|modulus) \(E|force \(F)\)$"
)


@dataclass(frozen=True)
class PanelMark:
    """`caption[start:end]` names the panels in `labels`, which are expanded and lower-case."""

    start: int
    end: int
    labels: tuple[str, ...]
    # The mark only points at a panel ("as in (a)") and does not introduce its description.
    reference: bool


def find_marks(caption: str) -> list[PanelMark]:
    """Only a series from its start names panels: (a) and (b) do; (a) alone, or (K) and (V), do not."""
    found = [(spelling.series, spelling.candidates(caption)) for spelling in SPELLINGS]
    for series, candidates in found:
        punctuated = [mark for mark in candidates if not mark.bare]
        marks = _in_series(caption, punctuated, series)
        if series is LETTERS and (bare := _with_bare_letters(caption, candidates)):
            mixed = _in_series(caption, bare, series)
            if len(_labels(mixed)) > len(_labels(marks)) and _led_by_bare(caption, mixed, bool(marks)):
                marks = mixed
        if marks:
            return _with_roles(caption, marks)
    return []


def panel_labels(caption: str) -> list[str]:
    """The labels in their natural order; none if the caption names no panels."""
    labels = {label for mark in find_marks(caption) for label in mark.labels}
    return [label for label in (LETTERS if "a" in labels else NUMERALS) if label in labels]


def _labels(marks: list[Candidate]) -> set[str]:
    return {label for mark in marks for label in mark.labels}


def _in_series(caption: str, marks: list[Candidate], series: tuple[str, ...]) -> list[Candidate]:
    units = [mark for mark in marks if _UNIT.search(before(caption, mark.end))]
    others = [mark for mark in marks if mark not in units]
    # Where letters follow their words, "temperature (C)" is a panel like the rest.
    if all(_introduces_words(caption, mark) for mark in others[:2]):
        marks = [m for m in marks if m not in units or re.match(r" [A-Z]", caption[m.end : m.end + 2])]
    named = _labels(marks)
    opening = _labels([mark for mark in marks if not mark.bare and opens_sentence(caption, mark.start)])
    run: set[str] = set()
    for label, following in zip(series, (*series[1:], ""), strict=True):
        if label in named:
            run.add(label)
        elif not (run and following in opening):  # authors do skip a letter
            break
    marks = [mark for mark in marks if run.issuperset(mark.labels)]
    return marks if len(_labels(marks)) > 1 else []


def _introduces_words(caption: str, mark: Candidate) -> bool:
    return opens_clause(caption, mark.start) or ends_open(before(caption, mark.start))


def _with_bare_letters(caption: str, candidates: list[Candidate]) -> list[Candidate]:
    """Drops each "a" that may be the article."""
    lone = [mark for mark in candidates if mark.bare and caption[mark.start : mark.end] in ("a", "A")]
    sure = [mark for mark in lone if _cannot_be_article(caption, mark)]
    kept = [mark for mark in candidates if mark not in lone or mark in sure]
    second = next((mark for mark in kept if mark.labels[0] == "b"), None)
    if second and not any("a" in mark.labels and mark.start < second.start for mark in kept):
        # In "images of a steel and b brass", the only "a" of the sentence has to be the mark.
        opening = max(start for start in sentence_starts(caption) if start <= second.start)
        rivals = [mark for mark in lone if opening <= mark.start < second.start]
        if len(rivals) == 1:
            kept.append(rivals[0])
    return sorted(kept, key=lambda mark: mark.start)


def _cannot_be_article(caption: str, mark: Candidate) -> bool:
    rest = caption[mark.end : mark.end + 20]
    if re.match(r"[.,;)]|$| (?:and|but|the|shows?|is)\b", rest):
        return True
    if caption[mark.start] == "a" and opens_sentence(caption, mark.start):
        return True
    return opens_clause(caption, mark.start) and bool(re.match(r" [A-Z][a-z]+\b", rest))


def _led_by_bare(caption: str, marks: list[Candidate], has_brackets: bool) -> bool:
    """Bare capitals are also elements and variables, so they count only at the head of a clause."""
    first_two = [next((mark for mark in marks if label in mark.labels), marks[0]) for label in "ab"]
    if has_brackets and not first_two[0].bare:
        return False
    if any(mark.bare and _PHRASE_END.match(caption, mark.end) for mark in first_two):
        return False
    if caption[marks[0].start].islower():
        return not all(mark.bare and len(mark.labels) > 1 for mark in marks) or opens_sentence(
            caption, marks[0].start
        )
    return all(opens_clause(caption, mark.start) for mark in first_two)


def _with_roles(caption: str, candidates: list[Candidate]) -> list[PanelMark]:
    marks = []
    described: set[str] = set()
    grouped: set[str] = set()
    for mark in candidates:
        lead = before(caption, mark.start)
        seen = described.union(grouped).issuperset(mark.labels)
        dangles = ends_open(lead) and not re.search(r"(?:^|\. |while |whereas |and )(?:[Pp]anels? )?$", lead)
        reference = not opens_sentence(caption, mark.start) and (
            described.issuperset(mark.labels)
            or (seen and bool(re.search(r"\b(?:in|from|panels?) $", lead, re.I)) and not mark.bare)
            or bool(re.search(r"\b(?:is|are) (?:shown|given|presented) in (?:panels? )?$", lead))
            or (dangles and bool(_PHRASE_END.match(caption, mark.end)))
            or (bool(_POINTER.search(lead)) and (seen or _has_own_place(caption, mark, candidates)))
        )
        capital = mark.bare and caption[mark.start].isupper()
        if capital and not opens_clause(caption, mark.start) and not (reference and _POINTER.search(lead)):
            continue
        marks.append(PanelMark(mark.start, mark.end, mark.labels, reference))
        if not reference:
            (described if len(mark.labels) == 1 else grouped).update(mark.labels)
    return marks


def _has_own_place(caption: str, mark: Candidate, candidates: list[Candidate]) -> bool:
    """A later mark introduces the panel, so this one looks ahead to it."""
    later = [other for other in candidates if other.start > mark.start and opens_clause(caption, other.start)]
    return _labels(later).issuperset(mark.labels)
