"""The place of the graphic that each caption describes."""

from figmill.extractors.figures.captions import Caption
from figmill.extractors.figures.distant import Place, captionless, match_distant
from figmill.extractors.figures.notes import note_under
from figmill.extractors.figures.regions import Region, crop_box, grow
from figmill.extractors.figures.scene import NOTE_REACH, Piece, Scene, Stuff
from figmill.extractors.figures.sides import choose_sides, learn_habits, sightings
from figmill.extractors.geometry import height, overlaps, width

# In line heights: anything smaller either way is a symbol or a stray mark.
MIN_FIGURE_SIDE = 1.2
# In line heights: a figure of type alone is at least this tall, unlike a formula.
MIN_TYPESET_HEIGHT = 4


def pair_captions(scenes: list[Scene], captions: list[Caption]) -> dict[Caption, Place]:
    """Looks beside each caption, then on other pages, and last for figures that have no ink but type."""
    seen = [sightings(scene) for scene in scenes]
    habits = learn_habits([sighting for page in seen for sighting in page])
    places: dict[Caption, Place] = {}
    leftovers = []
    for scene, page_seen in zip(scenes, seen, strict=True):
        chosen = choose_sides(scene, page_seen, habits)
        regions = [Region(s.piece.box, [s.piece], s.caption, s.side) for s in chosen]
        taken = {s.piece for s in chosen}
        free = grow(scene, regions, [piece for piece in scene.pieces if piece not in taken])
        for sighting, region in zip(chosen, regions, strict=True):
            box = crop_box(scene, region)
            if min(width(box), height(box)) > MIN_FIGURE_SIDE * scene.line_height:
                places[sighting.caption] = Place(scene.page.number, box, note_under(scene, region))
        leftovers.append((scene, regions, free))
    if waiting := _waiting(captions, places):
        # The graphics of a first page are logos and graphical abstracts.
        spare = [place for left in leftovers if left[0].page.number > 1 for place in captionless(*left)]
        places |= match_distant(waiting, spare)
    for caption in _waiting(captions, places):
        for scene, regions, free in leftovers:
            if caption in scene.captions and (place := _typeset_figure(scene, caption, regions, free)):
                places[caption] = place
    return places


def _waiting(captions: list[Caption], places: dict[Caption, Place]) -> list[Caption]:
    """The last caption of each name that has no graphic: a list of figures comes before the legends."""
    placed = {caption.name for caption in places}
    last = {
        caption.name: caption for caption in captions if caption.name not in placed and not caption.sequel
    }
    return [caption for caption in captions if last.get(caption.name) is caption]


def _typeset_figure(scene: Scene, caption: Caption, regions: list[Region], free: list[Piece]) -> Place | None:
    """A sequence alignment or a listing, right over its caption."""
    left, top, right, _ = caption.box
    over = left, top - NOTE_REACH * scene.line_height, max(right, left + scene.page.width / 3), top
    seeds = [piece for piece in free if piece.stuff != Stuff.RULE and overlaps(piece.box, over)]
    if not seeds or not caption.typical:
        return None
    seed = max(seeds, key=lambda piece: piece.box[3])
    region = Region(seed.box, [seed], caption)
    grow(scene, [region], [piece for piece in free if piece is not seed], regions)
    tall = height(region.box) > MIN_TYPESET_HEIGHT * scene.line_height
    return Place(scene.page.number, crop_box(scene, region)) if tall else None
