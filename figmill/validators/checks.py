"""Checks that need no model. Each is named for the fault that it finds."""

import unicodedata
from collections.abc import Callable
from string import ascii_uppercase

from figmill.records.base import Rejection
from figmill.records.items import Item
from figmill.tasks import TASKS

# Letters in a row that figure and caption do not share by chance; an axis title is shorter.
QUOTED_LETTERS = 60
MIN_WHOLE_CAPTION_LETTERS = 20


def malformed(item: Item, _printed: str) -> bool:
    count = TASKS[item.task].options
    return not (
        item.images
        and len(item.options) == count
        and all(map(_letters, item.options))
        and len(item.answer) == 1
        and item.answer[0] in list(ascii_uppercase[:count])
    )


def duplicate_options(item: Item, _printed: str) -> bool:
    return len(set(map(_letters, item.options))) < len(item.options)


def garbled_text(item: Item, _printed: str) -> bool:
    """Glyphs that the PDF gave no meaning."""
    return any(
        char == "\N{REPLACEMENT CHARACTER}" or unicodedata.category(char) in ("Cc", "Co")
        for option in item.options
        for char in option
    )


def key_in_picture(item: Item, printed: str) -> bool:
    """A crop that shows its own caption tests reading, not seeing."""
    shown = _letters(printed)
    for key in map(_letters, item.answer_texts):
        size = min(QUOTED_LETTERS, max(len(key), MIN_WHOLE_CAPTION_LETTERS))
        if any(key[start : start + size] in shown for start in range(len(key) - size + 1)):
            return True
    return False


CHECKS: dict[str, Callable[[Item, str], bool]] = {
    check.__name__: check for check in (malformed, duplicate_options, garbled_text, key_in_picture)
}


def check_item(item: Item, printed: str) -> Rejection | None:
    """The first fault of an item, given the text that is printed in its figure."""
    return next(
        (Rejection(reason=name) for name in TASKS[item.task].checks if CHECKS[name](item, printed)), None
    )


def _letters(text: str) -> str:
    """Letters, digits and symbols, so that case, spacing and punctuation do not count."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LNS")
