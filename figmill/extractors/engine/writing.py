"""A paragraph's lines as one readable text."""

import re
from itertools import groupby

from figmill.extractors.engine.glyphs import tidy
from figmill.extractors.engine.lines import Line, written_runs
from figmill.extractors.engine.paragraphs import Paragraph
from figmill.extractors.wording import Speller

# Stand either side of a bold panel letter until the lines are joined.
_OPEN, _CLOSE = "\u2983", "\u2984"
_LETTERS = r"[a-z](?:\s?(?:[,–−-]|and)\s?[a-z])*"
_BOLD_LETTERS = re.compile(rf"(^[\s,.;]*|\d[\s.:|]+|\w\.\s+)({_LETTERS})(?=[\s,.:;]*$)")
_NEIGHBOURS = re.compile(rf"{_CLOSE}(\s?[,–−-]\s?|,? and ){_OPEN}")
_ALREADY_BRACKETED = re.compile(
    rf"(?<=[(\[]){_OPEN}([^{_CLOSE}]*){_CLOSE}|{_OPEN}([^{_CLOSE}]*){_CLOSE}(?=\)|\w)"
)


class Writer:
    def __init__(self, speller: Speller, ligatures: dict[int, str]) -> None:
        self._speller = speller
        self._ligatures = ligatures

    def write(self, paragraph: Paragraph) -> str:
        if paragraph.role != "caption":
            return self._speller.join(
                tidy("".join(written_runs(line)), self._ligatures) for line in paragraph.lines
            )
        text = self._speller.join(tidy(_with_panel_marks(line), self._ligatures) for line in paragraph.lines)
        return _bracketed(text)


def _with_panel_marks(line: Line) -> str:
    """Plain text cannot show that a bare "a" is bold, so such panel letters are put in brackets."""
    text = ""
    for bold, group in groupby(
        zip(line.runs, written_runs(line), strict=True), key=lambda pair: pair[0].bold
    ):
        part = "".join(written for _, written in group)
        if bold and not (text[-1:].isalnum() and part[:1].isalpha()):
            part = _BOLD_LETTERS.sub(rf"\1{_OPEN}\2{_CLOSE}", part)
        text += part
    return text


def _bracketed(text: str) -> str:
    text = _NEIGHBOURS.sub(r"\1", text)
    text = _ALREADY_BRACKETED.sub(lambda match: match[1] or match[2], text)
    # A bold letter with no "a" or "b" about is a vector or a compound's name.
    if not re.search(rf"{_OPEN}[ab]|{_OPEN}[c-z]{_CLOSE},? [A-Z]", text):
        return text.replace(_OPEN, "").replace(_CLOSE, "")
    text = re.sub(rf"(^|[.|]\s)({_OPEN}[^{_CLOSE}]*{_CLOSE}),(?=\s)", r"\1\2", text)
    return text.replace(_OPEN, "(").replace(_CLOSE, ")")
