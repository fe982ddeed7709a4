"""Parts of a page as pixels."""

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray

from figmill.records.base import Box

POINTS_PER_INCH = 72
# Out of 255: JPEG leaves blank paper a little darker than white, and a pale micrograph is darker still.
PAPER_WHITE = 252
# Gutters between panels take up to this share of a plate of photographs; plots are mostly paper.
MAX_PAPER_IN_PHOTOGRAPH = 0.15
SAMPLE_STEP = 8
# On figures these are both quicker and a quarter smaller than OpenCV's defaults.
PNG_OPTIONS = [
    *(cv2.IMWRITE_PNG_COMPRESSION, 1),
    *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_DEFAULT),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_SUB),
]

Picture = NDArray[np.uint8]


def render(drawing: pymupdf.DisplayList, box: Box, scale: float) -> Picture:
    """RGB, at `scale` pixels a point."""
    pixmap = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), alpha=False, clip=box)
    return np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width, 3).copy()


def is_photographic(picture: Picture) -> bool:
    is_paper = picture[::SAMPLE_STEP, ::SAMPLE_STEP].min(axis=2) >= PAPER_WHITE
    return bool(is_paper.mean() < MAX_PAPER_IN_PHOTOGRAPH)


def as_png(picture: Picture) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), PNG_OPTIONS)[1].tobytes()
