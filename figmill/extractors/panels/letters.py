"""A letter that may name a panel, and the search for such letters in the PDF's own text."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from figmill.extractors.panels.area import Area, Y, hull

# The text layer gives a word the height of its line, in ems.
LINE_HEIGHT = 1.25

_WORD = re.compile(r"[(\[]?([A-Za-z]|[ivx]{2,4}|[IVX]{2,4})([)\]]?)[.:,]?")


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
    # All that may have to be painted out, where `area` is only the part that surely is the letter.
    outline: Area | None = None


def typeset_letters(words: Sequence[tuple[Area, str]], labels: Collection[str]) -> Iterator[Letter]:
    for (area, word), (next_area, next_word) in pairwise([*words, (Area(0, 0, 0, 0), "")]):
        if word.startswith("(") and next_word == ")" and area.grown(area.size(Y)).holds(next_area):
            # TeX sets a space after the f of "(f)", and a bracket left behind would give the letter away.
            area, word = hull([area, next_area]), word + next_word
        match = _WORD.fullmatch(word)
        if match and match[1].lower() in labels and area.size(Y) > 0:
            em = area.size(Y) / LINE_HEIGHT
            # The line of a font with tall metrics reaches into the panel above.
            spare = area.size(Y) // 4
            core = area.between(Y, area.top + spare, area.bottom - spare)
            yield Letter(match[1].lower(), match[1].isupper(), bool(match[2]), core, em, 1.0, outline=area)
