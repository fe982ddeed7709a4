"""One PDF → everything that is found in it."""

from collections.abc import Callable
from pathlib import Path

from figmill.extractors.crops import with_crops
from figmill.extractors.document import check_limits, open_pdf, tuned_for_reading
from figmill.extractors.engine import read_layout
from figmill.extractors.figures import locate_figures
from figmill.extractors.mentions import with_mentions
from figmill.extractors.metadata import read_metadata
from figmill.records.layout import Layout
from figmill.records.papers import Extraction
from figmill.settings import ExtractionSettings, Limits


def extract_paper(
    path: Path,
    settings: ExtractionSettings,
    limits: Limits,
    save_image: Callable[[bytes], str] | None,
    layout: Layout | None = None,
) -> Extraction:
    """Raises `UnreadablePaper` for a file that cannot be used.

    `save_image` stores a PNG and returns its name; without it figures are only located.
    A `layout` from another engine replaces the built-in one, and then the PDF needs no text layer.
    """
    with open_pdf(path) as document:
        check_limits(document, limits)
        with tuned_for_reading():
            layout = layout or read_layout(document)
        located = locate_figures(layout)
        figures = with_mentions(located.figures, layout)
        if save_image:
            figures = list(with_crops(figures, document, layout, settings, limits, save_image))
        metadata = read_metadata(document, layout)
    return Extraction(
        metadata=metadata, layout=layout, sieve=located.sieve, figures=figures, missing=located.missing
    )
