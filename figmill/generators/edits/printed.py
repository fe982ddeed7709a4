"""Another composition or number, from the same paper's captions, where the figure prints the true one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from figmill.captions.prose import Span
from figmill.generators.edits.slots import Edit, Kind, Slot, draw_rivals
from figmill.generators.words import DASH_CLASS
from figmill.records.papers import Figure

ELEMENTS = (
    "He|Li|Be|Ne|Na|Mg|Al|Si|Cl|Ar|Ca|Sc|Ti|Cr|Mn|Fe|Co|Ni|Cu|Zn|Ga|Ge|As|Se|Br|Kr|Rb|Sr|Zr|Nb|Mo|Ru|Rh|Pd|Ag|Cd"
    "|In|Sn|Sb|Te|Xe|Cs|Ba|La|Ce|Pr|Nd|Sm|Eu|Gd|Tb|Dy|Ho|Er|Tm|Yb|Lu|Hf|Ta|Re|Os|Ir|Pt|Au|Hg|Tl|Pb|Bi|Th"
    "|H|B|C|N|O|F|P|S|K|V|Y|I|W|U"
)
# A formula is a common gas, or has two elements with a subscript or small letter; PBS and F₁ are neither.
FORMULA = re.compile(
    rf"(?<![\w/@·{DASH_CLASS}])(?=[HNO]₂|O₃|[A-Z][a-z][₀-₉]*[A-Z]|[A-Z]\w*[₀-₉][A-Z]|[A-Z]{{2}}\w*[₀-₉])"
    rf"(?P<value>(?:(?:{ELEMENTS})(?:[₀-₉]+(?:\.[₀-₉]+)?)?)+)"
    rf"(?P<unit>)(?![\w/@·⁺⁻{DASH_CLASS}])"
)
UNITS = "°C|K|nm|[µμ]m|mm|cm|km|ms|s|min|h|mV|V|eV|keV|Hz|kHz|MHz|GHz|T|kPa|MPa|GPa|nM|[µμ]M|mM|mg|kg|%"
# Numbers in a range or ratio, and units that go on ("mg/ml", "mV s⁻¹"), are left alone.
QUANTITY = re.compile(
    rf"(?<![\w.,:/×±{DASH_CLASS}])(?<![×±:] )(?P<value>\d+(?:\.\d+)?)(?= ?(?P<unit>{UNITS})(?![\w/⁻]| \w+⁻))"
)
NAMES_A_COMPOUND = re.compile(
    r"\b(?:\w*(?:ox|chlor|nitr|sulf|carb|fluor)ide|\w*(?:nitr|sulf|carbon|phosph)ate|\w*ethane|water|ozone|ammonia|\w+gen|silica|alumina|titania)s?\b",
    re.I,
)
# Closer than this, a value may be the same one rounded.
MIN_NUMBER_RATIO = 1.2


def printed_slots(figure: Figure, paper: Sequence[Figure]) -> Iterator[Slot]:
    for name, pattern in (("composition", FORMULA), ("number", QUANTITY)):
        places = _places(figure.caption, pattern)
        for (value, unit), spans in places.items():
            if not _is_printed(value + unit, figure) or _is_tied(figure.caption, value, spans, unit):
                continue
            # As often as the paper's own captions use them, so the true value is no likelier than its rivals.
            counts = Counter(v for other in paper for v, u in _places(other.caption, pattern) if u == unit)
            beside = [v for v, u in places if u == unit and v != value]
            weights = {
                rival: float(count)
                for rival, count in counts.items()
                if rival == value
                or (_fits(rival, value, beside, unit) and not _is_printed(rival + unit, figure))
            }
            yield Slot(Kind.SUBJECT, tuple(spans), partial(_replace, name, value, unit, len(spans), weights))


def _places(caption: str, pattern: re.Pattern[str]) -> dict[tuple[str, str], list[Span]]:
    places = defaultdict(list)
    for match in pattern.finditer(caption):
        places[match["value"], match["unit"]].append(match.span("value"))
    return places


def _is_printed(text: str, figure: Figure) -> bool:
    spaced_freely = r"\s*".join(map(re.escape, unicodedata.normalize("NFKC", text)))
    return bool(
        re.search(rf"(?<![\w.]){spaced_freely}(?!\w)", unicodedata.normalize("NFKC", figure.printed_text))
    )


def _is_tied(caption: str, value: str, spans: list[Span], unit: str) -> bool:
    """Whether the caption says the same thing in another way too, or lists it, so an edit would show."""
    if len(re.findall(rf"(?<![\w.]){re.escape(value)}(?![\d₀-₉])", caption)) > len(spans):
        return True
    for start, end in spans:
        before, after = caption[:start], caption[end:].lstrip().removeprefix(unit)
        glossed = before.endswith("(") or re.match(r" ?\((?![a-z]\))", after, re.I)
        listed = re.search(r"\d(?:,|,? and| or| to) $", before)
        orbital = unit == "s" and re.search(rf"\b(?:{ELEMENTS}) $", before)
        if glossed or orbital or (unit and listed):
            return True
    return not unit and bool(NAMES_A_COMPOUND.search(caption))


def _fits(rival: str, value: str, beside: list[str], unit: str) -> bool:
    """A rival is new to the caption, and a number keeps its place in the caption's series."""
    if not unit:
        return rival not in beside
    low, high = sorted((float(rival), float(value)))
    return (
        low > 0
        and high >= low * MIN_NUMBER_RATIO
        and not any(low <= float(other) <= high for other in beside)
    )


def _replace(
    name: str, value: str, unit: str, places: int, weights: dict[str, float], ways: int, random: Random
) -> list[Edit]:
    # A number claims its unit: two new ones in a series could cross.
    return [
        Edit((rival,) * places, f"{name}: {value} → {rival} {unit}".strip(), frozenset([unit or rival]))
        for rival in draw_rivals(value, weights, ways, random)
    ]
