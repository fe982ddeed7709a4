"""A panel's picture with its letter painted out."""

import cv2
import numpy as np

from figmill.extractors.panels.area import Area
from figmill.extractors.panels.canvas import Pixels
from figmill.extractors.panels.letters import Letter

# Ems around the letter that are painted too, for its blur, outline or shadow.
HALO = 0.14


def masked_png(picture: Pixels, panel: Area, letter: Letter, scale: float) -> bytes:
    """`panel` and `letter` are in the pixels of a copy that was reduced by `scale`."""
    panel = panel.scaled(1 / scale)
    patch = (letter.outline or letter.area).scaled(1 / scale).grown(max(2, round(HALO * letter.em / scale)))
    patch = Area(
        max(0, patch.left - panel.left),
        max(0, patch.top - panel.top),
        max(0, patch.right - panel.left),
        max(0, patch.bottom - panel.top),
    )
    crop = cv2.cvtColor(picture[panel.window], cv2.COLOR_RGB2BGR)
    if (covered := crop[patch.window]).size:
        # Strokes fill less than half of the patch, so its median is the background.
        covered[:] = np.median(covered, axis=(0, 1))
    return cv2.imencode(".png", crop)[1].tobytes()
