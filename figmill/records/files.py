"""The files that a user named."""

from figmill.records.base import Record
from figmill.records.papers import MissingFigure

# The engines that can lay out a paper.
BUILTIN = "builtin"
MINERU = "mineru"


class SourceFile(Record):
    """A file as it was when last seen: either a paper, or refused without being read."""

    path: str
    size: int
    modified_ns: int
    paper_id: str | None = None
    reason: str | None = None
    detail: str | None = None
    # No longer there. Its paper stays, but the file is not reported any more.
    gone: bool = False


class Notice(Record):
    """News of a file for the user. `detail` completes a sentence that starts with `source`."""

    source: str
    reason: str
    detail: str


def missing_figure_notice(source: str, missing: MissingFigure) -> Notice:
    name = f"{missing.kind} {missing.label}"
    detail = {
        "no_graphic": f"has a caption for {name} on page {missing.page}, but no graphic was found for it",
        "numbering_gap": f"should have a {name}, but no caption was found for it",
        "repeated_label": f"has a second caption for {name} on page {missing.page}, which was left out",
    }[missing.reason]
    return Notice(source=source, reason=missing.reason, detail=detail)


def duplicate_notice(source: str, original: str) -> Notice:
    return Notice(source=source, reason="duplicate", detail=f"is the same paper as {original}")
