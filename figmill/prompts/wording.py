"""The text that examinees see."""

from functools import cache

from jinja2 import Environment, PackageLoader


@cache
def question(task: str, **switches: bool) -> str:
    return (
        Environment(loader=PackageLoader("figmill.prompts", "questions"))
        .get_template(f"{task}.j2")
        .render(switches)
    )
