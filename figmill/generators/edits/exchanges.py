"""Exchanging what panels show."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

from figmill.captions.prose import capitalised
from figmill.generators.edits.descriptions import Description, peer_descriptions
from figmill.generators.edits.slots import Edit, Kind, Slot, other_orders
from figmill.generators.likeness import look_different
from figmill.generators.words import any_phrase, words
from figmill.prompts.packs import DomainPack
from figmill.records.papers import Figure

# Beyond this ratio of words, one description is usually the main one and the other leans on it.
MAX_LENGTH_RATIO = 2.5
# Trios grow with the cube of a list's length.
MAX_PEERS = 8


def panel_slots(figure: Figure, common_words: set[str], pack: DomainPack) -> Iterator[Slot]:
    """`common_words` are those that the paper writes in small letters. Names keep their capital."""
    # Letters that name curves rather than panels leave the picture silent on which is which.
    found = {panel.label for panel in figure.panels}
    for group in peer_descriptions(figure.caption):
        movable = [one for one in group if one.label in found and _stands_alone(one, figure.caption, pack)]
        movable = movable[:MAX_PEERS]
        capitals = {one: _wants_capital(one, group, common_words) for one in movable}
        for peers in [*combinations(movable, 2), *combinations(movable, 3)]:
            if all(_can_change_places(*pair, figure, pack) for pair in combinations(peers, 2)):
                moved = [
                    [_cased(one.text, capitals[place], common_words) for one in peers] for place in peers
                ]
                yield Slot(Kind.ORDER, tuple(one.span for one in peers), partial(_rearrange, peers, moved))


def _stands_alone(one: Description, caption: str, pack: DomainPack) -> bool:
    rest = caption[: one.span[0]] + caption[one.span[1] :]
    # An abbreviation that came before its definition would show the move.
    defined = re.findall(r"\(([A-Z]\w+?)s?\)", one.text)
    return (
        not any_phrase(pack.ordering_words).search(one.text)
        and not any(name in rest for name in defined)
        and one.text.count("(") == one.text.count(")")
    )


def _can_change_places(first: Description, second: Description, figure: Figure, pack: DomainPack) -> bool:
    short, long = sorted(len(words(one.text)) for one in (first, second))
    return long <= MAX_LENGTH_RATIO * short and look_different(
        first.text, second.text, figure.printed_text, pack
    )


def _is_common_with_capital(text: str, common_words: set[str]) -> bool:
    first = re.match(r"[A-Z][a-z]*\b", text)
    return bool(first and first[0].lower() in common_words and (len(first[0]) > 2 or first[0] in ("A", "An")))


def _wants_capital(place: Description, group: list[Description], common_words: set[str]) -> bool:
    if place.text[0].islower():
        return False
    return place.starts_sentence or any(
        _is_common_with_capital(one.text, common_words)
        for one in group
        if one == place or not one.starts_sentence
    )


def _cased(text: str, capital: bool, common_words: set[str]) -> str:
    if capital:
        return capitalised(text)
    return text[0].lower() + text[1:] if _is_common_with_capital(text, common_words) else text


def _rearrange(peers: Sequence[Description], moved: list[list[str]], ways: int, random: Random) -> list[Edit]:
    labels = ", ".join(one.label for one in peers)
    return [
        Edit(
            tuple(moved[place][source] for place, source in enumerate(order)),
            f"panels: {labels} → {', '.join(peers[source].label for source in order)}",
        )
        for order in other_orders(len(peers), ways, random)
    ]
