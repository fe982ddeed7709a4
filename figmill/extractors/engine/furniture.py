"""What is printed on a page without being part of the paper: heads, numbers, stamps, watermarks."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from figmill.extractors.engine.lines import Line
from figmill.extractors.geometry import y_overlap
from figmill.extractors.labels import caption_opening, opens_table
from figmill.records.base import Box

# Running heads and feet keep within this share of the page's height, and stamps of its width.
HEAD_BAND, SIDE_BAND = 0.13, 0.08
# In a book-like design with wide margins, a page's first or last row may be a head this far in.
WIDE_MARGIN = 0.2
# A text on this share of the pages belongs to the template; heads alternate, so it is under a half.
REPEATED_SHARE = 0.3
# Slanted text of this size, in points, is a watermark and not an axis label.
WATERMARK_SIZE = 20
# Fewer numbers in a column could be anything.
MIN_LINE_NUMBERS = 4

_DIGITS = re.compile(r"\d+|\s+")
_PAGE_NUMBER = re.compile(r"\W*(?:\d{4,6}-)?(\d{1,6})(?: ?(?:/|of) ?\d+)?\W*")
_PAGE_TURN_NOTE = re.compile(
    r"\(?(?:(?:fig\S* ?\S+|legend|caption|figure) )?(?:continue[sd] |see (?:figure |legend )?)?"
    r"on (?:the )?(?:next|previous|following|facing) page\.?\)?",
    re.I,
)


def line_numbers(pages: list[list[Line]]) -> set[Line]:
    """Numbers in a column that count up evenly beside lines of text."""
    columns = [_number_columns(lines) for lines in pages]
    proven: defaultdict[int, int] = defaultdict(int)
    found: set[Line] = set()
    for lines, by_edge in zip(pages, columns, strict=True):
        for edge, numbers in by_edge.items():
            if _counts_lines(numbers, lines):
                proven[edge] += 1
                found.update(numbers)
    # A page that is mostly figure has too few numbers to prove itself.
    usual = [edge for edge, count in proven.items() if count >= max(2, len(pages) // 8)]
    return found.union(*(by_edge.get(edge, []) for by_edge in columns for edge in usual))


def running_text(pages: list[list[Line]], sheets: list[Box]) -> set[Line]:
    found: set[Line] = set()
    outermost: set[Line] = set()
    repeats: defaultdict[tuple[str, int], dict[Line, int]] = defaultdict(dict)
    for index, (lines, sheet) in enumerate(zip(pages, sheets, strict=True)):
        boxes = [line.on_page for line in lines]
        first, last = min((box[3] for box in boxes), default=0), max((box[1] for box in boxes), default=0)
        for line, box in zip(lines, boxes, strict=True):
            from_edge = min(box[3], sheet[3] - box[1])
            is_outermost = (box[1] < first or box[3] > last) and from_edge < WIDE_MARGIN * sheet[3]
            if _is_stamp(line, box, sheet):
                found.add(line)
            elif (is_outermost or _in_margin(box, sheet)) and not _opens_float(line):
                repeats[_pattern(line, index), round(from_edge / 8)][line] = index
                outermost.update([line] if is_outermost else [])
    for (pattern, _), places in repeats.items():
        count = len(set(places.values()))
        if len(pattern) > 3 or "#" in pattern:
            everywhere = count >= max(2, REPEATED_SHARE * len(pages))
            found.update(line for line in places if everywhere or (count > 2 and line in outermost))
    # Heads that name the section, or alternate in a short paper, are known by their row alone.
    rows = Counter(round(line.baseline) for line in found & outermost if not line.turn)
    everything = Counter(round(line.baseline) for line in outermost)
    head_rows = {row for row, count in rows.items() if count >= max(2, REPEATED_SHARE * everything[row])}
    return found | {line for line in outermost if round(line.baseline) in head_rows and not line.turn}


def _opens_float(line: Line) -> bool:
    return caption_opening(line.text) is not None or opens_table(line.text)


def head_boxes(furniture: list[Line], sheet: Box) -> list[Box]:
    """The running heads and feet among a page's furniture."""
    level = (line.box for line in furniture if not line.turn and not line.slanted)
    return [box for box in level if _in_head_or_foot(box, sheet)]


def _pattern(line: Line, page_index: int) -> str:
    """What stays the same from page to page: a page number's offset, or the words."""
    if number := _PAGE_NUMBER.fullmatch(line.text):
        return f"#{int(number[1]) - page_index}"
    return _DIGITS.sub("", line.text) if any(char.isalpha() for char in line.text) else ""


def _in_margin(box: Box, sheet: Box) -> bool:
    return _in_head_or_foot(box, sheet) or _at_side(box, sheet)


def _in_head_or_foot(box: Box, sheet: Box) -> bool:
    return box[3] < HEAD_BAND * sheet[3] or box[1] > (1 - HEAD_BAND) * sheet[3]


def _at_side(box: Box, sheet: Box) -> bool:
    return box[2] < SIDE_BAND * sheet[2] or box[0] > (1 - SIDE_BAND) * sheet[2]


def _is_stamp(line: Line, box: Box, sheet: Box) -> bool:
    if line.slanted:
        return line.size >= WATERMARK_SIZE
    if line.turn and len(line.text) > 35 and _at_side(box, sheet):
        return bool(re.search(r"(?i)arxiv|download|licen[cs]e|http|doi", line.text))
    return " page" in line.text and bool(_PAGE_TURN_NOTE.fullmatch(line.text))


def _number_columns(lines: list[Line]) -> dict[int, list[Line]]:
    """Bare numbers with nothing beyond them on one side, by their right edge."""
    columns: defaultdict[int, list[Line]] = defaultdict(list)
    prose = [line.box for line in lines if len(line.text) > 30 and not line.turn]
    for line in lines:
        if line.text.isdecimal() and len(line.text) < 6 and not line.turn:
            middle = (line.box[0] + line.box[2]) / 2
            if sum(box[0] < middle < box[2] for box in prose) <= 3:
                edge = round(line.box[2])
                columns[next((near for near in columns if abs(near - edge) < 7), edge)].append(line)
    return columns


def _counts_lines(numbers: list[Line], lines: list[Line]) -> bool:
    if len(numbers) < MIN_LINE_NUMBERS:
        return False
    values = [int(line.text) for line in sorted(numbers, key=lambda line: line.baseline)]
    steps = [after - before for before, after in pairwise(values)]
    if max(steps.count(1), steps.count(5)) < 0.7 * len(steps):
        return False
    prose = [line.box for line in lines if len(line.text) > 30]
    return sum(any(y_overlap(number.box, box) > 0 for box in prose) for number in numbers) > 0.4 * len(
        numbers
    )
