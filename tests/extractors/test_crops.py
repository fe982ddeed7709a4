import cv2
import numpy as np
import pytest

from figmill.extractors.overlay import CAPTION, FIGURE, MISSING, draw_overlays
from figmill.records.layout import Block, Graphic, Layout, Page
from tests.extractors.extracting import extract
from tests.typeset import BOLD, HEIGHT, WIDTH, Paper, iou, prose

BLUE = (0.4, 0.4, 1)


def has_black(picture):
    return bool((picture.max(axis=2) < 200).any())


@pytest.fixture
def paper():
    paper = Paper()
    paper.body(90)
    return paper


def test_a_crop_is_at_300_dpi_and_changes_no_box(paper):
    paper.photo((150, 200, 450, 380))
    paper.caption(396, "Figure 1. The film.")
    pictures = []
    (cropped,), (located,) = extract(paper, pictures).figures, extract(paper).figures
    assert pictures[0].shape[1] == pytest.approx(300 / 72 * 300, abs=12)
    assert (cropped.image, located.image, cropped.bbox) == ("0.png", None, located.bbox)


@pytest.mark.parametrize(("draw", "photographic"), [(Paper.photo, True), (Paper.plot, False)])
def test_a_photograph_is_told_from_a_plot(paper, draw, photographic):
    draw(paper, (150, 200, 450, 380))
    paper.caption(396, "Figure 1. The film.")
    assert extract(paper, []).figures[0].photographic is photographic


def test_a_caption_tight_under_its_figure_is_not_in_the_crop(paper):
    paper.page.draw_rect((60, 200, 450, 380), color=None, fill=BLUE)
    paper.caption(386.5, "Figure 1. Tall letters all along: bdfhkl.")
    pictures = []
    extract(paper, pictures)
    assert not has_black(pictures[0])


def test_a_caption_in_a_corner_of_its_figure_is_painted_out(paper):
    for box in [(60, 200, 290, 380), (310, 200, 540, 380), (310, 390, 540, 520)]:
        paper.page.draw_rect(box, color=None, fill=BLUE)
    paper.caption(400, f"Figure 1. {prose(60)}", right=290)
    pictures = []
    (figure,) = extract(paper, pictures).figures
    assert iou(figure.bbox, (60, 200, 540, 520)) > 0.95
    assert not has_black(pictures[0])


def test_a_caption_that_flows_round_its_figure_leaves_it_whole(paper):
    words = " ".join(["the film was grown on a clean wafer"] * 12)
    y = paper.caption(206, f"Fig. 1. {words}", right=200)
    paper.caption(y, f"{words}.")
    box = (220, 200, 540, y - 14)
    paper.page.draw_rect(box, color=None, fill=BLUE)
    pictures = []
    (figure,) = extract(paper, pictures).figures
    assert figure.caption == f"{words} {words}."
    assert iou(figure.bbox, box) > 0.95
    assert (pictures[0][10:-10, 10:-10, 0] < 150).all()


@pytest.mark.parametrize("rotation", [0, 90])
def test_panels_are_placed_on_the_page_as_displayed(paper, rotation):
    boxes = {"a": (60, 200, 280, 380), "b": (320, 200, 540, 380)}
    for letter, (left, top, right, bottom) in boxes.items():
        paper.lines(left, top + 8, [f"({letter})"], font=BOLD)
        paper.photo((left, top + 14, right, bottom))
    paper.caption(396, "Figure 1. The film (a) before and (b) after annealing.")
    paper.page.set_rotation(rotation)
    (figure,) = extract(paper, []).figures
    assert [panel.label for panel in figure.panels] == ["a", "b"]
    for panel in figure.panels:
        left, top, right, bottom = boxes[panel.label]
        shown = (HEIGHT - bottom, left, HEIGHT - top, right) if rotation else boxes[panel.label]
        assert iou(panel.bbox, shown) > 0.9


def test_another_engines_layout_needs_no_text_layer():
    paper = Paper()
    box = paper.photo((150, 200, 450, 380))
    blocks = [
        Block(role="text", bbox=(60, 80, 540, 170), text="The film of Fig. 1 was grown"),
        Block(role="caption", bbox=(60, 388, 540, 398), text="Fig. 1. The film."),
        Block(role="text", bbox=(60, 420, 540, 500), text="on a wafer."),
    ]
    page = Page(
        number=1, width=WIDTH, height=HEIGHT, blocks=blocks, graphics=[Graphic(kind="picture", bbox=box)]
    )
    (figure,) = extract(paper, [], Layout(engine="other", pages=[page])).figures
    assert (figure.caption, figure.mentions) == ("The film.", ["The film of Fig. 1 was grown on a wafer."])


def test_overlays_show_pages_with_a_figure_or_a_missing_one(paper, tmp_path):
    paper.new_page().figure_page("Figure 1. Found.")
    paper.new_page().caption(paper.body(90) + 30, "Figure 2. Lost.")
    path = paper.save(tmp_path / "paper.pdf")
    shown = {}
    for number, png in draw_overlays(path, extract(path)):
        picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB)
        shown[number] = {
            c for c in (FIGURE, CAPTION, MISSING) if cv2.inRange(picture, c, c).sum() > 255 * 200
        }
    assert shown == {2: {FIGURE, CAPTION}, 3: {CAPTION, MISSING}}
