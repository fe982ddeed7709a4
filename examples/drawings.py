"""Plots and micrographs of invented data, each a function that draws itself into a box on a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np
import pymupdf
from pymupdf import Page, Point, Rect

Drawing = Callable[[Page, Rect], None]

COLOURS = {
    "black": (0, 0, 0),
    "red": (0.85, 0.1, 0.1),
    "blue": (0.1, 0.3, 0.85),
    "green": (0.1, 0.6, 0.2),
    "grey": (0.6, 0.6, 0.6),
}
FONT_SIZE = 8
X = np.linspace(0, 1, 240)


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float


@dataclass(frozen=True)
class Series:
    """Heights from 0 to 1, spread evenly along the x axis."""

    heights: Sequence[float]
    colour: str = "black"
    style: str = "line"
    name: str = ""


def peaks(*centres_and_heights: tuple[float, float], width: float) -> np.ndarray:
    return 0.06 + sum(height / (1 + ((X - centre) / width) ** 2) for centre, height in centres_and_heights)


def plot(x: Axis, y: Axis, *all_series: Series) -> Drawing:
    def draw(page: Page, box: Rect) -> None:
        frame = Rect(box.x0 + 38, box.y0 + 4, box.x1 - 10, box.y1 - 26)
        _axes(page, frame, x, y)
        for row, series in enumerate(all_series):
            _series(page, frame, series)
            if series.name:
                corner = Point(frame.x1 - 6 - _width(series.name), frame.y0 + 12 + 10 * row)
                page.insert_text(corner, series.name, fontsize=FONT_SIZE, color=COLOURS[series.colour])

    return draw


def micrograph(grain_pixels: int, scale: str, holes: int = 0) -> Drawing:
    def draw(page: Page, box: Rect) -> None:
        random = np.random.default_rng(grain_pixels)
        height, width = 300, round(300 * box.width / box.height)
        picture = np.full((height, width), 50, np.uint8)
        for _ in range(3 * height * width // grain_pixels**2):
            centre = int(random.integers(width)), int(random.integers(height))
            cv2.circle(picture, centre, grain_pixels // 2, int(random.integers(90, 210)), -1, cv2.LINE_AA)
            cv2.circle(picture, centre, grain_pixels // 2, 60, 1, cv2.LINE_AA)
        page.insert_image(box, stream=cv2.imencode(".png", picture)[1].tobytes(), keep_proportion=False)
        for hole in range(holes):
            centre = Point(
                box.x0 + box.width * (hole + 1) / (holes + 1), box.y0 + box.height * (0.3 + hole % 2 / 3)
            )
            page.draw_circle(centre, 4, fill=COLOURS["black"])
            page.draw_circle(centre, 11, color=COLOURS["red"], width=1.5)
        page.draw_line(box.br - (46, 8), box.br - (10, 8), color=(1, 1, 1), width=2.5)
        page.insert_text(box.br - (42, 13), scale, fontsize=FONT_SIZE, color=(1, 1, 1))

    return draw


def panels(*drawings: Drawing) -> Drawing:
    def draw(page: Page, box: Rect) -> None:
        width, height = box.width / 2, box.height / ceil(len(drawings) / 2)
        for index, drawing in enumerate(drawings):
            corner = box.tl + (index % 2 * width, index // 2 * height)
            page.insert_text(corner + (0, 10), f"({'abcdef'[index]})", fontsize=10, fontname="hebo")
            drawing(page, Rect(corner + (18, 6), corner + (width - 14, height - 10)))

    return draw


def _width(text: str) -> float:
    return pymupdf.get_text_length(text, fontsize=FONT_SIZE)


def _axes(page: Page, frame: Rect, x: Axis, y: Axis) -> None:
    page.draw_rect(frame, width=0.7)
    for share in np.linspace(0, 1, 5):
        foot, side = frame.bl + (share * frame.width, 0), frame.bl - (0, share * frame.height)
        x_tick, y_tick = (f"{axis.low + share * (axis.high - axis.low):g}" for axis in (x, y))
        page.draw_line(foot, foot + (0, 3), width=0.7)
        page.draw_line(side, side - (3, 0), width=0.7)
        page.insert_text(foot + (-_width(x_tick) / 2, 12), x_tick, fontsize=FONT_SIZE)
        page.insert_text(side + (-5 - _width(y_tick), 3), y_tick, fontsize=FONT_SIZE)
    page.insert_text(frame.bl + ((frame.width - _width(x.title)) / 2, 23), x.title, fontsize=FONT_SIZE)
    page.insert_text(
        frame.bl - (28, (frame.height - _width(y.title)) / 2), y.title, fontsize=FONT_SIZE, rotate=90
    )


def _series(page: Page, frame: Rect, series: Series) -> None:
    colour, step = COLOURS[series.colour], frame.width / len(series.heights)
    points = [frame.bl + ((i + 0.5) * step, -float(h) * frame.height) for i, h in enumerate(series.heights)]
    if series.style in ("line", "dashed"):
        page.draw_polyline(
            points, color=colour, width=1.1, dashes="[4 3] 0" if series.style == "dashed" else None
        )
    for point in points:
        if series.style == "bars":
            page.draw_rect(
                Rect(point - (step / 2, 0), (point.x + step / 2, frame.y1)), fill=colour, width=0.4
            )
        elif series.style == "circles":
            page.draw_circle(point, 2.6, color=colour, fill=colour)
        elif series.style == "triangles":
            page.draw_polyline([point + (-3, 3), point + (3, 3), point - (0, 3)], color=colour, fill=colour)
