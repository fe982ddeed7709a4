"""Lines of type, and how their pieces are put together."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from figmill.extractors.engine.glyphs import UNREAD, as_script, mend_signs
from figmill.extractors.geometry import hull, turned
from figmill.extractors.labels import caption_opening, opens_table
from figmill.records.base import Box
from figmill.records.layout import Turn

# The widest space of a loosely justified line, in ems.
MAX_WORD_GAP = 2.5
# A narrower gap between two pieces of a line is kerning, in ems.
MIN_WORD_GAP = 0.15
# Sub- and superscripts are at most this share of the line's size, and shifted by this many ems.
SCRIPT_SIZE, SCRIPT_SHIFT = 0.88, 0.08

# In characters: a longer piece of a line is prose, not a word, a cell or a label.
MIN_PROSE_PIECE = 24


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


def join_pieces(pieces: list[Line]) -> list[Line]:
    """Wide spaces, tabs and stacked scripts break one printed line into several."""
    lines: list[Line] = []
    for piece in pieces:
        lines.append(joined(lines.pop(), piece) if lines and _goes_on(lines[-1], piece) else piece)
    return [line for line in lines if line.text.strip(UNREAD + " ")]


def joined(line: Line, piece: Line) -> Line:
    space = " " if piece.box[0] - line.box[2] > MIN_WORD_GAP * line.size else ""
    first = piece.runs[0]._replace(text=space + piece.runs[0].text)
    return line_of([*line.runs, first, *piece.runs[1:]], line.turn, False)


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


def line_of(runs: list[Run], turn: Turn, slanted: bool) -> Line:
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
    # Two long pieces side by side are two columns, unless the space is the wide one after a sentence.
    both_long = min(len(last.runs[-1].text), len(line.text)) > MIN_PROSE_PIECE
    after_sentence = last.text.endswith((".", ":")) and distance < 1.6 * size
    return after_sentence or (distance < MAX_WORD_GAP * size and not both_long)
