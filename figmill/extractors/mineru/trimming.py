"""Trims a picture to its ink: MinerU's box often takes in a frame, a rule or the running head."""

import cv2
import numpy as np
import pymupdf

from figmill.extractors.geometry import height, overlaps, padded, rounded, width
from figmill.extractors.pictures import render
from figmill.records.base import Box
from figmill.records.layout import Block

# Grey level below which a pixel is ink; the paper of a scan is lighter.
INK = 235
# Points along the box's edge where a frame or rule lies. MinerU rounds to a thousandth of the page.
RIM = 3
# Share of the page's height that a running head may take, and points from it to its rule.
HEAD_SHARE, HEAD_RULE = 0.1, 8
# Bounds the work on a poster.
MAX_SIDE_PIXELS = 1000


def trimmed(box: Box, blocks: list[Block], page: pymupdf.Page) -> Box:
    top = box[1]
    for block in blocks:
        is_head = block.role != "fragment" and block.bbox[3] < HEAD_SHARE * page.rect.height
        if is_head and overlaps(box, padded(block.bbox, RIM)):
            top = max(top, block.bbox[3] + HEAD_RULE)
    box = box[0], min(top, box[3]), box[2], box[3]
    inner = padded(box, -RIM)
    if min(width(inner), height(inner)) <= RIM:
        return box
    scale = min(1.0, MAX_SIDE_PIXELS / max(width(inner), height(inner)))
    ink = render(page.get_displaylist(annots=False), inner, scale).min(axis=2) < INK
    x, y, columns, rows = cv2.boundingRect(ink.view(np.uint8))
    if not columns:
        return box
    # Where ink reaches the rim, it is taken to run on through it.
    margins = x, y, ink.shape[1] - x - columns, ink.shape[0] - y - rows
    left, top, right, bottom = (margin / scale + RIM - 1 if margin else 0 for margin in margins)
    return rounded((box[0] + left, box[1] + top, box[2] - right, box[3] - bottom))
