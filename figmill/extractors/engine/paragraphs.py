"""Lines into paragraphs, and where a caption starts and ends."""

import re
from dataclasses import dataclass

from figmill.extractors.engine.lines import Line, joined
from figmill.extractors.engine.typography import SINGLE_SPACING, Typography, is_full, same_size
from figmill.extractors.geometry import turned, union, width, x_overlap
from figmill.extractors.labels import caption_opening, opens_table
from figmill.extractors.wording import ends_sentence, is_wordy
from figmill.records.base import Box
from figmill.records.layout import Role

# Lines this many times their usual distance apart are in different paragraphs.
PARAGRAPH_PITCH = 1.18
# A tall formula stretches that to this.
STRETCHED_PITCH = 1.65
# In ems: the longest step from a caption's title to its legend.
TITLE_STEP = 2.2
# A first line is indented by at least this many ems.
MIN_INDENT = 0.6
# How many paragraphs back a line looks for its own: some PDFs interleave columns or lettering.
LOOK_BACK = 6

_REPORTING_VERB = re.compile(
    r"\d\S* (?:\S+ )?(?:shows|illustrates|presents|depicts|displays|gives|compares|is)\b"
)
_OPENS_PANEL = re.compile(r"\(?[A-Za-z](?:\s?(?:[,–-]|and)\s?[A-Za-z])*[).,:]\s")


@dataclass(slots=True, eq=False)
class Paragraph:
    """`box` is on the page as turned for reading."""

    lines: list[Line]
    box: Box
    role: Role = "fragment"
    continues: bool | None = None

    @property
    def on_page(self) -> Box:
        return turned(self.box, -self.lines[0].turn)

    @property
    def main_line(self) -> Line:
        return max(self.lines, key=lambda line: len(line.text))

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.box = union(self.box, line.box)


def group_lines(lines: list[Line], typography: Typography) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _is_rest_of_line(paragraphs[-1], line):
            paragraphs[-1].add(joined(paragraphs[-1].lines.pop(), line))
            continue
        above = next(
            (p for p in paragraphs[: -LOOK_BACK - 1 : -1] if _is_next_line(p, line, typography)), None
        )
        role = _opened_role(line, above, typography)
        if above and not role and not _breaks(above, line, typography):
            above.add(line)
        else:
            paragraphs.append(Paragraph([line], line.box, role or "fragment"))
    return paragraphs


def stops_short(line: Line, following: Line, right: float) -> bool:
    """Whether the next line's first word would have fitted, so that the break was meant."""
    word = following.text.partition(" ")[0]
    word_width = (following.box[2] - following.box[0]) * (len(word) + 1) / len(following.text)
    return line.box[2] + word_width + line.size < right


def _is_rest_of_line(paragraph: Paragraph, line: Line) -> bool:
    """Whatever stands level with a paragraph's last line, within its measure, is part of that line."""
    last = paragraph.lines[-1]
    if (
        len(paragraph.lines) < 2
        or last.turn != line.turn
        or abs(line.baseline - last.baseline) > 0.5 * last.size
    ):
        return False
    within = last.box[0] < line.box[0] and line.box[2] < paragraph.box[2] + last.size
    return within and is_full(paragraph.lines[-2]) and not caption_opening(line.text)


def _is_next_line(paragraph: Paragraph, line: Line, typography: Typography) -> bool:
    last = paragraph.lines[-1]
    step = line.baseline - last.baseline
    if last.turn != line.turn or step < 0.5 * last.size or x_overlap(paragraph.box, line.box) <= 0:
        return False
    if paragraph.role == "caption" and _is_title_so_far(paragraph):
        fits = (_is_bare_label(paragraph) and same_size(last.size, line.size)) or not typography.is_body(line)
        is_legend = len(line.text) > 4 and is_wordy(line.text)
        if fits and is_legend and 0.7 < line.size / last.size < 1.2 and step < TITLE_STEP * last.size:
            return True
    # A line of capitals, scripts or formulas can pass for a smaller size.
    if not same_size(last.size, line.size) and not _shares_size(paragraph, line):
        return False
    if len(paragraph.lines) > 1:
        pitch = max(last.baseline - paragraph.lines[-2].baseline, last.size)
    else:
        pitch = max(typography.pitch(last.size), SINGLE_SPACING * last.size)
    unfinished = is_full(last) and not ends_sentence(last.text) and not stops_short(last, line, line.box[2])
    if unfinished and (line.text[0].islower() or len(line.runs) > 2):
        return step <= STRETCHED_PITCH * pitch
    return step <= PARAGRAPH_PITCH * pitch + 0.3


def _shares_size(paragraph: Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1]
    if ends_sentence(last.text) or not is_full(last):
        return False
    return any(same_size(run.size, line.size) for run in last.runs[-1:]) or any(
        same_size(run.size, last.size) for run in line.runs if run.text.strip()
    )


def _is_bold(line: Line) -> bool:
    return line.bold and line.runs[0].bold and line.runs[-1].bold


def _is_bare_label(caption: Paragraph) -> bool:
    opening = caption_opening(caption.lines[0].text) if len(caption.lines) == 1 else None
    return opening is not None and not opening.rest


def _is_title_so_far(caption: Paragraph) -> bool:
    """A label alone, or a bold title, may be followed by a legend in other type."""
    return all(line.bold for line in caption.lines) or _is_bare_label(caption)


def _opened_role(line: Line, above: Paragraph | None, typography: Typography) -> Role | None:
    opening = caption_opening(line.text)
    if not opening and not opens_table(line.text):
        return None
    if above:
        last = above.lines[-1]
        runs_on = not ends_sentence(last.text) and not stops_short(last, line, max(above.box[2], line.box[2]))
        if runs_on and is_full(last) and same_size(last.size, line.size):
            return None
    if not opening:
        return "table"
    if opening.is_sentence and not _is_set_as_label(line, typography):
        return None
    return "caption"


def _is_set_as_label(line: Line, typography: Typography) -> bool:
    """Emphasised, and in other type than the body or with a panel letter to match: "Fig. 2 a map of"."""
    label = line.runs[0]
    if (not label.bold and label.font == line.font) or _REPORTING_VERB.search(line.text[:40]):
        return False
    emphasised = "".join(run.text for run in line.runs if run.font == label.font).strip()
    apart = emphasised == line.text or not same_size(line.size, typography.body_size)
    return apart or bool(re.search(r"\d\s+[a-z]\b", emphasised))


def _breaks(paragraph: Paragraph, line: Line, typography: Typography) -> bool:
    last = paragraph.lines[-1]
    short = stops_short(last, line, max(paragraph.box[2], line.box[2]))
    if paragraph.role == "caption":
        return _ends_caption(paragraph, line, short, typography)
    if short and (last.font != line.font or not is_full(last)) and not line.text[0].islower():
        return True
    if _is_bold(last) and not line.runs[0].bold and line.text[0].isupper():
        return True
    if not ends_sentence(last.text):
        return False
    indented = line.box[0] - last.box[0] > MIN_INDENT * line.size
    return short or indented or (line.bold and not last.bold)


def _ends_caption(caption: Paragraph, line: Line, short: bool, typography: Typography) -> bool:
    """A caption ends where the type changes. In the body's own type, it ends as a paragraph does."""
    last = caption.lines[-1]
    if _is_bare_label(caption) or _OPENS_PANEL.match(line.text):
        return False
    if not typography.is_body(line):
        is_heading = (
            _is_bold(line)
            and not last.bold
            and not is_full(line)
            and same_size(line.size, typography.body_size)
        )
        return is_heading and short
    centred = last.box[0] - line.box[0] > 2 * line.size
    if _is_title_so_far(caption):
        return centred and short
    if not any(typography.is_body(own) for own in caption.lines):
        return ends_sentence(last.text) or short
    if short:
        # Ragged lines fall a little short anywhere; a caption with no full stop must fall well short.
        finished = ends_sentence(last.text) or width(last.box) < 0.8 * width(line.box)
        return finished and is_full(line) and (centred or not line.text[0].islower())
    indented = line.box[0] - last.box[0] > MIN_INDENT * line.size and len(caption.lines) > 1
    return indented and ends_sentence(last.text) and line.box[2] > caption.box[2] - line.size
