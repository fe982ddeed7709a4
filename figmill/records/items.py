"""Questions, and the rows that they become in a release."""

from string import ascii_uppercase

from figmill.records.base import Box, Record, Rejection, digest


class Item(Record):
    task: str
    recipe: str
    images: list[str]
    question: str
    options: list[str]
    # Letters, or one reference text where there are no options.
    answer: list[str]
    writer: str
    # The paper's own words that make the key right.
    evidence: str
    panel: str | None = None
    # How the wrong options were made, one phrase an edit.
    edits: list[str] = []

    @property
    def id(self) -> str:
        """All that the examinee sees, and the key. Images are named by their content."""
        return digest(self.task, self.images, self.question, self.options, self.answer)

    @property
    def answer_texts(self) -> list[str]:
        if not self.options:
            return self.answer
        return [
            text for letter, text in zip(ascii_uppercase, self.options, strict=False) if letter in self.answer
        ]


class Attempt(Record):
    """What came of one figure under one recipe."""

    figure_id: str
    recipe: str
    outcome: Item | Rejection


class Facet(Record):
    name: str
    value: str


class ReleaseRow(Record):
    id: str
    task: str
    recipe: str
    images: list[str]
    question: str
    options: list[str]
    answer: list[str]
    paper_id: str
    doi: str | None
    published: str | None
    licence: str | None
    figure: str
    page: int
    bbox: Box
    writer: str
    difficulty: str = "unvoted"
    review: str = "unreviewed"
    facets: list[Facet] = []
    evidence: str
    rubric: list[str] = []
    title: str | None
    kind: str
    panel: str | None
    third_party: bool
    edits: list[str]
