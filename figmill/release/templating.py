"""The templates of a release. Whatever they are given stays text."""

import re
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

CREATIVE_COMMONS = re.compile(
    r"creativecommons\.org/(?:licenses/([a-z-]+)|publicdomain/(zero))(?:/(\d\.\d))?"
)


def markdown_text(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|#~$&])", r"\\\1", " ".join(str(text).split()))


def doi_url(doi: str) -> str:
    return f"https://doi.org/{quote(doi)}"


def licence_name(url: str | None) -> str:
    if not url:
        return "unknown"
    if not (match := CREATIVE_COMMONS.search(url)):
        return url
    return f"{f'CC {match[1].upper()}' if match[1] else 'CC0'} {match[3] or ''}".strip()


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("figmill.release"),
        autoescape=select_autoescape(["html.j2"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        text=markdown_text,
        doi_url=doi_url,
        licence_name=licence_name,
        link=lambda url: quote(url, safe=":/"),
        number=lambda value: f"{value:,}",
    )
    return environment.get_template(template).render(values)
