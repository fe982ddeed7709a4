"""The recipes that need no model, over the figures of one paper."""

import re
from collections.abc import Callable, Iterator, Mapping

from figmill.generators.panel import panel_items
from figmill.generators.perturbed import perturbed_items
from figmill.generators.sibling import sibling_items
from figmill.generators.words import words
from figmill.prompts.packs import DomainPack
from figmill.records.base import Rejection
from figmill.records.items import Attempt, Item
from figmill.records.papers import Figure
from figmill.settings import QuestionSettings, Recipe

MIN_CAPTION_WORDS = 3
# No caption is this long: it has run on into the body.
MAX_CAPTION_CHARACTERS = 8000
LEANS_ON_ANOTHER = re.compile(r"(?:the )?(?:same|as|like|similar)\b[^.]{0,20}\bfig", re.IGNORECASE)

RECIPES: dict[
    Recipe, Callable[[Mapping[str, Figure], DomainPack], Iterator[tuple[str, Item | Rejection]]]
] = {
    "perturbed": perturbed_items,
    "sibling": sibling_items,
    "panel": panel_items,
}


def write_items(figures: Mapping[str, Figure], settings: QuestionSettings, pack: DomainPack) -> list[Attempt]:
    """One attempt for each figure, given by its id, and each recipe."""
    unfit = {key: fault for key, figure in figures.items() if (fault := _unfit(figure, settings))}
    fit = {key: figure for key, figure in figures.items() if key not in unfit}
    return [
        Attempt(figure_id=key, recipe=recipe, outcome=outcome)
        for recipe in settings.recipes
        for key, outcome in [*unfit.items(), *RECIPES[recipe](fit, pack)]
    ]


def _unfit(figure: Figure, settings: QuestionSettings) -> Rejection | None:
    if not figure.image:
        return Rejection(reason="no_picture")
    if figure.continued:
        return Rejection(reason="spans_pages")
    if len(words(figure.caption)) < MIN_CAPTION_WORDS:
        return Rejection(reason="caption_too_short")
    if len(figure.caption) > MAX_CAPTION_CHARACTERS:
        return Rejection(reason="caption_too_long")
    if LEANS_ON_ANOTHER.match(figure.caption):
        return Rejection(reason="refers_to_another_figure")
    if (figure.richness or 1) < settings.min_richness:
        return Rejection(reason="too_plain")
    return None
