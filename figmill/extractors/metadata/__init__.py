"""What a paper says of itself. Whatever is in doubt stays unknown."""

import pymupdf

from figmill.extractors.metadata.authors import find_authors
from figmill.extractors.metadata.dates import find_published
from figmill.extractors.metadata.doi import find_doi
from figmill.extractors.metadata.evidence import gather
from figmill.extractors.metadata.licence import find_licence
from figmill.extractors.metadata.title import find_title, is_supplement
from figmill.records.layout import Layout
from figmill.records.papers import Metadata


def read_metadata(document: pymupdf.Document, layout: Layout) -> Metadata:
    if not layout.pages:
        return Metadata(pages=document.page_count)
    evidence = gather(document, layout)
    title = find_title(evidence)
    return Metadata(
        doi=find_doi(evidence),
        title=title.text if title else None,
        authors=find_authors(evidence, title),
        published=find_published(evidence),
        licence=find_licence(evidence),
        pages=document.page_count,
        supplement=is_supplement(evidence),
    )
