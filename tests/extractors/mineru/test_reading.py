import json
import zipfile
from pathlib import Path

import pytest

from figmill.errors import UnreadablePaper
from figmill.extractors.mineru import find_output, read_layout, reading
from figmill.extractors.mineru.formulas import readable
from figmill.extractors.paper import extract_paper
from figmill.settings import ExtractionSettings, Limits
from tests.extractors.mineru.outputs import (
    BODY,
    PICTURE,
    block,
    para,
    pdf_info,
    saved,
    version_4,
    write_paper,
)
from tests.typeset import iou, prose

SHARED = Path(__file__).parents[4] / "shared"


@pytest.fixture
def pdf(tmp_path):
    return write_paper(tmp_path / "paper.pdf")


def figures(pdf, output):
    path = output if isinstance(output, Path) else saved(pdf.with_name("output"), output)
    return extract_paper(pdf, ExtractionSettings(), Limits(), None, read_layout(path, pdf)).figures


@pytest.mark.parametrize("kind", ["image", "chart", "table"])
@pytest.mark.parametrize("output", [pdf_info, version_4])
def test_every_version_gives_the_same_figure(pdf, output, kind):
    (figure,) = figures(pdf, output(kind=kind))
    assert (figure.label, figure.page, figure.caption) == ("1", 1, "Grains of the film.")
    assert iou(figure.bbox, PICTURE) > 0.97
    assert figure.mentions == [BODY]


def test_a_loose_box_is_trimmed_to_the_ink(pdf):
    (figure,) = figures(pdf, version_4(picture=(60, 260, 540, 488)))
    assert iou(figure.bbox, PICTURE) > 0.95


@pytest.mark.parametrize("box", [(60, 504, 290, 524), (305, 492, 540, 502)], ids=["beneath", "next column"])
def test_the_rest_of_a_caption_that_was_taken_for_prose_is_joined(pdf, box):
    prose_after = block("text", (60, 545, 540, 600), prose(40))
    (figure,) = figures(pdf, version_4(block("text", box, "Arrows mark the steps."), prose_after))
    assert figure.caption == "Grains of the film. Arrows mark the steps."


def test_a_paragraph_that_was_moved_to_its_first_block_is_told_once(pdf):
    emptied = para("text", (60, 545, 540, 600)) | {"lines_deleted": True}
    assert figures(pdf, pdf_info(emptied))[0].mentions == [BODY]


def test_scripts_and_formulas_are_readable(pdf):
    label = {"type": "text", "content": "Figure 1. Grains of"}
    styled = [
        label,
        {"type": "text", "content": " ZrB"},
        {"type": "text", "content": "2", "styles": ["subscript"]},
    ]
    formula = [label, {"type": "inline_equation", "content": r"\mathrm { Z r B } _ { 2 }"}]
    assert figures(pdf, version_4(caption=styled))[0].caption == "Grains of ZrB₂"
    assert figures(pdf, pdf_info(caption=[formula]))[0].caption == "Grains of ZrB₂"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"5 \, \mathrm { c m } ^ { - 1 }", "5 cm⁻¹"),
        (r"2 5 ^ { \circ } \mathrm { C }", "25°C"),
        (r"\lambda \pm \Delta \mu", "λ±Δμ"),
        (r"\frac { a } { b }", r"$\frac { a } { b }$"),
    ],
)
def test_latex_becomes_plain_text_where_it_can(latex, text):
    assert readable(latex) == text


@pytest.mark.parametrize("member", ["middle_json.json", "layout.json", "paper/auto/paper_middle.json"])
def test_a_zip_is_read_whatever_its_name(pdf, member):
    with zipfile.ZipFile(pdf.with_name("0a1b"), "w") as archive:
        archive.writestr("model_output.json", "[]")
        archive.writestr(member, json.dumps(version_4()))
    assert len(figures(pdf, pdf.with_name("0a1b"))) == 1


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ([{"type": "text", "text": "A content list", "page_idx": 0}], "is not its middle JSON"),
        ({"pdf_info": [{"page_idx": 0}]}, "is broken at pdf_info.0.page_size"),
        (version_4(block("text", (0, 0, float("nan"), 1))), "is broken at pages.0.blocks.2.bbox"),
        ({"pages": [{"page_idx": 0}, {"page_idx": 1}]}, "covers 2 pages, not its 1"),
        (pdf_info(size=(800, 600)), "another shape"),
    ],
)
def test_broken_or_unfitting_output_is_refused(pdf, output, words):
    with pytest.raises(UnreadablePaper) as refusal:
        figures(pdf, output)
    assert refusal.value.reason == "bad_layout"
    assert words in refusal.value.detail


@pytest.mark.parametrize("content", [b"", b'{"pages": [', b"PK\x03\x04 cut off", b"[" * 100_000])
def test_an_unreadable_file_is_refused(pdf, content):
    pdf.with_name("output").write_bytes(content)
    with pytest.raises(UnreadablePaper, match="cannot be read"):
        read_layout(pdf.with_name("output"), pdf)


def test_oversized_output_is_refused(pdf, monkeypatch):
    monkeypatch.setattr(reading, "MAX_JSON_BYTES", 100)
    with pytest.raises(UnreadablePaper, match="over the limit"):
        figures(pdf, version_4())


def test_output_of_another_paper_of_the_same_length_is_refused(tmp_path):
    other = write_paper(tmp_path / "other.pdf", "Bees visit clover most often in the warm early hours. " * 12)
    with pytest.raises(UnreadablePaper, match="another paper"):
        figures(other, version_4())


def test_a_pdf_with_no_text_of_its_own_takes_minerus(tmp_path):
    assert figures(write_paper(tmp_path / "scan.pdf", ""), version_4())[0].mentions == [BODY]


@pytest.mark.skipif(not (SHARED / "mineru").is_dir(), reason="needs the sample output in ../shared/mineru")
def test_real_output_of_versions_3_and_4():
    old = SHARED / "mineru/v3-report"
    layout = read_layout(
        old / "workflow_diagram_report_middle.json", old / "workflow_diagram_report_origin.pdf"
    )
    assert "picture" in [graphic.kind for graphic in layout.pages[0].graphics]
    assert layout.pages[0].blocks[0].role == "heading"
    pdf = SHARED / "corpus/pdf/springer-bes-2015.pdf"
    truth = json.loads((SHARED / "corpus/truth/springer-bes-2015.json").read_text("utf-8"))["figures"]
    found = figures(pdf, find_output(SHARED / "mineru", pdf))
    assert [(figure.label, figure.page) for figure in found] == [
        (true["label"], true["page"]) for true in truth
    ]
