"""The title: the largest words on the title page that are not the journal's."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from figmill.extractors.geometry import union, x_overlap
from figmill.extractors.metadata.evidence import Evidence, text_of
from figmill.extractors.metadata.names import read_names
from figmill.extractors.wording import SOFT_HYPHEN, Speller, is_wordy, letters
from figmill.records.layout import Block

# In letters: the shortest and longest believable titles.
MIN_TITLE, MAX_TITLE = 12, 350
# Out of 100: how alike the printed title and the one in the file's properties are when they are the same.
SAME_TITLE = 92
# A title is over this many times the size of the page's longest paragraph.
TITLE_SIZE = 1.1
MANUSCRIPT_SIZE = 12.0
# In characters: longer than any notice on a cover sheet.
MIN_ABSTRACT = 700
# In ems: the most that two lines of a title are apart.
MAX_LINE_GAP = 1.6
MAX_GAP_TO_NAMES = 3

_ARTICLE_KIND = r"(?:original|research|review) (?:article|paper|research)"
_SUPPLEMENT = re.compile(
    r"(?:electronic )?(?:supplement(?:a\w+)?|supporting) (?:online )?"
    r"(?:information|materials?|data|figures|appendix|of|to)\b",
    re.I,
)
_NOT_A_TITLE = re.compile(
    r"(?:(?:original|research|review|regular|short|brief|full|open|rapid|technical|case|invited)\s?)+"
    r"(?:articles?|papers?|access|reports?|communications?|research|letters?|notes?)?$"
    r"|(?:the |international )*journal of|proceedings of"
    r"|.*\b(?:arxiv:|https?:|www\.|doi\b|[a-z]+@[a-z-]+\.[a-z])"
    rf"|{_SUPPLEMENT.pattern}(?: for)?:?$"
    r"|(?:materials and )?methods$|results(?: and discussion)?$|conclusions?$|references$|acknowledge?ments$"
    r"|introduction$|(?:graphical )?abstract\b|you may also like|accepted manuscript|keywords\b"
    # A numbered section, a date, an institution, and names with the marks of their addresses.
    r"|(?:\d\d?\.[\d.]*|[IVX]+\.) |1 \w+$|(?:\d\d? )?\w+ (?:\d\d?, )?\d{4}$"
    r"|(?:\w+ ){0,3}university(?: of(?: \w+){1,2})?$|(?:.*?(?:,[¹²³ᵃᵇᶜ]|[a-z]{3}[¹²³ᵃᵇᶜ][,*∗])){2}",
    re.I,
)


class Title(NamedTuple):
    text: str
    # What is printed after it on its page, from the top down.
    beneath: list[Block]


def find_title(evidence: Evidence) -> Title | None:
    """File properties are often wrong, so they only count where the page bears them out."""
    properties = [evidence.properties.get("title", ""), *evidence.xmp_values("dc:title")]
    declared = {letters(text): " ".join(text.split()) for text in properties if len(text.split()) > 2}
    pages = [(blocks, _candidates(blocks)) for blocks in evidence.opening]
    confirmed = [
        (block, blocks)
        for blocks, candidates in pages
        for block in candidates
        if any(fuzz.ratio(letters(block.text), text) >= SAME_TITLE for text in declared)
        and not _names_journal(block, blocks, evidence)
    ]
    if confirmed:
        # A cover sheet repeats the title, but smaller and without the authors.
        return _title(*max(confirmed, key=lambda pair: pair[0].size or 0))
    for blocks, candidates in pages:
        prose = [block.bbox for block in blocks if len(block.text) > MIN_ABSTRACT]
        for block in candidates:
            large = (block.size or 0) > TITLE_SIZE * _ordinary_size(blocks)
            before_prose = not any(box[3] < block.bbox[1] and x_overlap(box, block.bbox) > 0 for box in prose)
            if (
                (large or block.role == "heading" or _is_over_names(block, blocks))
                and before_prose
                and not _names_journal(block, blocks, evidence)
            ):
                # The largest words may be only part of a title that is set in two sizes.
                page, part = letters(text_of(blocks)), letters(block.text)
                whole = next(
                    (text for key, text in declared.items() if part in key and key in page), block.text
                )
                return _title(block.model_copy(update={"text": whole}), blocks)
        # A page with an abstract is no cover sheet, so the next is no title page.
        if prose:
            break
    return None


def is_supplement(evidence: Evidence) -> bool:
    """It says so at the very top; an article only points to its supplement further down."""
    blocks = [block for block in evidence.opening[0] if block.role != "furniture" and not block.turn]
    top = sorted(blocks, key=lambda block: block.bbox[1])[:3]
    return any(
        _SUPPLEMENT.match(block.text) and not re.search("(?i)availab|online at", block.text) for block in top
    )


def _candidates(blocks: list[Block]) -> list[Block]:
    """Largest first, each with the lines under it that are in the same type."""
    joined: list[Block] = []
    large = TITLE_SIZE * _ordinary_size(blocks)
    for block in blocks:
        if block.turn or block.role in ("table", "furniture"):
            continue
        if joined and _is_next_line(joined[-1], block, large):
            last = joined.pop()
            text = Speller([]).join([last.text, block.text])
            block = last.model_copy(update={"text": text, "bbox": union(last.bbox, block.bbox)})
        joined.append(block)
    plausible = [
        block
        for block in joined
        if MIN_TITLE <= len(letters(block.text)) <= MAX_TITLE
        and is_wordy(block.text)
        and not _NOT_A_TITLE.match(block.text)
    ]
    return sorted(plausible, key=lambda block: -round(block.size or 0))


def _is_next_line(last: Block, block: Block, large: float) -> bool:
    if not last.size or not block.size or abs(last.size - block.size) > 0.3 or last.size < large:
        return False
    if _NOT_A_TITLE.match(last.text) or _NOT_A_TITLE.match(block.text):
        return False
    return (
        x_overlap(last.bbox, block.bbox) > 0
        and -0.5 < (block.bbox[1] - last.bbox[3]) / last.size < MAX_LINE_GAP
    )


def _is_over_names(block: Block, blocks: list[Block]) -> bool:
    """Some journals set the title no larger than the text; it still stands right over two or more authors."""
    under = min(_beneath(block, blocks), key=lambda other: other.bbox[1], default=None)
    near = under and under.bbox[1] - block.bbox[3] < MAX_GAP_TO_NAMES * (block.size or MANUSCRIPT_SIZE)
    may_be_names = block.text.count(",") > 1 or read_names(block.text)
    return bool(under and near and len(read_names(under.text)) > 1 and not may_be_names)


def _beneath(block: Block, blocks: list[Block]) -> list[Block]:
    return [b for b in blocks if b.bbox[1] > block.bbox[3] - 2 and x_overlap(b.bbox, block.bbox) > 0]


def _ordinary_size(blocks: list[Block]) -> float:
    """At most the size of a manuscript's type, since a title page may hold little but the title."""
    longest = max(blocks, key=lambda block: len(block.text), default=None)
    return min(longest.size or 0, MANUSCRIPT_SIZE) if longest else 0


def _names_journal(block: Block, blocks: list[Block], evidence: Evidence) -> bool:
    """A masthead is a few words that come again in the citation line, or above the journal's address."""
    if len(block.text.split()) > 7:
        return False
    name = letters(block.text)
    heads = [
        *evidence.running_heads,
        *(other.text for other in blocks if len(other.text) < 120 and other is not block),
    ]
    if any(name in letters(head) and re.search(r"(?:19|20)\d\d|[Vv]ol", head) for head in heads):
        return True
    return any(
        "homepage" in other.text and 0 < other.bbox[1] - block.bbox[1] < 5 * (block.size or 10)
        for other in blocks
    ) or (len(block.text.split()) < 3 and block.text.isascii())


def _title(block: Block, blocks: list[Block]) -> Title:
    text = re.sub("[ᵃᵇᶜ]⁾$", "", block.text.replace(SOFT_HYPHEN, "")).rstrip("*∗†‡§⋆☆★✩, ")
    text = re.sub(rf"^{_SUPPLEMENT.pattern}(?: for)?:?\s+", "", text, flags=re.I)
    text = re.sub(rf"^{_ARTICLE_KIND}:\s+", "", text, flags=re.I)
    return Title(text, sorted(_beneath(block, blocks), key=lambda other: other.bbox[1]))
