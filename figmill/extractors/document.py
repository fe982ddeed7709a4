"""Opening a PDF, or saying why it cannot be used."""

import gc
import logging
import os
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pymupdf

from figmill.errors import UnreadablePaper
from figmill.settings import Limits

# Readers accept a header this far into the file.
HEADER_BYTES = 1024
# Download services append or pad with this much at most after the end-of-file mark.
TRAILER_BYTES = 1_000_000

_WEB_PAGE = re.compile(rb"<!doctype html|<html|<head|<body|<script", re.I)
_OBJECT_START = re.compile(rb"\d\s+\d{1,5}\s+obj\b")


@contextmanager
def open_pdf(path: Path) -> Iterator[pymupdf.Document]:
    """The document, with any error of the PDF library while it is in use raised as `UnreadablePaper`."""
    _check_bytes(path)
    pymupdf.set_messages(pylogging_name=__name__, pylogging_level=logging.DEBUG)
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    try:
        with pymupdf.open(path, filetype="pdf") as document:
            if document.needs_pass:
                raise UnreadablePaper("password", "needs a password; save a copy without one")
            if document.page_count == 0:
                raise UnreadablePaper("damaged", "is damaged: it has no pages; download it again")
            yield document
    except Exception as error:
        if not _raised_by_library(error):
            raise
        raise UnreadablePaper("damaged", "is damaged and cannot be read; download it again") from error
    finally:
        # Both would otherwise grow from paper to paper in a worker.
        pymupdf.TOOLS.reset_mupdf_warnings()
        pymupdf.TOOLS.store_shrink(100)


@contextmanager
def tuned_for_reading() -> Iterator[None]:
    """Finding ink needs no true colours, and reading makes many small objects but no cycles to collect."""
    was_collecting = gc.isenabled()
    gc.disable()
    pymupdf.TOOLS.set_icc(False)
    try:
        yield
    finally:
        pymupdf.TOOLS.set_icc(True)
        if was_collecting:
            gc.enable()


def check_limits(document: pymupdf.Document, limits: Limits) -> None:
    """Refuses by declared sizes, before anything is decoded."""
    if document.page_count > limits.pages:
        raise UnreadablePaper(
            "too_many_pages",
            f"has {document.page_count:,} pages, over the limit of {limits.pages:,}; "
            "raise limits.pages in figmill.toml",
        )
    for index in range(document.page_count):
        for _, _, columns, rows, *_ in document.get_page_images(index):
            check_pixels(columns * rows, f"an image on page {index + 1}", limits)


def check_pixels(pixels: float, what: str, limits: Limits) -> None:
    if pixels > limits.megapixels * 1e6:
        raise UnreadablePaper(
            "too_many_pixels",
            f"has {what} of {pixels / 1e6:,.0f} megapixels, over the limit of {limits.megapixels:,g}; "
            "raise limits.megapixels in figmill.toml",
        )


def _raised_by_library(error: Exception) -> bool:
    """Broken files make PyMuPDF raise built-in errors of several kinds, as well as its own."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__name__")).startswith("pymupdf")


def _check_bytes(path: Path) -> None:
    with path.open("rb") as file:
        head = file.read(HEADER_BYTES)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - TRAILER_BYTES))
        tail = file.read()
    if not head:
        raise UnreadablePaper("empty", "is empty; download it again")
    if b"%PDF-" not in head:
        what = "a web page, not a PDF" if _WEB_PAGE.search(head) else "not a PDF"
        raise UnreadablePaper("not_pdf", f"is {what}; download it again")
    if _is_cut_off(tail):
        raise UnreadablePaper("truncated", "is cut off before its end; download it again")


def _is_cut_off(tail: bytes) -> bool:
    """MuPDF would mend such a file in silence, and lose whatever was in the missing part."""
    end = max(tail.rfind(b"%%EOF"), tail.rfind(b"startxref"))
    # A file laid out for the web, or saved twice, has an earlier end mark with objects after it.
    return end < 0 or bool(_OBJECT_START.search(tail, end))
