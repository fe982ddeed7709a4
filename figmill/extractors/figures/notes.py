"""The part of a legend that stands under a figure whose title is over it."""

from figmill.extractors.figures.regions import Region
from figmill.extractors.figures.scene import BODY_SHARE, LEADING, NOTE_REACH, Scene
from figmill.extractors.figures.sides import Side
from figmill.extractors.geometry import union, x_overlap
from figmill.extractors.labels import FIGURE_NOTE
from figmill.extractors.wording import SOFT_HYPHEN


def note_under(scene: Scene, region: Region) -> str:
    """Known by its first word, or by small type right under the figure. Empty if there is none."""
    if region.side != Side.BELOW or region.caption is None or region.caption.turn:
        return ""
    bottom, reach = region.box[3], NOTE_REACH * scene.line_height
    column = union(region.box, region.caption.box)
    notes = []
    for block in sorted(scene.page.blocks, key=lambda block: block.bbox[1]):
        if (
            block.role != "text"
            or not -2 < block.bbox[1] - bottom < reach
            or x_overlap(block.bbox, column) <= 0
        ):
            continue
        small = block.size is not None and block.size < BODY_SHARE * scene.line_height / LEADING
        if not small and not FIGURE_NOTE.match(block.text):
            break
        notes.append(block)
    return " ".join(block.text for block in sorted(notes, key=lambda block: block.bbox[0])).replace(
        SOFT_HYPHEN, ""
    )
