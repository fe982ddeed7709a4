"""The built-in layout engine: PDF → `Layout`, from the text layer and a coarse rendering."""

import pymupdf

from figmill.errors import UnreadablePaper
from figmill.extractors.engine.flow import link_paragraphs
from figmill.extractors.engine.furniture import head_boxes, line_numbers, running_text
from figmill.extractors.engine.glyphs import private_ligatures
from figmill.extractors.engine.legends import carry_captions_over, dismiss_false_captions, gather_legends
from figmill.extractors.engine.lines import Line, join_pieces
from figmill.extractors.engine.ornaments import without_ornaments
from figmill.extractors.engine.paragraphs import Paragraph, group_lines
from figmill.extractors.engine.roles import assign_roles
from figmill.extractors.engine.sieve import may_hold_figure, survey
from figmill.extractors.engine.text_layer import read_lines
from figmill.extractors.engine.typography import measure
from figmill.extractors.engine.writing import Writer
from figmill.extractors.geometry import area, rounded
from figmill.extractors.labels import caption_opening
from figmill.extractors.wording import Speller
from figmill.records.files import BUILTIN
from figmill.records.layout import Block, Layout, Page

# A page with fewer characters of its own has no text layer to speak of.
MIN_PAGE_CHARACTERS = 100


def read_layout(document: pymupdf.Document) -> Layout:
    sheets = [tuple(page.rect) for page in document.pages()]
    pieces = [read_lines(page) for page in document.pages()]
    numbers = line_numbers(pieces)
    lines = [join_pieces([line for line in page if line not in numbers]) for page in pieces]
    furniture = running_text(lines, sheets)
    own_lines = [[line for line in page if line not in furniture] for page in lines]
    _refuse_scan(document, own_lines)

    typography = measure(own_lines)
    paragraphs = [group_lines(page, typography) for page in own_lines]
    dismiss_false_captions(paragraphs, typography)
    for page in paragraphs:
        gather_legends(page, typography)
    paragraphs = [assign_roles(page, typography) for page in paragraphs]
    carry_captions_over(paragraphs, typography)
    heads = [
        head_boxes([line for line in page if line in furniture], sheet)
        for page, sheet in zip(lines, sheets, strict=True)
    ]
    graphics = [
        survey(document[index], page, heads[index], typography)
        if may_hold_figure(index, paragraphs, area(sheet))
        else []
        for index, (page, sheet) in enumerate(zip(paragraphs, sheets, strict=True))
    ]
    link_paragraphs(paragraphs, typography)

    texts = [line.text for page in own_lines for line in page]
    writer = Writer(Speller(texts), private_ligatures(texts))
    pages = []
    for index, (_, _, width, height) in enumerate(sheets):
        margins = [Paragraph([line], line.box, "furniture") for line in lines[index] if line in furniture]
        blocks = [block for p in paragraphs[index] + margins if (block := _block(p, writer)).text]
        pages.append(
            Page(number=index + 1, width=width, height=height, blocks=blocks, graphics=graphics[index])
        )
    return Layout(engine=BUILTIN, pages=without_ornaments(pages))


def _refuse_scan(document: pymupdf.Document, pages: list[list[Line]]) -> None:
    """A download stamp or a cover page is not a text layer."""
    with_text = [
        index
        for index, lines in enumerate(pages)
        if sum(len(line.text) for line in lines) >= MIN_PAGE_CHARACTERS
    ]
    if any(caption_opening(line.text) for lines in pages for line in lines):
        return
    cover_only = len(with_text) <= 1 and any(
        document.get_page_images(index) for index in range(len(pages)) if index not in with_text
    )
    if cover_only or not any(pages):
        raise UnreadablePaper(
            "scan", "has no text layer, so it may be a scan; use --layout mineru, or run OCR on it"
        )


def _block(paragraph: Paragraph, writer: Writer) -> Block:
    main = paragraph.main_line
    return Block(
        role=paragraph.role,
        bbox=rounded(paragraph.on_page),
        text=writer.write(paragraph),
        size=main.size,
        turn=main.turn,
        continues=paragraph.continues,
    )
