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
        neighbours = ids[run * len(ids) // runs : (run + 1) * len(ids) // runs]
        groups = _groups({key: figures[key] for key in neighbours})
        for group in groups:
            yield from _items(group, figures)
        for key in neighbours:
            if not any(key in group for group in groups):
                yield key, Rejection(reason=_why_left(key, figures))


def _groups(figures: Mapping[str, Figure]) -> list[Group]:
    """Each new group takes as many figures as it can that have none; of equal ones, the least shortened."""
    bands = _length_bands(figures)
    fits = cache(could_describe)

    def are_twins(band: Group, key: str, other: str) -> bool:
        one, two = figures[key], figures[other]
        alike = fits(band[key].plain, two.caption) or fits(band[other].plain, one.caption)
        return alike or _both_photographs(one, two)

    twins = [
        {key: {other for other in band if other != key and are_twins(band, key, other)} for key in band}
        for band in bands
    ]
    groups: list[Group] = []
    while candidates := [
        group for band, pairs in zip(bands, twins, strict=True) if (group := _gather(band, pairs, groups))
    ]:
        placed = {key for group in groups for key in group}
        best = max(
            candidates,
            key=lambda group: (len(group.keys() - placed), sum(len(c.plain) for c in group.values())),
        )
        groups = [{key: cut for key, cut in group.items() if key not in best} for group in groups] + [best]
    return groups


def _both_photographs(one: Figure, other: Figure) -> bool:
    """Nothing in a bare micrograph says which treatment or stain it shows."""
    return bool(one.photographic and other.photographic)


def _length_bands(figures: Mapping[str, Figure]) -> list[Group]:
    """For each range of lengths, the opening of each caption that lists fewest panels and is longest."""
    cuts = [(key, cut) for key, figure in figures.items() for cut in openings(figure.caption)]
    cuts.sort(key=lambda keyed: (-keyed[1].panels, len(keyed[1].plain)))
    return [
        {key: cut for key, cut in cuts if shortest <= len(cut.plain) <= MAX_LENGTH_RATIO * shortest}
        for shortest in sorted({len(cut.plain) for _, cut in cuts})
    ]


def _gather(band: Group, twins: Mapping[str, set[str]], groups: list[Group]) -> Group | None:
    """Figures without a group, filled up if need be from groups that can spare some."""
    home = {key: index for index, group in enumerate(groups) for key in group}
    spare = [len(group) - OPTIONS for group in groups]
    gathered: Group = {}
    for key in sorted(band, key=lambda key: (key in home, len(twins[key]))):
        if twins[key] & gathered.keys():
            continue
        if key not in home:
            gathered[key] = band[key]
        elif 0 < len(gathered) < OPTIONS and spare[home[key]]:
            spare[home[key]] -= 1
            gathered[key] = band[key]
    return gathered if len(gathered) >= OPTIONS else None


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
    own, others = figures[key], [figure for other, figure in figures.items() if other != key]
    if any(_both_photographs(own, other) for other in others):
        return "pictures_too_alike"
    if any(could_describe(own.caption, o.caption) or could_describe(o.caption, own.caption) for o in others):
        return "captions_too_alike"
    return "no_matching_rivals"
