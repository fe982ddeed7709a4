"""What a worker does with one paper. Only workers load the PDF library."""

import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from figmill.extractors import mineru
from figmill.files import write_whole
from figmill.records.files import MINERU
from figmill.records.papers import Extraction, Figure, Metadata, MissingFigure
from figmill.settings import Settings


@dataclass(frozen=True)
class Destination:
    """Where `figmill extract` puts one paper's files, and which it wants."""

    out: Path
    scratch: Path
    name: str
    images: bool
    overlay: bool


@dataclass(frozen=True)
class Found:
    metadata: Metadata
    layout_file: str
    figures: list[Figure]
    missing: list[MissingFigure]


def extract_one(
    pdf: Path, layout: str | Path, settings: Settings, save_image: Callable[[bytes], str] | None
) -> Extraction:
    """`layout` is an engine's name, or a file of MinerU's output."""
    from figmill.extractors.document import check_limits, open_pdf
    from figmill.extractors.paper import extract_paper

    ready = None
    if isinstance(layout, Path):
        ready = mineru.read_layout(layout, pdf)
    elif layout == MINERU:
        # A paper past a limit must not wait for MinerU to read it first.
        with open_pdf(pdf) as document:
            check_limits(document, settings.limits)
        ready = mineru.run_mineru(pdf)
    return extract_paper(pdf, settings.extraction, settings.limits, save_image, ready)


def extract_to_folder(pdf: Path, layout: str | Path, settings: Settings, to: Destination) -> Found:
    def set_aside(png: bytes) -> str:
        name = uuid.uuid4().hex
        (to.scratch / name).write_bytes(png)
        return name

    extraction = extract_one(pdf, layout, settings, set_aside if to.images else None)
    layout_file = f"layout/{to.name}.json"
    write_whole(to.out / layout_file, extraction.layout.model_dump_json().encode())
    if to.overlay:
        from figmill.extractors.overlay import draw_overlays

        for page, png in draw_overlays(pdf, extraction):
            write_whole(to.out / "overlays" / to.name / f"page-{page}.png", png)
    return Found(extraction.metadata, layout_file, _name_crops(extraction.figures, to), extraction.missing)


def _name_crops(figures: list[Figure], to: Destination) -> list[Figure]:
    """Move the crops to names that a person can find, such as `figure-3.png`."""
    taken = set()

    def keep(crop: str | None, *words: str) -> str | None:
        if crop is None:
            return None
        stem = re.sub(r"[^\w.]+", "-", "-".join(words))
        while stem.casefold() in taken:
            stem += "-again"
        taken.add(stem.casefold())
        name = f"images/{to.name}/{stem}.png"
        (to.out / name).parent.mkdir(parents=True, exist_ok=True)
        (to.scratch / crop).replace(to.out / name)
        return name

    named = []
    for figure in figures:
        panels = [
            panel.model_copy(
                update={
                    "masked_image": keep(panel.masked_image, figure.kind, figure.label, panel.label, "masked")
                }
            )
            for panel in figure.panels
        ]
        image = keep(figure.image, figure.kind, figure.label)
        named.append(figure.model_copy(update={"image": image, "panels": panels}))
    return named
