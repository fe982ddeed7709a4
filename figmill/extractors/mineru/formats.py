"""MinerU's two formats of middle JSON, each reduced to the same flat list of regions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from figmill.extractors.engine.glyphs import as_script
from figmill.extractors.mineru.formulas import readable
from figmill.extractors.wording import Speller
from figmill.records.base import Box

_Box = tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]
_Length = Annotated[FiniteFloat, Field(gt=0)]


@dataclass(frozen=True)
class Region:
    # MinerU's own name for it: "text", "image_body", "table_caption", "header", ...
    kind: str
    # From 0 to 1 across and down the page.
    box: Box
    text: str
    continues: bool | None = None


@dataclass(frozen=True)
class Sheet:
    # From 0.
    index: int
    regions: list[Region]
    # Width over height, where the output gives it.
    aspect: float | None = None


class _Span(BaseModel):
    type: str
    content: str | None = None


class _Line(BaseModel):
    spans: list[_Span] = []

    def text(self) -> str:
        parts = (readable(s.content or "") if s.type == "inline_equation" else s.content for s in self.spans)
        return " ".join(filter(None, parts))


class _ParaBlock(BaseModel):
    type: str
    bbox: _Box
    lines: list[_Line] = []
    blocks: list["_ParaBlock"] = []

    def leaves(self) -> Iterator["_ParaBlock"]:
        if not self.blocks:
            yield self
        for block in self.blocks:
            yield from block.leaves()


class _PageInfo(BaseModel):
    page_idx: int
    page_size: tuple[_Length, _Length]
    para_blocks: list[_ParaBlock]
    discarded_blocks: list[_ParaBlock] = []


class PdfInfoOutput(BaseModel):
    """magic-pdf 1.x to MinerU 3. Boxes are in points.

    A paragraph that runs over a column or page has all its lines in its first block, and none in the rest.
    """

    pdf_info: list[_PageInfo]

    def sheets(self) -> list[Sheet]:
        blocks = (leaf for page in self.pdf_info for block in page.para_blocks for leaf in block.leaves())
        speller = Speller(line.text() for block in blocks for line in block.lines)
        sheets = []
        for page in self.pdf_info:
            width, height = page.page_size
            kinds = [(leaf.type, leaf) for block in page.para_blocks for leaf in block.leaves()]
            kinds += [("discarded", leaf) for block in page.discarded_blocks for leaf in block.leaves()]
            regions = []
            for kind, block in kinds:
                left, top, right, bottom = block.bbox
                box = left / width, top / height, right / width, bottom / height
                regions.append(Region(kind, box, speller.join(line.text() for line in block.lines)))
            sheets.append(Sheet(page.page_idx, regions, width / height))
        return sheets


class _Node(BaseModel):
    """A block, or a span of its text; only blocks have boxes."""

    type: str
    bbox: _Box | None = None
    content: "str | list[_Node] | None" = None
    styles: list[str] = []
    continues_prev: bool | None = None

    def regions(self) -> Iterator[Region]:
        children = [node for node in self.content if node.bbox] if isinstance(self.content, list) else []
        for child in children:
            yield from child.regions()
        if self.bbox and not children:
            yield Region(self.type, self.bbox, self.text(), self.continues_prev or None)

    def text(self) -> str:
        if isinstance(self.content, list):
            # The entries of a list are blocks, though they may lack boxes.
            return "".join(node.text() + " " * node._is_entry() for node in self.content)
        text = self.content or ""
        if self.type == "equation_inline":
            return readable(text)
        if {"superscript", "subscript"} & set(self.styles):
            return as_script(text, raised="superscript" in self.styles)
        return text

    def _is_entry(self) -> bool:
        return isinstance(self.content, list) and self.type != "hyperlink"


class _Page(BaseModel):
    page_idx: int
    blocks: list[_Node] = []


class PagesOutput(BaseModel):
    """MinerU 4. Boxes run from 0 to 1."""

    pages: list[_Page]

    def sheets(self) -> list[Sheet]:
        return [
            Sheet(page.page_idx, [region for block in page.blocks for region in block.regions()])
            for page in self.pages
        ]
