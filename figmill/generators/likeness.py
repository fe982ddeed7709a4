"""Whether a picture can decide between two descriptions."""

from itertools import takewhile

from figmill.captions.prose import PREPOSITIONS
from figmill.generators.words import any_phrase, content_words, words
from figmill.prompts.packs import DomainPack

# With this share of its words in another figure's caption, a caption may well be true of that figure too.
MAX_SHARED_WORDS = 0.7
# Descriptions are of different things when each has this many real words of its own, and few in common.
MIN_OWN_WORDS = 2
MAX_SHARED_BY_DIFFERENT_THINGS = 0.35
# Shorter words are mostly symbols and the names of samples.
MIN_REAL_WORD_LETTERS = 4


def look_different(first: str, second: str, printed: str, pack: DomainPack) -> bool:
    """Two panels differ in words that the figure prints, in their kind of display or quantity, or altogether.

    Members of a series (5%, 10%) and unlabelled samples look alike.
    """
    only_first, only_second = _named(first) - _named(second), _named(second) - _named(first)
    if not only_first or not only_second:
        return False
    if only_first | only_second <= content_words(printed):
        return True
    subjects = [_subject(own) for own in _after_shared_opening(words(first), words(second))]
    one, other = map(_named, subjects)
    if one - other and other - one and all(map(any_phrase(pack.visible_words).search, subjects)):
        return True
    return all(
        sum(word.isalpha() and len(word) >= MIN_REAL_WORD_LETTERS for word in own) >= MIN_OWN_WORDS
        and 1 - len(own) / len(_named(text)) <= MAX_SHARED_BY_DIFFERENT_THINGS
        for own, text in ((only_first, first), (only_second, second))
    )


def could_describe(text: str, other_caption: str) -> bool:
    own = content_words(text)
    return len(own & content_words(other_caption)) >= MAX_SHARED_WORDS * len(own)


def _named(text: str) -> set[str]:
    return {word for word in content_words(text) if not word.replace(".", "").isdigit()}


def _after_shared_opening(first: list[str], second: list[str]) -> tuple[list[str], list[str]]:
    """In "Effect of salt on root length" and "Effect of salt on leaf area", what is shown comes last."""
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
    return first[shared:], second[shared:]


def _subject(description: list[str]) -> str:
    """What is shown, without what it is of: "SEM image" in "SEM image of the film"."""
    return " ".join(takewhile(lambda word: word not in PREPOSITIONS, description))
