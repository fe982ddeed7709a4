"""A panel's picture with its letter painted out."""

import numpy as np

from figmill.extractors.panels.area import Area
from figmill.extractors.panels.canvas import Pixels
from figmill.extractors.panels.letters import Letter
from figmill.extractors.pictures import as_png

# Ems around the letter that are painted too, for its blur, outline or shadow.
HALO = 0.14


def masked_png(picture: Pixels, panel: Area, letter: Letter, scale: float) -> bytes:
    """`panel` and `letter` are in the pixels of a copy that was reduced by `scale`."""
    panel, lettering = panel.scaled(1 / scale), (letter.outline or letter.area).scaled(1 / scale)
    halo = max(2, round(HALO * letter.em / scale))
    patch = lettering.grown(halo)
    crop = picture[panel.window].copy()
    crop[patch.within(panel).window] = _background(picture, patch, lettering)
    return as_png(crop)


def _background(picture: Pixels, patch: Area, lettering: Area) -> Pixels:
    """From the halo alone: with its strokes counted, a bold B would leave a darker patch than a C."""
    pixels = picture[patch.window]
    is_halo = np.ones(pixels.shape[:2], bool)
    is_halo[lettering.within(patch).window] = False
    colour: Pixels = np.median(pixels[is_halo], axis=0) if is_halo.any() else np.full(3, 255)
    return colour
