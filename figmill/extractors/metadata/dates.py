"""When the paper was published, as precisely as it says."""

import datetime
import re
from collections import Counter

from figmill.extractors.metadata.evidence import Evidence, text_of

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)\b"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATE_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_DAY}[ -]?{_MONTH},?[ -]?{_YEAR}",
        rf"{_MONTH} ?{_DAY}, ?{_YEAR}",
        rf"{_YEAR}[-/](?P<month>\d\d)[-/](?P<day>\d\d)",
        rf"{_YEAR} {_MONTH} {_DAY}\b",
        rf"{_MONTH},? {_YEAR}",
        # Day and month in figures come in either order.
        rf"\d\d?[./]\d\d?[./]{_YEAR}",
    )
]
_PUBLISHED = re.compile(
    r"(?:(?<!was )(?<!were )(?<!studies )(?<!articles )published(?: online| on-line| first| ahead of print)*"
    r"|available online|(?:online|access) publication(?: date)?|publication date|date of publication"
    r"|version of record online|version posted|arXiv:\S+ \[[\w.-]+\])(?: on)?[\s:;,]*",
    re.I,
)
_HISTORY = re.compile(r"[Aa]ccepted\W+(?:\w+\W+){1,3}(?:19|20)\d\d")
_COPYRIGHT = re.compile(rf"(?:©|ª|Ó|\bcopyright\b)[^\d©]{{0,50}}?{_YEAR}", re.I)
_ANY_YEAR = re.compile(rf"(?<![\w./–-]){_YEAR}(?![/–-]|\.\d)")
_NOT_PUBLICATION = re.compile(r"download|received|accepted|submitted|access(?:ed)? (?:on|by)|dated", re.I)
# In characters: in a longer paragraph, "published in May 2019" is about other work.
MAX_NOTICE = 600


def find_published(evidence: Evidence) -> str | None:
    front = [
        b
        for blocks in evidence.opening
        for b in blocks
        if len(b.text) < MAX_NOTICE or _HISTORY.search(b.text)
    ]
    back = [block for page in evidence.pages[-3:] for block in page.blocks if _HISTORY.search(block.text)]
    for text in (text_of(front), text_of(back)):
        for cue in _PUBLISHED.finditer(text):
            if date := _date_at(text, cue.end()):
                return date
    # Where these differ, the paper came out online in one year and in print in the next.
    years = {_year_of_running_heads(evidence), _year_of_copyright(evidence)} - {None}
    return years.pop() if len(years) == 1 else None


def _date_at(text: str, position: int) -> str | None:
    match = next((found for form in _DATE_FORMS if (found := form.match(text, position))), None)
    if not match:
        return None
    parts = match.groupdict()
    if "month" not in parts:
        return parts["year"]
    name = parts["month"].lower()
    try:
        month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
        date = datetime.date(int(parts["year"]), month, int(parts.get("day", 1))).isoformat()
    except ValueError:
        return None
    return date if "day" in parts else date[:7]


def _year_of_running_heads(evidence: Evidence) -> str | None:
    """The journal's citation line. A page number that looks like a year changes from page to page."""
    years = Counter(
        year
        for head in evidence.running_heads
        if not _NOT_PUBLICATION.search(head) and not head.isdigit()
        for year in set(_ANY_YEAR.findall(head))
    )
    repeated = [year for year, count in years.items() if count > 1]
    return repeated[0] if len(repeated) == 1 else None


def _year_of_copyright(evidence: Evidence) -> str | None:
    years = set(_COPYRIGHT.findall(text_of(evidence.opening[0])))
    if not years:
        closing = [block for block in evidence.pages[-1].blocks if "author" in block.text.lower()]
        years = set(_COPYRIGHT.findall(text_of([block for block in closing if block.role != "caption"])))
    return years.pop() if len(years) == 1 else None
