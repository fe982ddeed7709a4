"""The authors: the list of names under the title, or none if any part of it is in doubt."""

import re
from itertools import pairwise

from figmill.extractors.metadata.evidence import Evidence, text_of
from figmill.extractors.metadata.title import Title
from figmill.extractors.wording import letters

# How many blocks may stand between the title and the names: a subtitle, a date, a badge.
MAX_BLOCKS_BEFORE = 3

_PARTICLE = re.compile(r"(?:v[ao]n|de[rnl]?|della|d[aiou]s?|l[ae]|[ae]l|b[ei]n|te[rn]|y|zu|d['’].*)$")
_DEGREES = re.compile(
    r"\b(?:(?:Senior |Student |Life )?(?:Member|Fellow), IEEE|Ph\.?D|MD|MSc?|MPH|BSc?|ID|iD)\b\.?"
)
_MARKS = re.compile(
    r"(?<=[a-z])ID|\([^()]*\)|[\d⁰¹²³⁴-⁹ⁱⁿᵃᵇᶜᵈᵉᶠᵍʰ*∗⁎†‡§¶‖∥#@✉☯¤⋆★+\[\]]+|(?<![\w.'’-])[a-z]\)?(?![\w'’])"
)
_BETWEEN_NAMES = re.compile(r"[,;·•|&]|\band\b|\bAND\b")
_INSTITUTION = re.compile(
    r"(?i)\b(?:univ|institu|department|dept|laborator|school|college|cent(?:er|re)|faculty|hospital|academy"
    r"|abstract|received|article|research|science|society|keywords|introduction|correspond|access|group"
    r"|report|thesis|dissertation|project)"
)


def find_authors(evidence: Evidence, title: Title | None) -> list[str] | None:
    printed = _printed(title) if title else []
    page = letters(" ".join(text_of(blocks) for blocks in evidence.opening))
    listed = ", ".join(evidence.xmp_values("dc:creator")), evidence.properties.get("author", "")
    declared = max(map(_names, listed), key=len)
    # File properties often hold the first author alone, or the typesetter.
    if len(declared) >= max(2, len(printed)) and all(letters(name.split()[-1]) in page for name in declared):
        return declared
    return printed or None


def _printed(title: Title) -> list[str]:
    start = next((i for i, block in enumerate(title.beneath[:MAX_BLOCKS_BEFORE]) if _names(block.text)), None)
    if start is None:
        return []
    first = title.beneath[start]
    text = first.text
    # Names come in one type, perhaps with addresses in another between them.
    for block in title.beneath[start + 1 :]:
        if len(block.text) > 300 and not _names(block.text):
            break
        if block.size == first.size and _names(block.text):
            text += f", {block.text}"
        elif (
            block.size == first.size
            and block.bbox[1] - first.bbox[3] < (first.size or 0)
            and not _INSTITUTION.search(block.text)
            and not re.search(r"\d{4}|@", block.text)
        ):
            text += f" {block.text}"
    return list(dict.fromkeys(_names(text)))


def _names(text: str) -> list[str]:
    """Empty unless the whole text is names."""
    parts = _BETWEEN_NAMES.split(_MARKS.sub(",", _DEGREES.sub("", text)))
    names = [name for part in parts if len(name := " ".join(part.split()).strip(" .")) > 1]
    return names if all(_is_name(name) for name in names) else []


def _is_name(text: str) -> bool:
    words = text.split()
    if not 2 <= len(words) <= 6 or _INSTITUTION.search(text) or re.search(r"[^\w .'’-]", text):
        return False
    # The part of a surname after its particle may be in lower case, as in "Al kamaly".
    return words[0][0].isupper() and all(
        word[0].isupper() or _PARTICLE.match(word) or _PARTICLE.match(before.lower())
        for before, word in pairwise(words)
    )
