"""One self-contained page for browsing a sample of a release."""

import base64
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from string import ascii_uppercase

from figmill.records.items import ReleaseRow
from figmill.records.summaries import Contents
from figmill.release.templating import render
from figmill.settings import DatasetSettings

ITEMS_A_RECIPE = 16
LONGEST_SIDE_PIXELS = 1400
JPEG_QUALITY = 80


def preview_page(
    contents: Contents,
    dataset: DatasetSettings,
    sample: Sequence[ReleaseRow],
    read_image: Callable[[str], bytes],
) -> str:
    items = [
        {
            "row": row,
            "images": [_data_uri(read_image(name)) for name in row.images],
            "options": [
                (ascii_uppercase[index], _marked_words(row, index)) for index in range(len(row.options))
            ],
        }
        for row in sample
    ]
    return render("preview.html.j2", dataset=dataset, contents=contents, sample=items)


def _marked_words(row: ReleaseRow, index: int) -> list[tuple[str, bool]]:
    """An option's words, each with whether an edit touches it. The marks do not depend on the key."""
    words = row.options[index].split()
    shared = set(range(len(words)))
    for other in row.options if row.edits else []:
        blocks = SequenceMatcher(None, words, other.split(), autojunk=False).get_matching_blocks()
        shared &= {place for start, _, size in blocks for place in range(start, start + size)}
    return [(word, place not in shared) for place, word in enumerate(words)]


def _data_uri(png: bytes) -> str:
    import cv2
    import numpy as np

    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise OSError("a picture in the workspace's images folder is damaged; restore it from a backup")
    height, width = picture.shape[:2]
    scale = min(1, LONGEST_SIDE_PIXELS / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}"
