"""The same paper under real document classes, which place its floats as they see fit."""

import shutil
import subprocess

import pytest

from figmill.extractors.wording import letters
from tests.extractors.extracting import extract
from tests.extractors.latex import CAPTIONS, TITLE, coloured_boxes, typeset_class
from tests.typeset import iou

pytestmark = pytest.mark.slow

FRONT = r"\title{TITLE}\author{Ada Quill}"
ELSEVIER = rf"\begin{{frontmatter}}{FRONT}\end{{frontmatter}}"
STYLES = {
    "revtex": ("revtex4-2", "aps,prl,twocolumn", "", None),
    "revtex preprint": ("revtex4-2", "aip,preprint,linenumbers", "", None),
    "ieee": ("IEEEtran", "journal", "", None),
    "elsevier": ("elsarticle", "5p", "", ELSEVIER),
    "elsevier review": ("elsarticle", "review,12pt", r"\usepackage{lineno}\linenumbers", ELSEVIER),
    "acm": (
        "acmart",
        "sigconf",
        "",
        FRONT + r"\affiliation{\institution{Mill University}\country{Mill}}\maketitle",
    ),
    "lecture notes": ("llncs", "", "", FRONT + r"\institute{Mill University}\maketitle"),
    "ams": ("amsart", "", "", None),
    "bitmap fonts": ("article", "twocolumn", r"\pdfmapfile{}", None),
    "thesis": (
        "report",
        "12pt",
        r"\linespread{1.6}\pagestyle{headings}",
        FRONT + r"\maketitle\listoffigures\chapter{Aims}Few.\chapter{Films}",
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_every_figure_is_found_with_its_caption_and_mention(style, tmp_path):
    name, options, extra, front = STYLES[style]
    if (
        not shutil.which("pdflatex")
        or subprocess.run(["kpsewhich", f"{name}.cls"], capture_output=True).returncode
    ):
        pytest.skip(f"needs pdflatex and the {name} class")
    path = typeset_class(tmp_path, rf"\documentclass[{options}]{{{name}}}{extra}", front)
    extraction = extract(path)
    figures = sorted(extraction.figures, key=lambda figure: figure.label)

    assert [figure.caption for figure in figures] == CAPTIONS
    for figure, (page, box) in zip(figures, coloured_boxes(path), strict=True):
        assert figure.page == page
        assert iou(figure.bbox, box) > 0.8
    for figure in figures[:-1]:
        (mention,) = figure.mentions
        assert mention.startswith(f"Figure {figure.label} shows")
        assert "where the sum is over layers" in mention
    assert extraction.missing == []
    assert letters(extraction.metadata.title) == letters(TITLE)
