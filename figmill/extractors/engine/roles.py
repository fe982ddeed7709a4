"""What each paragraph is: prose, a heading, part of a caption, or a fragment."""

import re
from collections.abc import Iterator
from itertools import pairwise

from figmill.extractors.engine.lines import Line
from figmill.extractors.engine.paragraphs import MIN_INDENT, Paragraph, stops_short
from figmill.extractors.engine.typography import Typography, is_full, same_size
from figmill.extractors.geometry import hull, width, x_overlap
from figmill.extractors.labels import caption_opening
from figmill.extractors.wording import ends_sentence, is_wordy

# No label inside a figure has this many characters.
SURELY_PROSE = 300
# A full line this many times the size of the body is a title.
TITLE_SIZE = 1.35
# The deepest indent of a paragraph or a list, in ems.
MAX_INDENT = 3.5
# A paragraph whose measure changes by this share is flowing round a figure.
WRAP_SHARE = 0.25
# The widest gutter between the two columns of a caption, in ems.
MAX_GUTTER = 5

_SUB_CAPTION = re.compile(r"\(?[a-hA-H]\)\s")
_NUMBERED_HEADING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]+\.)\s+\|?\s*[A-Z][A-Za-z]{2}")


def dismiss_false_captions(pages: list[list[Paragraph]], typography: Typography) -> None:
    """Where captions have a type or punctuation of their own, a body line with neither is prose."""
    captions = [p for page in pages for p in page if p.role == "caption"]
    plain = [p for p in captions if _is_plain(p, typography)]
    if 2 * len(plain) < len(captions):
        for paragraph in plain:
            paragraph.role = "fragment"


def _is_plain(caption: Paragraph, typography: Typography) -> bool:
    first = caption.lines[0]
    opening = caption_opening(first.text)
    in_body = typography.is_body(first) and not first.runs[0].bold
    return in_body and opening is not None and opening.separator is None


def assign_roles(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
    for caption in [p for p in paragraphs if p.role == "caption"]:
        _take_next_columns(caption, paragraphs, typography)
    for paragraph in paragraphs:
        if paragraph.role == "fragment" and _is_prose(paragraph, typography):
            paragraph.role = "text"
    for paragraph, following in pairwise([*paragraphs, None]):
        if paragraph and paragraph.role == "fragment" and _is_heading(paragraph, following, typography):
            paragraph.role = "heading"
    return [part for paragraph in paragraphs for part in _unwrapped(paragraph)]


def is_firm(paragraph: Paragraph, typography: Typography) -> bool:
    """Text that cannot be a figure's lettering, whatever is drawn round it."""
    if paragraph.role != "text":
        return paragraph.role == "caption"
    in_body = typography.is_body(paragraph.main_line) and typography.starts_column(paragraph.box[0])
    return in_body or len(paragraph.text) > 2 * SURELY_PROSE


def link_paragraphs(pages: list[list[Paragraph]], typography: Typography) -> None:
    """Marks the paragraphs that go on from an earlier column, page or formula."""
    last_of_size: dict[int, tuple[int, Paragraph]] = {}
    prose = [p for page in pages for p in page if p.role == "text" and len(p.lines) > 1]
    indents = sum(p.lines[0].box[0] - p.lines[1].box[0] > MIN_INDENT * p.lines[0].size for p in prose)
    uses_indents = indents > 0.15 * len(prose)
    for index, page in enumerate(pages):
        for paragraph in page:
            if paragraph.role == "heading":
                last_of_size.clear()
            if paragraph.role != "text":
                continue
            size = round(paragraph.main_line.size)
            if paragraph.continues is None:
                place, before = last_of_size.get(size, (index, None))
                paragraph.continues = before is not None and _carries_on(
                    before, paragraph, place != index, uses_indents, typography
                )
            last_of_size[size] = index, paragraph


def carry_captions_over(pages: list[list[Paragraph]], typography: Typography) -> None:
    """A caption that fills its page goes on in the first text of the next that is in its type."""
    for page, following in pairwise(pages):
        captions = [p for p in page if p.role == "caption"]
        if not captions:
            continue
        caption = captions[-1]
        last = caption.lines[-1]
        beneath = (p for p in page if p.box[1] > last.box[3] and x_overlap(p.box, caption.box) > 0)
        if ends_sentence(last.text) or not is_full(last) or any(p.role == "text" for p in beneath):
            continue
        firsts = [p for p in following if p.role in ("text", "caption") or typography.starts_column(p.box[0])]
        for first in firsts[:1] if typography.is_body(last) else firsts:
            if first.role != "caption" and _in_type_of(caption, first) and is_wordy(first.text):
                if not stops_short(last, first.lines[0], caption.box[2]) and len(caption.lines) > 1:
                    first.role = "caption"
                break


def _carries_on(
    before: Paragraph, paragraph: Paragraph, new_page: bool, uses_indents: bool, typography: Typography
) -> bool:
    first, last = paragraph.lines[0], before.lines[-1]
    if first.text[0].islower():
        return True
    flush = (
        typography.starts_column(first.box[0]) and first.box[0] - paragraph.box[0] < MIN_INDENT * first.size
    )
    full = not stops_short(last, first, max(before.box[2], before.box[0] + width(paragraph.box)))
    if not ends_sentence(last.text):
        return full or (flush and uses_indents)
    interrupted = new_page or not 0 < first.baseline - last.baseline < 5 * last.size
    return interrupted and flush and full and not first.runs[0].bold


def _is_prose(paragraph: Paragraph, typography: Typography) -> bool:
    main, text = paragraph.main_line, paragraph.text
    if len(text) < 4 or main.slanted:
        return False
    in_body = typography.is_body(main)
    at_edge = typography.starts_column(paragraph.box[0])
    if _SUB_CAPTION.match(text) and len(text) < SURELY_PROSE and not (in_body and at_edge):
        return False
    if not is_full(main):
        # The last words of a paragraph, left over at the top of a column.
        return in_body and at_edge and (ends_sentence(text) or text[0].islower()) and not main.turn
    full_lines = sum(map(is_full, paragraph.lines))
    if full_lines > 1 and in_body and at_edge:
        return True
    if not is_wordy(text):
        return False
    if len(text) > SURELY_PROSE and full_lines > 0.6 * len(paragraph.lines):
        return True
    if in_body:
        return full_lines > 1 or typography.starts_column(paragraph.box[0], MAX_INDENT * main.size)
    return at_edge and not main.bold and (full_lines > 1 or ends_sentence(text))


def _is_heading(paragraph: Paragraph, following: Paragraph | None, typography: Typography) -> bool:
    main, text = paragraph.main_line, paragraph.text
    if (
        main.size < 0.85 * typography.body_size
        or len(text) < 5
        or not is_wordy(text)
        or _SUB_CAPTION.match(text)
    ):
        return False
    if main.size > TITLE_SIZE * typography.body_size and is_full(main):
        return True
    at_edge = typography.starts_column(paragraph.box[0])
    if following and following.role == "text" and x_overlap(paragraph.box, following.box) > 0:
        leads_text = (
            0 < following.lines[0].baseline - paragraph.lines[-1].baseline < 2 * typography.pitch(main.size)
        )
        if leads_text and (at_edge or main.bold or text.isupper()):
            return True
    if main.size < 0.95 * typography.body_size:
        return False
    return bool(_NUMBERED_HEADING.match(text)) or (at_edge and main.bold and not re.match(r"\w\b", text))


def _take_next_columns(caption: Paragraph, paragraphs: list[Paragraph], typography: Typography) -> None:
    """A wide figure's caption may be set in columns, which start level with each other."""
    top, size = caption.lines[0].baseline, caption.main_line.size
    column = caption
    for other in sorted(paragraphs, key=lambda p: p.box[0]):
        level = abs(other.lines[0].baseline - top) < 1.5 * size
        if other.role != "fragment" or not level or not 0 < other.box[0] - column.box[2] < MAX_GUTTER * size:
            continue
        balanced = abs(len(other.lines) - len(column.lines)) <= 2 and is_full(column.main_line)
        unfinished = not ends_sentence(column.lines[-1].text)
        in_body = typography.is_body(other.main_line)
        if _in_type_of(caption, other) and (balanced or unfinished) and is_wordy(other.text) and not in_body:
            if is_full(other.main_line) or (unfinished and ends_sentence(other.text)):
                other.role = "caption"
                paragraphs.remove(other)
                paragraphs.insert(paragraphs.index(column) + 1, other)
                column = other


def _in_type_of(caption: Paragraph, other: Paragraph) -> bool:
    main = other.main_line
    fonts = {run.font for line in caption.lines for run in line.runs}
    return (
        main.turn == caption.lines[0].turn
        and main.font in fonts
        and same_size(main.size, caption.lines[-1].size)
    )


def _unwrapped(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Cuts prose where its measure changes, so that no box of text covers a figure that it flows round."""
    lines, start = paragraph.lines, 0
    if paragraph.role == "text":
        change = WRAP_SHARE * width(paragraph.box)
        for index in range(1, len(lines) - 1):
            step = width(lines[index].box) - width(lines[index - 1].box)
            if abs(step) > change:
                yield _part(lines[start:index], start)
                start = index
    yield _part(lines[start:], start) if start else paragraph


def _part(lines: list[Line], start: int) -> Paragraph:
    return Paragraph(lines, hull(line.box for line in lines), "text", True if start else None)
