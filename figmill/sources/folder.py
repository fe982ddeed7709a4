"""PDFs in the files and folders that a user named."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from figmill.errors import FigmillError, UsageError
from figmill.records.files import SourceFile
from figmill.settings import Limits

# macOS writes these beside real files on foreign disks and in archives; they hold no paper.
RESOURCE_FORK_PREFIX = "._"


def find_pdfs(places: Sequence[Path]) -> list[Path]:
    """Each file once, in an order that does not depend on the file system."""
    found: dict[Path, Path] = {}
    for place in places:
        if not place.exists():
            raise UsageError(f"{place} does not exist; name PDF files or folders that hold them")
        for path in _walk(place) if place.is_dir() else [place]:
            found.setdefault(path.parent.resolve() / path.name, path)
    if not found:
        raise FigmillError(f"no PDF files in {', '.join(map(str, places))}")
    return sorted(found.values())


def _walk(top: Path) -> Iterator[Path]:
    visited = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        real = Path(folder).resolve()
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders.sort()
        for name in names:
            if name.lower().endswith(".pdf") and not name.startswith(RESOURCE_FORK_PREFIX):
                yield Path(folder, name)


def printable(path: Path) -> str:
    """A path as text that can be stored, even where its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def identify(path: Path, limits: Limits, known: Mapping[str, SourceFile]) -> SourceFile:
    """Name a file by its bytes, which are not read again if its size and time are as `known`."""
    seen = SourceFile(path=printable(path), size=0, modified_ns=0)
    try:
        stat = path.stat()
        seen = SourceFile(path=seen.path, size=stat.st_size, modified_ns=stat.st_mtime_ns)
        if not path.is_file():
            return refuse(seen, "unreadable", "is not an ordinary file")
        before = known.get(seen.path)
        if before and before.paper_id and (before.size, before.modified_ns) == (seen.size, seen.modified_ns):
            return seen.model_copy(update={"paper_id": before.paper_id})
        if stat.st_size > limits.file_megabytes * 1e6:
            return refuse(
                seen,
                "too_large",
                f"is {stat.st_size / 1e6:,.1f} MB, over the limit of {limits.file_megabytes:,g} MB; "
                "raise limits.file_megabytes in figmill.toml",
            )
        with path.open("rb") as file:
            return seen.model_copy(update={"paper_id": hashlib.file_digest(file, "sha256").hexdigest()})
    except OSError as error:
        return refuse(seen, "unreadable", f"cannot be read: {error.strerror}")


def refuse(file: SourceFile, reason: str, detail: str) -> SourceFile:
    return file.model_copy(update={"paper_id": None, "reason": reason, "detail": detail})
