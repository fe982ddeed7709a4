"""Figures whose captions are on another page: overleaf, or in a list of legends."""

from itertools import groupby
from typing import NamedTuple

from figmill.extractors.figures.captions import Caption
from figmill.extractors.figures.regions import Region, crop_box, grow
from figmill.extractors.figures.scene import Piece, Scene, Stuff
from figmill.extractors.geometry import area
from figmill.records.base import Box

# A captionless graphic on less of the page is a logo, a portrait or a formula.
MIN_PAGE_SHARE = 0.04


class Place(NamedTuple):
    page: int
    box: Box
    # Words of the legend that stand with the graphic, away from the caption.
    note: str = ""


def captionless(scene: Scene, regions: list[Region], free: list[Piece]) -> list[Place]:
    """The large graphics that no caption on their page has claimed, from the top down."""
    places = []
    while pictures := [piece for piece in free if piece.stuff == Stuff.PICTURE]:
        largest = max(pictures, key=lambda piece: area(piece.box))
        region = Region(largest.box, [largest])
        free = grow(scene, [region], [piece for piece in free if piece is not largest], regions)
        if area(region.box) > MIN_PAGE_SHARE * scene.page.width * scene.page.height:
            places.append(Place(scene.page.number, crop_box(scene, region)))
    return sorted(places, key=lambda place: place.box[1])


def match_distant(captions: list[Caption], places: list[Place]) -> dict[Caption, Place]:
    """Pairs only where order leaves no doubt: a wrong caption is worse than a missing figure."""
    matched: dict[Caption, Place] = {}
    # A run is the captions with no captionless graphic between them.
    for _, group in groupby(captions, key=lambda c: sum(place.page < c.page for place in places)):
        run = list(group)
        free = [place for place in places if place not in matched.values()]
        matched |= _match_list(run, free) or _match_overleaf(run, free)
    return matched


def _match_list(run: list[Caption], free: list[Place]) -> dict[Caption, Place]:
    later = [place for place in free if place.page >= run[-1].page]
    # Legends of supplementary figures are often listed without the figures.
    for legends in (run, [caption for caption in run if caption.name.label[0].isdigit()]):
        overleaf = len(legends) == 1 and any(place.page == legends[0].page - 1 for place in free)
        if legends and len(legends) == len(later) and not overleaf:
            return dict(zip(legends, later, strict=True))
    return {}


def _match_overleaf(run: list[Caption], free: list[Place]) -> dict[Caption, Place]:
    matched: dict[Caption, Place] = {}
    for caption in run:
        if sum(abs(other.page - caption.page) <= 1 for other in run) > 1:
            continue
        before = [place for place in free if place.page == caption.page - 1]
        after = [place for place in free if place.page == caption.page + 1]
        if options := [place for place in before[-1:] + after[:1] if place not in matched.values()]:
            matched[caption] = options[0]
    return matched
