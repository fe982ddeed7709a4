import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figmill.generators.edits.exchanges import panel_slots
from figmill.generators.edits.printed import printed_slots
from figmill.generators.edits.slots import Kind, apply, draw_rivals, other_orders
from figmill.generators.edits.vocabulary import vocabulary_slots
from tests.samples import PACK, figure

MATERIALS = "The catalyst was studied by microscopy."


def versions(caption, slots, *, exchanges):
    """Every wrong caption that single edits give, over many draws."""
    return {
        apply(caption, zip(slot.spans, edit.texts, strict=True))
        for slot in slots
        if (slot.kind == Kind.ORDER) == exchanges
        for seed in range(150)
        for edit in slot.draw(2, Random(seed))
    }


def replaced(caption):
    return versions(caption, vocabulary_slots(caption, MATERIALS, PACK), exchanges=False)


def exchanged(caption, **fields):
    one = figure(caption, **fields)
    return versions(caption, panel_slots(one, {"wind"}, PACK), exchanges=True)


def reprinted(caption, printed, *other_captions):
    one = figure(caption, printed_text=printed)
    return versions(caption, printed_slots(one, [one, *map(figure, other_captions)]), exchanges=False)


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("An SEM image of the foam.", "A TEM image of the foam."),
        ("Inset: a TEM image of one grain.", "Inset: an SEM image of one grain."),
        ("The fit is drawn as a blue line.", "The fit is drawn as an orange line."),
        ("XRD patterns of both powders.", "Raman spectra of both powders."),
        ("Raman spectrum of the ash.", "XRD pattern of the ash."),
        (
            "Red arrows mark cracks; red arrows also mark voids.",
            "Blue arrows mark cracks; blue arrows also mark voids.",
        ),
        ("Red: coastal towns.", "Blue: coastal towns."),
        ("Histograms of wing span.", "Box plots of wing span."),
        ("Absorption spectra of the glass.", "XRD patterns of the glass."),
        ("XRD patterns of the glass.", "Absorption spectra of the glass."),
        ("Males (circles) grow slowly.", "Males (triangles) grow slowly."),
        ("The three nests are marked on the cliff.", "The four nests are marked on the cliff."),
        (
            "Scanning electron microscopy (SEM) images of moss. The SEM image on the right is tilted.",
            "Atomic force microscopy (AFM) images of moss. The AFM image on the right is tilted.",
        ),
    ],
)
def test_a_replacement_is_applied_throughout_in_the_same_form(caption, expected):
    assert expected in replaced(caption)


@pytest.mark.parametrize(
    "caption",
    [
        "Counts of red blood cells in mice.",
        "Uptake of Congo red by the gel.",
        "Loss of white matter with age.",
        "Anomalies are drawn with blue-red shading.",
        "Older samples are in pale green.",
        "Values are mean and SEM of each group.",
        "SEM images of the leaf, with mean and SEM beside them.",
        "TEM image with lattice fringes.",
        "XRD pattern with each diffraction peak indexed.",
        "Oxygen atoms are in red.",
        "Nuclei stained with DAPI (blue).",
        "A solid sample was melted.",
        "Transient absorption spectra of the film.",
        "Electron diffraction pattern of one grain.",
        "Effect of histogram equalization on the scans.",
        "The quantum dots mark the cell wall.",
        "The stars are coloured by age.",
        "Price of wine by type (red, white and rosé).",
        "Visits are indicated at two weeks.",
        "Roots of the hybrid. They express mCherry (red) and EGFP (green).",
        "The green line bounds the greenish zone.",
        "The two sites differ in rainfall.",
    ],
)
def test_another_sense_or_a_word_that_betrays_the_term_prevents_an_edit(caption):
    assert replaced(caption) == set()


@pytest.mark.parametrize(
    ("caption", "never"),
    [
        ("The grey line is the model.", ["gray", "black", "white"]),
        ("FE-SEM images of the rope.", ["SEM"]),
        ("The dashed line is the limit.", ["dotted", "broken"]),
        ("Blue shading covers the range.", ["Black", "White", "Purple"]),
        ("FTIR spectra of the dye in aqueous solution.", ["XRD", "TGA", "FT-IR"]),
    ],
)
def test_no_rival_is_a_synonym_a_look_alike_or_implausible(caption, never):
    wrong = replaced(caption)
    assert wrong
    assert not [text for text in wrong for word in never if word in text]


@pytest.mark.parametrize(
    ("caption", "wrong"),
    [
        ("The loops are shown in red and green.", set()),
        (
            "Red and green lines are hens and cocks, respectively.",
            {"Green and red lines are hens and cocks, respectively."},
        ),
    ],
)
def test_colours_change_places_only_where_that_changes_the_meaning(caption, wrong):
    assert versions(caption, vocabulary_slots(caption, MATERIALS, PACK), exchanges=True) == wrong


def test_a_technique_is_edited_only_in_a_paper_of_its_field():
    caption = "Absorption spectrum of the quasar."
    assert list(vocabulary_slots(caption, caption, PACK)) == []


@pytest.mark.parametrize(
    ("caption", "printed", "other"),
    [
        ("Band gap of zinc oxide (ZnO).", "ZnO", "Band gap of TiO₂."),
        ("Trend of CO₂; carbon dioxide rises.", "CO2", "Trend of SO₂."),
        ("A 100 nm film; the 100-nm layer is flat.", "100 nm", "A 5 nm film."),
        ("Growth after 24 h (one day).", "24 h", "Growth after 72 h."),
        ("Binding energy of C 1s.", "C 1s", "Decay over 60 s."),
        ("Height of F₁ hybrids.", "F1", "Release of N₂O."),
    ],
)
def test_a_value_that_is_said_twice_or_is_no_quantity_is_left_alone(caption, printed, other):
    assert reprinted(caption, printed, other) == set()


def test_no_colour_is_used_for_two_things():
    wrong = replaced("Spring (green) and autumn (red) harvests.")
    assert wrong
    assert all(text.count("green") < 2 and text.count("red") < 2 for text in wrong)


def test_two_colours_change_places_wherever_they_occur():
    caption = "Day (red) and night (blue). Red lines are fits."
    assert versions(caption, vocabulary_slots(caption, MATERIALS, PACK), exchanges=True) == {
        "Day (blue) and night (red). Blue lines are fits."
    }


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("(a) Root length. (b) Leaf area.", "(a) Leaf area. (b) Root length."),
        ("Means of (a) root length and (b) leaf area.", "Means of (a) leaf area and (b) root length."),
        ("Means of root length (a) and leaf area (b).", "Means of leaf area (a) and root length (b)."),
        ("(a) Wind speed and (b) CO₂ flux.", "(a) CO₂ flux and (b) wind speed."),
    ],
)
def test_panels_change_places_and_keep_the_grammar(caption, expected):
    assert exchanged(caption) == {expected}


@pytest.mark.parametrize(
    "caption",
    [
        "Plume height at (a) 10 min, (b) 20 min and (c) 30 min.",
        "(a) Pore size before drying. (b) Crack length after drying.",
        "(a) Root length. (b) Leaf area. The arrow in (a) marks an outlier.",
        "Surfaces of (a) sample K and (b) sample M.",
        "(a) Root length and (b) leaf area of plants that were grown in shade.",
        "Survey of wind speed (a), skulls of old wolves (b) and young dogs (c).",
        "(a) Leaf area index (LAI). (b) LAI growth rate.",
    ],
)
def test_series_unlabelled_samples_and_dependent_descriptions_stay_in_place(caption):
    assert exchanged(caption) == set()


def test_letters_that_name_no_panels_of_the_picture_stay_in_place():
    assert exchanged("(a) Root length. (b) Leaf area.", panels=[]) == set()


def test_samples_change_places_where_the_figure_prints_their_names():
    assert exchanged("Surfaces of (a) basalt and (b) granite.", printed_text="Basalt Granite") == {
        "Surfaces of (a) granite and (b) basalt."
    }


def test_a_printed_formula_is_replaced_by_one_of_the_same_paper():
    assert reprinted("Band gap of ZnO; ZnO is doped.", "ZnO 3.2", "Band gap of TiO₂.") == {
        "Band gap of TiO₂; TiO₂ is doped."
    }


def test_what_the_figure_does_not_print_is_not_edited():
    assert reprinted("Band gap of ZnO at 300 K.", "Energy", "Band gap of TiO₂ at 77 K.") == set()


def test_a_rival_that_the_figure_also_prints_is_not_offered():
    assert reprinted("Band gap of ZnO.", "ZnO TiO2", "Band gap of TiO₂.") == set()


def test_a_number_keeps_its_unit_and_its_place_in_the_series():
    wrong = reprinted("Creep at 200 K and 400 K.", "200 K", "Creep at 300 K.", "Creep at 500 K, 50 min.")
    assert wrong == {"Creep at 300 K and 400 K."}


@given(st.lists(st.floats(0.5, 50), min_size=1, max_size=9), st.sampled_from([2, 4]), st.integers())
def test_rivals_are_distinct_and_never_the_true_value(weights, ways, seed):
    rivals = draw_rivals(0, dict(enumerate(weights)), ways, Random(seed))
    assert len(rivals) in (0, ways - 1)
    assert len({0, *rivals}) == len(rivals) + 1


@pytest.mark.parametrize("ways", [2, 4])
def test_choosing_the_commonest_value_does_no_better_than_chance(ways):
    weights = dict(zip("abcdefg", [35, 24, 16, 10, 7, 5, 3], strict=True))
    random = Random(0)
    wins = [
        max([true, *rivals], key=weights.get) == true
        for true in random.choices(list(weights), list(weights.values()), k=20_000)
        if (rivals := draw_rivals(true, weights, ways, random))
    ]
    assert sum(wins) / len(wins) == pytest.approx(1 / ways, abs=3 * math.sqrt(0.25 / len(wins)))


def test_every_wrong_order_of_three_is_as_likely():
    random = Random(0)
    counts = Counter(order for _ in range(2000) for order in other_orders(3, 4, random))
    assert len(counts) == 5
    assert max(counts.values()) < 1.1 * min(counts.values())
