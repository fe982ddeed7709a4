"""Shares out one sentence among the panels that it lists."""

import re
from collections.abc import Iterator
from itertools import pairwise

from figmill.captions.marks import PanelMark
from figmill.captions.prose import PREPOSITION, ends_open, trimmed

Share = tuple[tuple[str, ...], str]

_PREPOSITION = re.compile(rf"\b(?:by \w+ing|{PREPOSITION}) ")
# A phrase that names a kind of picture stands alone, and takes no head from the phrase before it.
_PICTURE = re.compile(
    r"\b(?:image|micrograph|photo(?:graph)?|spectr(?:um|a)|pattern|curve|plot|map|diagram|histogram|"
    r"distribution|profile|schematic|view|trace|structure|analysis|model)s?\b",
    re.I,
)
# A longer entry of a list is likely to be complete as it stands.
MAX_WORDS_BEFORE_A_TAIL = 2
_ONLY_A_JOINT = re.compile(r"\s*(?:[.,;)]|$|(?:and|or)\b)")


def share_out(marks: list[PanelMark], pieces: list[str]) -> list[Share]:
    """`pieces` are the stretches of the sentence before, between and after its `marks`."""
    if not trimmed(pieces[0]) or ends_open(pieces[0]) or pieces[0].rstrip()[-1] in ":,;(":
        # A sentence can open with a mark and still go on with marks after their words.
        mixed = next((i for i in range(1, len(marks)) if _follows_words(pieces[i], pieces[i + 1])), None)
        if mixed is None:
            return list(_marks_first(marks, pieces))
        own, rest = _split_off_head(pieces[mixed])
        if set(marks[mixed].labels) <= set(marks[mixed - 1].labels):
            own = ""
            rest = pieces[mixed]
        return [
            *_marks_first(marks[:mixed], [*pieces[:mixed], own]),
            *_marks_last(marks[mixed:], [rest, *pieces[mixed + 1 :]]),
        ]
    if any(_follows_words(words, rest) for words, rest in pairwise(pieces)):
        return list(_marks_last(marks, pieces))
    return list(_marks_first(marks, pieces))


def _follows_words(words: str, rest: str) -> bool:
    closed = bool(trimmed(words)) and not ends_open(words) and words.rstrip()[-1] not in ":,;."
    return closed and bool(_ONLY_A_JOINT.match(rest))


def _marks_first(marks: list[PanelMark], pieces: list[str]) -> Iterator[Share]:
    """As in "Spectra of (a) gold and (b) silver": each phrase completes the head before the list."""
    head = re.sub(r"^(?:Shown (?:is|are)|(?:The p|P)anels show) ", "", pieces[0])
    tail = _common_tail([trimmed(piece) for piece in pieces[1:]])
    if tail and not (_PICTURE.search(head) and _PICTURE.search(tail)):
        pieces = [head, *(f"{trimmed(piece)} {tail}," for piece in pieces[1:-1]), pieces[-1]]
    listed = 0
    for index, (mark, piece) in enumerate(zip(marks, pieces[1:], strict=True)):
        following = marks[index + 1] if index + 1 < len(marks) else None
        if following and len(mark.labels) > 1 and set(following.labels) < set(mark.labels):
            # "(a, b) Spectra of (a) gold and (b) silver"
            yield mark.labels, _joined(head, piece)
            head, listed = _joined(head, piece) + (":" if piece.rstrip()[-1:] in ":,;" else ""), 0
        elif following and _opens_list(piece, head, listed) and (split := _split_off_head(piece))[1]:
            yield mark.labels, _joined(head, split[0])
            head, listed = split[1], 0
        else:
            stands_alone = listed and _PICTURE.search(head) and _PICTURE.search(piece) and ends_open(head)
            yield mark.labels, _joined("" if stands_alone else head, piece)
            listed += 1


def _common_tail(phrases: list[str]) -> str:
    """The words that "(a) SEM and (b) TEM images of gold" says once, after its last entry."""
    *earlier, last = (phrase.split() for phrase in phrases)
    sizes = {len(words) for words in earlier}
    if len(sizes) != 1 or not 0 < (size := sizes.pop()) <= MAX_WORDS_BEFORE_A_TAIL or last[:size] in earlier:
        return ""
    if size == 1 and all(re.fullmatch(PREPOSITION, words[0]) for words in [*earlier, last]):
        return " ".join(last[1:])  # "(a) before and (b) after annealing"
    if any(_PREPOSITION.search(f"{phrase} ") for phrase in phrases[:-1]):
        return ""
    tail = " ".join(last[size:])
    if any(_PICTURE.search(phrase) for phrase in phrases[:-1]):
        return tail if tail.startswith("of ") and _PICTURE.search(last[size - 1]) else ""
    return tail if _PICTURE.match(tail) or re.match(r"(?:[a-z]{3,}s|at|in|for|over)\b", tail) else ""


def _opens_list(piece: str, head: str, listed: int) -> bool:
    if re.search(rf"(?:\b{PREPOSITION}(?: the)?|:)\s*$", piece):
        return True
    # "For gold (a) x, (b) y and for silver (c) x": a head with no open end shows by the missing comma.
    return bool(listed and trimmed(head) and not ends_open(head) and trimmed(piece) == piece.strip())


def _split_off_head(piece: str) -> tuple[str, str]:
    """The end of one panel's phrase, and the head of the list that follows it."""
    for joint in (r";", r",(?= (?:and|[A-Z]))", r",", r" and "):
        joints = [m for m in re.finditer(joint, piece) if trimmed(piece[m.end() :])]
        if joints:
            return piece[: joints[-1].start()], re.sub(r"^\s*and ", "", piece[joints[-1].end() :])
    return piece, ""


def _joined(head: str, phrase: str) -> str:
    stem, phrase = trimmed(head), trimmed(re.sub(r"\b[Pp]anels? $", "", phrase))
    if not stem or re.fullmatch(r"(?:the )?(?:sub)?panels?", stem, re.I):
        return re.sub(r"^(?:is|are|(?:show|depict|present|illustrate|display)s?) ", "", phrase)
    if ends_open(stem):
        return f"{stem} {phrase}"
    if _PICTURE.search(stem) and _PICTURE.search(phrase) and " of " in phrase:
        return phrase
    is_title = head.rstrip()[-1] in ":,;(" or _PICTURE.search(stem)
    return f"{stem}: {phrase}" if is_title else f"{stem} {phrase}"


def _marks_last(marks: list[PanelMark], pieces: list[str]) -> Iterator[Share]:
    """As in "Spectra of gold (a) and silver (b) in water": head and tail are common to all."""
    phrases = [trimmed(piece) for piece in pieces[:-1]]
    tail = "" if re.match(r"\s*[.,;(]", pieces[-1]) else trimmed(pieces[-1])
    full, inherits = "", True
    for mark, phrase, piece in zip(marks, phrases, pieces, strict=False):
        # A semicolon parts phrases that stand alone, unless a colon opened their list.
        head = "" if piece.startswith(";") and ":" not in full else _common_head(full, phrase, inherits)
        inherits = bool(head) or not full
        full = f"{head} {phrase}".strip()
        yield mark.labels, f"{full} {tail}"


def _common_head(first: str, later: str, inherits: bool) -> str:
    """The words of a phrase that the next leaves unsaid. `inherits`: the list so far has a common head."""
    if not later or _PICTURE.search(later):
        return ""
    if ":" in first:
        return first[: first.rindex(":") + 1]
    if parallel := list(re.finditer(rf"(?<!\S){re.escape(later.split()[0])} ", first)):
        return first[: parallel[-1].start()].strip()
    cuts = [match.end() for match in _PREPOSITION.finditer(first)]
    if (
        not cuts
        or " of " in later
        or _PREPOSITION.match(later)
        or (not inherits and _PREPOSITION.search(later))
    ):
        return ""
    return first[: cuts[max(0, len(cuts) - 1 - len(_PREPOSITION.findall(later)))]].strip()


def distributed(labels: tuple[str, ...], text: str) -> list[str]:
    """One text a label. "Rods of 2, 4 and 6 mm, respectively" is shared out if its list is plain to see."""
    count = len(labels)
    said = re.search(r",? respectively\b", text)
    if count == 1 or not said:
        return [text] * count
    lead, rest = text[: said.start()], text[said.end() :]
    entries = re.split(r",? and |, ", lead)
    if len(entries) != count or any(_PREPOSITION.search(entry) for entry in entries[1:]):
        return [text] * count
    words = [entry.split() for entry in entries]
    if words[-1][1:] and all(re.fullmatch(r"[\d.−-]+", entry[-1]) for entry in words[:-1] if entry):
        # The unit is written once, after the last number.
        words = [[*entry, *words[-1][1:]] for entry in words[:-1]] + words[-1:]
    size = len(words[1])
    if any(len(entry) != size for entry in words[1:]) or not 0 < size < len(words[0]):
        return [text] * count
    head = words[0][:-size]
    if not ends_open(" ".join(head)) and not words[0][-size][0].isdigit():
        return [text] * count
    return [" ".join(head + entry[-size:]) + rest for entry in words]
