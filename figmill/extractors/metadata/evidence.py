"""Where a paper speaks of itself: its opening and closing pages, its running heads, its file properties."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pymupdf

from figmill.extractors.wording import SOFT_HYPHEN
from figmill.records.layout import Block, Layout, Page

# A repository's or publisher's cover sheet may come before the title page.
OPENING_PAGES = 2
# The file's own properties come first; what may follow describes the images placed in it.
MAX_XMP_CHARACTERS = 100_000

_REFERENCES_HEADING = re.compile(
    r"\W*(?:\d+\.?\s*)?(?:references|bibliography|literature cited)\b.{0,15}$", re.I
)


@dataclass(frozen=True)
class Evidence:
    pages: list[Page]
    # Blocks of the opening pages, by page, up to any list of references.
    opening: list[list[Block]]
    running_heads: list[str]
    links: list[str]
    properties: dict[str, str]
    xmp: str

    def xmp_values(self, tag: str) -> list[str]:
        match = re.search(rf"<{tag}(?:\s[^>]*)?(?<!/)>(.*?)</{tag}>|\s{tag}=\"([^\"]*)\"", self.xmp, re.S)
        content = (match[1] or match[2] or "") if match else ""
        values = re.findall(r"<rdf:li[^>]*>([^<]*)</rdf:li>", content) or [re.sub(r"<[^>]*>", "", content)]
        return [html.unescape(value).strip() for value in values if value.strip()]


def gather(document: pymupdf.Document, layout: Layout) -> Evidence:
    heads = (block.text for page in layout.pages[:6] for block in page.blocks if block.role == "furniture")
    return Evidence(
        pages=layout.pages,
        opening=[_before_references(page) for page in layout.pages[:OPENING_PAGES]],
        running_heads=list(heads),
        links=list(_addresses_linked(document[0])),
        properties={key: value for key, value in (document.metadata or {}).items() if isinstance(value, str)},
        xmp=document.get_xml_metadata()[:MAX_XMP_CHARACTERS],
    )


def text_of(blocks: list[Block]) -> str:
    return " ".join(block.text for block in blocks).replace(SOFT_HYPHEN, "")


def _addresses_linked(page: pymupdf.Page) -> Iterator[str]:
    """`get_links` would load the target page of every internal link."""
    link = page.first_link
    while link:
        yield link.uri or ""
        link = link.next


def _before_references(page: Page) -> list[Block]:
    blocks = [block for block in page.blocks if block.role != "caption"]
    end = next(
        (index for index, block in enumerate(blocks) if _REFERENCES_HEADING.match(block.text)), len(blocks)
    )
    return blocks[:end] + [block for block in blocks[end:] if block.role == "furniture"]
