"""Typeset the synthetic example papers: python -m examples.make_papers DIR"""

import sys
from pathlib import Path

import pymupdf
from pymupdf import Page, Rect

from examples.papers import PAPERS, Paper

LEFT, RIGHT, TOP, BOTTOM = 72, 523, 72, 770
FIGURE_INSET = 60
NOTICE = "SYNTHETIC EXAMPLE: invented text and data, made for trying figmill"
FILLER = (
    "This paragraph stands where a real paper would weigh its result against earlier work. The data were "
    "computed from simple formulas so that the example is small and the same on every machine, and they "
    "should not be cited or taken as measurements of anything."
)


class Typesetter:
    def __init__(self) -> None:
        self.document = pymupdf.open()
        self.page = self._new_page()

    def _new_page(self) -> Page:
        page = self.document.new_page()
        page.insert_text((LEFT, 40), NOTICE, fontsize=8, fontname="heit")
        page.insert_text((295, 810), str(page.number + 1), fontsize=9)
        self.y = TOP
        return page

    def make_room(self, height: float) -> None:
        if self.y + height > BOTTOM:
            self.page = self._new_page()

    def text(self, text: str, size: float = 10.5, font: str = "tiro", indent: float = 0) -> None:
        box = Rect(LEFT + indent, self.y, RIGHT - indent, BOTTOM)
        self.y = (
            BOTTOM - self.page.insert_textbox(box, text, fontsize=size, fontname=font, lineheight=1.2) + size
        )


def typeset(paper: Paper) -> bytes:
    setter = Typesetter()
    setter.text(f"{paper.title} (synthetic example)", 18, "tibo")
    setter.text("Ada Example and Bo Sample", 12)
    setter.text(
        f"DOI: 10.5555/figmill.2025.{paper.name}\nPublished: 1 April 2025\nThis article is made available "
        "under the Creative Commons CC0 dedication (https://creativecommons.org/publicdomain/zero/1.0/).",
        9,
    )
    setter.text("Results", 12, "tibo")
    for number, figure in enumerate(paper.figures, start=1):
        setter.make_room(80)
        setter.text(f"{figure.discussion.format(number)} {FILLER}")
        setter.make_room(figure.height + 50)
        figure.drawing(
            setter.page, Rect(LEFT + FIGURE_INSET, setter.y, RIGHT - FIGURE_INSET, setter.y + figure.height)
        )
        setter.y += figure.height + 10
        setter.text(f"Figure {number}. {figure.caption}", 9, indent=20)
        setter.y += 8
    return setter.document.tobytes(deflate=True, garbage=3, no_new_id=True)


def write_papers(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for paper in PAPERS:
        (folder / f"synthetic-{paper.name}.pdf").write_bytes(typeset(paper))


if __name__ == "__main__":
    write_papers(Path(sys.argv[1]))
