"""The stretches of a caption that each describe one panel, and that could stand in each other's place."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from figmill.captions import PanelMark, find_marks
from figmill.captions.prose import PREPOSITIONS, Span, ends_open, sentences
from figmill.generators.words import words

JOINT = r"[,;] (?:and )?| and "


@dataclass(frozen=True)
class Description:
    label: str
    span: Span
    text: str
    starts_sentence: bool


def peer_descriptions(caption: str) -> list[list[Description]]:
    """Groups whose members have the same place in the grammar: whole sentences, or the items of one list.

    A panel that the caption names twice is in none, since the other mention would betray a move.
    """
    marks = find_marks(caption)
    uses = Counter(label for mark in marks for label in mark.labels)
    marks = [mark for mark in marks if not mark.reference]
    spans = sentences(caption)
    groups = [list(_whole_sentences(caption, marks, spans))]
    for start, end in spans:
        inside = [mark for mark in marks if start <= mark.start < end]
        if len(inside) > 1:
            letters_follow = re.match(
                r"[,;.]|$| (?:and|or|in|on|at|for|as|with)\b", caption[inside[0].end : end]
            )
            groups += (_lists_with_letters_after if letters_follow else _lists)(caption, inside, (start, end))
    return [[one for one in group if one.text and uses[one.label] == 1] for group in groups]


def _describe(caption: str, mark: PanelMark, start: int, end: int, opens: bool) -> Description:
    text = caption[start:end]
    start += len(text) - len(text.lstrip())
    text = text.strip().removesuffix(".")
    # A mark for several panels gets a label that no panel has.
    return Description("".join(mark.labels), (start, start + len(text)), text, opens)


def _whole_sentences(caption: str, marks: list[PanelMark], spans: list[Span]) -> Iterator[Description]:
    starts = {start for start, _ in spans}
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        end = following.start if following else len(caption)
        # Sentences after the last panel's first may be about the whole figure.
        ends_cleanly = end in starts if following else mark.start == spans[-1][0]
        if mark.start in starts and ends_cleanly:
            yield _describe(caption, mark, mark.end, end, opens=True)


def _lists(caption: str, marks: list[PanelMark], sentence: Span) -> list[list[Description]]:
    """As in "spectra of (a) this, (b) that and (c) the other"."""
    groups: list[list[Description]] = [[]]
    for mark, following in pairwise(marks):
        between = caption[mark.end : following.start]
        if joint := re.search(f"(?:{JOINT})$", between) or (
            not ends_open(between) and re.search(r"(?<=\w) $", between)
        ):
            opens = mark.start == sentence[0] or caption[: mark.start].endswith(": ")
            groups[-1].append(_describe(caption, mark, mark.end, mark.end + joint.start(), opens))
        else:
            groups.append([])
    last = _describe(caption, marks[-1], marks[-1].end, sentence[1], opens=False)
    if groups[-1] and _has_no_shared_words(last, groups[-1]):
        groups[-1].append(last)
    return groups


def _lists_with_letters_after(
    caption: str, marks: list[PanelMark], sentence: Span
) -> list[list[Description]]:
    """As in "spectra of this (a), that (b) and the other (c)"."""
    groups: list[list[Description]] = [[]]
    for previous, mark in pairwise(marks):
        if joint := re.match(JOINT, caption[previous.end : mark.start]):
            groups[-1].append(_describe(caption, mark, previous.end + joint.end(), mark.start, opens=False))
        else:
            groups.append([])
    lead_in = re.match(rf".*\b(?:{'|'.join(sorted(PREPOSITIONS))}) ", caption[sentence[0] : marks[0].start])
    if lead_in and groups[0] and not any(PREPOSITIONS & set(words(peer.text)) for peer in groups[0]):
        first = _describe(caption, marks[0], sentence[0] + lead_in.end(), marks[0].start, opens=False)
        if _has_no_shared_words(first, groups[0]):
            groups[0].insert(0, first)
    return [_without_lenders(group) for group in groups]


def _without_lenders(group: list[Description]) -> list[Description]:
    """In "skulls of wolves (a) and dogs (b)", the second item borrows words from the first."""
    linked = set()
    for one, following in pairwise(group):
        if PREPOSITIONS & set(words(one.text)) and not PREPOSITIONS & set(words(following.text)):
            linked |= {one, following}
    return [one for one in group if one not in linked]


def _has_no_shared_words(end_item: Description, peers: list[Description]) -> bool:
    """The item at a list's open end may run on into words that belong to the whole list."""
    own = words(end_item.text)
    theirs = [words(peer.text) for peer in peers]
    return len(own) <= max(map(len, theirs)) and all(
        any(word in other for other in theirs) for word in PREPOSITIONS.intersection(own)
    )
