"""Layout → figures: each caption paired with the graphic that it describes."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from figmill.extractors.figures.captions import Caption, credits_third_party, read_captions
from figmill.extractors.figures.distant import Place
from figmill.extractors.figures.numbering import missing_figures
from figmill.extractors.figures.pairing import pair_captions
from figmill.extractors.figures.scene import DEFAULT_SIZE, set_scene
from figmill.extractors.geometry import encloses
from figmill.extractors.labels import Name
from figmill.extractors.wording import letters
from figmill.records.layout import Layout, Page
from figmill.records.papers import Figure, MissingFigure, SieveVerdict


class Located(NamedTuple):
    figures: list[Figure]
    missing: list[MissingFigure]
    sieve: list[SieveVerdict]


class Group(NamedTuple):
    """The captions that share a label."""

    # The legend, then whatever continues it.
    wording: list[Caption]
    # Those that stand with a part of the figure, if only as a bare label.
    parts: list[Caption]
    # Those of other figures, in a paper that uses the number twice.
    namesakes: list[Caption]


def locate_figures(layout: Layout) -> Located:
    captions = read_captions(layout)
    body_size = _body_size(layout)
    by_page = {page: list(group) for page, group in groupby(captions, key=lambda caption: caption.page)}
    scenes = [
        set_scene(page, by_page.get(page.number, []), body_size)
        for page in layout.pages
        if page.graphics or page.number in by_page
    ]
    places = pair_captions(scenes, captions)
    by_name: defaultdict[Name, list[Caption]] = defaultdict(list)
    for caption in captions:
        by_name[caption.name].append(caption)
    pages = {page.number: page for page in layout.pages}
    groups = [group for same_name in by_name.values() if (group := _group(same_name, places))]
    figures = sorted((_figure(group, places, pages) for group in groups), key=lambda figure: figure.page)
    missing = missing_figures(layout, captions, {Name(figure.kind, figure.label) for figure in figures})
    missing += [
        MissingFigure(
            kind=caption.name.kind, label=caption.name.label, page=caption.page, reason="repeated_label"
        )
        for group in groups
        for caption in group.namesakes
    ]
    anchored = {caption.page for caption in captions} | {place.page for place in places.values()}
    return Located(figures, missing, [_verdict(page, page.number in anchored) for page in layout.pages])


def _group(same_name: list[Caption], places: dict[Caption, Place]) -> Group | None:
    placed = [caption for caption in same_name if caption in places]
    if not placed:
        return None
    worded = [caption for caption in same_name if caption.text and not caption.sequel]
    legend = max(worded, key=lambda caption: (caption in places, caption.typical), default=None)
    parts = [c for c in placed if c.sequel or not c.text or _repeats(c, legend)]
    sequels = [c for c in same_name if c.sequel and c.text and not _repeats(c, legend)]
    return Group(
        wording=[legend, *sequels] if legend else sequels,
        parts=parts,
        namesakes=[caption for caption in placed if caption not in parts and caption.typical],
    )


def _figure(group: Group, places: dict[Caption, Place], pages: dict[int, Page]) -> Figure:
    parts = group.parts
    place = places[parts[0]]
    text = " ".join([*(caption.text for caption in group.wording), place.note]).strip()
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
