import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figmill.captions import find_marks, panel_labels, sub_captions


def written(caption):
    return [(caption[mark.start : mark.end], "".join(mark.labels)) for mark in find_marks(caption)]


@pytest.mark.parametrize(
    ("mark", "labels"),
    [
        ("(a–c)", "abc"),
        ("(a-c)", "abc"),
        ("(a, b)", "ab"),
        ("(A,B)", "ab"),
        ("(A and B)", "ab"),
        ("(a)–(c)", "abc"),
        ("(a), (b) and (c)", "abc"),
        ("(a, b–d)", "abcd"),
        ("( a to c )", "abc"),
        ("[a, b]", "ab"),
        ("a–c)", "abc"),
        ("A, B:", "ab"),
        ("a–c", "abc"),
    ],
)
def test_lists_and_ranges_are_expanded(mark, labels):
    assert written(f"Moss growth. {mark} Shoots in the dark.") == [(mark, labels)]


@pytest.mark.parametrize(
    "caption",
    [
        "Plot of f(a) against g(b).",
        "Uptake of Cu(I) and Cu(II) by the leaf.",
        "Spectra of copper (I) and copper (II) salts.",
        "Voltage (V) against temperature (K) and time (s).",
        "Current (A) against capacity (C).",
        "The cell of Figure 2(a) and (b), seen from above.",
        "Only one letter (a) is here.",
        "A cell wall. A TEM image shows vitamin B in a vesicle.",
        "Colonies of A. niger and B. subtilis.",
        "Growth of strains. A. niger is red. B. subtilis is blue.",
        "Fit with a = 2, b = 3 and c = 4.",
        "Lattice viewed along a and b.",
        "Bars with different letters, a, b, c, differ.",
        "Means with different superscripts (a–d) differ.",
        "Spectra of (R)- and (S)-limonene.",
        "",
    ],
)
def test_symbols_units_and_words_are_not_marks(caption):
    assert find_marks(caption) == []


@pytest.mark.parametrize(
    ("caption", "labels"),
    [
        ("(a) Heat against time (s). (b) Cold against voltage (V).", "ab"),
        ("(a) One. (b) Two. (c) Growth against time (d).", "abc"),
        ("(A) One. (B) Two, as in (Figure 2C).", "ab"),
        ("Yield against pH (A), time (B) and temperature (C).", "abc"),
        ("(A) Films: thin (a), thick (b), torn (c). (B) Fibres.", "ab"),
        ("(a) One. (b) Two. (d) Four.", "abd"),
        ("Rain. a Global map. b, c Trends by season.", "abc"),
        ("Rain. a, Global map. b, Trend in a wet year.", "ab"),
        ("Rain. A. Global map. B. Trend.", "ab"),
        ("Rain. A Global map. B Trend.", "ab"),
        ("Micrographs of a steel, b brass and c tin", "abc"),
    ],
)
def test_labels_are_a_series_from_its_start(caption, labels):
    assert "".join(panel_labels(caption)) == labels


def test_numerals_name_panels_only_where_letters_do_not():
    assert panel_labels("(i) Egg, (ii) larva and (iii) adult.") == ["i", "ii", "iii"]
    assert panel_labels("(a) Stages: (i) egg, (ii) larva. (b) Adult.") == ["a", "b"]


@pytest.mark.parametrize(
    ("caption", "references"),
    [
        ("(a) Map. (b) Same as in (a) but for May.", [False, False, True]),
        ("(a) Map, with the box shown in (b). (b) Detail.", [False, True, False]),
        ("Gold (a) and tin (b). The inset of (b) shows a grain.", [False, False, True]),
        ("(a, b) Images of (a) gold and (b) tin.", [False, False, False]),
        ("Rain. a Map. b Trend for the box in a.", [False, False, True]),
    ],
)
def test_a_mark_that_points_at_a_panel_is_a_reference(caption, references):
    assert [mark.reference for mark in find_marks(caption)] == references


MARKS = ["(a)", "(b)", "(c)", "(a–c)", "(A)", "(B)", "a", "b", "c)", "a:", "(i)", "(ii)"]
WORDS = [*MARKS, *"().,;:2", "and", "of", "in", "as", "Map", "gold", "respectively", "panel"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=16), st.sampled_from([" ", ""]))
def test_any_caption_gives_ordered_marks_and_clean_parts(words, space):
    caption = space.join(words)
    edges = [edge for mark in find_marks(caption) for edge in (mark.start, mark.end)]
    assert edges == sorted(edges)
    parts = sub_captions(caption)
    assert set(parts) <= set(panel_labels(caption))
    assert not any("\0" in text or text == "." for text in parts.values())
