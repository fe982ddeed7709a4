"""Writing files so that a kill at any moment leaves the old one or the new one."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from figmill.errors import UsageError

PARTIAL_SUFFIX = ".partial"


def require_folder(path: Path) -> None:
    """It need not exist yet."""
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path} is a file; name a folder")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` once the block has ended well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(target: Path, content: bytes) -> None:
    with replacing(target) as partial:
        partial.write_bytes(content)
