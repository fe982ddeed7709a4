"""A page's text layer, read into pieces of lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

import pymupdf
from pymupdf import mupdf

from figmill.extractors.engine.glyphs import UnmappedGlyphs, plain
from figmill.extractors.engine.lines import MIN_WORD_GAP, Line, Run, line_of
from figmill.extractors.geometry import height, overlaps, padded, turned, union
from figmill.extractors.labels import caption_opening
from figmill.records.layout import Turn

# A font's own metrics are unreliable, so a line's box is taken from its size, in ems.
ASCENT, DESCENT = 0.8, 0.22
# In ems: kerning opens a smaller gap than this, and the tightest word space a larger one.
TIGHT_WORD_GAP = 0.07
# In ems: MuPDF infers a space from 0.15, so where a line's spaces are all below this, it may miss some.
TIGHT_LINE_SPACE = 0.185
MIN_SPACES = 3
# No word is longer.
RUN_TOGETHER_LETTERS = 25
# In points: a smaller size is not to be believed; bitmap fonts scale their glyphs in units of their own.
MIN_TRUE_SIZE = 1.0
# More white lines than this on a page are the labels of a dark figure.
MAX_WHITE_LINES = 60

Span = dict[str, Any]

_STYLE = itemgetter("font", "size")
_UNMAPPED = mupdf.FZ_STEXT_UNICODE_IS_CID
_RUN_TOGETHER = re.compile(rf"(?<![^\s(])[A-Za-z][a-z,]{{{RUN_TOGETHER_LETTERS}}}")
_WHITE = 0xFFFFFF
_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_USE_CID_FOR_UNKNOWN_UNICODE
_PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|-medi|[.\-]bd?i?(?:\+|$)|^(?:cm|sf|ec)(?:ss)?bx", re.I)
_TURNS: dict[tuple[int, int], Turn] = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}


def read_lines(page: pymupdf.Page) -> list[Line]:
    """In the order of the page's content, which typesetters keep to reading order."""
    unmapped = UnmappedGlyphs(page)
    printed: list[Line] = []
    hidden: list[Line] = []
    white: list[Line] = []
    for block in _text_blocks(page):
        for raw in block["lines"]:
            turn = _TURNS.get((round(raw["dir"][0]), round(raw["dir"][1])), 0)
            slanted = min(abs(raw["dir"][0]), abs(raw["dir"][1])) > 0.1
            visible = [span for span in raw["spans"] if span["alpha"] and span["char_flags"] & _PAINTED]
            runs = _runs(visible or raw["spans"], turn, slanted, unmapped)
            if any(run.text.strip() for run in runs):
                (printed if visible else hidden).append(line_of(runs, turn, slanted))
                if visible and visible[0]["color"] == _WHITE:
                    white.append(printed[-1])
    # White type can be read on a dark ground, but not in a pile with other type.
    buried = {line for line in white[:MAX_WHITE_LINES] if any(_is_piled(line, other) for other in printed)}
    # Some systems embolden or shade type by printing it twice.
    once = {(line.text, round(line.box[0] / 2), round(line.baseline / 2)): line for line in reversed(printed)}
    printed = [line for line in reversed(once.values()) if line not in buried]
    # Hidden text is debris, unless it is all there is: then it is the text layer of a scan.
    return hidden + printed if len(hidden) > 3 * len(printed) else printed


def _text_blocks(page: pymupdf.Page) -> list[dict[str, Any]]:
    """Unlike `get_text`, this leaves out annotations and gives positions on the page as displayed."""
    sheet = mupdf.FzStextPage(mupdf.fz_bound_page(page.this))
    device = mupdf.fz_new_stext_device(sheet, mupdf.FzStextOptions(_FLAGS))
    mupdf.fz_run_page_contents(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    text = pymupdf.TextPage(sheet)
    blocks = list(text.extractDICT()["blocks"])
    # Letters cost twice as much to read as spans, so only where spaces are missing, or matter most.
    wording = text.extractText()
    if _RUN_TOGETHER.search(wording) or any(map(caption_opening, wording.splitlines())):
        tight = list(_tight_lines(text.extractWORDS(), blocks))
        by_letter = text.extractRAWDICT()["blocks"] if tight else []
        for block, line in tight:
            blocks[block]["lines"][line]["spans"] = _spaced(by_letter[block]["lines"][line]["spans"])
    return blocks


def _tight_lines(words: list[Any], blocks: list[dict[str, Any]]) -> Iterator[tuple[int, int]]:
    """The block and line numbers of lines that are set so tightly that MuPDF may miss spaces in them."""
    places = {block["number"]: place for place, block in enumerate(blocks)}
    for (number, line), group in groupby(words, key=itemgetter(5, 6)):
        row = list(group)
        lines = blocks[places[number]]["lines"] if number in places else []
        if line >= len(lines) or lines[line]["dir"][0] < 1:
            continue
        widest = TIGHT_LINE_SPACE * lines[line]["spans"][0]["size"]
        narrow = len(row) > MIN_SPACES and all(
            after[0] - before[2] < widest for before, after in pairwise(row)
        )
        if narrow or any(
            _RUN_TOGETHER.search(word[4]) for word in row if len(word[4]) > RUN_TOGETHER_LETTERS
        ):
            yield places[number], line


def _spaced(spans: list[Span]) -> list[Span]:
    """With spaces found from the gaps between letters."""
    for span in spans:
        narrowest, chars = TIGHT_WORD_GAP * span["size"], span["chars"]
        span["text"] = "".join(char["c"] for char in chars[:1]) + "".join(
            " " * (after["bbox"][0] - before["bbox"][2] > narrowest) + after["c"]
            for before, after in pairwise(chars)
        )
    return spans


def _is_piled(line: Line, other: Line) -> bool:
    return other is not line and overlaps(padded(line.box, -line.size / 3), other.box)


def _runs(spans: list[Span], turn: Turn, slanted: bool, unmapped: UnmappedGlyphs) -> list[Run]:
    """MuPDF starts a new span at every space that it infers, so those of one style are put together."""
    runs: list[Run] = []
    for _, group in groupby(spans, key=_STYLE if turn or slanted else _style_and_baseline):
        parts = list(group)
        first, last = parts[0], parts[-1]
        font, size, baseline = first["font"], first["size"], first["origin"][1]
        texts = [unmapped.read(p["text"], font) if p["char_flags"] & _UNMAPPED else p["text"] for p in parts]
        box = first["bbox"] if first is last else union(first["bbox"], last["bbox"])
        if turn:
            box, baseline = turned(box, turn), turned(first["origin"] * 2, turn)[1]
        if size < MIN_TRUE_SIZE:
            size = max(height(box), MIN_TRUE_SIZE)
        if not slanted:
            box = box[0], baseline - ASCENT * size, box[2], baseline + DESCENT * size
        # MuPDF infers no space after a mathematical sign.
        if runs and box[0] - runs[-1].box[2] > MIN_WORD_GAP * size and runs[-1].text[-1:] > "\u2000":
            texts.insert(0, " ")
        runs.append(Run(plain("".join(texts)), *_face(font, first["flags"]), size, baseline, box))
    return runs


def _style_and_baseline(span: Span) -> tuple[str, float, float]:
    return span["font"], span["size"], span["origin"][1]


@lru_cache(maxsize=1024)
def _face(font: str, flags: int) -> tuple[str, bool]:
    # What follows a plus names one block of a font that was embedded in parts.
    return font.partition("+")[0], bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_NAME.search(font))
