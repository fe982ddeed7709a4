"""One panel, its letter masked, against the descriptions of its figure's panels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from figmill.captions.prose import sentences
from figmill.generators.choice import OPTIONS, caption_item, seeded
from figmill.generators.likeness import look_different
from figmill.prompts.packs import DomainPack
from figmill.records.base import Rejection
from figmill.records.items import Item
from figmill.records.papers import Figure, Panel

# Sets of four grow with the fourth power of the panels.
MAX_PANELS = 12
# Looser than for whole figures: one panel does not show how much was written about it.
MAX_LENGTH_RATIO = 4


def panel_items(figures: Mapping[str, Figure], pack: DomainPack) -> Iterator[tuple[str, Item | Rejection]]:
    for figure_id, figure in figures.items():
        yield figure_id, _item(figure, pack)


def _item(figure: Figure, pack: DomainPack) -> Item | Rejection:
    panels = [_first_sentence(panel) for panel in figure.panels if panel.caption][:MAX_PANELS]
    if len(panels) < OPTIONS:
        return Rejection(reason="too_few_panels")
    unlike = {
        (first, second)
        for first, second in combinations(panels, 2)
        if look_different(first.caption, second.caption, figure.printed_text, pack)
    }
    fair = [four for four in combinations(panels, OPTIONS) if unlike.issuperset(combinations(four, 2))]
    if not fair:
        return Rejection(reason="panels_too_alike")
    # The set is chosen before the key, so nothing about the set points to it.
    four = min(fair, key=_length_ratio)
    if _length_ratio(four) > MAX_LENGTH_RATIO:
        return Rejection(reason="no_matching_rivals")
    masked = [(panel, panel.masked_image) for panel in four if panel.masked_image]
    if not masked:
        return Rejection(reason="letter_not_found")
    key, image = seeded("panel", figure.caption).choice(masked)
    wrong = [panel.caption for panel in four if panel != key]
    return caption_item("panel", figure, image, key.caption, wrong, panel=key.label)


def _first_sentence(panel: Panel) -> Panel:
    """Later sentences may be about the whole figure."""
    return panel.model_copy(update={"caption": panel.caption[slice(*sentences(panel.caption)[0])]})


def _length_ratio(panels: Sequence[Panel]) -> float:
    lengths = [len(panel.caption) for panel in panels]
    return max(lengths) / min(lengths)
