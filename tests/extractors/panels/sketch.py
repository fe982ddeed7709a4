"""Figures drawn for the tests, in points."""

import cv2
import numpy as np
import pymupdf

from figmill.extractors.panels import split_figure

BLACK, WHITE = (0, 0, 0), (1, 1, 1)
DPI = 300
SCALE = DPI / 72


def caption_for(labels):
    return " ".join(f"({label}) Growth of sample {label.upper()}1." for label in labels)


class Sketch:
    def __init__(self, width, height, backdrop=None):
        self.page = pymupdf.open().new_page(width=width, height=height)
        self.masked = {}
        if backdrop:
            self.page.draw_rect(self.page.rect, color=None, fill=backdrop)

    def plot(self, box):
        """A framed curve with a title on each axis, which fills `box`."""
        left, top, right, bottom = box
        frame = pymupdf.Rect(left + 14, top, right, bottom - 14)
        self.page.draw_rect(frame, width=0.8)
        self.page.draw_bezier(frame.bl, frame.tl + (20, 30), frame.br, frame.tr + (-5, 25), color=(0.8, 0, 0))
        self.page.insert_text((left + 7, frame.y1 - 10), "Absorbance", fontsize=7, rotate=90)
        self.page.insert_text((frame.x0 + 20, bottom - 2), "Distance along bar", fontsize=7)

    def photo(self, box, grey, seed=0):
        noise = np.random.default_rng(seed).normal(grey, 22, (30, 40)).clip(0, 255).astype(np.uint8)
        png = cv2.imencode(".png", cv2.resize(noise, (240, 180), interpolation=cv2.INTER_CUBIC))[1]
        self.page.insert_image(box, stream=png.tobytes(), keep_proportion=False)

    def text(self, x, y, text, font="hebo", colour=BLACK, size=10):
        self.page.insert_text((x, y), text, fontname=font, fontsize=size, color=colour)

    def picture(self):
        drawn = self.page.get_pixmap(dpi=DPI)
        return np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width, 3)

    def split(self, caption, words=()):
        return split_figure(self.picture(), tuple(self.page.rect), caption, words, self._save)

    def _save(self, png):
        name = f"{len(self.masked)}.png"
        self.masked[name] = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB)
        return name


def cells(rows, columns, width=120, height=90, gutter=10):
    """Boxes in reading order."""
    corners = [(x * (width + gutter), y * (height + gutter)) for y in range(rows) for x in range(columns)]
    return [(x, y, x + width, y + height) for x, y in corners]


def lettered_plots(boxes, letters, **style):
    """A plot in each box, under its letter."""
    sketch = Sketch(max(box[2] for box in boxes), max(box[3] for box in boxes))
    for (left, top, right, bottom), letter in zip(boxes, letters, strict=True):
        sketch.plot((left, top + 14, right, bottom))
        sketch.text(left + 1, top + 9, letter, **style)
    return sketch
