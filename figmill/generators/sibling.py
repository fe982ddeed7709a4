"""The true caption against those of other figures of the same paper.

A paper's figures are sorted into groups whose captions can be cut to a like length. Each figure of a
group draws its rivals evenly from the rest, so every option is as likely as any other to be the key.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from figmill.generators.choice import OPTIONS, caption_item, seeded
from figmill.generators.likeness import could_describe
from figmill.generators.openings import Opening, openings
from figmill.prompts.packs import DomainPack
from figmill.records.base import Rejection
from figmill.records.items import Item
from figmill.records.papers import Figure

MAX_LENGTH_RATIO = 2
# A thesis is grouped in runs of neighbouring figures, which bounds the search and keeps rivals on topic.
NEIGHBOURS = 24

Group = dict[str, Opening]


def sibling_items(figures: Mapping[str, Figure], _pack: DomainPack) -> Iterator[tuple[str, Item | Rejection]]:
    ids = list(figures)
    runs = -(-len(ids) // NEIGHBOURS)
    for run in range(runs):
        left = {key: figures[key] for key in ids[run * len(ids) // runs : (run + 1) * len(ids) // runs]}
        while len(group := _best_group(left)) >= OPTIONS:
            yield from _items(group, figures)
            left = {key: figure for key, figure in left.items() if key not in group}
        for key in left:
            yield key, Rejection(reason=_why_left(key, figures))


def _best_group(figures: Mapping[str, Figure]) -> Group:
    """The most figures that one range of lengths can hold; of equal groups, the least shortened."""
    cuts = {key: openings(figure.caption) for key, figure in figures.items()}
    fits = cache(could_describe)
    groups: list[Group] = [{}]
    for shortest in sorted({len(cut.plain) for options in cuts.values() for cut in options}):
        in_range = {
            key: cut
            for key, options in cuts.items()
            for cut in options
            if shortest <= len(cut.plain) <= MAX_LENGTH_RATIO * shortest
        }
        twins = {
            key: {
                other
                for other in in_range
                if other != key
                and (
                    fits(cut.plain, figures[other].caption)
                    or fits(in_range[other].plain, figures[key].caption)
                )
            }
            for key, cut in in_range.items()
        }
        group: Group = {}
        for key in sorted(in_range, key=lambda key: len(twins[key])):
            if not twins[key] & group.keys():
                group[key] = in_range[key]
        groups.append(group)
    return max(groups, key=lambda group: (len(group), sum(len(cut.plain) for cut in group.values())))


def _items(group: Group, figures: Mapping[str, Figure]) -> Iterator[tuple[str, Item]]:
    for key in group:
        figure = figures[key]
        rivals = seeded("sibling", figure.caption).sample(
            [other for other in group if other != key], OPTIONS - 1
        )
        cuts = [group[member] for member in (key, *rivals)]
        same_panels = len({cut.panels for cut in cuts}) == 1
        true, *wrong = (cut.lettered if same_panels else cut.plain for cut in cuts)
        yield key, caption_item("sibling", figure, figure.image or "", true, wrong, shortened=True)


def _why_left(key: str, figures: Mapping[str, Figure]) -> str:
    if len(figures) < OPTIONS:
        return "too_few_figures"
    caption = figures[key].caption
    others = [figure.caption for other, figure in figures.items() if other != key]
    if any(could_describe(caption, other) or could_describe(other, caption) for other in others):
        return "captions_too_alike"
    return "no_matching_rivals"
