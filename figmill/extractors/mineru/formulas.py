"""MinerU writes chemical formulas, units and Greek letters in running text as LaTeX. This undoes that."""

import re
import unicodedata

from figmill.extractors.engine.glyphs import as_script

_SIGNS = {
    "pm": "±", "times": "×", "cdot": "·", "circ": "∘", "sim": "~", "approx": "≈", "le": "≤", "leq": "≤",
    "ge": "≥", "geq": "≥", "prime": "′", "AA": "Å", "infty": "∞", "to": "→", "rightarrow": "→",
}  # fmt: skip
_STYLE = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|left|right|rm|bf|it)(?![A-Za-z])")
_COMMAND = re.compile(r"\\([A-Za-z]+)\s*")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|([^\\{]))")


def readable(latex: str) -> str:
    """`\\mathrm { Z r B } _ { 2 }` is ZrB₂. What plain text cannot show stays LaTeX, between dollar signs."""
    text = re.sub(r"\\[,;: ]|~", "\0", _STYLE.sub("", latex))
    text = _COMMAND.sub(_sign, text).replace(" ", "").replace("\\%", "%")
    if "\\" in text:
        return f"${latex.strip()}$"
    # Braces that only group, such as those of a style inside a subscript.
    while (bare := re.sub(r"(?<![_^])\{([^{}]*)\}", r"\1", text)) != text:
        text = bare
    text = _SCRIPT.sub(lambda script: as_script(script[2] or script[3] or "", raised=script[1] == "^"), text)
    return re.sub("[{}]", "", text).replace("\0", " ")


def _sign(command: re.Match[str]) -> str:
    name = command[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    # Unicode spells it "lamda".
    letter = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return _SIGNS.get(name) or unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    except KeyError:
        return command[0]
