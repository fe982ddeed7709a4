"""MinerU's regions → the layout record that the built-in engine also gives."""

import re

import pymupdf

from figmill.extractors.engine.glyphs import tidy
from figmill.extractors.geometry import rounded, x_overlap
from figmill.extractors.labels import caption_opening, opens_table
from figmill.extractors.mineru.formats import Region, Sheet
from figmill.extractors.mineru.trimming import trimmed
from figmill.extractors.wording import ends_sentence, is_wordy
from figmill.records.base import Box
from figmill.records.files import MINERU
from figmill.records.layout import Block, Graphic, GraphicKind, Layout, Page, Role

# Points. The lines of one caption are closer than this; the text after it stands further off.
MAX_LINE_GAP = 4.5
# Points between the two columns of a caption, and between their tops.
MAX_GUTTER, MAX_STEP = 40, 12
# Characters. Shorter text with no full stop is an axis title or a legend that was left out of its figure.
MIN_PROSE = 60

_GRAPHICS: dict[str, GraphicKind] = {
    "image": "picture",
    "image_body": "picture",
    "chart": "picture",
    "chart_body": "picture",
    "table": "table",
    "table_body": "table",
}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(["title", "doc_title", "paragraph_title"], "heading"),
    **dict.fromkeys(
        ["header", "footer", "page_number", "aside_text", "page_footnote", "discarded"], "furniture"
    ),
    **dict.fromkeys(
        ["table_caption", "table_footnote", "code_caption", "code_body", "algorithm_body"], "table"
    ),
    **dict.fromkeys(["equation", "interline_equation"], "fragment"),
}


def as_layout(sheets: list[Sheet], document: pymupdf.Document) -> Layout:
    in_order = sorted(sheets, key=lambda sheet: sheet.index)
    return Layout(engine=MINERU, pages=[_page(sheet, document[sheet.index]) for sheet in in_order])


def _page(sheet: Sheet, page: pymupdf.Page) -> Page:
    _, _, width, height = page.rect
    placed = [(region, _in_points(region.box, width, height)) for region in sheet.regions]
    drawn = [(_GRAPHICS[region.kind], box) for region, box in placed if region.kind in _GRAPHICS]
    blocks = [_block(region, box) for region, box in placed if region.kind not in _GRAPHICS]
    blocks = _with_whole_captions(blocks, [box for _, box in drawn])
    # With no table's caption on the page, a "table" is a forest plot or a grid of photographs.
    has_table = any(opens_table(block.text) for block in blocks)
    graphics = [
        Graphic(kind=kind, bbox=box)
        if kind == "table" and has_table
        else Graphic(kind="picture", bbox=trimmed(box, blocks, page))
        for kind, box in drawn
    ]
    return Page(number=sheet.index + 1, width=width, height=height, blocks=blocks, graphics=graphics)


def _in_points(box: Box, width: float, height: float) -> Box:
    left, right = sorted(min(max(edge, 0), 1) * width for edge in box[::2])
    top, bottom = sorted(min(max(edge, 0), 1) * height for edge in box[1::2])
    return rounded((left, top, right, bottom))


def _block(region: Region, box: Box) -> Block:
    text = re.sub(r" ([,.;:)])(?= |$)", r"\1", tidy(region.text, {}))
    return Block(role=_role(region, text), bbox=box, text=text, continues=region.continues)


def _role(region: Region, text: str) -> Role:
    """Captions are known by their label: what MinerU calls one is as often a plot's title, or prose."""
    opening = caption_opening(text)
    if opening and not opening.is_sentence:
        return "caption"
    role = _ROLES.get(region.kind, "text")
    if region.kind.endswith("_caption") and role == "text" and re.match(r"\(?[a-zA-Z]\)", text):
        return "fragment"
    # An empty block's lines went to the start of its paragraph, but it still bounds a figure.
    lettering = text and len(text) < MIN_PROSE and not ends_sentence(text) and not region.continues
    if lettering and (role == "text" or (role == "heading" and not is_wordy(text))):
        return "fragment"
    return role


def _with_whole_captions(blocks: list[Block], drawn: list[Box]) -> list[Block]:
    """MinerU often ends a caption at a change of type or column, and takes the rest for prose."""
    whole: list[Block] = []
    waiting = list(blocks)
    while waiting:
        whole.append(waiting.pop(0))
        first = whole[-1]
        while first.role == "caption":
            rest = [block for block in waiting if block.role != "caption" and block.text]
            sequel = next((block for block in rest if _is_beneath(whole[-1], block)), None)
            sequel = sequel or next((b for b in rest if _is_next_column(first, whole[-1], b, drawn)), None)
            if not sequel:
                break
            waiting.remove(sequel)
            whole.append(sequel.model_copy(update={"role": "caption"}))
    return whole


def _is_beneath(last: Block, block: Block) -> bool:
    close = abs(block.bbox[1] - last.bbox[3]) < MAX_LINE_GAP
    return close and block.role != "furniture" and x_overlap(last.bbox, block.bbox) > 0


def _is_next_column(first: Block, last: Block, block: Block, drawn: list[Box]) -> bool:
    """Level with the caption, and like it under a picture."""
    left, top, _, _ = block.bbox
    if not 0 < left - last.bbox[2] < MAX_GUTTER or abs(top - first.bbox[1]) > MAX_STEP:
        return False
    return any(x_overlap(box, block.bbox) > 0 and abs(top - box[3]) < MAX_GUTTER for box in drawn)
