"""The captions of a layout, each whole and without its label."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from figmill.extractors.geometry import union, y_overlap
from figmill.extractors.labels import Name, Opening, caption_opening
from figmill.extractors.wording import SOFT_HYPHEN, Speller
from figmill.records.base import Box
from figmill.records.layout import Block, Layout, Turn

_CONTINUED = (
    r"cont(?:inued|inuation|['’]d|d?\.|d?$)(?: from (?:the )?previous page)?"
    r"|see (?:legend|caption|next|previous)[\w ]*"
)
_OPENS_CONTINUED = re.compile(
    rf"[(\[]?(?:{_CONTINUED})\.?(?:[)\]]\.?\s*|(?<=\.)\s+|(?<=ued) (?=(?-i:[A-Z(]))|$)", re.I
)
_CLOSES_CONTINUED = re.compile(r"\s*[(\[](?:\w+ ){0,2}cont(?:inue[sd]|['’]d|d?\.)[\w ]*[)\]]\.?$", re.I)
_TRAILING_DOI = re.compile(
    r"\s*(?:doi:?\s*|https?://(?:dx\.)?doi\.org/)+\s?10\.\d{4,9}/\S+\.[a-z]?\d{3}\b.*$", re.I
)
_TRAILING_NOTE = re.compile(
    r"\s*(?:[(\[]Colou?r figure (?:online|can be viewed[^)\]]*)[)\]]\.?|Full-size\W+DOI.*|[▸▶►◂◀◄]"
    r"|The (?:online version of this article includes the )?following (?:source|figure supp|video).*)$",
    re.I,
)
_DOT_LEADER = re.compile(r"(?:\. ?){5,}\s*\w{1,4}\b")
_THIRD_PARTY = re.compile(
    r"\b(?:with|by) (?:the |kind )*permission|permission (?:from|of)\b|\bcourtesy\b|©|\bcopyright\b"
    r"|\b(?:reproduced|reprinted|adapted|redrawn|modified)(?: \w+)? (?:from|after|under)\b"
    r"|\b(?:photo|image|picture|illustration)(?:graph)?s? (?:credits?\b|(?-i:by [A-Z][a-z.]))|\bcredits?:"
    r"|\b(?:figure|image|taken) from (?:refs?\b|\[\d)|\bbiorender\b",
    re.I,
)


@dataclass(frozen=True)
class Caption:
    name: Name
    page: int
    box: Box
    turn: Turn
    text: str
    # Marked "continued": it goes with a later part of the figure, or carries on its legend.
    sequel: bool
    # Punctuated and sized like most captions of the paper, unlike a sentence that starts with a label.
    typical: bool = True


def read_captions(layout: Layout) -> list[Caption]:
    speller = Speller(block.text for page in layout.pages for block in page.blocks if block.role == "caption")
    captions: list[Caption] = []
    styles: list[tuple[str | None, int]] = []
    is_open = False
    for page in layout.pages:
        for block in page.blocks:
            if opening := block_opening(block):
                is_open = not opening.attachment and not _DOT_LEADER.search(opening.rest)
                if is_open:
                    captions.append(
                        Caption(opening.name, page.number, block.bbox, block.turn, opening.rest, False)
                    )
                    styles.append((opening.separator, round(block.size or 0)))
            elif block.role == "caption" and is_open and page.number - captions[-1].page <= 1:
                captions[-1] = _extended(captions[-1], block, page.number, speller)
    usual = Counter(
        style for style, caption in zip(styles, captions, strict=True) if caption.text
    ).most_common(1)
    return [
        _cleaned(replace(caption, typical=not usual or style == usual[0][0]))
        for caption, style in zip(captions, styles, strict=True)
    ]


def credits_third_party(caption: str) -> bool:
    return bool(_THIRD_PARTY.search(caption))


def block_opening(block: Block) -> Opening | None:
    if block.role == "caption":
        return caption_opening(block.text)
    # An engine that reads no fonts takes some captions for prose; their punctuation gives them away.
    opening = caption_opening(block.text) if block.size is None and block.role != "furniture" else None
    return opening if opening and opening.separator else None


def _extended(caption: Caption, block: Block, page: int, speller: Speller) -> Caption:
    same_page = page == caption.page
    below = same_page and -3 <= block.bbox[1] - caption.box[3] < block.bbox[3] - block.bbox[1] + 12
    apart = not below and y_overlap(caption.box, block.bbox) <= 0
    if same_page and apart and not block.turn and not block.continues:
        return caption
    # Where a legend flows round its figure, one box for all of it would cover the figure.
    box = union(caption.box, block.bbox) if same_page and not block.continues else caption.box
    return replace(caption, box=box, text=speller.join([caption.text, block.text]))


def _cleaned(caption: Caption) -> Caption:
    text = caption.text.replace(SOFT_HYPHEN, "")
    opens = _OPENS_CONTINUED.match(text)
    text = text[opens.end() :] if opens else text
    text, closes = _CLOSES_CONTINUED.subn("", text)
    text = _TRAILING_NOTE.sub("", _TRAILING_DOI.sub("", text)).strip()
    return replace(caption, text=text, sequel=bool(opens or (closes and not text)))
