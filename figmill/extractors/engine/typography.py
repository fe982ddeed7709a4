"""The habits of a paper's typesetting, measured from its full lines."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from figmill.extractors.engine.lines import Line

# Shorter lines, in characters, may be labels or cells.
FULL_LINE = 30
# Sizes closer than this share are one size: font expansion scales lines a little.
SIZE_TOLERANCE = 0.045
# Baseline to baseline in ems: ordinary leading, and the most that double spacing gives.
SINGLE_SPACING, DOUBLE_SPACING = 1.25, 2.9


def same_size(a: float, b: float) -> bool:
    return abs(a - b) <= SIZE_TOLERANCE * max(a, b)


def is_full(line: Line) -> bool:
    # Chinese and Japanese say as much in a third of the characters.
    return len(line.text) >= FULL_LINE or (
        len(line.text) >= FULL_LINE / 3 and "\u3000" < line.text[3] < "\ua000"
    )


@dataclass(frozen=True)
class Typography:
    body_size: float
    body_font: str
    # Where columns of text start, in points.
    column_edges: list[float]
    pitches: dict[float, float]

    def pitch(self, size: float) -> float:
        """The usual distance between baselines in type of this size."""
        return self.pitches.get(round(size * 2) / 2, SINGLE_SPACING * size)

    def is_body(self, line: Line) -> bool:
        return same_size(line.size, self.body_size) and line.font == self.body_font

    def starts_column(self, left: float, indent: float = 0) -> bool:
        return any(-1.5 <= left - edge <= indent + 1.5 for edge in self.column_edges)


def measure(pages: list[list[Line]]) -> Typography:
    styles: Counter[tuple[float, str]] = Counter()
    edges: Counter[int] = Counter()
    pitches: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for index, lines in enumerate(pages):
        # References and methods, in smaller type, can outweigh the body; they come late.
        weight = 3 if index < 0.6 * len(pages) else 1
        for line, following in pairwise(lines):
            if not is_full(line):
                continue
            styles[line.size, line.font] += weight * len(line.text)
            step = following.baseline - line.baseline
            if same_size(line.size, following.size) and 0.9 < step / line.size < DOUBLE_SPACING:
                pitches[round(line.size * 2) / 2][round(step * 2) / 2] += 1
                edges[round(following.box[0])] += is_full(following)
    size, font = max(styles, key=styles.__getitem__, default=(10.0, ""))
    return Typography(
        size,
        font,
        [edge for edge, count in edges.items() if count >= max(4, 0.02 * edges.total())],
        {size: steps.most_common(1)[0][0] for size, steps in pitches.items() if steps.total() > 1},
    )
