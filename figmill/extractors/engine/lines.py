"""A page's text as lines of type."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from figmill.extractors.engine.glyphs import UNREAD, UnmappedGlyphs, as_script, mend_signs, plain
from figmill.extractors.geometry import hull, overlaps, padded, turned
from figmill.extractors.labels import caption_opening, opens_table
from figmill.records.base import Box
from figmill.records.layout import Turn

# A font's own metrics are unreliable, so a line's box is taken from its size, in ems.
ASCENT, DESCENT = 0.8, 0.22
# The widest space of a loosely justified line, in ems.
MAX_WORD_GAP = 2.5
# A narrower gap between two pieces of a line is kerning, in ems.
MIN_WORD_GAP = 0.15
# Sub- and superscripts are at most this share of the line's size, and shifted by this many ems.
SCRIPT_SIZE, SCRIPT_SHIFT = 0.88, 0.08

# In characters: a longer piece of a line is prose, not a word, a cell or a label.
MIN_PROSE_PIECE = 24

# More white lines than this on a page are the labels of a dark figure.
MAX_WHITE_LINES = 60

_WHITE = 0xFFFFFF
_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_USE_CID_FOR_UNKNOWN_UNICODE
_PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|semib|-medi|[.\-]bd?i?(?:\+|$)|^(?:cm|sf|ec)(?:ss)?bx", re.I)
_TURNS: dict[tuple[int, int], Turn] = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}


class Run(NamedTuple):
    """Characters in one style."""

    text: str
    font: str
    bold: bool
    size: float
    baseline: float
    box: Box


@dataclass(slots=True, eq=False)
class Line:
    """`box` and `baseline` are on the page as turned for reading; style is that of most characters."""

    runs: list[Run]
    box: Box
    turn: Turn
    slanted: bool
    baseline: float
    size: float
    font: str
    bold: bool
    text: str

    @property
    def on_page(self) -> Box:
        return turned(self.box, -self.turn)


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
            runs = [_run(span, turn, slanted, unmapped) for span in visible or raw["spans"]]
            if any(run.text.strip() for run in runs):
                (printed if visible else hidden).append(_line(runs, turn, slanted))
                if visible and visible[0]["color"] == _WHITE:
                    white.append(printed[-1])
    # White type can be read on a dark ground, but not in a pile with other type.
    buried = {line for line in white[:MAX_WHITE_LINES] if any(_is_piled(line, other) for other in printed)}
    printed = [line for line in printed if line not in buried]
    # Hidden text is debris, unless it is all there is: then it is the text layer of a scan.
    return hidden + printed if len(hidden) > 3 * len(printed) else printed


def join_pieces(pieces: list[Line]) -> list[Line]:
    """Wide spaces, tabs and stacked scripts break one printed line into several."""
    lines: list[Line] = []
    for piece in pieces:
        lines.append(joined(lines.pop(), piece) if lines and _goes_on(lines[-1], piece) else piece)
    return [line for line in lines if line.text.strip(UNREAD + " ")]


def joined(line: Line, piece: Line) -> Line:
    space = " " if piece.box[0] - line.box[2] > MIN_WORD_GAP * line.size else ""
    first = piece.runs[0]._replace(text=space + piece.runs[0].text)
    return _line([*line.runs, first, *piece.runs[1:]], line.turn, False)


def written_runs(line: Line) -> list[str]:
    """The text of each run, with sub- and superscripts as such."""
    texts = []
    for run in line.runs:
        text = run.text if run.font == line.font else mend_signs(run.text)
        shift = line.baseline - run.baseline
        if run.size < SCRIPT_SIZE * line.size and abs(shift) > SCRIPT_SHIFT * line.size:
            text = as_script(text, raised=shift > 0)
        texts.append(text)
    return texts


def _text_blocks(page: pymupdf.Page) -> list[dict[str, Any]]:
    """Unlike `get_text`, this leaves out annotations and gives positions on the page as displayed."""
    sheet = mupdf.FzStextPage(mupdf.fz_bound_page(page.this))
    device = mupdf.fz_new_stext_device(sheet, mupdf.FzStextOptions(_FLAGS))
    mupdf.fz_run_page_contents(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return [block for block in pymupdf.TextPage(sheet).extractDICT()["blocks"] if "lines" in block]


def _is_piled(line: Line, other: Line) -> bool:
    return other is not line and overlaps(padded(line.box, -line.size / 3), other.box)


def _run(span: dict[str, Any], turn: Turn, slanted: bool, unmapped: UnmappedGlyphs) -> Run:
    text, size, box, baseline = span["text"], span["size"], span["bbox"], span["origin"][1]
    if turn:
        box, baseline = turned(box, turn), turned(span["origin"] * 2, turn)[1]
    if not slanted:
        box = box[0], baseline - ASCENT * size, box[2], baseline + DESCENT * size
    if span["char_flags"] & mupdf.FZ_STEXT_UNICODE_IS_CID:
        text = unmapped.read(text, span["font"])
    font, bold = _face(span["font"], span["flags"])
    return Run(plain(text), font, bold, size, baseline, box)


@lru_cache(maxsize=1024)
def _face(font: str, flags: int) -> tuple[str, bool]:
    # What follows a plus names one block of a font that was embedded in parts.
    return font.partition("+")[0], bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD_NAME.search(font))


def _line(runs: list[Run], turn: Turn, slanted: bool) -> Line:
    main, box, text = runs[0], runs[0].box, runs[0].text
    if len(runs) > 1:
        inked = [run for run in runs if run.text.strip()]
        main, box, text = _main_run(inked), hull(run.box for run in inked), "".join(run.text for run in runs)
    size = round(main.size, 1)
    return Line(runs, box, turn, slanted, main.baseline, size, main.font, main.bold, text.strip())


def _main_run(runs: list[Run]) -> Run:
    """The longest run on the baseline that carries most type. A drop capital does not set the style."""
    longest = max(runs, key=lambda run: len(run.text))
    if len(longest.text) > 12:
        return longest
    weights: defaultdict[int, float] = defaultdict(float)
    for run in runs:
        weights[round(run.baseline)] += len(run.text.strip()) * run.size**2
    return max(runs, key=lambda run: (weights[round(run.baseline)], len(run.text.strip())))


def _goes_on(last: Line, line: Line) -> bool:
    if last.turn != line.turn or last.slanted or line.slanted or line.box[0] < last.box[0]:
        return False
    size, distance = max(last.size, line.size), line.box[0] - last.box[2]
    shift = abs(last.baseline - line.baseline) / size
    # A formula's parts come in any order, and its large signs hang from a point well above the baseline.
    in_prose = len(last.text) > MIN_PROSE_PIECE
    hangs = in_prose and len(line.text) < 4 and distance > -size and line.baseline < last.baseline
    if shift > (1.2 if hangs else 0.62) or (distance < -2 * size and not in_prose):
        return False
    if distance < 0.8 * min(last.size, line.size):
        return True
    if shift > 0.45 or caption_opening(line.text) or opens_table(line.text):
        return False
    if (opening := caption_opening(last.text)) and not opening.rest:
        return distance < 2 * MAX_WORD_GAP * size
    # Two full lines side by side are two columns, unless the first is a run-in heading.
    two_columns = min(len(last.runs[-1].text), len(line.text)) > MIN_PROSE_PIECE and not (
        last.bold and last.text[-1] in ".:"
    )
    return distance < MAX_WORD_GAP * size and not two_columns
