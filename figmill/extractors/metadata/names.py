"""Telling a list of people's names from other text."""

import re
from itertools import pairwise

_PARTICLE = re.compile(r"(?:v[ao]n|de[rnl]?|della|d[aiou]s?|l[ae]|[ae]l|b[ei]n|te[rn]|y|zu|d['’].*)$")
_DEGREES = re.compile(
    r"\b(?:(?:Senior |Student |Life )?(?:Member|Fellow), IEEE|Ph\.?D|MD|MSc?|MPH|BSc?|ID|iD)\b\.?"
)
_MARKS = re.compile(
    r"(?<=[a-z])ID|\([^()]*\)|[\d⁰¹²³⁴-⁹ⁱⁿᵃᵇᶜᵈᵉᶠᵍʰ*∗⁎†‡§¶‖∥#@✉☯¤⋆★+\[\]]+|(?<![\w.'’-])[a-z]\)?(?![\w'’])"
)
_BETWEEN_NAMES = re.compile(r"[,;·•|&]|\band\b|\bAND\b")
INSTITUTION = re.compile(
    r"(?i)\b(?:univ|institu|department|dept|laborator|school|college|cent(?:er|re)|faculty|hospital|academy"
    r"|abstract|received|article|research|science|society|keywords|introduction|correspond|access|group"
    r"|report|thesis|dissertation|project)"
)


def read_names(text: str) -> list[str]:
    """Empty unless the whole text is names."""
    parts = _BETWEEN_NAMES.split(_MARKS.sub(",", _DEGREES.sub("", text)))
    names = [name for part in parts if len(name := " ".join(part.split()).strip(" .")) > 1]
    return names if all(_is_name(name) for name in names) else []


def _is_name(text: str) -> bool:
    words = text.split()
    if not 2 <= len(words) <= 6 or INSTITUTION.search(text) or re.search(r"[^\w .'’-]", text):
        return False
    # The part of a surname after its particle may be in lower case, as in "Al kamaly".
    return words[0][0].isupper() and all(
        word[0].isupper() or _PARTICLE.match(word) or _PARTICLE.match(before.lower())
        for before, word in pairwise(words)
    )
