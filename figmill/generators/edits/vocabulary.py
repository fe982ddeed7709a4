"""Another colour, marker or technique, from a domain pack's weighted vocabulary."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from random import Random

from figmill.captions.prose import Span, clause_at
from figmill.generators.edits.mentions import Mention, find_mentions
from figmill.generators.edits.slots import Edit, Kind, Slot, draw_rivals, other_orders
from figmill.generators.words import any_phrase
from figmill.prompts.packs import DomainPack, Family, Term


@dataclass(frozen=True)
class Usage:
    """Every mention of one term in a caption. An edit changes them all."""

    family: Family
    term: Term
    mentions: tuple[Mention, ...]
    clauses: tuple[str, ...]

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(mention.span for mention in self.mentions)

    def written_as(self, term: Term) -> tuple[str, ...]:
        return tuple(mention.written_as(term) for mention in self.mentions)

    def suits(self, term: Term) -> bool:
        has_the_forms = term.long or all(mention.form == "short" for mention in self.mentions)
        unlikely = any_phrase(word for one in self.family.synonyms(term) for word in one.unlikely_with)
        return bool(has_the_forms) and not any(map(unlikely.search, self.clauses))


def vocabulary_slots(caption: str, paper_text: str, pack: DomainPack) -> Iterator[Slot]:
    for name, family in pack.families.items():
        mentions = find_mentions(caption, family, pack.neutral_words)
        if not mentions or any_phrase(family.caption_signs).search(caption):
            continue
        if family.field_words and not any_phrase(family.field_words).search(paper_text):
            continue
        usages = list(_editable(caption, family, mentions))
        kind = Kind.ARBITRARY if family.arbitrary else Kind.SUBJECT
        offers = {}
        for usage in usages:
            # One colour for two things would show that the caption had been edited.
            taken = {mention.term.meaning for mention in mentions} - {usage.term.meaning}
            offered = [term for term in family.terms if term.meaning not in taken and usage.suits(term)]
            yield Slot(kind, usage.spans, partial(_replace, name, usage, offered))
            offers[usage.spans] = offered
        movable = [
            usage for usage in usages if family.arbitrary and not any(m.unordered for m in usage.mentions)
        ]
        for peers in [*combinations(movable, 2), *combinations(movable, 3)]:
            terms = [usage.term for usage in peers]
            if family.look_different(terms) and all(usage.suits(term) for usage in peers for term in terms):
                spans = tuple(span for usage in peers for span in usage.spans)
                yield Slot(Kind.ORDER, spans, partial(_exchange, name, peers))
                if len(peers) == 2:
                    yield Slot(Kind.PAIR, spans, partial(_vary_pair, name, peers, offers))


def _editable(caption: str, family: Family, mentions: list[Mention]) -> Iterator[Usage]:
    by_meaning = defaultdict(list)
    for mention in mentions:
        by_meaning[mention.term.meaning].append(mention)
    for group in by_meaning.values():
        clauses = tuple(clause_at(caption, mention.span[0]) for mention in group)
        usage = Usage(family, group[0].term, tuple(group), clauses)
        signs = any_phrase(sign for term in family.synonyms(usage.term) for sign in term.signs)
        if (
            all(mention.term == usage.term and mention.in_sense for mention in group)
            and usage.suits(usage.term)
            and not signs.search(_without(caption, usage.spans))
            and not any(map(any_phrase(family.signs).search, clauses))
            and (not family.needs or all(map(any_phrase(family.needs).search, clauses)))
        ):
            yield usage


def _without(caption: str, spans: Sequence[Span]) -> str:
    for start, end in reversed(spans):
        caption = caption[:start] + caption[end:]
    return caption


def _rivals(usage: Usage, offered: list[Term], ways: int, random: Random) -> list[Term]:
    family = usage.family
    by_look = defaultdict(list)
    for term in offered:
        by_look[family.look(term)].append(term)
    weights = {look: sum(term.weight for term in terms) for look, terms in by_look.items()}
    rivals = [
        random.choices(by_look[look], [term.weight for term in by_look[look]])[0]
        for look in draw_rivals(family.look(usage.term), weights, ways, random)
    ]
    return rivals if family.look_different([usage.term, *rivals]) else []


def _edit(name: str, usages: Sequence[Usage], terms: Sequence[Term]) -> Edit:
    texts = tuple(text for usage, term in zip(usages, terms, strict=True) for text in usage.written_as(term))
    before, after = (", ".join(term.name for term in row) for row in ([one.term for one in usages], terms))
    return Edit(texts, f"{name}: {before} → {after}", frozenset(map(usages[0].family.look, terms)))


def _replace(name: str, usage: Usage, offered: list[Term], ways: int, random: Random) -> list[Edit]:
    return [_edit(name, [usage], [rival]) for rival in _rivals(usage, offered, ways, random)]


def _exchange(name: str, peers: Sequence[Usage], ways: int, random: Random) -> list[Edit]:
    orders = other_orders(len(peers), ways, random)
    return [_edit(name, peers, [peers[source].term for source in order]) for order in orders]


def _vary_pair(
    name: str, pair: Sequence[Usage], offers: Mapping[tuple[Span, ...], list[Term]], ways: int, random: Random
) -> list[Edit]:
    """Two palettes, each in both orders.

    Authors choose colours together, so if each were replaced apart, the key would be the one usual pair.
    """
    if ways != 2 * len(pair):
        return []
    changed, kept = random.sample(pair, 2)
    offered = [
        term
        for term in offers[changed.spans]
        if kept.suits(term) and kept.family.look_different([term, kept.term])
    ]
    rivals = _rivals(changed, offered, 2, random)
    if not rivals:
        return []
    true = [usage.term for usage in pair]
    other = [rivals[0] if usage is changed else usage.term for usage in pair]
    return [_edit(name, pair, terms) for terms in (true[::-1], other, other[::-1])]
