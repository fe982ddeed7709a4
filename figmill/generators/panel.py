"""One panel, its letter masked, against the descriptions of its figure's panels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from figmill.generators.choice import OPTIONS, caption_item, seeded
from figmill.generators.likeness import look_different
from figmill.prompts.packs import DomainPack
from figmill.records.base import Rejection
from figmill.records.items import Item
from figmill.records.papers import Figure, Panel

# Sets of four grow with the fourth power of the panels.
MAX_PANELS = 12


def panel_items(figures: Mapping[str, Figure], pack: DomainPack) -> Iterator[tuple[str, Item | Rejection]]:
    for figure_id, figure in figures.items():
        yield figure_id, _item(figure, pack)


def _item(figure: Figure, pack: DomainPack) -> Item | Rejection:
    panels = [panel for panel in figure.panels if panel.caption][:MAX_PANELS]
    if len(panels) < OPTIONS:
        return Rejection(reason="too_few_panels")
    fair = [four for four in combinations(panels, OPTIONS) if _all_look_different(four, figure, pack)]
    if not fair:
        return Rejection(reason="panels_too_alike")
    # The set is chosen before the key, so nothing about the set points to it.
    random = seeded("panel", figure.caption)
    four = min(fair, key=lambda four: max(len(p.caption) for p in four) / min(len(p.caption) for p in four))
    masked = [(panel, panel.masked_image) for panel in four if panel.masked_image]
    if not masked:
        return Rejection(reason="letter_not_found")
    key, image = random.choice(masked)
    wrong = [panel.caption for panel in four if panel != key]
    return caption_item("panel", figure, image, key.caption, wrong, panel=key.label)


def _all_look_different(panels: Sequence[Panel], figure: Figure, pack: DomainPack) -> bool:
    return all(
        look_different(a.caption, b.caption, figure.printed_text, pack) for a, b in combinations(panels, 2)
    )
