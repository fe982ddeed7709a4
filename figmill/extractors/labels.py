"""How figures are named: the label that opens a caption, and references in running text."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

_WORDS = {
    "figure": "f ?i ?g ?u ?r ?e|figur[ae]?|figuur|fig|abbildung|abb|рисунок|рис|rysunek|rys|ryc|şekil|gambar"
    "|obrázek|obr|slika|kuva|hình|εικόνα|图|圖|図|그림",
    "scheme": "s ?c ?h ?e ?m ?e|sch[eé]ma|esquema|схема",
    "chart": "c ?h ?a ?r ?t|gráfico",
    "plate": "plate",
}
_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items())
_SERIES = (
    r"(?:(?P<extended>extended\s+data\s+)"
    r"|(?P<extra>(?:supplementa(?:ry|l)|supporting|suppl?\.?)\s+(?:information\s+|data\s+)?|(?-i:SI\s+|e(?=F)))"
    r"|appendix\s+)?"
)
_LETTERED = r"(?-i:(?:[A-Z]{1,2}[.\-]?|S )?)"
_NUMBER = rf"{_LETTERED}\d{{1,3}}(?:\.\d{{1,3}})*(?!\d)"
_CHILD = r"\s*[—–-]+\s*(?:figure\s+supplement\s+(?P<child>\d+)|(?P<attachment>source\s+\w+|video)\s+\d+)"

_CAPTION = re.compile(
    rf"[◂◀◄▸▶►▲▼■●\s]*{_SERIES}(?:{_KIND})(?:(?P<plural>s)(?=\.?\s*\d+[-–]\d+[.:]\s))?\s?\.?\s*"
    rf"(?P<number>{_NUMBER}(?:[-–]\d{{1,2}}(?!\d))?(?:(?-i:[a-z])(?=[.:]\s))?|(?-i:[IVX]{{1,5}})(?=[.:]))"
    rf"(?:{_CHILD})?\s*(?P<separator>[.:|│：．]+(?:\s*[|—–](?!\d))?|[—–-](?!\d)|$)?\s*",
    re.I,
)
_TABLE = re.compile(
    r"(?:extended data |supplementa(?:ry|l) |appendix )?"
    r"(?:t ?a ?b ?l ?e|tab\.|tabelle|tabla|tableau|tabel+a|таблица|表|표|algorithm|listing)\s*"
    rf"(?:{_NUMBER}|(?-i:[IVX]+)\b)\s*(?P<separator>[.:|—–]|$)?\s*",
    re.I,
)
_REFERENCE = re.compile(
    rf"(?<![a-z]){_SERIES}(?:{_KIND})(?P<plural>s|en)?\s?\.?\s*\(?(?=[A-Z]{{0,2}}[.\- ]?\d)", re.I
)
# Far quicker than the full pattern, and most paragraphs fail it.
_KIND_HINT = re.compile("|".join(_WORDS.values()).replace(" ?", ""))
_PANELS = (
    r"(?:\s?\([a-zA-Z][^()]{0,10}\)|[a-zA-Z]{1,3}\d?\b|\s[a-zA-Z]\b)?"
    r"(?:\s?(?:[,–−-]|,? and|&)\s?\(?[a-zA-Z]\b\)?)*"
)
_ITEM = re.compile(rf"(?P<number>{_NUMBER})(?i:{_CHILD})?{_PANELS}")
_JOINT = re.compile(
    r"\s*(?:(?P<range>[–−—~-]|to\b|through\b)|(?:[,;]\s*)?(?:and|or|und|et|y|e|&|和)\s*|[,、])\s*"
)
# After a bare number these make it a quantity, not one more figure.
_QUANTITY = re.compile(r"\s?(?:%|°|±|=|[nmµμkc]?(?:m|g|M|L|l|V|Hz)\b|min\b|times\b)")
_OF_ANOTHER_WORK = re.compile(r"\s+(?:of|in|from)\s+(?:[Rr]efs?\b|\[\d|[A-Z]\w+ et al)")
_MAX_RANGE = 30

# Opens the part of a legend that is set under a figure whose title is over it.
FIGURE_NOTE = re.compile(r"(?:Notes?|NOTES?|Sources?|SOURCES?|Abbreviations?) ?[.:—]")


class Name(NamedTuple):
    kind: str
    label: str


class Opening(NamedTuple):
    """The start of a text that is worded like a caption."""

    name: Name
    # Punctuation after the number; empty when the label stands alone, None when words follow directly.
    separator: str | None
    rest: str
    # Names a file that goes with the figure (its source data, a video), not the figure.
    attachment: bool
    # The words go on from the label, as in "Figure 3a shows".
    is_sentence: bool


def caption_opening(text: str) -> Opening | None:
    match = _CAPTION.match(text)
    if not match:
        return None
    name = _name(match, match["number"], match["child"])
    if match["plural"]:
        name = Name(name.kind, name.label.replace("-", "–"))
    rest, separator = text[match.end() :], match["separator"]
    names_panel = re.match(r"[A-Za-z](?:[,–-]| [a-z])", text[match.end("number") :])
    is_sentence = (
        separator is None
        and not rest.startswith("continued")
        and (bool(names_panel) or _reads_as_sentence(rest))
    )
    return Opening(name, separator, rest, bool(match["attachment"]), is_sentence)


def opens_table(text: str) -> bool:
    match = _TABLE.match(text)
    return match is not None and (
        match["separator"] is not None or not _reads_as_sentence(text[match.end() :])
    )


def _reads_as_sentence(rest: str) -> bool:
    return bool(
        re.match(r"[,;)\]]|[a-zA-Z][,;)–-]\s?[a-zA-Z]?\b,? [a-z]{3}|[a-zA-Z]?\)|[所为是中显给にはをの]", rest)
        or re.match(
            r"(?:(?!A )\(?[a-zA-Z](?:[,–-] ?[a-zA-Z])*\)?\.? |\([^()]{1,20}\) )?[a-zа-я]{2,}\b(?!-)", rest
        )
    )


def references(text: str, known: Collection[Name]) -> set[Name]:
    """The known figures that a paragraph refers to."""
    if not _KIND_HINT.search(text.lower()):
        return set()
    named = {name for head in _REFERENCE.finditer(text) for name in _listed(head, known)}
    return {name for name in known if not named.isdisjoint(also_called(name))} if named else set()


@lru_cache(maxsize=4096)
def also_called(name: Name) -> tuple[Name, ...]:
    """Figure 2a is also Figure 2, and the plate "Figures 1–4" is each of those four."""
    first, dash, last = name.label.partition("–")
    if dash:
        return tuple(_between(Name(name.kind, first), Name(name.kind, last)))
    return name, Name(name.kind, name.label.rstrip("abcdefgh"))


def split_number(label: str) -> tuple[str, int] | None:
    """A label's series and its place in it: "S2" is ("S", 2) and "3.10" is ("3.", 10)."""
    match = re.fullmatch(r"(.*?)(\d+)[a-z]?", label)
    return (match[1], int(match[2])) if match else None


def _listed(head: re.Match[str], known: Collection[Name]) -> Iterator[Name]:
    text, position = head.string, head.end()
    range_from: Name | None = None
    while item := _ITEM.match(text, position):
        if position > head.end() and not head["plural"] and _QUANTITY.match(text, item.end("number")):
            return
        if _OF_ANOTHER_WORK.match(text, item.end()):
            return
        name = _name(head, item["number"], item["child"])
        chaptered = re.compile(rf"{_NUMBER}[-–]\d+").match(text, position)
        if chaptered and _name(head, chaptered[0], None) in known:
            name, item = _name(head, chaptered[0], None), chaptered
        yield from _between(range_from, name) if range_from else [name]
        joint = _JOINT.match(text, item.end())
        if not joint:
            return
        range_from, position = name if joint["range"] else None, joint.end()


def _between(first: Name, last: Name) -> list[Name]:
    start, end = split_number(first.label), split_number(last.label)
    if not start or not end or end[0] not in ("", start[0]) or end[1] - start[1] > _MAX_RANGE:
        return [last]
    return [Name(first.kind, f"{start[0]}{number}") for number in range(start[1], end[1] + 1)]


def _name(match: re.Match[str], number: str, child: str | None) -> Name:
    kind = next(kind for kind in _WORDS if match[kind])
    label = re.sub(r"(?<=[A-Z])[.\- ]", "", number).replace("–", "-")
    if label[0].isdigit():
        label = ("ED" if match["extended"] else "S" if match["extra"] else "") + label
    return Name(kind, f"{label}-S{child}" if child else label)
