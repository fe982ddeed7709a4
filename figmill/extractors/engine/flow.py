"""Which paragraphs go on from an earlier column, page or formula."""

from figmill.extractors.engine.paragraphs import MIN_INDENT, Paragraph, stops_short
from figmill.extractors.engine.typography import Typography
from figmill.extractors.geometry import width
from figmill.extractors.wording import ends_sentence


def link_paragraphs(pages: list[list[Paragraph]], typography: Typography) -> None:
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
