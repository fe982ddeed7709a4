"""From a font's glyphs to readable characters."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

import pymupdf

from figmill.extractors.wording import SOFT_HYPHEN

# Holds the place of a glyph that cannot be read, until its line is written out.
UNREAD = "\ufffd"

_SUPERSCRIPTS = dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_SUBSCRIPTS = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
# Early letters mark notes and affiliations.
_NOTE_MARKS = dict(zip("abcdefgh", "ᵃᵇᶜᵈᵉᶠᵍʰ", strict=True))
_RAISED = _SUPERSCRIPTS | _NOTE_MARKS | {"◦": "°", "∘": "°", "o": "°", "*": "*"}

# Word processors move the Symbol font's encoding into the private-use area.
_SYMBOL_FONT = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWXY-"
        "\xa3\xb3\xb0\xb1\xb4\xb8\xb9\xbb\xae\xac\xa5\xb7\xa2\xd7+=<>()[]%/ ",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ−≤≥°±×÷≠≈→←∞•′·+=<>()[]%/ ",
        strict=True,
    )
)
# Slots of TeX's symbol font, which many typesetting systems embed with no Unicode map.
_TEX_SYMBOLS = {0: "−", 1: "·", 2: "×", 3: "∗", 6: "±", 14: "°", 15: "•", 20: "≤", 21: "≥", 24: "∼", 25: "≈"}
_TEX_SYMBOL_FONT = re.compile(r"cmsy|mtsy|mthsy|maths?_?sym", re.I)
# Bitmap fonts give ligatures by their slots in TeX's old and new text encodings.
_TEX_LIGATURES = dict(
    zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True)
)
_TEX_LIGATURE = re.compile(r"[\x0b-\x0f\x1b-\x1f](?=[a-z])|(?<=[a-z])[\x0b\x1b]")
# Symbol fonts also keep these signs in the slots of Latin-1 letters.
_MISPLACED_SIGNS = str.maketrans("¼þðÞ", "=+()")
_ONLY_MISPLACED_SIGNS = re.compile(r"[¼þðÞ\s]+")

_PLAIN = str.maketrans(
    {"\u2010": "-", "\u2011": "-"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)}
    | {chr(0xF000 + ord(slot)): sign for slot, sign in _SYMBOL_FONT.items()}
)
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˚¸˘˙", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a\u0327\u0306\u0307", strict=True)
)
_DEGREE_LOOKALIKE = re.compile(r"[◦˚º](?=[CF]\b)|(?<=\d)˚(?!A)")
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˚¸˘˙]|(?<=\w)`)([A-Za-zı])")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u2060-\u2064\ud800-\uf8ff\ufeff\ufffd-\uffff\U000f0000-\U0010ffff]"
)
_PRIVATE_IN_WORD = re.compile("([a-z]{0,4})([\ue000-\uefff])([a-z]{0,4})")
# Common stems, by which to tell which ligature a private-use glyph stands for.
_LIGATURE_STEMS = {
    "fi": re.compile("first|fic|fig|fin[aed]|fil[mtel]|fie[ld]|firm|five|fix|fib"),
    "fl": re.compile("flu[oiex]|flow|flec|flex|fla[tsmk]"),
    "ft": re.compile("after|shift|left|soft|often"),
    "ff": re.compile("diff|effe|affe|buff|offe"),
    "ffi": re.compile("effic|suffic|diffic|affin"),
    "ti": re.compile("tion|tive|time|tial"),
    "tt": re.compile("atte[rmn]|ette[rd]|latti|botto"),
}


def as_script(text: str, raised: bool) -> str:
    """Sub- or superscript characters where Unicode has them all, else the text as it is."""
    table = _RAISED if raised else _SUBSCRIPTS
    core = text.strip()
    is_word = raised and len(core) > 1 and core.isalpha() and not set(core) <= _NOTE_MARKS.keys()
    if is_word or not all(char in table or char in ",. " for char in core):
        return text
    return "".join(table.get(char, char) for char in text)


def plain(text: str) -> str:
    """For a run of one font."""
    if not text.isprintable():
        text = _TEX_LIGATURE.sub(lambda match: _TEX_LIGATURES[match[0]], text)
    return text if text.isascii() else text.translate(_PLAIN)


def mend_signs(text: str) -> str:
    """For a span in another font than its line's words."""
    return text.translate(_MISPLACED_SIGNS) if _ONLY_MISPLACED_SIGNS.fullmatch(text) else text


def tidy(text: str, ligatures: dict[int, str]) -> str:
    """One line, with single spaces and only characters that print. A final soft hyphen stays."""
    if not (text.isascii() and text.isprintable()):
        text = _UNPRINTABLE.sub("", text.translate(ligatures)).strip()
        text = text[:-1].replace(SOFT_HYPHEN, "") + text[-1:]
        text = _DEGREE_LOOKALIKE.sub("°", text)
        text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _ACCENTS[match[1]], text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def private_ligatures(texts: Iterable[str]) -> dict[int, str]:
    """What each private-use glyph inside words stands for, by the words that it would complete."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        if text.isascii() or max(text) < "\ue000":
            continue
        for before, glyph, after in _PRIVATE_IN_WORD.findall(text):
            for ligature, stems in _LIGATURE_STEMS.items():
                votes[glyph][ligature] += bool(stems.search(before + ligature + after))
    return {ord(glyph): count.most_common(1)[0][0] for glyph, count in votes.items() if count.total() > 1}


class UnmappedGlyphs:
    """Reads the signs of fonts with no Unicode map: a lost minus would turn 10⁻³ into 10³."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._slots: dict[str, dict[int, int]] = {}

    def read(self, codes: str, font: str) -> str:
        if font not in self._slots:
            self._slots[font] = self._tex_slots(font)
        slots = self._slots[font]
        return "".join(
            " " if code == " " else _TEX_SYMBOLS.get(slots.get(ord(code), -1), UNREAD) for code in codes
        )

    def _tex_slots(self, font: str) -> dict[int, int]:
        """Glyphs named C0, C14 and so on carry their TeX slot in their name."""
        slots: dict[int, int] = {}
        for xref, _, _, name, *_ in self._page.get_fonts():
            if name.endswith(font):
                code = 0
                _, differences = self._page.parent.xref_get_key(xref, "Encoding/Differences")
                for number, glyph in re.findall(r"(\d+)|/([^\s/\]]+)", differences):
                    if re.fullmatch(r"C\d+", glyph):
                        slots[code] = int(glyph[1:])
                    code = int(number) if number else code + 1
        # A text font's accents share some of those slots, but it has no minus or multiplication sign.
        if slots:
            return slots if {0, 2, 14} & set(slots.values()) else {}
        return {slot: slot for slot in _TEX_SYMBOLS} if _TEX_SYMBOL_FONT.search(font) else {}
