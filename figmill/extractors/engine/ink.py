"""A page's graphics, found in a coarse rendering without its text.

Ink is what a reader sees: clipped, white and hidden shapes do not count, images lose their blank
margins, and a million points cost no more memory than one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from figmill.extractors.geometry import encloses, height, hull, overlaps, padded, rounded, share_inside, width
from figmill.records.base import Box
from figmill.records.layout import Graphic, GraphicKind

Pixels = NDArray[np.uint8]

# One pixel a point, except on a poster.
MAX_SIDE_PIXELS = 2000
# Grey levels by which ink differs from its ground; less is compression noise.
MIN_CONTRAST = 10
# In pixels: the thickest rule, the shortest, and the border of a frame with round corners.
RULE_THICKNESS, RULE_LENGTH, FRAME_BORDER = 3, 40, 5
# A watermark covers at least this many pixels of the prose, in a grey no darker than this.
MIN_WATERMARK_PIXELS, DARKEST_WATERMARK = 1500, 170
# With more pieces than this, neighbours are merged, which bounds all later work.
MAX_PIECES = 150


class Blob(NamedTuple):
    label: int
    box: Box
    pixels: int


def find_graphics(page: pymupdf.Page, firm_text: list[Box], heads: list[Box]) -> list[Graphic]:
    """`firm_text` is the prose and captions: whatever surrounds them is decoration.

    So is whatever is level with `heads`, the running heads and feet.
    """
    scale = min(1.0, MAX_SIDE_PIXELS / max(page.rect.width, page.rect.height))
    drawing = page.get_displaylist(annots=False)
    grey = _render_without_text(drawing, scale)
    ink = (grey < 255 - MIN_CONTRAST).astype(np.uint8)
    for head in heads:
        ink[_window(_scaled(padded(head, 1), scale))[0]] = 0
    if not ink.any():
        return []
    text = [_scaled(box, scale) for box in firm_text]
    images = [_scaled(box, scale) for box in _image_boxes(drawing)]
    # An image under text is a backdrop or a scan, not one picture.
    images = [image for image in images if not any(share_inside(box, image) > 0.5 for box in text)]
    found: list[tuple[GraphicKind, Box]] = [("frame", box) for box in _clear_surrounds(grey, ink, text)]
    _clear_watermark(grey, ink, text)
    for box in text:
        ink[_window(padded(box, 1))] = 0
    labels, blobs = _blobs(ink)
    pictures = []
    for blob in blobs:
        kind = _kind(blob, labels)
        if kind == "picture" or any(share_inside(blob.box, padded(image, 1.5)) > 0.999 for image in images):
            pictures.append(blob.box)
        else:
            found.append((kind, blob.box))
    pictures = _merged(pictures + _inked_parts(images, pictures), ink.shape)
    found = [
        (kind, box) for kind, box in found if not any(encloses(p, box) and kind == "rule" for p in pictures)
    ]
    # Dotted rules, and rules that are images, show their shape only now.
    found += [("rule" if _is_thin(box) else "picture", box) for box in pictures]
    return [Graphic(kind=kind, bbox=rounded(_scaled(box, 1 / scale))) for kind, box in found]


def _render_without_text(drawing: pymupdf.DisplayList, scale: float) -> Pixels:
    everywhere = mupdf.FzRect(*padded(tuple(drawing.rect), 1000))
    grey = mupdf.FzColorspace(mupdf.FzColorspace.Fixed_GRAY)
    raw = mupdf.fz_new_pixmap_from_display_list_culling_text(
        drawing.this, mupdf.fz_scale(scale, scale), grey, 0, 1, everywhere
    )
    pixmap = pymupdf.Pixmap("raw", raw)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)


def _image_boxes(drawing: pymupdf.DisplayList) -> list[Box]:
    blocks = pymupdf.TextPage(
        drawing.get_textpage(pymupdf.TEXT_PRESERVE_IMAGES | pymupdf.TEXT_CLIP)
    ).extractBLOCKS()
    boxes: list[Box] = [block[:4] for block in blocks if block[6] == mupdf.FZ_STEXT_BLOCK_IMAGE]
    return sorted(boxes, key=lambda box: -width(box) * height(box))[:MAX_PIECES]


def _clear_surrounds(grey: Pixels, ink: Pixels, text: list[Box]) -> Iterator[Box]:
    """Erases each frame or tint that holds text, keeping what is drawn on it."""
    text = [box for box in text if _has_ink_on_both_sides(ink, box)]
    for blob in _blobs(ink)[1] if text else []:
        if width(blob.box) < RULE_LENGTH or not (held := [box for box in text if encloses(blob.box, box)]):
            continue
        window = _window(blob.box)
        ground = int(np.median(grey[_window(held[0])]))
        kept = ink[window] & (cv2.absdiff(grey[window], np.full_like(grey[window], ground)) > MIN_CONTRAST)
        ink[window] = 0
        inner = (slice(FRAME_BORDER, -FRAME_BORDER),) * 2
        ink[window][inner] = kept[inner]
        yield blob.box


def _has_ink_on_both_sides(ink: Pixels, box: Box) -> bool:
    rows, middle = ink[_window(box)[0]], max(0, int(box[0] + box[2]) // 2)
    return bool(rows[:, :middle].any() and rows[:, middle:].any())


def _clear_watermark(grey: Pixels, ink: Pixels, text: list[Box]) -> None:
    """Pale ink under the prose is a watermark, and so is all that is as pale elsewhere on the page."""
    under = [grey[_window(box)][ink[_window(box)] > 0] for box in text]
    if sum(map(len, under)) > MIN_WATERMARK_PIXELS:
        level = np.percentile(np.concatenate(under), 20)
        if level > DARKEST_WATERMARK:
            ink &= grey < level - MIN_CONTRAST


def _blobs(ink: Pixels) -> tuple[NDArray[np.int32], list[Blob]]:
    left, top, columns, rows = cv2.boundingRect(ink)
    labels = np.zeros(ink.shape, np.int32)
    if not columns:
        return labels, []
    window = slice(top, top + rows), slice(left, left + columns)
    _, labels[window], stats, _ = cv2.connectedComponentsWithStats(ink[window])
    return labels, [
        Blob(label, (left + x, top + y, left + x + across, top + y + down), pixels)
        for label, (x, y, across, down, pixels) in enumerate(stats.tolist())
        if label
    ]


def _is_thin(box: Box) -> bool:
    return min(width(box), height(box)) <= RULE_THICKNESS and max(width(box), height(box)) >= RULE_LENGTH


def _kind(blob: Blob, labels: NDArray[np.int32]) -> GraphicKind:
    if _is_thin(blob.box):
        return "rule"
    short, long = sorted((width(blob.box), height(blob.box)))
    if long < RULE_LENGTH or short < 4 * FRAME_BORDER or blob.pixels < 1.8 * (short + long):
        return "picture"
    return "picture" if (labels[_window(padded(blob.box, -FRAME_BORDER))] == blob.label).any() else "frame"


def _inked_parts(images: list[Box], pictures: list[Box]) -> list[Box]:
    """An image is one picture, however much white lies between its marks."""
    parts = (
        [box for box in pictures if overlaps(image, box) and share_inside(box, image) > 0.5]
        for image in images
    )
    return [hull(part) for part in parts if part]


def _merged(boxes: list[Box], shape: tuple[int, ...]) -> list[Box]:
    reach = 1
    while boxes:
        canvas = np.zeros(shape, np.uint8)
        for box in boxes:
            canvas[_window(padded(box, reach))] = 1
        labels = cv2.connectedComponents(canvas)[1]
        groups: dict[int, list[Box]] = {}
        for box in boxes:
            groups.setdefault(int(labels[int(box[1]), int(box[0])]), []).append(box)
        boxes = [hull(group) for group in groups.values()]
        if len(boxes) <= MAX_PIECES:
            break
        reach *= 2
    return boxes


def _scaled(box: Box, scale: float) -> Box:
    return box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale


def _window(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))
