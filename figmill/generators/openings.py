"""A caption cut short at the end of a sentence or clause, with or without its panel letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from figmill.captions import PanelMark, find_marks
from figmill.captions.prose import capitalised, clauses, ends_open, opens_clause, opens_sentence
from figmill.generators.words import FUNCTION_WORDS, content_words

# With fewer, an opening says too little to belong to one figure.
MIN_CONTENT_WORDS = 3
VERB = re.compile(r" (?:shows?|depicts?|presents?|illustrates?|displays?|is|are)\b")
SIDE = r"(?:top|bottom|upper|lower|middle|left|right)(?:[ -](?:left|right))?(?: (?:panel|row|column)s?)?"
PLACE = re.compile(rf"\({SIDE}\)|(?:^|(?<=[.;] )){SIDE}:", re.IGNORECASE)
# A second series, which numbers things inside the panels and would tell their count as well.
INNER_MARK = re.compile(r"(?<= )\((?:[a-h1-9]|i{1,3})\)")


@dataclass(frozen=True)
class Opening:
    lettered: str
    plain: str
    panels: int


def openings(caption: str) -> list[Opening]:
    """From the shortest to the whole caption."""
    marks = _marks(caption)
    found = []
    ends = [end for _, end in clauses(caption)] + list(_ends_at_marks(caption, marks))
    for end in sorted({len(caption[:end].rstrip()) for end in ends}):
        shown = [mark for mark in marks if mark.start < end]
        plain = _without_letters(caption, end, shown)
        if (
            plain
            and len(content_words(plain)) >= MIN_CONTENT_WORDS
            and len(set(INNER_MARK.findall(plain))) < 2
        ):
            lettered = _finished(caption[:end])
            found.append(Opening(lettered, plain, len({label for mark in shown for label in mark.labels})))
    return found


def _ends_at_marks(caption: str, marks: list[PanelMark]) -> Iterator[int]:
    """Before a list of panels, or between items that stand alone: half of "at (a) 1%, (b) 5%" is false."""
    yield from (mark.start for mark in marks if mark.start and opens_sentence(caption, mark.start))
    if marks and re.search(r"\w[:,] $", lead := caption[: marks[0].start]) and not ends_open(lead[:-2]):
        yield len(lead)
    stands_alone = False
    for mark in marks:
        joint = re.search(r",(?: and)? $", caption[: mark.start])
        if joint and stands_alone and not mark.reference:
            yield joint.start()
        else:
            stands_alone = opens_sentence(caption, mark.start)


def _marks(caption: str) -> list[PanelMark]:
    """Places ("Top:", "(left)") tell the number of panels just as letters do."""
    places = [
        PanelMark(*place.span(), (place[0].lower(),), reference=False) for place in PLACE.finditer(caption)
    ]
    return sorted(find_marks(caption) + places, key=lambda mark: mark.start)


def _follows_function_word(caption: str, position: int) -> bool:
    last_word = re.search(r"(\w+) $", caption[:position])
    return bool(last_word and last_word[1].lower() in FUNCTION_WORDS)


def _without_letters(caption: str, end: int, marks: list[PanelMark]) -> str | None:
    """None where a letter is part of the grammar, as in "the inset of (a)"."""
    if any(mark.reference or _is_subject(caption, mark) for mark in marks):
        return None
    text = caption[:end]
    for mark in reversed(marks):
        before, after = (
            text[: mark.start].rstrip(),
            text[mark.end :].lstrip(" .:" if mark.start == 0 else " "),
        )
        if not before or before.endswith("."):
            after = capitalised(after.lstrip(" .,:"))
        elif before[-1].isalnum() and after[:1].isalnum() and not _is_joined(caption, mark, marks):
            before += "." if re.match("[A-Z][a-z]", after) else ":" if mark == marks[0] else ","
        text = f"{before}{'' if re.match(r'[,.;:)]', after) else ' '}{after}".strip()
    return _finished(re.sub(r",(?: ?,)+", ",", text))


def _is_subject(caption: str, mark: PanelMark) -> bool:
    return bool(
        re.search(r"\bpanels? $", caption[: mark.start], re.IGNORECASE)
        or (VERB.match(caption, mark.end) and opens_clause(caption, mark.start))
    )


def _finished(text: str) -> str:
    return re.sub(r"(?<![?!])$", ".", text.rstrip(" .,;:"))


def _is_joined(caption: str, mark: PanelMark, marks: list[PanelMark]) -> bool:
    """Whether the words on both sides of a letter already read as one phrase."""
    letters_follow_words = any(re.match(r"[,;.]| and\b", caption[other.end :]) for other in marks)
    return (
        letters_follow_words
        or _follows_function_word(caption, mark.start)
        or caption[mark.end :].split()[0].lower() in FUNCTION_WORDS - {"a", "an", "the"}
        or bool(re.search(r"(?:ing|shows?|[a-z]{3}(?:al|ic|ive|ed|ous|ly)|[Mm]ean) $", caption[: mark.start]))
    )
