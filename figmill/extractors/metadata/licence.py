"""The paper's Creative Commons licence. A wrong one is worse than none."""

import re
from typing import NamedTuple

from figmill.extractors.metadata.evidence import Evidence, text_of

CC0 = "https://creativecommons.org/publicdomain/zero/1.0/"
# In characters: how far from a licence's name its subject, conditions and address may stand.
STATEMENT_REACH = 250

_ADDRESS = re.compile(
    r"creativecommons\.org/(?:licen[sc]es/(?P<code>by(?:-?(?:nc|nd|sa))*)(?:/(?P<version>\d\.\d))?|publicdomain/zero)",
    re.I,
)
_CONDITION = r"non-?\s?commercial|no\s?-?deriv\w*(?: works)?|share\s?-?alike|nc\b|nd\b|sa\b"
_NAME = re.compile(
    r"(?:creative\s?commons?|\bCC)[\s:,(-]*(?:licen[sc]e[\s:(]*)?(?:CC[\s-]*)?"
    r"(?:(?P<zero>0\b|zero|public domain)|(?:attribution|(?-i:BY)|(?=non-?\s?comm))"
    rf"(?P<terms>(?:[\s,–‐-]*(?:{_CONDITION}|\d\.\d|licen[sc]e))*))",
    re.I,
)
_OF_THIS_PAPER = re.compile(
    r"\b(?:this|the) (?:[\w-]+ ){0,3}(?:article|work|paper|preprint|manuscript|chapter|thesis)\b"
    r"|open[ -]access|©|copyright|made available under|published (?:by|under)|distributed under",
    re.I,
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?:reproduced|reprinted|adapted|data(?:sets?)?|code|software|images?|icons?|maps?)\b"
    # A new sentence, or a mention of the article itself, changes the subject.
    r"(?:(?!article|\bwork\b)[^.])*$",
    re.I,
)


class Terms(NamedTuple):
    code: str
    version: str | None


def find_licence(evidence: Evidence) -> str | None:
    stated = _stated(evidence)
    linked = [terms for text in (*evidence.links, _declared(evidence)) for terms in _addresses(text)]
    # Data are often waived under CC0 beside the article's own licence.
    own = stated or [terms for terms in linked if terms.code != "zero"] or linked
    if len({terms.code for terms in own}) != 1:
        return None
    code = own[0].code
    if code == "zero":
        return CC0
    version = next((terms.version for terms in own + linked if terms.code == code and terms.version), None)
    return f"https://creativecommons.org/licenses/{code}/" + (f"{version}/" if version else "")


def _declared(evidence: Evidence) -> str:
    tags = ("dc:rights", "xmpRights:WebStatement", "cc:license", "ali:license_ref", "prism:copyright")
    return " ".join(value for tag in tags for value in evidence.xmp_values(tag))


def _stated(evidence: Evidence) -> list[Terms]:
    """The first statement about the paper itself, looking at its opening pages and then from its end."""
    rest = evidence.pages[len(evidence.opening) :][::-1]
    for place, blocks in enumerate([*evidence.opening, *(page.blocks for page in rest)]):
        text = text_of([block for block in blocks if block.role != "caption"])
        if "CC" not in text and "ommons" not in text:
            continue
        for name in _NAME.finditer(text):
            before = text[max(0, name.start() - STATEMENT_REACH) : name.start()]
            is_own = place == 0 or _OF_THIS_PAPER.search(before)
            if is_own and not _OF_SOMETHING_ELSE.search(before[-90:]):
                return _statement(name)
        if place == 0 and (addresses := _addresses(text)):
            return addresses[:1]
    return []


def _statement(name: re.Match[str]) -> list[Terms]:
    if name["zero"]:
        return [Terms("zero", "1.0")]
    wording = name["terms"].lower()
    following = name.string[name.end() : name.end() + 2 * STATEMENT_REACH]
    version = re.search(r"\b[1-4]\.[05]\b", wording + following[:30])
    named = Terms(_code(wording), version[0] if version else None)
    addresses = [terms for terms in _addresses(following) if terms.code != "zero"][:1]
    # "Attribution License" is also said of the stricter licences, whose address or code then follows.
    if named.code == "by" and addresses:
        return addresses if addresses[0].code != "by" else [*addresses, named]
    if named.code == "by" and (code := re.search(r"BY((?:[ -](?:NC|ND|SA))+)", following[:60])):
        return [Terms(_code(code[1].lower()), named.version)]
    return [*addresses, named]


def _addresses(text: str) -> list[Terms]:
    """An address may be broken over lines anywhere."""
    return [
        Terms(_code(match["code"].lower()), match["version"]) if match["code"] else Terms("zero", "1.0")
        for match in _ADDRESS.finditer(re.sub(r"\s|(?<=creative)-", "", text))
    ]


def _code(wording: str) -> str:
    conditions = {"nc": r"commercial|nc", "nd": r"deriv|nd", "sa": r"alike|sa"}
    wording = re.sub(r"licen[sc]e", "", wording).replace("noncom", "com")
    return "-".join(["by", *(code for code, pattern in conditions.items() if re.search(pattern, wording))])
