"""Layout → figures: each caption paired with the graphic that it describes."""

from collections import Counter, defaultdict
from typing import NamedTuple

from figmill.extractors.figures.captions import Caption, credits_third_party, read_captions
from figmill.extractors.figures.distant import Place, captionless, match_distant
from figmill.extractors.figures.numbering import missing_figures
from figmill.extractors.figures.regions import Region, crop_box, grow
from figmill.extractors.figures.scene import DEFAULT_SIZE, Scene, set_scene
from figmill.extractors.figures.sides import choose_sides, learn_habits, sightings
from figmill.extractors.geometry import encloses, height, width
from figmill.extractors.labels import Name
from figmill.extractors.wording import letters
from figmill.records.layout import Layout, Page
from figmill.records.papers import Figure, MissingFigure, SieveVerdict

# In line heights: anything smaller either way is a symbol or a stray mark.
MIN_FIGURE_SIDE = 1.2


class Located(NamedTuple):
    figures: list[Figure]
    missing: list[MissingFigure]
    sieve: list[SieveVerdict]


def locate_figures(layout: Layout) -> Located:
    captions = read_captions(layout)
    body_size = _body_size(layout)
    scenes = [
        set_scene(page, [caption for caption in captions if caption.page == page.number], body_size)
        for page in layout.pages
        if page.graphics
    ]
    places = _pair(scenes, captions)
    by_name: defaultdict[Name, list[Caption]] = defaultdict(list)
    for caption in captions:
        by_name[caption.name].append(caption)
    pages = {page.number: page for page in layout.pages}
    figures = [figure for same in by_name.values() if (figure := _figure(same, places, pages))]
    figures.sort(key=lambda figure: figure.page)
    missing = missing_figures(captions, {Name(figure.kind, figure.label) for figure in figures})
    anchored = {caption.page for caption in captions} | {place.page for place in places.values()}
    return Located(figures, missing, [_verdict(page, page.number in anchored) for page in layout.pages])


def _pair(scenes: list[Scene], captions: list[Caption]) -> dict[Caption, Place]:
    seen = [sightings(scene) for scene in scenes]
    habits = learn_habits([sighting for page in seen for sighting in page])
    places: dict[Caption, Place] = {}
    leftovers = []
    for scene, page_seen in zip(scenes, seen, strict=True):
        chosen = choose_sides(page_seen, habits)
        regions = [Region(s.piece.box, [s.piece], s.caption, s.side) for s in chosen]
        taken = {s.piece for s in chosen}
        free = grow(scene, regions, [piece for piece in scene.pieces if piece not in taken])
        for sighting, region in zip(chosen, regions, strict=True):
            box = crop_box(scene, region)
            if min(width(box), height(box)) > MIN_FIGURE_SIDE * scene.line_height:
                places[sighting.caption] = Place(scene.page.number, box)
        leftovers.append((scene, regions, free))
    placed = {caption.name for caption in places if not caption.sequel}
    waiting = {
        caption.name: caption for caption in captions if caption.name not in placed and not caption.sequel
    }
    waiting = {name: caption for name, caption in waiting.items() if not any(c.name == name for c in places)}
    if waiting:
        # The graphics of a first page are logos and graphical abstracts.
        spare = [place for left in leftovers if left[0].page.number > 1 for place in captionless(*left)]
        places |= match_distant(sorted(waiting.values(), key=captions.index), spare)
    return places


def _figure(same_name: list[Caption], places: dict[Caption, Place], pages: dict[int, Page]) -> Figure | None:
    """One figure from all the captions with its label: its legend, sequels, and bare labels on its pages."""
    placed = [caption for caption in same_name if caption in places]
    worded = [caption for caption in same_name if caption.text and not caption.sequel]
    if not placed:
        return None
    legend = max(worded, key=lambda c: (c in places, c.typical), default=None)
    parts = [c for c in placed if c is legend or c.sequel or not c.text or _repeats(c, legend)]
    parts = parts or placed
    texts = [legend.text] if legend else []
    texts += [c.text for c in same_name if c.sequel and c.text and not _repeats(c, legend)]
    text, place = " ".join(texts), places[parts[0]]
    lettering = [
        b.text for b in pages[place.page].blocks if b.role == "fragment" and encloses(place.box, b.bbox)
    ]
    return Figure(
        kind=parts[0].name.kind,
        label=parts[0].name.label,
        page=place.page,
        bbox=place.box,
        caption=text,
        printed_text=" ".join(lettering),
        third_party=credits_third_party(text),
        continued=len({places[part].page for part in parts}) > 1,
    )


def _repeats(caption: Caption, legend: Caption | None) -> bool:
    return legend is not None and letters(legend.text).startswith(letters(caption.text))


def _body_size(layout: Layout) -> float:
    sizes: Counter[float] = Counter()
    for page in layout.pages:
        for block in page.blocks:
            if block.role == "text" and block.size:
                sizes[block.size] += len(block.text)
    return max(sizes, key=sizes.__getitem__, default=DEFAULT_SIZE)


def _verdict(page: Page, anchored: bool) -> SieveVerdict:
    if not anchored:
        return "no_caption"
    return (
        "passed" if any(graphic.kind in ("picture", "frame") for graphic in page.graphics) else "no_graphics"
    )
