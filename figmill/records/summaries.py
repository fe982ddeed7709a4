"""What a workspace holds, in numbers."""

from figmill.records.base import Record
from figmill.records.files import Notice


class Step(Record):
    """One line of the funnel. All that entered was either kept or dropped for a named reason."""

    name: str
    kept: int
    dropped: dict[str, int]

    @property
    def entered(self) -> int:
        return self.kept + sum(self.dropped.values())


class Status(Record):
    papers: int
    figures: int
    items: int
    calls: int
    cost: float
    failed: list[Notice]
    duplicates: list[Notice]
    # Figures that a paper has or implies, but that could not be cropped.
    warnings: list[Notice]
    # Papers that some stage has yet to finish.
    unfinished: int
    funnel: list[Step]


class Credit(Record):
    """A paper that a release was built from, even if it gave no item."""

    paper_id: str
    file_name: str
    doi: str | None
    title: str | None
    authors: list[str] | None
    published: str | None
    licence: str | None
    items: int
    third_party_items: int


class Shard(Record):
    """The items of one task from a run of consecutive papers."""

    task: str
    number: int
    # Changes whenever a row does.
    content: str


class Contents(Record):
    """All that a release is made from, but for its rows."""

    shards: list[Shard]
    credits: list[Credit]
    # Items by task, then by recipe.
    counts: dict[str, dict[str, int]]
    funnel: list[Step]
