"""The layout of a paper: what stands where on each page."""

from figmill.records.base import Record


class Page(Record):
    number: int
    width: float
    height: float


class Layout(Record):
    engine: str
    pages: list[Page]
