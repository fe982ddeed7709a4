"""The true caption against edits of itself.

Three edits of one original all resemble it, which gives it away. So the options are either a 2×2 grid
(neither, one, the other, both) or four fillings of one slot, and none is nearer the centre.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random

from figmill.generators.choice import OPTIONS, caption_item, seeded
from figmill.generators.edits.exchanges import panel_slots
from figmill.generators.edits.printed import printed_slots
from figmill.generators.edits.slots import Edit, Kind, Slot, apply, overlap, protected
from figmill.generators.edits.vocabulary import vocabulary_slots
from figmill.prompts.packs import DomainPack
from figmill.records.base import Rejection
from figmill.records.items import Item
from figmill.records.papers import Figure

# One wrong option: the slots that it changes, each with its edit.
Variant = list[tuple[Slot, Edit]]

# Four copies of a longer caption make a search for a needle, not a question on a picture.
MAX_EDITED_CHARACTERS = 2500


def perturbed_items(
    figures: Mapping[str, Figure], pack: DomainPack
) -> Iterator[tuple[str, Item | Rejection]]:
    paper = list(figures.values())
    text = "\n".join(part for figure in paper for part in (figure.caption, *figure.mentions))
    common_words = set(re.findall(r"\b[a-z]+", text))
    for figure_id, figure in figures.items():
        if len(figure.caption) > MAX_EDITED_CHARACTERS:
            yield figure_id, Rejection(reason="caption_too_long")
            continue
        slots = [
            *vocabulary_slots(figure.caption, text, pack),
            *printed_slots(figure, paper),
            *panel_slots(figure, common_words, pack),
        ]
        yield figure_id, _item(figure, slots)


def _item(figure: Figure, found: list[Slot]) -> Item | Rejection:
    caption = figure.caption
    off_limits = protected(caption)
    slots = [slot for slot in found if not overlap(slot.spans, off_limits)]
    if not slots:
        return Rejection(reason="nothing_to_refute")
    variants = next(_designs(slots, seeded("perturbed", caption)), None)
    if variants is None:
        return Rejection(reason="no_balanced_edits")
    wrong = [
        apply(
            caption, [change for slot, edit in variant for change in zip(slot.spans, edit.texts, strict=True)]
        )
        for variant in variants
    ]
    notes = dict.fromkeys(edit.note for variant in variants for _, edit in variant)
    return caption_item("perturbed", figure, figure.image or "", caption, wrong, edits=list(notes))


def _designs(slots: list[Slot], random: Random) -> Iterator[list[Variant]]:
    """Those that are hardest to guess come first."""
    random.shuffle(slots)
    slots.sort(key=lambda slot: slot.kind)
    # Each slot is drawn once. Drawing until it works would favour common true values.
    halves = [(slot, edit) for slot in slots for edit in slot.draw(2, random)]
    for kind in Kind:
        yield from _grids([half for half in halves if half[0].kind <= kind])
        yield from _rows([slot for slot in slots if slot.kind == kind], random)


def _grids(halves: Variant) -> Iterator[list[Variant]]:
    for first, second in combinations(halves, 2):
        if not overlap(first[0].spans, second[0].spans) and not first[1].claims & second[1].claims:
            yield [[first], [second], [first, second]]


def _rows(slots: list[Slot], random: Random) -> Iterator[list[Variant]]:
    for slot in slots:
        if edits := slot.draw(OPTIONS, random):
            yield [[(slot, edit)] for edit in edits]
