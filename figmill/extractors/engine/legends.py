"""Captions as a whole: false ones, and those that are set in several blocks."""

from itertools import pairwise

from figmill.extractors.engine.paragraphs import Paragraph, stops_short
from figmill.extractors.engine.typography import FULL_LINE, Typography, is_full, same_size
from figmill.extractors.geometry import x_overlap
from figmill.extractors.labels import caption_opening
from figmill.extractors.wording import ends_sentence, is_wordy

# The widest gutter between the two columns of a caption, in ems.
MAX_GUTTER = 5
# In ems: the longest step between two paragraphs of a legend, and their deepest indent.
MAX_LEGEND_STEP, MAX_HANG = 2.3, 2.5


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


def gather_legends(paragraphs: list[Paragraph], typography: Typography) -> None:
    for caption in [p for p in paragraphs if p.role == "caption"]:
        _take_detached_words(caption, paragraphs)
        _take_next_columns(caption, paragraphs, typography)
        _take_next_paragraphs(caption, paragraphs, typography)


def _take_detached_words(caption: Paragraph, paragraphs: list[Paragraph]) -> None:
    """A label may be drawn on its own, in the margin or long after the words that follow it."""
    label = caption.lines[0]
    opening = caption_opening(label.text)
    if len(caption.lines) > 1 or opening is None or opening.rest:
        return
    for other in paragraphs:
        first = other.lines[0]
        level = first.turn == label.turn and abs(first.baseline - label.baseline) < 0.5 * label.size
        if other.role == "fragment" and level and -1 < first.box[0] - label.box[2] < MAX_GUTTER * label.size:
            paragraphs.remove(other)
            for line in other.lines:
                caption.add(line)
            return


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


def _take_next_columns(caption: Paragraph, paragraphs: list[Paragraph], typography: Typography) -> None:
    """A wide figure's caption may be set in columns, which start level with each other."""
    top, size = caption.lines[0].baseline, caption.main_line.size
    column = caption
    for other in sorted(paragraphs, key=lambda p: p.box[0]):
        level = abs(other.lines[0].baseline - top) < 1.5 * size
        if other.role != "fragment" or not level or not 0 < other.box[0] - column.box[2] < MAX_GUTTER * size:
            continue
        # After a full stop only the setting shows that a caption goes on, so the lines must be in step.
        in_step = abs(other.lines[0].baseline - top) < 0.5 * size
        balanced = in_step and abs(len(other.lines) - len(column.lines)) <= 2 and is_full(column.main_line)
        unfinished = not ends_sentence(column.lines[-1].text)
        in_body = typography.is_body(other.main_line)
        in_type = _in_type_of(caption, other) and is_wordy(other.text) and not in_body
        is_column = is_full(other.main_line) and (balanced or unfinished)
        if in_type and (is_column or (unfinished and ends_sentence(other.text))):
            other.role = "caption"
            paragraphs.remove(other)
            paragraphs.insert(paragraphs.index(column) + 1, other)
            column = other


def _take_next_paragraphs(caption: Paragraph, paragraphs: list[Paragraph], typography: Typography) -> None:
    """A legend in type of its own may be several paragraphs, with a little space between them."""
    for other in paragraphs[paragraphs.index(caption) + 1 :]:
        first, last = other.lines[0], caption.lines[-1]
        under = 0 < first.baseline - last.baseline < MAX_LEGEND_STEP * last.size
        aligned = abs(other.box[0] - caption.box[0]) < MAX_HANG * last.size
        reads_on = is_wordy(other.text) and (ends_sentence(other.text) or len(other.text) > 2 * FULL_LINE)
        own_type = _in_type_of(caption, other) and not typography.is_body(other.main_line)
        if not (other.role == "fragment" and under and aligned and reads_on and own_type):
            return
        paragraphs.remove(other)
        for line in other.lines:
            caption.add(line)


def _in_type_of(caption: Paragraph, other: Paragraph) -> bool:
    main = other.main_line
    fonts = {run.font for line in caption.lines for run in line.runs}
    return (
        main.turn == caption.lines[0].turn
        and main.font in fonts
        and same_size(main.size, caption.lines[-1].size)
    )
