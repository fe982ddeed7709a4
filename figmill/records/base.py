"""What all records share."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict

# Left, top, right, bottom in points; origin top left, on the page as displayed.
Box = tuple[float, float, float, float]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Rejection(Record):
    """Why something was left out. The funnel counts by `reason`; `detail` is for a person."""

    reason: str
    detail: str = ""


def digest(*parts: object) -> str:
    """A stable name for JSON-like content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]
