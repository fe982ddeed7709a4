"""The authors: the list of names under the title, or none if any part of it is in doubt."""

import re

from figmill.extractors.metadata.evidence import Evidence, text_of
from figmill.extractors.metadata.names import INSTITUTION, read_names
from figmill.extractors.metadata.title import Title
from figmill.extractors.wording import letters

# How many blocks may stand between the title and the names: a subtitle, a date, a badge.
MAX_BLOCKS_BEFORE = 3


def find_authors(evidence: Evidence, title: Title | None) -> list[str] | None:
    printed = _printed(title) if title else []
    page = letters(" ".join(text_of(blocks) for blocks in evidence.opening))
    listed = ", ".join(evidence.xmp_values("dc:creator")), evidence.properties.get("author", "")
    declared = max(map(read_names, listed), key=len)
    # File properties often hold the first author alone, or the typesetter.
    if len(declared) >= max(2, len(printed)) and all(letters(name.split()[-1]) in page for name in declared):
        return declared
    return printed or None


def _printed(title: Title) -> list[str]:
    start = next(
        (i for i, block in enumerate(title.beneath[:MAX_BLOCKS_BEFORE]) if read_names(block.text)), None
    )
    if start is None:
        return []
    first = title.beneath[start]
    text = first.text
    # Names come in one type, perhaps with addresses in another between them.
    for block in title.beneath[start + 1 :]:
        if len(block.text) > 300 and not read_names(block.text):
            break
        if block.size == first.size and read_names(block.text):
            text += f", {block.text}"
        elif (
            block.size == first.size
            and block.bbox[1] - first.bbox[3] < (first.size or 0)
            and not INSTITUTION.search(block.text)
            and not re.search(r"\d{4}|@", block.text)
        ):
            text += f" {block.text}"
    return list(dict.fromkeys(read_names(text)))
