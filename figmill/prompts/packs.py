"""Domain packs: a field's vocabulary, in one TOML file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from figmill.errors import UsageError
from figmill.settings import Section, read_toml

SHIPPED = Path(__file__).with_name("domains")
BASE_PACK = SHIPPED / "general.toml"

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Term(Section):
    name: Words
    # How often captions use it, against the other terms of its family.
    weight: float = Field(gt=0)
    plural: Words | None = None
    long: Words | None = None
    # The word that follows it, in the singular and the plural: an XRD "pattern", a Raman "spectrum".
    noun: tuple[Words, Words] | None = None
    # The term of which this is another spelling or a synonym, and the term that it is easily taken for.
    # Neither is ever offered against it.
    same_as: Words | None = None
    like: Words | None = None
    # Words that betray this term: a caption that has one is answerable without its picture.
    signs: list[Words] = []
    # Words beside which it would be implausible, such as black beside "shading".
    unlikely_with: list[Words] = []

    @property
    def meaning(self) -> str:
        return self.same_as or self.name


class Family(Section):
    """Terms that can stand in the same place in a caption, and that a picture tells apart."""

    terms: list[Term] = Field(min_length=2)
    # A term has this family's sense before one of `followed_by` or after one of `preceded_by`.
    # With neither list it always has.
    followed_by: list[Words] = []
    preceded_by: list[Words] = []
    # A term after any word but a function word or a neutral one is part of another name: "quantum dots".
    opens_phrase: bool = False
    # If given, the paper's captions or context must have one of these: a quasar has no XRD pattern.
    field_words: list[Words] = []
    # If given, the clause must also have one of these.
    needs: list[Words] = []
    # Words that betray whichever term shares a clause with them.
    signs: list[Words] = []
    # Words that do so anywhere in the caption.
    caption_signs: list[Words] = []
    # Further groups of terms that look too much alike to be offered together.
    confusable: list[list[Words]] = []
    # Whether authors choose among the terms freely, as among colours. Such edits are preferred, being
    # the hardest to guess, and two such terms in one caption may also change places.
    arbitrary: bool = False

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        heads = {term.name for term in self.terms if not term.same_as}
        if unknown := sorted({term.same_as for term in self.terms if term.same_as} - heads):
            raise ValueError(f"same_as must name a term that has no same_as itself, not {', '.join(unknown)}")
        if unknown := sorted({term.like for term in self.terms if term.like}.union(*self.confusable) - heads):
            raise ValueError(
                f"like and confusable must name terms that have no same_as, not {', '.join(unknown)}"
            )
        if len({bool(term.noun) for term in self.terms}) > 1:
            raise ValueError("either every term has a noun or none has")
        return self

    def synonyms(self, term: Term) -> list[Term]:
        return [one for one in self.terms if one.meaning == term.meaning]

    def look(self, term: Term) -> str:
        """The name that a term shares with its synonyms and look-alikes."""
        return next((one.like for one in self.synonyms(term) if one.like), term.meaning)

    def look_different(self, terms: Sequence[Term]) -> bool:
        return len({self.look(term) for term in terms}) == len(terms) and all(
            sum(term.meaning in group for term in terms) < 2 for group in self.confusable
        )


class DomainPack(Section):
    families: dict[str, Family] = {}
    # Kinds of display and measured quantities: what a panel shows at a glance or names on an axis.
    visible_words: list[Words] = []
    # Words that fix a panel's place among the others, so that moving it would show in the text.
    ordering_words: list[Words] = []
    # Words that can stand before any term without changing what it is.
    neutral_words: list[Words] = []


def load_pack(domain: str, workspace: Path) -> DomainPack:
    """A pack adds to the general one; a family of the same name replaces that family."""
    base = read_toml(BASE_PACK, DomainPack)
    is_file = domain.lower().endswith(".toml")
    path = workspace / domain if is_file else SHIPPED / f"{domain.strip().lower()}.toml"
    if not path.is_file():
        names = ", ".join(sorted(pack.stem for pack in SHIPPED.glob("*.toml")))
        missing = f"{path} does not exist" if is_file else f"there is no pack named {domain!r}"
        raise UsageError(
            f"questions.domain: {missing}; give one of {names}, or a .toml file in the workspace"
        )
    own = base if path == BASE_PACK else read_toml(path, DomainPack)
    return DomainPack(
        families=base.families | own.families,
        visible_words=sorted({*base.visible_words, *own.visible_words}),
        neutral_words=sorted({*base.neutral_words, *own.neutral_words}),
        ordering_words=sorted({*base.ordering_words, *own.ordering_words}),
    )
