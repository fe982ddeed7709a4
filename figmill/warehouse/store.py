"""PDFs and images, named by their content. Workers use this too, so it never opens the database."""

import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from figmill.errors import FigmillError
from figmill.files import replacing, write_whole

STORED_PAPER = re.compile(r"[0-9a-f]{64}\.pdf")


@dataclass(frozen=True)
class Store:
    root: Path

    def paper(self, paper_id: str) -> Path:
        return self.root / _name("papers", paper_id, ".pdf")

    def add_paper(self, source: Path, paper_id: str) -> None:
        with replacing(self.paper(paper_id)) as partial:
            shutil.copyfile(source, partial)

    def holds(self, path: Path) -> bool:
        return bool(STORED_PAPER.fullmatch(path.name)) and path.resolve() == self.paper(path.stem).resolve()

    def add_image(self, png: bytes) -> str:
        return self._add("images", png, ".png")

    def add_layout(self, source: Path) -> str:
        return self._add("layouts", source.read_bytes(), source.suffix.lower())

    def read(self, name: str) -> bytes:
        try:
            return (self.root / name).read_bytes()
        except FileNotFoundError:
            raise FigmillError(
                f"{self.root / name} is missing; "
                f"restore it, or build {self.root / 'papers'} into a new workspace"
            ) from None

    def _add(self, folder: str, content: bytes, suffix: str) -> str:
        name = _name(folder, hashlib.sha256(content).hexdigest(), suffix)
        if not (self.root / name).exists():
            write_whole(self.root / name, content)
        return name


def _name(folder: str, content_hash: str, suffix: str) -> str:
    # Subfolders keep a field's worth of files from crowding one directory.
    return f"{folder}/{content_hash[:2]}/{content_hash}{suffix}"
