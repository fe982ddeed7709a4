"""Small papers for tests, set by hand so that the place of everything on them is known."""

import random

import cv2
import numpy as np
import pymupdf

WIDTH, HEIGHT = 600, 800
LEFT, RIGHT = 60, 540
REGULAR, BOLD, SANS = "tiro", "tibo", "helv"

_SENTENCE = (
    "the film was grown on a clean wafer and cooled slowly while its resistance changed with strain in each "
    "layer because grains form along steps where oxygen leaves the surface during annealing"
)
_WORDS = _SENTENCE.split()
_FONTS = {name: pymupdf.Font(name) for name in (REGULAR, BOLD, SANS, "cjk")}


def prose(words, seed=0):
    """Sentences that mean nothing."""
    chance = random.Random(seed)
    sentences = (chance.choices(_WORDS, k=min(14, words - start)) for start in range(0, words, 14))
    return " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)


def iou(a, b):
    a, b = pymupdf.Rect(a), pymupdf.Rect(b)
    shared = (a & b).get_area()
    return shared / (a.get_area() + b.get_area() - shared)


def photograph(columns=120, rows=80):
    noise = np.random.default_rng(0).integers(40, 200, (rows, columns, 3), np.uint8)
    return cv2.imencode(".png", noise)[1].tobytes()


class Paper:
    """Methods draw on the newest page. A `y` is a baseline; those that set text return the next one."""

    def __init__(self):
        self.document = pymupdf.open()
        self.new_page()

    def new_page(self, width=WIDTH, height=HEIGHT):
        self.page = self.document.new_page(width=width, height=height)
        return self

    def runs(self, x, y, *runs):
        """One line from runs of (text, font, size) and, for a sub- or superscript, its rise."""
        writer = pymupdf.TextWriter(self.page.rect)
        for text, font, size, *rise in runs:
            writer.append((x, y - sum(rise)), text, font=_FONTS[font], fontsize=size)
            x += _FONTS[font].text_length(text, size)
        writer.write_text(self.page)

    def lines(self, x, y, lines, size=10, font=REGULAR, pitch=1.2):
        writer = pymupdf.TextWriter(self.page.rect)
        for line in lines:
            writer.append((x, y), line, font=_FONTS[font], fontsize=size)
            y += pitch * size
        writer.write_text(self.page)
        return y

    def text(self, y, text, left=LEFT, right=RIGHT, size=10, font=REGULAR, pitch=1.2):
        lines, used = [[]], 0
        for word in text.split():
            length = _FONTS[font].text_length(word + " ", size)
            if used + length > right - left and lines[-1]:
                lines.append([])
                used = 0
            lines[-1].append(word)
            used += length
        return self.lines(left, y, map(" ".join, lines), size, font, pitch)

    def body(self, y, words=110, **style):
        return self.text(y, prose(words, y), **style)

    def caption(self, y, text, **style):
        return self.text(y, text, **{"size": 8.5} | style)

    def photo(self, box):
        self.page.insert_image(box, stream=photograph(), keep_proportion=False)
        return box

    def plot(self, box):
        """A vector plot that fills the box, with its lettering as text."""
        left, top, right, bottom = box
        axes = pymupdf.Rect(left + 22, top, right, bottom - 24)
        self.page.draw_polyline([axes.tl, axes.bl, axes.br])
        self.page.draw_bezier(axes.bl, axes.tl, axes.br, axes.tr, color=(0.8, 0, 0))
        for step in range(3):
            self.lines(axes.x0 + step * axes.width / 3, bottom - 14, [f"{10 * step}"], 7, SANS)
            self.lines(left, axes.y1 - step * axes.height / 3, [f"0.{step}5"], 7, SANS)
        self.lines((left + right) / 2 - 15, bottom - 2, ["Time (s)"], 7, SANS)
        return box

    def scatter(self, box, count):
        """Dots, each a path of its own."""
        left, top, right, bottom = box
        dots = np.random.default_rng(0).uniform((left, HEIGHT - bottom), (right, HEIGHT - top), (count, 2))
        self.page.draw_line((left, bottom), (right, bottom))
        stream = self.page.get_contents()[-1]
        paths = "".join(f"\n{x:.1f} {y:.1f} .5 .5 re f" for x, y in dots.tolist())
        self.document.update_stream(stream, self.document.xref_stream(stream) + paths.encode())

    def figure_page(self, caption, box=(150, 200, 450, 380)):
        """Prose, a photograph with its caption, and more prose."""
        self.body(90)
        self.photo(box)
        self.body(self.caption(box[3] + 16, caption) + 24)
        return box

    def save(self, path, **options):
        self.document.save(path, **options)
        return path
