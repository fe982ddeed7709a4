"""Where a caption starts and ends, and how it reads."""

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figmill.extractors.engine.glyphs import plain, private_ligatures, tidy
from figmill.extractors.figures.captions import credits_third_party
from figmill.extractors.wording import Speller
from tests.extractors.extracting import assert_figures, extract
from tests.typeset import BOLD, LEFT, REGULAR, SANS, Paper, prose

BOX = (150, 200, 450, 380)
LABEL = ("Fig. 1 ", BOLD, 8.5)


@pytest.fixture
def paper():
    """Prose and a photograph, with room for its caption at y = 396."""
    paper = Paper()
    paper.body(90)
    paper.photo(BOX)
    return paper


def caption_of(paper):
    (figure,) = extract(paper).figures
    return figure.caption


def test_a_caption_over_two_columns_is_whole(paper):
    first, second = prose(42, 1)[:-1], prose(40, 2).lower()
    paper.caption(396, f"Fig. 1 | {first}", right=290)
    paper.caption(396, second, left=310)
    assert caption_of(paper) == f"{first} {second}"


def test_small_type_in_the_next_column_is_no_part_of_a_finished_caption(paper):
    caption = prose(42, 1)
    paper.caption(396, f"Fig. 1 | {caption}", right=290)
    paper.caption(389, f"[6] {prose(40, 2)}", left=310)
    assert caption_of(paper) == caption


def test_a_ring_before_an_a_makes_angstroms_not_degrees():
    assert tidy("at 171˚A and 20˚ tilt", {}) == "at 171Å and 20° tilt"


def test_a_caption_that_goes_on_overleaf_is_whole(paper):
    line = "the film was grown on a clean wafer and cooled slowly while its resistance changed with strain"
    paper.lines(LEFT, 396, [f"Fig. 1. {line}", f"and so {line}"], size=8.5)
    paper.new_page().caption(90, "in each of the layers that were grown on it that day.")
    paper.body(120)
    assert caption_of(paper) == f"{line} and so {line} in each of the layers that were grown on it that day."


@pytest.mark.parametrize("label", ["Figure 1 (continued).", "Figure 1 continued"])
def test_a_legend_marked_as_continued_is_appended(paper, label):
    paper.caption(396, "Figure 1. First part. (Continued)")
    paper.new_page().lines(LEFT, 90, [label, "Second part."], size=8.5)
    paper.body(120)
    assert caption_of(paper) == "First part. Second part."


def test_a_bold_title_and_a_paragraph_for_each_panel(paper):
    paper.lines(LEFT, 396, ["Figure 1. Films"], size=9, font=BOLD)
    paper.body(paper.lines(LEFT, 409, ["(A) Before.", "(B) After."], size=8) + 12)
    assert caption_of(paper) == "Films (A) Before. (B) After."


def test_a_legend_of_spaced_paragraphs(paper):
    y = 396
    for text in ("Figure 1. Films.", f"A {prose(40)}", "B Rest of the wafer."):
        y = paper.caption(y, text) + 6
    paper.body(y)
    assert caption_of(paper) == f"Films. A {prose(40)} B Rest of the wafer."


def test_type_that_is_printed_twice_is_read_once(paper):
    for _ in range(2):
        paper.caption(396, f"Figure 1. {prose(40)}")
    assert caption_of(paper) == prose(40)


def test_a_double_spaced_numbered_manuscript():
    paper = Paper()
    style = {"size": 12, "pitch": 2}
    paper.text(96, prose(50), **style)
    paper.photo((150, 210, 450, 360))
    end = paper.text(384, f"Figure 1. {prose(40, 3)}", **style)
    paper.text(end, prose(80, 4), **style)
    for number, y in enumerate([96, 120, 144, 168, *range(384, 600, 24)], 1):
        paper.lines(30, y, [f"{number + 100}"])
    assert_figures(paper, ("1", 1, (150, 210, 450, 360), prose(40, 3)))


@pytest.mark.parametrize("font", [REGULAR, BOLD])
def test_a_centred_caption_in_the_body_size_ends_before_the_prose(paper, font):
    paper.body(paper.lines(230, 396, ["Figure 1: Growth of the film"], font=font))
    assert caption_of(paper) == "Growth of the film"


def test_a_label_drawn_after_its_words(paper):
    paper.caption(396, prose(30), left=110)
    paper.body(440)
    paper.lines(LEFT, 396, ["Figure 1"], size=8.5, font=BOLD)
    assert caption_of(paper) == prose(30)


def test_a_note_under_a_figure_completes_the_title_over_it():
    paper = Paper()
    paper.body(90)
    paper.lines(LEFT, 180, ["Figure 1"], font=BOLD)
    paper.lines(LEFT, 194, ["Mean Scores by Group"], font=SANS)
    paper.photo(BOX)
    paper.body(paper.caption(394, "Note. Bars show errors.") + 16)
    assert_figures(paper, ("1", 1, BOX, "Mean Scores by Group Note. Bars show errors."))


@pytest.mark.parametrize("start", ["Figure 2 shows", "Figure 2A plots", "Figure 2(a) and", "Fig. 2, like"])
def test_a_sentence_that_starts_with_a_label_is_no_caption(paper, start):
    paper.text(396, f"{start} {prose(30).lower()}")
    extraction = extract(paper)
    assert (extraction.figures, extraction.missing) == ([], [])


def test_a_reference_that_ends_a_sentence_at_the_start_of_a_line_is_no_caption(paper):
    lines = ["The film was grown on a clean wafer and then cooled, as is shown in", "Figure 2. It changed."]
    paper.lines(LEFT, 396, lines)
    assert extract(paper).missing == extract(paper).figures == []


def test_white_text_piled_under_a_caption_is_not_read(paper):
    paper.page.insert_text((LEFT, 396), "A hidden copy of some other words", fontsize=8.5, color=1)
    paper.caption(396, "Figure 1. Seen.")
    assert caption_of(paper) == "Seen."


@pytest.mark.parametrize(
    ("printed", "kind", "label"),
    [
        ("FIG. 3. Words", "figure", "3"),
        ("F I G U R E 3 Words", "figure", "3"),
        ("Fig. 3 | Words", "figure", "3"),
        ("Figure 2.3: Words", "figure", "2.3"),
        ("Figure 2-3 Words", "figure", "2-3"),
        ("Figure A.1 – Words", "figure", "A1"),
        ("Figure S2. Words", "figure", "S2"),
        ("Supplementary Figure 2. Words", "figure", "S2"),
        ("Extended Data Fig. 1 | Words", "figure", "ED1"),
        ("Figure 1—figure supplement 2. Words", "figure", "1-S2"),
        ("Scheme 1. Words", "scheme", "1"),
        ("Abbildung 4: Words", "figure", "4"),
        ("Figura 4 - Words", "figure", "4"),
        ("图4 Words", "figure", "4"),
    ],
)
def test_labels(paper, printed, kind, label):
    paper.lines(LEFT, 396, [printed], size=8.5, font=REGULAR if printed[0].isascii() else "cjk")
    (figure,) = extract(paper).figures
    assert (figure.kind, figure.label, figure.caption) == (kind, label, "Words")


def test_scripts_are_written_in_unicode(paper):
    text, small = (REGULAR, 8.5), (REGULAR, 6)
    paper.runs(
        LEFT, 396, LABEL, ("Peaks of ZrB", *text), ("2", *small, -2), (" in cm", *text), ("-1", *small, 3)
    )
    assert caption_of(paper) == "Peaks of ZrB₂ in cm⁻¹"


def test_bare_bold_panel_letters_are_bracketed(paper):
    parts = ["a", " Map of a site. ", "b", ", ", "c", " Trends, as in (", "a", "). ", "d", "–", "f", " Rest."]
    paper.runs(LEFT, 396, LABEL, *((part, (BOLD, REGULAR)[i % 2], 8.5) for i, part in enumerate(parts)))
    assert caption_of(paper) == "(a) Map of a site. (b, c) Trends, as in (a). (d–f) Rest."


def test_a_very_tight_line_keeps_its_spaces(paper):
    x, words = LEFT + 26, ["Wolves", "and", "dogs", "observed", "six", "times", "before", "being", "allowed"]
    paper.runs(LEFT, 396, LABEL)
    for word in words:
        paper.page.insert_text((x, 396), word, fontname=REGULAR, fontsize=8.5)
        x += pymupdf.get_text_length(word, REGULAR, 8.5) + 0.9
    assert caption_of(paper) == " ".join(words)


def test_a_tight_line_keeps_the_one_space_that_is_tighter_still(paper):
    x, words = LEFT, ["Fig.", "1.", "Effect", "of", "weak", "fronts", "on", "cold", "waves."]
    for word in words:
        paper.page.insert_text((x, 396), word, fontname=REGULAR, fontsize=8.5)
        x += pymupdf.get_text_length(word, REGULAR, 8.5) + 8.5 * (0.14 if word == "of" else 0.17)
    assert caption_of(paper) == " ".join(words[2:])


def test_a_bold_vector_is_no_panel(paper):
    paper.runs(LEFT, 396, LABEL, ("The field ", REGULAR, 8.5), ("u", BOLD, 8.5), (" at rest.", REGULAR, 8.5))
    assert caption_of(paper) == "The field u at rest."


@pytest.mark.parametrize("line", ["https://doi.org/10.5555/mill.01.g001", "DOI: 10.5555/Mill.00790.003"])
def test_the_doi_of_the_figure_is_dropped(paper, line):
    paper.lines(LEFT, 396, ["Fig 1. Growth of the film.", line], size=8.5)
    assert caption_of(paper) == "Growth of the film."


def test_ligatures_and_line_end_hyphens(paper):
    lines = [
        "Fig. 1. The ﬁrst ﬂow through a porous elec-",
        "trode of a sealed and fully charged Li-",
        "ion cell.",
    ]
    paper.lines(LEFT, 396, lines, size=8.5)
    assert (
        caption_of(paper)
        == "The first flow through a porous electrode of a sealed and fully charged Li-ion cell."
    )


@pytest.mark.parametrize(
    ("lines", "elsewhere", "joined"),
    [
        (["an elec\u00ad", "trode"], "", "an electrode"),
        (["X-", "ray"], "", "X-ray"),
        (["5-", "fold"], "", "5-fold"),
        (["short-", "and long-term"], "", "short- and long-term"),
        (["spin-", "orbit"], "the spin-orbit term", "spin-orbit"),
        (["wave-", "length"], "a wave whose length is one wavelength", "wavelength"),
        (["10–", "20"], "", "10–20"),
    ],
)
def test_lines_are_joined_as_the_paper_spells(lines, elsewhere, joined):
    assert Speller([elsewhere]).join(lines) == joined


def test_private_glyphs_are_read_from_their_words_or_their_font():
    ligatures = private_ligatures(["the \ue103rst signi\ue103cant shi\ue09d a\ue09der"])
    assert (
        tidy(plain("con\ue103ned le\ue09d at 5 \uf06dm, Rold´an"), ligatures)
        == "confined left at 5 μm, Roldán"
    )


@settings(max_examples=200, derandomize=True)
@given(st.text(st.characters(max_codepoint=0xFFFF, exclude_categories=["Cn", "Cf"])))
def test_no_control_or_private_character_survives(text):
    assert tidy(plain(text), {}).isprintable()


@pytest.mark.parametrize(
    ("caption", "credited"),
    [
        ("A cell. Reproduced with permission from ref. 4.", True),
        ("A cell (adapted from Quill et al.).", True),
        ("A frog. Photo by A. Quill.", True),
        ("A map. © 2020 Mill Maps.", True),
        ("Cells adapted to the dark, and an image by electron microscopy.", False),
        ("The data are well reproduced by the model.", False),
    ],
)
def test_credit_to_a_third_party(caption, credited):
    assert credits_third_party(caption) is credited
