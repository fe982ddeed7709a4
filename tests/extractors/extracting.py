"""Runs the extractor on a paper of `tests.typeset`."""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from figmill.extractors.paper import extract_paper
from figmill.settings import ExtractionSettings, Limits
from tests.typeset import iou


def extract(paper, pictures=None, layout=None, **limits):
    """`paper` is a `Paper` or a path. Crops are made only if there is a list to put them in."""

    def save_image(png):
        pictures.append(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB))
        return f"{len(pictures) - 1}.png"

    with tempfile.TemporaryDirectory() as folder:
        path = paper if isinstance(paper, Path) else paper.save(Path(folder) / "paper.pdf")
        saving = None if pictures is None else save_image
        return extract_paper(path, ExtractionSettings(), Limits(**limits), saving, layout)


def assert_figures(paper, *expected):
    """Each expected figure is (label, page, box, caption)."""
    figures = sorted(extract(paper).figures, key=lambda figure: figure.label)
    found = [(figure.label, figure.page, figure.caption) for figure in figures]
    assert found == [(label, page, caption) for label, page, _, caption in expected], found
    for figure, (_, _, box, _) in zip(figures, expected, strict=True):
        assert iou(figure.bbox, box) > 0.92, (figure.bbox, box)
