"""From a true text and wrong ones to an item."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

from figmill.prompts.wording import question
from figmill.records.base import digest
from figmill.records.items import Item
from figmill.records.papers import Figure
from figmill.tasks import CAPTION_MATCH

OPTIONS = CAPTION_MATCH.options
WRITER = "rules"


def seeded(*content: object) -> Random:
    return Random(digest(*content))


def caption_item(
    recipe: str,
    figure: Figure,
    image: str,
    true: str,
    wrong: Sequence[str],
    *,
    edits: Sequence[str] = (),
    panel: str | None = None,
    shortened: bool = False,
) -> Item:
    options = sorted([true, *wrong])
    # The order depends on the options alone, so it cannot tell which is the key.
    seeded(options).shuffle(options)
    return Item(
        task=CAPTION_MATCH.name,
        recipe=recipe,
        images=[image],
        question=question(CAPTION_MATCH.name, panel=panel is not None, shortened=shortened),
        options=options,
        answer=[ascii_uppercase[options.index(true)]],
        writer=WRITER,
        evidence=figure.caption,
        panel=panel,
        edits=list(edits),
    )
