"""Where a caption uses a family's terms, in what form, and whether in the family's sense."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from figmill.captions.prose import Span, capitalised, clause_at
from figmill.generators.words import DASHES, FUNCTION_WORDS, any_phrase, literal
from figmill.prompts.packs import Family, Term

Form = Literal["both", "long", "short"]

# A term that one of these narrows ("pale green", "upside-down triangles") has no like among the others.
NARROWED = re.compile(
    rf"(?:[{DASHES}/]|\b(?:light|dark|pale|bright|deep)(?:er)? |shades? of |\w[{DASHES}]\w+ |inverted )$",
    re.I,
)
STARTS_SENTENCE = re.compile(r"(?:^|[.!?] )(?:\(?[^\s()]{1,5}\) )?$")
# After "in", a colour ends its phrase: "in red," but not "in red blood cells".
ENDS_PHRASE = re.compile(r"\s*(?:[,.;:)]|$)|\s+(?:and|or|for|with|while|whereas)\b")
# "(red)" and "(red, n = 4)" are legends; "(red, white and rosé)" lists wines.
CLOSES_LEGEND = re.compile(r"[);]|, (?![a-z]+(?:,| and| or|\)))", re.I)
LIST_JOINT = r"(?:, (?:and |or )?| and | or )"


@dataclass(frozen=True)
class Mention:
    term: Term
    span: Span
    form: Form
    plural: bool
    capital: bool
    in_sense: bool
    # One of a bare list, as in "red and green loops", where the order says nothing.
    unordered: bool

    def written_as(self, term: Term) -> str:
        """Another term in this one's place and form."""
        text = term.name
        if self.form == "both":
            text = f"{term.long} ({term.name})"
        elif self.form == "long":
            text = term.long or text
        if term.noun:
            text = f"{text} {term.noun[self.plural]}"
        elif self.plural:
            text = term.plural or text
        return capitalised(text) if self.capital else text


def find_mentions(caption: str, family: Family, neutral_words: Sequence[str]) -> list[Mention]:
    matches = [(match, term) for term in family.terms for match in re.finditer(_pattern(term), caption)]
    mentions: list[Mention] = []
    for match, term in sorted(matches, key=lambda found: (found[0].start(), -found[0].end())):
        if mentions and match.start() < mentions[-1].span[1]:
            continue
        parts = {name for name, text in match.groupdict().items() if text}
        written_small = (term.long if "long" in parts and term.long else term.name)[0].islower()
        mentions.append(
            Mention(
                term,
                match.span(),
                form="both" if "bracketed" in parts else "long" if "long" in parts else "short",
                plural=bool(parts & {"plural", "nouns"}),
                capital=match[0][0].isupper()
                if written_small
                else bool(STARTS_SENTENCE.search(caption[: match.start()])),
                in_sense=(not term.noun or bool(parts & {"noun", "nouns"}))
                and _in_sense(caption, match.span(), family, neutral_words),
                unordered=_is_unordered(caption, match.span(), family),
            )
        )
    return mentions


def _pattern(term: Term) -> str:
    def spelt(phrase: str) -> str:
        # Only an acronym's case matters: STEM is not a stem.
        return literal(phrase) if phrase.isupper() else f"(?i:{literal(phrase)})"

    forms = [rf"(?P<long>{spelt(term.long)})(?P<bracketed> \({spelt(term.name)}\))?"] if term.long else []
    forms += [f"(?P<plural>{spelt(term.plural)})"] if term.plural else []
    noun = f"(?: (?:(?P<nouns>{spelt(term.noun[1])})|(?P<noun>{spelt(term.noun[0])})))?" if term.noun else ""
    return rf"(?<!\w)(?:{'|'.join([*forms, spelt(term.name)])}){noun}(?!\w)"


def _in_sense(caption: str, span: Span, family: Family, neutral_words: Sequence[str]) -> bool:
    before, after = caption[: span[0]], caption[span[1] :]
    if NARROWED.search(before) or after[:1] in (*DASHES, "/"):
        return False
    if family.opens_phrase and not _opens_phrase(before, after, family, neutral_words):
        return False
    if not family.followed_by and not family.preceded_by:
        return True
    if before.endswith("(") and "(" in family.preceded_by and CLOSES_LEGEND.match(after):
        return True
    # In "red and blue lines" or "in red and blue", the list as a whole has the sense.
    sibling = _any_term(family)
    before = re.sub(rf"(?:{sibling}{LIST_JOINT})+$", "", before, flags=re.I)
    after = re.sub(rf"^(?:{LIST_JOINT}{sibling})+", "", after, flags=re.I)
    if any_phrase(family.followed_by).match(after.lstrip()):
        return True
    lead = re.search(r"(:|\w+) $", before)
    return bool(lead and lead[1].lower() in family.preceded_by and ENDS_PHRASE.match(after))


def _any_term(family: Family) -> str:
    return any_phrase(name for term in family.terms for name in (term.name, term.plural) if name).pattern


def _is_unordered(caption: str, span: Span, family: Family) -> bool:
    sibling = _any_term(family)
    before = re.search(rf"{sibling}{LIST_JOINT}$", caption[: span[0]], re.I)
    after = re.match(rf"{LIST_JOINT}{sibling}", caption[span[1] :], re.I)
    return bool(before or after) and "respectively" not in clause_at(caption, span[0])


def _opens_phrase(before: str, after: str, family: Family, neutral_words: Sequence[str]) -> bool:
    previous, following = re.search(r"(\w+) $", before), re.match(r" (\w+)", after)
    return all(
        not word or any_phrase([*FUNCTION_WORDS, *neutral_words, *allowed]).fullmatch(word[1])
        for word, allowed in ((previous, family.preceded_by), (following, family.followed_by))
    )
