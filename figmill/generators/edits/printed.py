"""Another composition or number, from the same paper's captions, where the figure prints the true one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from figmill.generators.edits.slots import Edit, Kind, Slot, draw_rivals
from figmill.generators.prose import DASH_CLASS, Span
from figmill.records.papers import Figure

ELEMENTS = (
    "He|Li|Be|Ne|Na|Mg|Al|Si|Cl|Ar|Ca|Sc|Ti|Cr|Mn|Fe|Co|Ni|Cu|Zn|Ga|Ge|As|Se|Br|Kr|Rb|Sr|Zr|Nb|Mo|Ru|Rh|Pd|Ag|Cd"
    "|In|Sn|Sb|Te|Xe|Cs|Ba|La|Ce|Pr|Nd|Sm|Eu|Gd|Tb|Dy|Ho|Er|Tm|Yb|Lu|Hf|Ta|Re|Os|Ir|Pt|Au|Hg|Tl|Pb|Bi|Th"
    "|H|B|C|N|O|F|P|S|K|V|Y|I|W|U"
)
# A formula has a subscript, or a two-letter symbol beside another; acronyms such as PBS have neither.
FORMULA = re.compile(
    rf"(?<![\w/@·{DASH_CLASS}])(?=\w*[₀-₉]|[A-Z][a-z][A-Z])(?P<value>(?:(?:{ELEMENTS})(?:[₀-₉]+(?:\.[₀-₉]+)?)?)+)"
    rf"(?P<unit>)(?![\w/@·⁺⁻{DASH_CLASS}])"
)
UNITS = "°C|K|nm|[µμ]m|mm|cm|km|ms|s|min|h|mV|V|eV|keV|Hz|kHz|MHz|GHz|T|kPa|MPa|GPa|nM|[µμ]M|mM|mg|kg|%"
# Numbers in a range or ratio, and units that go on ("mg/ml", "mV s⁻¹"), are left alone.
QUANTITY = re.compile(
    rf"(?<![\w.,:/×±{DASH_CLASS}])(?<![×±:] )(?P<value>\d+(?:\.\d+)?)(?= ?(?P<unit>{UNITS})(?![\w/⁻]| \w+⁻))"
)
# Closer than this, a value may be the same one rounded.
MIN_NUMBER_RATIO = 1.2


def printed_slots(figure: Figure, paper: Sequence[Figure]) -> Iterator[Slot]:
    for name, pattern in (("composition", FORMULA), ("number", QUANTITY)):
        places = _places(figure.caption, pattern)
        for (value, unit), spans in places.items():
            if not _is_printed(value + unit, figure) or _in_list(figure.caption, spans, unit):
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


def _in_list(caption: str, spans: list[Span], unit: str) -> bool:
    """In "10, 20 and 30 nm" the order of numbers that bear no unit would have to be kept too."""
    return bool(unit) and any(re.search(r"\d(?:,|,? and| or| to) $", caption[:start]) for start, _ in spans)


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
