"""The layout of a paper: what stands where on each page, whichever engine read it."""

from typing import Literal

from figmill.records.base import Box, Record

Role = Literal[
    "text",  # a paragraph of prose, or the part of one that fits a column
    "heading",  # the paper's title too
    "caption",  # of a figure, label included; one with no label goes on from the caption before it
    "table",  # a table's caption, cells or notes
    "fragment",  # anything shorter than prose: a figure's lettering, a formula, an address
    "furniture",  # running heads, page numbers, stamps, watermarks
]

GraphicKind = Literal[
    "picture",  # raster or vector: a whole figure, or any piece of one
    "table",
    "rule",  # a lone horizontal or vertical line
    "frame",  # an empty or tinted rectangle
]

Turn = Literal[0, 90, 180, 270]


class Block(Record):
    role: Role
    bbox: Box
    text: str
    # Type size in points, where the engine knows it.
    size: float | None = None
    # Degrees clockwise by which the page must be turned to read the block.
    turn: Turn = 0
    # Whether the block carries on the last paragraph of its size; None leaves that to its wording.
    continues: bool | None = None


class Graphic(Record):
    kind: GraphicKind
    bbox: Box


class Page(Record):
    number: int
    width: float
    height: float
    # In reading order.
    blocks: list[Block] = []
    # An engine may leave this empty on a page that can hold no figure.
    graphics: list[Graphic] = []


class Layout(Record):
    engine: str
    pages: list[Page]
