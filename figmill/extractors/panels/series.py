"""Picks out, from all the lone letters of a figure, the series that names its panels."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, mode

from figmill.extractors.panels.area import X, Y
from figmill.extractors.panels.letters import Letter

# Ratio of type sizes within one series. Faces differ in x-height, and panels get scaled one by one.
MAX_SIZE_RATIO = 1.35
# Ems by which the letters of one row or column may stray.
ALIGNED = 0.8
# Ems. Letters that are closer stand in a legend or name axes.
MIN_DISTANCE = 3.0
# Bounds the search where a figure is full of letters.
MAX_RIVALS = 12
# Any tick is shaped like these, so they count only in line with another letter.
BARS = ("i", "l")

# What speaks for or against a letter, beside its likeness to the glyph, which is 0.7 to 1.
FOR_ALIGNMENT = 0.15
FOR_BRACKETS = 0.1
FOR_BEING_LARGEST = 0.15
AGAINST_SIZE_RATIO = 0.4
AGAINST_ODD_BRACKETS = 0.15
# Publishers restyle the letters of a caption but not those of its figure, so this is no veto.
AGAINST_OTHER_CASE = 0.12
# Marks of significance and names of atoms come many times; a panel's letter comes once.
AGAINST_REPEATS = 0.1
# A letter this far below the rest of its series is some other shape.
MAX_SHORTFALL = 0.35


@dataclass(frozen=True)
class Series:
    letters: tuple[Letter, ...]
    # The mean of the letters' merits.
    merit: float


def likely_series(found: Sequence[Letter], labels: Sequence[str], capital: bool) -> list[Series]:
    """Sets of letters in one style, at most one a label: the fullest first, and then the best."""
    rivals = {label: _distinct([letter for letter in found if letter.label == label]) for label in labels}
    largest = max((letter.em for letter in found), default=1.0)
    grown = (
        _grow(seed, rivals, largest, capital) for label in labels[:3] for seed in rivals[label][:MAX_RIVALS]
    )
    best = {series.letters: series for series in sorted(grown, key=lambda series: series.merit)}
    return sorted(best.values(), key=lambda series: (-len(series.letters), -series.merit))


def _distinct(letters: list[Letter]) -> list[Letter]:
    """One reading of each letter that several layers show."""
    kept: list[Letter] = []
    for letter in sorted(letters, key=lambda letter: -letter.likeness - letter.bracketed):
        if not any(other.capital == letter.capital and other.area.holds(letter.area) for other in kept):
            kept.append(letter)
    return sorted(kept, key=lambda letter: (not letter.bracketed, -letter.em * letter.likeness**4))


def _grow(seed: Letter, rivals: dict[str, list[Letter]], largest: float, capital: bool) -> Series:
    alike = {label: _most_like(seed, letters) for label, letters in rivals.items()}
    chosen = {seed.label: seed}

    def merit(letter: Letter) -> float:
        others = [other for other in chosen.values() if other.label != letter.label]
        twins = sum(
            other.bracketed == letter.bracketed and other.likeness > letter.likeness - 0.05
            for other in alike[letter.label]
        )
        return (
            letter.likeness
            + FOR_ALIGNMENT * any(_aligned(letter, other) for other in others)
            + FOR_BRACKETS * letter.bracketed
            + FOR_BEING_LARGEST * (letter.em / largest - 1)
            - AGAINST_SIZE_RATIO * (_size_ratio(letter, seed) - 1)
            - AGAINST_ODD_BRACKETS * (letter.bracketed != mode(x.bracketed for x in chosen.values()))
            - AGAINST_OTHER_CASE * (letter.capital != capital)
            - AGAINST_REPEATS * (twins > 1)
        )

    # The second round sees which letters line up with those chosen after them.
    for label in [label for label in alike if label != seed.label] * 2:
        others = [other for other in chosen.values() if other.label != label]
        free = [letter for letter in alike[label] if all(_apart(letter, other) for other in others)]
        if label in BARS:
            free = [letter for letter in free if any(_aligned(letter, other) for other in others)]
        if free:
            chosen[label] = max(free, key=merit)
    # A wrong letter would be masked in place of the right one, which is worse than a letter missing.
    merits = {label: merit(letter) for label, letter in chosen.items()}
    typical = median(merits.values())
    chosen = {label: letter for label, letter in chosen.items() if merits[label] > typical - MAX_SHORTFALL}
    letters = tuple(chosen[label] for label in rivals if label in chosen)
    return Series(letters, sum(map(merit, letters)) / len(letters))


def _most_like(seed: Letter, letters: list[Letter]) -> list[Letter]:
    alike = [x for x in letters if x.capital == seed.capital and _size_ratio(x, seed) < MAX_SIZE_RATIO]
    alike.sort(key=lambda x: (x.bracketed != seed.bracketed, _size_ratio(x, seed) - x.likeness))
    return alike[:MAX_RIVALS]


def _size_ratio(one: Letter, other: Letter) -> float:
    return max(one.em, other.em) / min(one.em, other.em)


def _aligned(one: Letter, other: Letter) -> bool:
    return any(abs(one.area.middle(axis) - other.area.middle(axis)) < ALIGNED * one.em for axis in (X, Y))


def _apart(one: Letter, other: Letter) -> bool:
    return any(
        abs(one.area.middle(axis) - other.area.middle(axis)) > MIN_DISTANCE * one.em for axis in (X, Y)
    )
