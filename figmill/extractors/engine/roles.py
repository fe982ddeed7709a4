"""What each paragraph is: prose, a heading or a fragment."""

import re
from itertools import groupby, zip_longest
from operator import itemgetter

from figmill.extractors.engine.lines import Line
from figmill.extractors.engine.paragraphs import Paragraph
from figmill.extractors.engine.typography import Typography, is_full
from figmill.extractors.geometry import hull, width, x_overlap
from figmill.extractors.labels import FIGURE_NOTE
from figmill.extractors.wording import ends_sentence, is_wordy

# No label inside a figure has this many characters.
SURELY_PROSE = 300
# A full line this many times the size of the body is a title.
TITLE_SIZE = 1.35
# The deepest indent of a paragraph or a list, in ems.
MAX_INDENT = 3.5
# So many lines in a row, each shorter than the measure by this share, are flowing round a figure.
WRAPPED_LINES, WRAP_SHARE = 2, 0.25

_SUB_CAPTION = re.compile(r"\(?[a-hA-H]\)\s")
_NUMBERED_HEADING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]+\.)\s+\|?\s*[A-Z][A-Za-z]{2}")


def assign_roles(paragraphs: list[Paragraph], typography: Typography) -> list[Paragraph]:
    for paragraph in paragraphs:
        if paragraph.role == "fragment" and _is_prose(paragraph, typography):
            paragraph.role = "text"
    for paragraph, following in zip_longest(paragraphs, paragraphs[1:]):
        if paragraph.role == "fragment" and _is_heading(paragraph, following, typography):
            paragraph.role = "heading"
    return [part for paragraph in paragraphs for part in _unwrapped(paragraph)]


def is_firm(paragraph: Paragraph, typography: Typography) -> bool:
    """Text that cannot be a figure's lettering, whatever is drawn round it."""
    if paragraph.role != "text":
        return paragraph.role == "caption"
    in_body = typography.is_body(paragraph.main_line) and typography.starts_column(paragraph.box[0])
    return in_body or len(paragraph.text) > 2 * SURELY_PROSE


def _is_prose(paragraph: Paragraph, typography: Typography) -> bool:
    main, text = paragraph.main_line, paragraph.text
    if len(text) < 4 or main.slanted:
        return False
    if FIGURE_NOTE.match(text):
        return True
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
    # Capitals throughout are a sequence or a code.
    if not is_wordy(text) or sum(map(str.isupper, text[:100])) > 50:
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


def _unwrapped(paragraph: Paragraph) -> list[Paragraph]:
    """Cuts text where its measure changes, so that its box does not cover a figure that it flows round."""
    lines = paragraph.lines
    if paragraph.role not in ("text", "caption") or len(lines) <= WRAPPED_LINES:
        return [paragraph]
    narrow = [width(line.box) < (1 - WRAP_SHARE) * width(paragraph.box) for line in lines]
    parts: list[list[Line]] = [[]]
    for is_narrow, group in groupby(zip(narrow, lines, strict=True), key=itemgetter(0)):
        run = [line for _, line in group]
        if is_narrow and sum(not ends_sentence(line.text) for line in run) >= WRAPPED_LINES:
            parts += [run, []]
        else:
            parts[-1] += run
    return [
        Paragraph(part, hull(line.box for line in part), paragraph.role, True if index else None)
        for index, part in enumerate(filter(None, parts))
    ]
