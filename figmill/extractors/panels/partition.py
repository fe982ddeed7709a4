"""Cuts a figure into one area a letter."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from figmill.extractors.panels.area import Area, X, Y, hull
from figmill.extractors.panels.canvas import Canvas
from figmill.extractors.panels.cuts import Cut, gaps, gutters, seams
from figmill.extractors.panels.letters import Letter
from figmill.extractors.panels.series import ALIGNED

# Ems of its letter. Anything smaller is a legend's entry or a curve's name.
MIN_PANEL_SIDE = 2.5
# Of the mean area of a panel. A smaller one is a sliver beside an inset.
MIN_SHARE_OF_MEAN = 0.15
# Letters are at one end of their panels if the figure runs on this many times further at the other end.
LOPSIDED = 2.0
# Share of an area that a title, legend or colour bar common to its panels may take.
MAX_SHARED_STRIP = 0.25

# The cost of a cut is its distance from where the letters put it, as a share of the distance between
# them, with its own doubt and these added.
# Letters in the very corners of their panels show where these meet, though nothing else does.
BLIND_DOUBT = 0.45
# Ems from a letter to the corner, or to the shared line, that it stands against.
MAX_CORNER_INSET = 1.0
MAX_TUCK = 1.5
# Share of the area. Photographs and tinted plots have more.
MAX_INK_OF_LINE_ART = 0.5
# A title over the first panel puts the expected place too far from the next letter, never too near.
DISCOUNT_TOWARDS_LETTER = 0.5
COST_OF_BARE_CORNER = 0.3
# Rows are the likelier reading where both fit.
COST_OF_COLUMNS = 0.03
# A gutter of this many ems earns the whole bonus. The space beside an axis title is narrower.
WIDE_GUTTER = 1.5
WIDE_GUTTER_BONUS = 0.15
# Below this, no other kind of cut could do better than a gutter.
SURE_COST = 0.1
MAX_COST = 0.6


def partition(canvas: Canvas, letters: Sequence[Letter]) -> dict[str, Area] | None:
    """Each label's panel; None if the letters cannot be parted, as when they name the curves of one plot."""
    return _Partition(canvas, letters).split(canvas.content, list(letters))


class _Partition:
    def __init__(self, canvas: Canvas, letters: Sequence[Letter]) -> None:
        self.canvas = canvas
        self.em = min(letter.em for letter in letters)
        self.least_pixels = MIN_SHARE_OF_MEAN * canvas.content.pixels / len(letters)
        lettered = hull(letter.area for letter in letters)
        # Where in its panel a letter stands, along each axis: 0 at the start, 1 at the end.
        self.anchor = [_anchor(canvas.content, lettered, axis) for axis in (X, Y)]
        insets = lettered.left - canvas.content.left, lettered.top - canvas.content.top
        self.cornered = max(insets) <= MAX_CORNER_INSET * self.em

    def split(self, area: Area, letters: list[Letter]) -> dict[str, Area] | None:
        area = self.canvas.trimmed(area)
        if min(area.size(X), area.size(Y)) < MIN_PANEL_SIDE * self.em:
            return None
        if len(letters) == 1:
            return {letters[0].label: area} if area.pixels >= self.least_pixels else None
        options = sorted(self._options(area, letters), key=lambda option: option[0])
        if not options or options[0][0] > MAX_COST:
            return None
        _, area, cut = options[0]
        if cut.doubt and self.anchor[Y] == 0.5 and cut.axis == X:
            # Letters half-way up a drawing with no gutter name things in it.
            return None
        panels: dict[str, Area] = {}
        for side, own in zip(cut.sides(area), _parted(letters, cut), strict=True):
            if (found := self.split(side, own)) is None:
                return None
            panels |= found
        return panels

    def _options(self, area: Area, letters: list[Letter]) -> list[tuple[float, Area, Cut]]:
        def priced(within: Area, cuts: Sequence[Cut], extra: float = 0) -> list[tuple[float, Area, Cut]]:
            costs = ((self._cost(within, letters, cut), cut) for cut in cuts)
            return [(cost + extra, within, cut) for cost, cut in costs if cost is not None]

        canvas = self.canvas
        options = priced(area, gutters(canvas, area, X) + gutters(canvas, area, Y))
        if any(cost < SURE_COST for cost, _, _ in options):
            return options
        for axis in (X, Y):
            spans = sorted((letter.area.start(axis), letter.area.end(axis)) for letter in letters)
            if any(start - end > 0 for (_, end), (start, _) in pairwise(spans)):
                blind = self._blind_cuts(area, letters, axis)
                options += priced(area, [*seams(canvas, area, axis), *gaps(canvas, area, axis), *blind])
                for inner in self._without_shared_strips(area, letters, 1 - axis):
                    lost = 1 - inner.pixels / area.pixels
                    options += priced(inner, gutters(canvas, inner, axis), SURE_COST + lost / 2)
        return options

    def _blind_cuts(self, area: Area, letters: list[Letter], axis: int) -> Iterator[Cut]:
        lettered = hull(letter.area for letter in letters)
        inset = lettered.start(axis) - area.start(axis)
        if self.cornered and inset <= MAX_CORNER_INSET * self.em:
            # An inset's letter is in a corner too, but not in line with the letter of its host.
            for letter in letters:
                if letter.area.start(1 - axis) - lettered.start(1 - axis) < ALIGNED * self.em:
                    place = letter.area.start(axis) - inset
                    yield Cut(axis, place, place, BLIND_DOUBT)

    def _without_shared_strips(self, area: Area, letters: list[Letter], axis: int) -> Iterator[Area]:
        lettered = hull(letter.area for letter in letters)
        for cut in gutters(self.canvas, area, axis):
            first, second = cut.sides(area)
            if cut.end <= lettered.start(axis) and first.pixels < MAX_SHARED_STRIP * area.pixels:
                yield second
            if cut.start >= lettered.end(axis) and second.pixels < MAX_SHARED_STRIP * area.pixels:
                yield first

    def _cost(self, area: Area, letters: list[Letter], cut: Cut) -> float | None:
        axis = cut.axis
        first, second = _parted(letters, cut)
        if not first or not second:
            return None
        before, after = hull(letter.area for letter in first), hull(letter.area for letter in second)
        # A letter may overhang its neighbour a little.
        slack = self.em / 3
        if before.end(axis) - slack > cut.end or after.start(axis) + slack < cut.start:
            return None
        sides = cut.sides(area)
        if min(side.size(axis) for side in sides) < MIN_PANEL_SIDE * self.em:
            return None
        # A letter stands as far inside its panel as the outermost letter stands inside the area.
        from_start = after.start(axis) - (before.start(axis) - area.start(axis))
        from_end = before.end(axis) + (area.end(axis) - after.end(axis))
        expected = from_start + self.anchor[axis] * (from_end - from_start)
        expected = min(max(expected, before.end(axis)), after.start(axis))
        span = max(after.start(axis) - before.end(axis), area.size(axis) / len(letters))
        late = (cut.start - expected) * (DISCOUNT_TOWARDS_LETTER if self.anchor[axis] == 0 else 1)
        early = (expected - cut.end) * (DISCOUNT_TOWARDS_LETTER if self.anchor[axis] == 1 else 1)
        astray = max(late, early, 0) / span
        if cut.seam and self.canvas.profile(area, axis).mean() < MAX_INK_OF_LINE_ART:
            # Plots that share a line have a letter tucked under or beside it. Without one it is a baseline.
            gap = min(after.start(axis) - cut.end, cut.start - before.right if axis == X else area.size(Y))
            if gap > MAX_TUCK * self.em:
                return None
        if cut.seam and axis == Y and self.anchor[Y] == 0 and after.top - cut.end < self.em:
            astray = 0
        unlettered = max(self._bare_corner(area, own, 1 - axis) for own in (first, second))
        return (
            astray
            + unlettered
            + cut.doubt
            + COST_OF_COLUMNS * (axis == X)
            - WIDE_GUTTER_BONUS * min(1, cut.width / (WIDE_GUTTER * self.em))
        )

    def _bare_corner(self, area: Area, letters: list[Letter], across: int) -> float:
        """How much further from the lettered edge this side's letters begin than they might.

        A cut that runs through a wide panel leaves a piece of it, with no letter, at the head of one side.
        """
        if self.anchor[across] == 0.5:
            return 0.0
        lettered = hull(letter.area for letter in letters)
        inset = lettered.start(across) - area.start(across)
        if self.anchor[across] == 1:
            inset = area.end(across) - lettered.end(across)
        return COST_OF_BARE_CORNER * inset / area.size(across)


def _parted(letters: list[Letter], cut: Cut) -> tuple[list[Letter], list[Letter]]:
    first = [letter for letter in letters if letter.area.middle(cut.axis) < cut.start]
    return first, [letter for letter in letters if letter not in first]


def _anchor(figure: Area, lettered: Area, axis: int) -> float:
    lead, trail = lettered.start(axis) - figure.start(axis), figure.end(axis) - lettered.end(axis)
    if trail > LOPSIDED * lead:
        return 0.0
    return 1.0 if lead > LOPSIDED * trail else 0.5
