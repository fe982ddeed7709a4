"""A paper and what was found in it."""

from typing import Literal

from figmill.records.base import Box, Record
from figmill.records.layout import Layout

SieveVerdict = Literal["passed", "no_caption", "no_graphics"]


class Metadata(Record):
    """What a paper says of itself. Unknown is None."""

    doi: str | None = None
    title: str | None = None
    authors: list[str] | None = None
    published: str | None = None
    licence: str | None = None
    pages: int
    # A supplement carries its article's DOI without being a copy of it.
    supplement: bool = False


class Panel(Record):
    label: str
    bbox: Box
    caption: str
    # The panel alone with its letter painted out; None where the letter was not found.
    masked_image: str | None = None


class Figure(Record):
    kind: str
    label: str
    page: int
    bbox: Box
    caption: str
    mentions: list[str] = []
    image: str | None = None
    panels: list[Panel] = []
    # The PDF's own text inside the box. Lettering that is part of a bitmap is not in it.
    printed_text: str = ""
    # The caption credits someone else, so the paper's licence may not cover the figure.
    third_party: bool = False
    # The figure goes on over later pages, so the crop shows only part of what the caption describes.
    continued: bool = False
    richness: int | None = None
    # Hardly any of the crop is blank paper, as in a photograph or micrograph. None where it was not cropped.
    photographic: bool | None = None


class MissingFigure(Record):
    """A figure that the paper has or implies, but that could not be cropped."""

    kind: str
    label: str
    page: int | None
    reason: Literal["no_graphic", "numbering_gap", "repeated_label"]


class Extraction(Record):
    metadata: Metadata
    layout: Layout
    # One verdict a page, in order.
    sieve: list[SieveVerdict]
    figures: list[Figure]
    missing: list[MissingFigure] = []
