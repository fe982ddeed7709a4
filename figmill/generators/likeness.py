"""Whether a picture can decide between two descriptions."""

from itertools import takewhile

from figmill.generators.prose import PREPOSITIONS, any_phrase, content_words, words
from figmill.prompts.packs import DomainPack

# With this share of its words in another figure's caption, a caption may well be true of that figure too.
MAX_SHARED_WORDS = 0.7


def look_different(first: str, second: str, printed: str, pack: DomainPack) -> bool:
    """Two panels differ in their kind of display or quantity, or in words that the figure prints.

    Members of a series (5%, 10%) and unlabelled samples look alike.
    """
    only_first, only_second = _named(first) - _named(second), _named(second) - _named(first)
    if not only_first or not only_second:
        return False
    shown = content_words(printed)
    if only_first <= shown and only_second <= shown:
        return True
    subjects = _subject(first), _subject(second)
    one, other = map(_named, subjects)
    return bool(one - other and other - one) and all(map(any_phrase(pack.visible_words).search, subjects))


def could_describe(text: str, other_caption: str) -> bool:
    own = content_words(text)
    return len(own & content_words(other_caption)) >= MAX_SHARED_WORDS * len(own)


def _named(text: str) -> set[str]:
    return {word for word in content_words(text) if not word.replace(".", "").isdigit()}


def _subject(text: str) -> str:
    """What is shown, without what it is of: "SEM image" in "SEM image of the film"."""
    return " ".join(takewhile(lambda word: word not in PREPOSITIONS, words(text)))
