"""One spec a task. Steps ask the spec, and never branch on a task's name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TaskSpec:
    name: str
    options: int
    # The names of the checks that its items must pass, in order.
    checks: tuple[str, ...]


CAPTION_MATCH = TaskSpec(
    name="caption_match",
    options=4,
    checks=("malformed", "duplicate_options", "garbled_text", "key_in_picture"),
)

TASKS = {spec.name: spec for spec in [CAPTION_MATCH]}
