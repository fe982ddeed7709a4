"""A letter that may name a panel, and the search for such letters in the PDF's own text."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from figmill.extractors.panels.area import Area, Y

# The text layer gives a word the height of its line, in ems.
LINE_HEIGHT = 1.25

_WORD = re.compile(r"([(\[]?)([A-Za-z]|[ivx]{2,4}|[IVX]{2,4})([)\]]?)[.:,]?")


@dataclass(frozen=True)
class Letter:
    label: str
    capital: bool
    bracketed: bool
    # With its brackets or stop.
    area: Area
    # The size of its type, in pixels.
    em: float
    # From 0 to 1.
    likeness: float


def typeset_letters(words: Sequence[tuple[Area, str]], labels: Collection[str]) -> Iterator[Letter]:
    for area, word in words:
        match = _WORD.fullmatch(word)
        if match and match[2].lower() in labels and area.size(Y) > 0:
            yield Letter(
                match[2].lower(), match[2].isupper(), bool(match[3]), area, area.size(Y) / LINE_HEIGHT, 1.0
            )
