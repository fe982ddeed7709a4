"""Each panel's own part of a caption."""

import re
from dataclasses import dataclass
from itertools import pairwise

from figmill.captions.lists import distributed, share_out
from figmill.captions.marks import PanelMark, find_marks
from figmill.captions.prose import (
    PREPOSITION,
    before,
    capitalised,
    ends_open,
    opens_sentence,
    sentence_starts,
    trimmed,
)

# A phrase of so few words ("20%", "Side view") says little without the figure's title.
MAX_WORDS_OF_A_FRAGMENT = 3

# Stands for a mark that points at a panel, until the words around it are settled.
_POINTER = r"\0([a-z,]+)\0"
_NOTE_ON_THE_WHOLE = re.compile(
    r"(?:all|both|each|note|data|values|results|error bars?|scale bars?|source|abbreviations?|"
    r"see|for (?:details|interpretation)|statistic\w+|n ?=)\b|[*∗†#]|"
    r".*(?:\b(?:adapted|reproduced|reprinted|permission|copyright|courtesy|panels|doi)\b|©|https?:)",
    re.I,
)


@dataclass(frozen=True)
class _Sentence:
    # The marks that introduce a panel, and the words before, between and after them.
    marks: list[PanelMark]
    pieces: list[str]


def sub_captions(caption: str) -> dict[str, str]:
    """Each panel's description, readable alone and free of marks.

    Panels that the caption describes together get the same text. One that it only points at is left out.
    """
    caption = caption.replace("\0", " ")
    marks = find_marks(caption)
    if not marks:
        return {}
    sentences = _sentences(caption, marks)
    title = "" if sentences[0].marks else trimmed(sentences[0].pieces[0])
    parts: dict[str, list[str]] = {}
    for sentence, sequel in _with_sequels(sentences):
        for label, text in _described(sentence).items():
            parts.setdefault(label, []).extend([text, *sequel])
    # All take the title or none does, so that no panel's text stands out among the options.
    if title and 2 * sum(_is_fragment(" ".join(texts)) for texts in parts.values()) > len(parts):
        parts = {label: [f"{title}: {first}", *rest] for label, (first, *rest) in parts.items()}
    clean = {label: [_without_pointers(text, label, parts) for text in parts[label]] for label in parts}
    return {
        label: " ".join(f"{capitalised(text)}." for text in texts if text)
        for label, texts in sorted(clean.items())
        if any(texts)
    }


def _is_fragment(text: str) -> bool:
    return len(text.split()) <= MAX_WORDS_OF_A_FRAGMENT and not re.search(rf"\w {PREPOSITION} ", text)


def _sentences(caption: str, marks: list[PanelMark]) -> list[_Sentence]:
    sentences = []
    for start, end in pairwise([*sorted(_starts(caption, marks)), len(caption)]):
        own, pieces, position = [], [""], start
        for mark in (mark for mark in marks if start <= mark.start < end):
            pieces[-1] += caption[position : mark.start]
            position = mark.end
            if mark.reference:
                pieces[-1] += f"\0{','.join(mark.labels)}\0"
            else:
                own.append(mark)
                pieces.append("")
        pieces[-1] += caption[position:end]
        sentences.append(_Sentence(own, pieces))
    return sentences


def _starts(caption: str, marks: list[PanelMark]) -> set[int]:
    introducing = [mark for mark in marks if not mark.reference]
    starts = {
        start for start in sentence_starts(caption) if not any(m.start < start <= m.end + 1 for m in marks)
    }
    starts.update(mark.start for mark in introducing if _begins_anew(caption, mark))
    # In a list parted by semicolons, an entry of several sentences ends at its semicolon.
    starts.update(
        mark.start
        for previous, mark in pairwise(introducing)
        if before(caption, mark.start).endswith("; ") and any(previous.end < s < mark.start for s in starts)
    )
    # "Photographs (a, c) and maps (b, d): (a, b) gold; (c, d) tin" describes each panel twice.
    starts.update(
        mark.start
        for previous, mark in pairwise(introducing)
        if before(caption, mark.start).endswith(": ")
        and set(previous.labels) & set(mark.labels)
        and not set(previous.labels) >= set(mark.labels)
    )
    return starts | {0}


def _begins_anew(caption: str, mark: PanelMark) -> bool:
    """Also where a bold title or a line break, lost in plain text, stood in for the full stop."""
    if opens_sentence(caption, mark.start):
        return True
    lead = before(caption, mark.start).rstrip()
    capital = re.match(r" [A-Z][a-z]+ ", caption[mark.end : mark.end + 30])
    return bool(capital) and not ends_open(lead) and lead[-1] not in ",;:("


def _with_sequels(sentences: list[_Sentence]) -> list[tuple[_Sentence, list[str]]]:
    """Each sentence with marks, and the sentences after it that go on about the same panel."""
    runs: list[tuple[_Sentence, list[str]]] = []
    goes_on = False
    for sentence in sentences:
        text = trimmed(sentence.pieces[0])
        if sentence.marks:
            runs.append((sentence, []))
            goes_on = [len(mark.labels) for mark in sentence.marks] == [1]
        elif _NOTE_ON_THE_WHOLE.match(text):
            goes_on = False
        elif goes_on and text and "\0" not in text:
            runs[-1][1].append(text)
    # What follows the last panel is about the whole figure, unless the other panels run on too.
    if runs and not any(sequel for _, sequel in runs[:-1]):
        runs[-1][1].clear()
    return runs


def _described(sentence: _Sentence) -> dict[str, str]:
    """A later, narrower mark replaces the group that it refines."""
    return {
        label: trimmed(text)
        for labels, shared in share_out(sentence.marks, sentence.pieces)
        for label, text in zip(labels, distributed(labels, shared), strict=True)
        if re.search(r"\w", trimmed(text))
    }


def _without_pointers(text: str, label: str, parts: dict[str, list[str]]) -> str:
    repeat = re.match(rf"(?:the )?(?:same as|as|like)(?: in| for)?(?: panel)? {_POINTER},? ?", text, re.I)
    if repeat and repeat[1] in parts and "\0" not in parts[repeat[1]][0]:
        text = f"{parts[repeat[1]][0]}, {text[repeat.end() :]}"
    text = re.sub(rf"\s*\([^()]*{_POINTER}[^()]*\)", "", text)

    def in_words(pointer: re.Match[str]) -> str:
        if not pointer[1] and not ends_open(before(text, pointer.start())):
            return ""
        if pointer[2] == label:
            return "this panel"
        return "other panels" if "," in pointer[2] else "another panel"

    return trimmed(re.sub(rf"(\b(?:the )?[Pp]anels? )?{_POINTER}", in_words, text))
