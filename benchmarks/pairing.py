"""A peer's layout → figures that can be scored: `python -m benchmarks.pairing PEER PDFS PARSED OUT`.

Neither peer lists numbered figures, so their layouts go through the steps that `--layout-from` uses.
"""

import json
import sys
from pathlib import Path
from typing import Any

from figmill.extractors.document import open_pdf
from figmill.extractors.mineru import read_layout
from figmill.extractors.mineru.conversion import as_layout
from figmill.extractors.mineru.formats import Region, Sheet
from figmill.extractors.paper import extract_paper
from figmill.extractors.wording import Speller
from figmill.records.layout import Layout
from figmill.settings import Settings

# pymupdf4llm's classes of box, under MinerU's names. The rest are text.
KINDS = {
    "picture": "image_body",
    "table": "table_body",
    "caption": "image_caption",
    "title": "doc_title",
    "section-header": "paragraph_title",
    "page-header": "header",
    "page-footer": "footer",
    "footnote": "page_footnote",
    "formula": "equation",
}


def pymupdf4llm_layout(parsed: Path, pdf: Path) -> Layout:
    pages = json.loads(parsed.read_text("utf-8"))["pages"]
    speller = Speller(line for page in pages for box in page["boxes"] for line in _lines(box))
    sheets = []
    for page in pages:
        width, height = page["width"], page["height"]
        regions = [
            Region(
                KINDS.get(box["boxclass"], "text"),
                (box["x0"] / width, box["y0"] / height, box["x1"] / width, box["y1"] / height),
                speller.join(_lines(box)),
            )
            for box in page["boxes"]
        ]
        sheets.append(Sheet(page["page_number"] - 1, regions))
    with open_pdf(pdf) as document:
        return as_layout(sheets, document)


def _lines(box: dict[str, Any]) -> list[str]:
    return [" ".join(span["text"].strip() for span in line["spans"]) for line in box["textlines"] or []]


def main(peer: str, pdfs: Path, parsed: Path, out: Path) -> None:
    layout_of, suffix = {"mineru": (read_layout, ".zip"), "pymupdf4llm": (pymupdf4llm_layout, ".json")}[peer]
    settings = Settings()
    out.mkdir()
    with (out / "figures.jsonl").open("w", encoding="utf-8") as rows:
        for pdf in sorted(pdfs.iterdir()):
            layout = layout_of(parsed / f"{pdf.stem}{suffix}", pdf)
            for figure in extract_paper(pdf, settings.extraction, settings.limits, None, layout).figures:
                print(json.dumps({"source": str(pdf), **figure.model_dump()}), file=rows)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:5]))
