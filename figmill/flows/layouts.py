"""Which engine lays out each paper."""

from dataclasses import dataclass
from pathlib import Path

from figmill.errors import UsageError
from figmill.extractors import mineru
from figmill.records.files import MINERU, SourceFile
from figmill.sources.folder import refuse


@dataclass(frozen=True)
class LayoutChoice:
    """What the user asked for: an engine, a folder of MinerU's output, or neither."""

    engine: str | None = None
    folder: Path | None = None

    def __post_init__(self) -> None:
        if self.engine and self.folder:
            raise UsageError("give --layout or --layout-from, not both")
        if self.folder and not self.folder.is_dir():
            raise UsageError(
                f"{self.folder} is not a folder; --layout-from names the one that MinerU wrote to"
            )
        if self.engine == MINERU:
            mineru.check_installed()

    def output_for(self, pdf: Path) -> Path | None:
        return self.folder and mineru.find_output(self.folder, pdf)

    def vetted(self, pdf: Path, file: SourceFile) -> SourceFile:
        if file.paper_id and self.folder and not self.output_for(pdf):
            detail = f"has no MinerU output in {self.folder}; run MinerU on it, or leave out --layout-from"
            return refuse(file, "no_layout", detail)
        return file
