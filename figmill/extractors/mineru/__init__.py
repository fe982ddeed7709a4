"""MinerU as the layout engine: run here, or read from output that a user already has.

The PDF library is loaded only by the calls that need it, so that a command can check its options quickly.
"""

import tempfile
from pathlib import Path

from figmill.extractors.mineru.finding import find_output
from figmill.extractors.mineru.running import check_installed, parse
from figmill.records.layout import Layout

__all__ = ["check_installed", "find_output", "read_layout", "run_mineru"]


def read_layout(output: Path, pdf: Path) -> Layout:
    """`output` is MinerU's middle JSON or a zip that holds it, under any name.

    Raises `UnreadablePaper` with the reason `bad_layout` if it is broken, partial or of another paper.
    """
    from figmill.extractors.document import open_pdf
    from figmill.extractors.mineru.conversion import as_layout
    from figmill.extractors.mineru.matching import check_pages, check_wording
    from figmill.extractors.mineru.reading import read_output

    with open_pdf(pdf) as document:
        sheets = read_output(output)
        check_pages(sheets, document)
        check_wording(sheets, document)
        return as_layout(sheets, document)


def run_mineru(pdf: Path, seconds: float | None = None, tier: str = "flash") -> Layout:
    """Runs the installed MinerU, with OCR if the PDF is a scan. It ends when the caller does.

    Raises `UnreadablePaper` if it fails or takes over `seconds`, and `UsageError` if it is not installed.
    """
    from figmill.extractors.document import open_pdf
    from figmill.extractors.mineru.conversion import as_layout
    from figmill.extractors.mineru.matching import check_pages, is_scan
    from figmill.extractors.mineru.reading import read_output

    with open_pdf(pdf) as document, tempfile.TemporaryDirectory(prefix="figmill-mineru-") as scratch:
        sheets = read_output(parse(pdf, Path(scratch), tier, is_scan(document), seconds))
        check_pages(sheets, document)
        return as_layout(sheets, document)
