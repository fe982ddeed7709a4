"""Whether MinerU's output is of this PDF. It is found by name, and names get reused."""

import pymupdf

from figmill.extractors.mineru.formats import Sheet
from figmill.extractors.mineru.reading import bad_layout
from figmill.extractors.wording import is_wordy, letters

# Ratio between the shapes of a page in the PDF and in the output, which rounds sizes to whole points.
MAX_ASPECT_RATIO = 1.02
# Pages, spread through the paper, whose text is looked at.
SAMPLED_PAGES = 6
# Fewer letters on a page may be no more than a stamp on a scan.
MIN_LETTERS = 300
# Texts are compared as runs of this many letters: two papers share words, but few runs.
RUN = 16
# Share of runs. The same page shares over 0.7, less formulas and tables; another paper's under 0.1.
MIN_SHARED = 0.25

_ANOTHER = "check that the names match, or run MinerU on it again"


def check_pages(sheets: list[Sheet], document: pymupdf.Document) -> None:
    count = document.page_count
    if sorted(sheet.index for sheet in sheets) != list(range(count)):
        raise bad_layout(f"covers {len(sheets)} pages, not its {count}", _ANOTHER)
    for sheet in sheets:
        page = document[sheet.index].rect
        ratio = sheet.aspect * page.height / page.width if sheet.aspect else 1
        if not 1 / MAX_ASPECT_RATIO < ratio < MAX_ASPECT_RATIO:
            raise bad_layout(f"gives page {sheet.index + 1} another shape", _ANOTHER)


def check_wording(sheets: list[Sheet], document: pymupdf.Document) -> None:
    shared = compared = 0
    for sheet in sheets[:: _stride(document)]:
        printed = document[sheet.index].get_text()
        # A garbled text layer is a reason to use OCR, so it proves nothing.
        if len(letters(printed)) >= MIN_LETTERS and is_wordy(printed[len(printed) // 2 :]):
            own, read = _runs(printed), _runs(" ".join(region.text for region in sheet.regions))
            shared += len(own & read)
            compared += min(len(own), len(read))
    if shared < MIN_SHARED * compared:
        raise bad_layout("holds the text of another paper", _ANOTHER)


def is_scan(document: pymupdf.Document) -> bool:
    pages = [document[index] for index in range(0, document.page_count, _stride(document))]
    pictured = [page for page in pages if len(letters(page.get_text())) < MIN_LETTERS and page.get_images()]
    return 2 * len(pictured) > len(pages)


def _stride(document: pymupdf.Document) -> int:
    return max(1, int(document.page_count) // SAMPLED_PAGES)


def _runs(text: str) -> set[str]:
    text = letters(text)
    return {text[start : start + RUN] for start in range(len(text) - RUN + 1)}
