"""The shapes of letters, drawn from fonts that PyMuPDF carries."""

from dataclasses import dataclass
from functools import cache
from string import ascii_letters

import cv2
import numpy as np
import pymupdf

from figmill.extractors.panels.canvas import Pixels

# Helvetica and Times in four styles, and Droid Sans, a humanist face like Calibri or Myriad.
# Stretched to one square, most other faces are near one of them.
FONTS = ("helv", "hebo", "heit", "hebi", "tiro", "tibo", "tiit", "tibi", "cjk")
# Digits and signs are never labels, but without them a 6 would pass for a b.
CHARACTERS = ascii_letters + "0123456789+%"
# Pixels to the em.
DRAWN_SIZE = 48
# A shape is sampled on a square grid this wide, then blurred down to half of it.
GRID = 24
# In grid steps: enough to forgive the weight and serifs of an unknown face.
BLUR = 1.5
# Width over height. An I that was stretched to the full square would have no shape.
MIN_ASPECT = 0.45


@dataclass(frozen=True)
class Glyphs:
    """One row a glyph."""

    characters: Pixels
    shapes: Pixels
    # In ems, without the dot of an i or j.
    heights: Pixels
    # Width over height.
    aspects: Pixels


def shapes_of(components: Pixels, numbers: Pixels, boxes: Pixels) -> Pixels:
    """Unit vectors for the numbered components of an image: their dot product is their correlation."""
    steps = (np.arange(GRID) + 0.5) / GRID
    widths = np.maximum(boxes[:, 2], MIN_ASPECT * boxes[:, 3])[:, None]
    places = boxes[:, 0, None] + boxes[:, 2, None] / 2 + widths * (steps - 0.5)
    columns = places.clip(0, components.shape[1] - 1).astype(np.intp)
    rows = (boxes[:, 1, None] + boxes[:, 3, None] * steps).astype(np.intp)
    samples = components[rows[:, :, None], columns[:, None, :]] == numbers[:, None, None]
    distances = np.arange(GRID) - (np.arange(0, GRID, 2)[:, None] + 0.5)
    blur = np.exp(-0.5 * (distances / BLUR) ** 2).astype(np.float32)
    blur /= blur.sum(axis=1, keepdims=True)
    shapes = (blur @ samples.astype(np.float32) @ blur.T).reshape(len(numbers), -1)
    shapes -= shapes.mean(axis=1, keepdims=True)
    unit: Pixels = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-3)
    return unit


@cache
def glyphs() -> Glyphs:
    cell = DRAWN_SIZE * 3 // 2
    with pymupdf.open() as document:
        page = document.new_page(width=cell * len(CHARACTERS), height=cell * len(FONTS))
        writer = pymupdf.TextWriter(page.rect)
        for row, name in enumerate(FONTS):
            font = pymupdf.Font(name)
            for column, character in enumerate(CHARACTERS):
                origin = column * cell + DRAWN_SIZE // 4, row * cell + DRAWN_SIZE
                writer.append(origin, character, font=font, fontsize=DRAWN_SIZE)
        writer.write_text(page)
        drawn = page.get_pixmap(colorspace=pymupdf.csGRAY)
    sheet = np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width)
    _, components, stats, _ = cv2.connectedComponentsWithStats((sheet < 170).view(np.uint8))
    # Rising by area, so that each cell keeps the body of its glyph and not a dot.
    bodies = {
        (stats[number, 1] // cell, stats[number, 0] // cell): number
        for number in np.argsort(stats[1:, cv2.CC_STAT_AREA]) + 1
    }
    numbers = np.array(list(bodies.values()))
    boxes = stats[numbers]
    return Glyphs(
        characters=np.array([CHARACTERS[column] for _, column in bodies]),
        shapes=shapes_of(components, numbers, boxes),
        heights=boxes[:, 3] / DRAWN_SIZE,
        aspects=boxes[:, 2] / boxes[:, 3],
    )
