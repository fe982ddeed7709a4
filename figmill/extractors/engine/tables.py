"""The extent of each captioned table, so that no figure takes in its rules and cells."""

import math

from figmill.extractors.engine.paragraphs import Paragraph
from figmill.extractors.engine.typography import is_full, same_size
from figmill.extractors.geometry import area, encloses, gap, height, turned, union, width, x_overlap
from figmill.records.base import Box
from figmill.records.layout import Graphic

# A table starts, and its rows follow each other, within this many line heights.
MAX_ROW_GAP = 2.5
# Text covers at least this share of a grid of cells, and less of a plot.
MIN_TEXT_COVER = 0.12
# The rules of one table end within this many points of each other.
RULE_ALIGNMENT = 4


def mark_tables(paragraphs: list[Paragraph], graphics: list[Graphic], line_height: float) -> list[Graphic]:
    """The graphics, with the pieces of each table replaced by the table. Its cells get their role."""
    for caption in [p for p in paragraphs if p.role == "table"]:
        turn = caption.lines[0].turn
        # A table over its caption is found with the page upside down. Most are under, so ties go that way.
        options = [
            (gap(extent, caption.on_page) + (line_height / 2 if flip else 0), extent)
            for flip in (0, 180)
            if (extent := _extent(caption, turn + flip, paragraphs, graphics, line_height))
        ]
        if options:
            table = _with_notes(min(options)[1], turn, paragraphs)
            graphics = [g for g in graphics if not encloses(table, g.bbox)] + [
                Graphic(kind="table", bbox=table)
            ]
            for paragraph in paragraphs:
                if paragraph.role != "caption" and encloses(table, paragraph.on_page):
                    paragraph.role = "table"
    return graphics


def _extent(
    caption: Paragraph, turn: int, paragraphs: list[Paragraph], graphics: list[Graphic], line_height: float
) -> Box | None:
    """The rules and grids that follow the caption, down to the next caption or prose."""
    head = turned(caption.on_page, turn)
    texts = [(p, turned(p.on_page, turn)) for p in paragraphs if p is not caption]
    stops = [
        (box[1], p.role)
        for p, box in texts
        if box[1] > head[3] and x_overlap(box, head) > 0 and _stops_table(p)
    ]
    end, ended_by = min(stops, default=(math.inf, None))
    cells = [box for p, box in texts if p.role != "caption"]
    pieces = [(graphic.kind, turned(graphic.bbox, turn)) for graphic in graphics if graphic.kind != "table"]
    reach = MAX_ROW_GAP * line_height
    table: Box | None = None
    for kind, box in sorted(pieces, key=lambda piece: piece[1][1]):
        if box[3] < head[3] or box[1] > end or x_overlap(box, table or head) <= 0:
            continue
        is_grid = kind != "rule" and _is_full_of(cells, box)
        may_be_figure = kind != "rule" and ended_by == "caption" and height(box) > reach
        if table is None:
            if box[1] - head[3] < reach and (is_grid or not may_be_figure):
                table = box
        elif may_be_figure and (end - box[3] < 2 * reach or (not is_grid and height(box) > 3 * reach)):
            break
        elif _is_aligned(box, table) and (kind == "rule" or is_grid):
            table = union(table, box)
    return turned(table, -turn) if table and height(table) > line_height else None


def _with_notes(table: Box, turn: int, paragraphs: list[Paragraph]) -> Box:
    """Notes are lines right under the table that are not the page's prose."""
    table = turned(table, turn)
    prose_size = max((p.main_line.size for p in paragraphs if p.role == "text"), default=0)
    for note in sorted((p for p in paragraphs if p.lines[0].turn == turn), key=lambda p: p.box[1]):
        main = note.main_line
        under = -1 < (note.box[1] - table[3]) / main.size < 1.5 and x_overlap(note.box, table) > 0.8 * width(
            note.box
        )
        small = note.role == "text" and main.size < prose_size and not same_size(main.size, prose_size)
        if under and (small or (note.role == "fragment" and is_full(main))):
            table = union(table, note.box)
    return turned(table, -turn)


def _stops_table(paragraph: Paragraph) -> bool:
    return paragraph.role in ("caption", "table") or (paragraph.role == "text" and len(paragraph.lines) > 2)


def _is_aligned(box: Box, table: Box) -> bool:
    return abs(box[0] - table[0]) < RULE_ALIGNMENT and abs(box[2] - table[2]) < RULE_ALIGNMENT


def _is_full_of(cells: list[Box], box: Box) -> bool:
    return sum(area(cell) for cell in cells if encloses(box, cell)) > MIN_TEXT_COVER * area(box)
