import re

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figmill.errors import UnreadablePaper
from tests.extractors.extracting import extract
from tests.typeset import LEFT, Paper


def good_paper():
    paper = Paper()
    paper.figure_page("Figure 1. The film.")
    return paper


@pytest.fixture(scope="module")
def good():
    document = good_paper().document
    document.subset_fonts()
    return document.tobytes(no_new_id=True, garbage=3)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(content):
        path = tmp_path_factory.mktemp("input") / "paper.pdf"
        path.write_bytes(content)
        return path

    return write


def refusal(paper, pictures=None, **limits):
    with pytest.raises(UnreadablePaper) as caught:
        extract(paper, pictures, **limits)
    return caught.value


@pytest.mark.parametrize(
    ("content", "reason", "detail"),
    [
        (b"", "empty", "is empty"),
        (b"\n<!DOCTYPE html><html><body>Sign in</body></html>", "not_pdf", "is a web page"),
        (b"PK\x03\x04 an archive", "not_pdf", "is not a PDF"),
        (b"%PDF-1.7\nnonsense\n%%EOF", "damaged", "is damaged"),
    ],
)
def test_files_that_are_no_paper(written, content, reason, detail):
    error = refusal(written(content))
    assert error.reason == reason
    assert error.detail.startswith(detail)


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.99])
def test_a_file_that_is_cut_off(written, good, kept):
    assert refusal(written(good[: int(kept * len(good))])).reason == "truncated"


def test_a_file_that_is_cut_off_after_an_earlier_end_mark(written, good):
    assert refusal(written(good + b"\n90 0 obj\n<</Length 900>>\nstream\nabc")).reason == "truncated"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: content + b"<html>Thank you for downloading</html>",
        lambda content: content + bytes(200_000),
        lambda content: b"\n\nHTTP junk\n" + content,
        lambda content: re.sub(rb"startxref\s+\d+", b"startxref\n12", content),
        lambda content: content.replace(b"%%EOF", b""),
    ],
)
def test_a_merely_sloppy_file_is_read_in_silence(written, good, spoil, capfd):
    assert len(extract(written(spoil(good))).figures) == 1
    assert capfd.readouterr() == ("", "")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(0, 1), st.binary(min_size=1, max_size=200))
def test_corruption_anywhere_gives_a_result_or_a_refusal(written, good, place, junk):
    start = int(place * len(good))
    try:
        assert extract(written(good[:start] + junk + good[start + len(junk) :]), []).metadata.pages == 1
    except UnreadablePaper as error:
        assert error.reason in ("not_pdf", "truncated", "damaged", "scan")


def test_a_password_stops_it_but_a_ban_on_copying_does_not(tmp_path):
    locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    assert refusal(good_paper().save(tmp_path / "a.pdf", user_pw="user", **locked)).reason == "password"
    assert len(extract(good_paper().save(tmp_path / "b.pdf", **locked)).figures) == 1


@pytest.mark.parametrize("text", ["none", "stamp", "cover"])
def test_a_scan(text):
    paper = Paper()
    if text == "cover":
        paper.body(200)
    for _ in range(3):
        paper.new_page().photo(paper.page.rect)
        if text != "none":
            paper.text(770, "This content was downloaded from the Mill Library on 5 March 2020. " * 2, size=7)
    assert refusal(paper).reason == "scan"


def test_a_scan_with_recognised_text_is_read():
    original = good_paper().page
    paper = Paper()
    paper.page.insert_image(paper.page.rect, pixmap=original.get_pixmap(dpi=100))
    for block in original.get_text("dict", flags=0)["blocks"]:
        for span in (span for line in block["lines"] for span in line["spans"]):
            paper.page.insert_text(
                span["origin"], span["text"], fontsize=span["size"], fontname="tiro", render_mode=3
            )
    (figure,) = extract(paper).figures
    assert figure.bbox == pytest.approx((150, 200, 450, 380), abs=3)


def test_type_of_no_size_is_harmless():
    paper = good_paper()
    paper.lines(LEFT, 700, ["Figure 2. A line in type that is far too small to be seen"] * 3, size=0.01)
    assert [figure.label for figure in extract(paper).figures] == ["1"]


def test_a_short_paper_with_no_figures_is_not_a_scan():
    paper = Paper()
    paper.lines(LEFT, 100, ["An erratum."])
    assert extract(paper).figures == []


def test_too_many_pages():
    error = refusal(good_paper().new_page().new_page(), pages=2)
    assert error.reason == "too_many_pages"
    assert error.detail == "has 3 pages, over the limit of 2; raise limits.pages in figmill.toml"


def test_an_image_is_refused_by_its_declared_size():
    paper = good_paper()
    image = paper.page.get_images()[0][0]
    for key in ("Width", "Height"):
        paper.document.xref_set_key(image, key, "60000")
    error = refusal(paper)
    assert (error.reason, error.detail[:42]) == (
        "too_many_pixels",
        "has an image on page 1 of 3,600 megapixels",
    )


def test_a_crop_over_the_limit_is_refused_before_any_is_saved():
    pictures = []
    assert refusal(good_paper(), pictures, megapixels=0.5).reason == "too_many_pixels"
    assert pictures == []
