"""The paper's own DOI, as against those of the works and data sets that it cites."""

import re
from collections import Counter

from figmill.extractors.metadata.evidence import Evidence

# In characters: a DOI in a longer paragraph is a citation, unless the paragraph says how to cite the paper.
MAX_NOTICE = 250

_DOI = re.compile(
    r"(?<![\d.])10\.\s?\d{4,9}/\s?[A-Za-z0-9(]"
    # A space after a dot is a line break if more of the name follows.
    r"(?:[A-Za-z0-9._;()/:<>+-]|(?<=[a-z]\.) (?=[a-z]*\.?\d[\w.]{4}))+"
)
_HOW_TO_CITE = re.compile(r"\bcit(?:e|ation)\b|to link to this", re.I)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:data(?:sets?)?\b.{0,30}(?:availab|deposit|from|at\b)|deposited|dryad|zenodo|figshare|see\b"
    r"|correction to|erratum|comment on|reply to|refers to|related|protocol|code\b|peer review history)"
    r"|^\[?\d{1,3}[\].]\s",
    re.I,
)
_CITE_THIS = re.compile(r"how to cite|cite this (?:article|paper)", re.I)
_CITATION = re.compile(r"\bet al\b|\(\d{4}\)|[A-Z][a-z]+,? [A-Z]\.")
# Figures, tables and supplements have DOIs that extend the paper's.
_COMPONENT = re.compile(r"\.[gts]\d{3}$|/-/DC\w+$|/(?:fig|table|supp)-\d+$")


def find_doi(evidence: Evidence) -> str | None:
    declared = [doi for text in _declarations(evidence) for doi in _dois(text)]
    running = Counter(doi for head in evidence.running_heads for doi in _dois(head))
    printed = [doi for block in evidence.opening[0] if _is_notice(block.text) for doi in _dois(block.text)]
    if declared:
        return next((doi for doi in printed if doi.lower() == declared[0].lower()), declared[0])
    if running:
        return running.most_common(1)[0][0]
    closing = (block.text for page in evidence.pages[-2:] for block in page.blocks)
    return _only_one(printed or [doi for text in closing if _CITE_THIS.match(text) for doi in _dois(text)])


def _only_one(dois: list[str]) -> str | None:
    """A DOI cut by a line break is the start of the whole one; a part's DOI adds a dot and more to it."""
    whole = {
        doi.lower(): doi
        for doi in dois
        if not any(other != doi and other.startswith(doi) and other[len(doi)] != "." for other in dois)
    }
    shortest = min(whole, key=len, default="")
    return whole[shortest] if whole and all(doi.startswith(shortest) for doi in whole) else None


def _declarations(evidence: Evidence) -> list[str]:
    tags = ("prism:doi", "crossmark:DOI", "pdfx:doi", "dc:identifier")
    short = [
        text for key in ("subject", "title") if len(text := evidence.properties.get(key, "")) < MAX_NOTICE
    ]
    return [value for tag in tags for value in evidence.xmp_values(tag)] + short


def _is_notice(text: str) -> bool:
    match = _DOI.search(text)
    if not match:
        return False
    before = text[: match.start()]
    if _HOW_TO_CITE.search(before):
        return True
    if _OF_SOMETHING_ELSE.search(before[-120:]):
        return False
    closes_abstract = before.endswith((". DOI: ", ". DOI:")) and match.end() == len(text) > 2 * MAX_NOTICE
    return (
        "©" in text
        or closes_abstract
        or (len(before) < MAX_NOTICE and not (len(before) > 90 and _CITATION.search(before)))
    )


def _dois(text: str) -> list[str]:
    found = []
    for match in _DOI.finditer(text.replace("–", "-")):
        doi = match[0].replace(" ", "").rstrip(".,;:")
        while doi.endswith(")") and doi.count(")") > doi.count("("):
            doi = doi[:-1].rstrip(".")
        # Templates ship with stand-ins, and journals have DOIs of their own.
        is_stand_in = re.search(r"(?i)xxx|nnnn|issn|/0+$", doi) or not re.search(r"/.*\d", doi)
        if not is_stand_in and not doi.endswith(("-", "/")):
            found.append(_COMPONENT.sub("", doi))
    return found
