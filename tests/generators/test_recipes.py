import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figmill.generators.openings import openings
from figmill.generators.recipes import write_items
from figmill.records.items import Item
from figmill.records.papers import Panel
from figmill.settings import QuestionSettings
from tests.samples import PACK, figure, paper

UNLIKE = [
    "Map of the estuary with its sampling stations.",
    "Shell length against age in wild mussels.",
    "Weekly rainfall over three monsoon seasons.",
    "Wiring of the pump and its timer circuit.",
]


def outcomes(recipe, *figures, **settings):
    attempts = write_items(paper(*figures), QuestionSettings(recipes=[recipe], **settings), PACK)
    return [attempt.outcome for attempt in sorted(attempts, key=lambda attempt: int(attempt.figure_id))]


def reasons(results):
    return [getattr(outcome, "reason", None) for outcome in results]


def words_apart(first, second):
    return sum(a != b for a, b in zip(first.split(), second.split(), strict=True))


def test_two_edits_make_a_grid_in_which_no_option_is_central():
    caption = (
        "Depth of (a) mean flow rate, (b) mean mud content, (c) mean salt level and (d) mean wave height."
    )
    [item] = outcomes("perturbed", caption)
    assert item.answer_texts == [caption]
    distances = {
        option: sorted(words_apart(option, other) for other in item.options) for option in item.options
    }
    assert len({tuple(row) for row in distances.values()}) == 1


def test_one_edit_is_offered_in_four_ways():
    items = outcomes("perturbed", *(f"Nests on island {n} are shown in green." for n in range(20)))
    items = [item for item in items if isinstance(item, Item)]
    assert items
    for item in items:
        assert item.answer_texts == [item.evidence]
        assert len({option.split(" in ")[1] for option in item.options}) == 4


def test_two_colours_give_two_palettes_each_in_both_orders():
    items = outcomes("perturbed", *(f"Plot {n} by day (red) and by night (blue)." for n in range(10)))
    for item in items:
        pairs = {tuple(re.findall(r"\((.*?)\)", option)) for option in item.options}
        assert len(pairs) == 4
        assert pairs == {pair[::-1] for pair in pairs}


def test_keys_fall_evenly_on_the_letters():
    items = outcomes("perturbed", *(f"Nests on island {n} are shown in green." for n in range(500)))
    letters = Counter(item.answer[0] for item in items if isinstance(item, Item))
    assert all(0.18 < letters[letter] / letters.total() < 0.32 for letter in "ABCD")


@pytest.mark.parametrize(
    ("caption", "reason"),
    [
        ("Shell length against age in wild mussels.", "nothing_to_refute"),
        ("Shell length by site. Red bars show mean ± SD.", "nothing_to_refute"),
        ("Shell length by site (Green and Black, 2004).", "nothing_to_refute"),
        ("Shell length by site. The dashed line is the legal limit.", "no_balanced_edits"),
        ("Same as Fig. 1, but the green line is winter.", "refers_to_another_figure"),
        ("Shell length by site. Asterisks mark differences from the control.", "nothing_to_refute"),
        ("Mussels.", "caption_too_short"),
        ("The green line is the trend. " * 100, "caption_too_long"),
    ],
)
def test_an_item_that_cannot_be_fair_is_not_made(caption, reason):
    assert reasons(outcomes("perturbed", caption)) == [reason]


def test_figures_that_are_cut_off_or_too_plain_get_no_item():
    figures = figure(UNLIKE[0], continued=True, richness=3), figure(UNLIKE[1], richness=1)
    assert reasons(outcomes("sibling", *figures, min_richness=2)) == ["spans_pages", "too_plain"]


def test_four_siblings_share_one_order_so_each_option_is_the_key_once():
    items = outcomes("sibling", *UNLIKE)
    assert [item.answer_texts for item in items] == [[caption] for caption in UNLIKE]
    assert len({tuple(item.options) for item in items}) == 1


def test_a_long_caption_is_cut_to_the_length_of_its_rivals():
    *_, item = outcomes(
        "sibling", *UNLIKE[:3], f"{UNLIKE[3]} {'The relay closes at every high tide. ' * 9}".strip()
    )
    assert item.answer_texts[0].startswith(UNLIKE[3])
    assert max(map(len, item.options)) <= 2 * min(map(len, item.options))


def test_panel_letters_go_when_their_number_would_tell():
    *_, item = outcomes("sibling", *UNLIKE[:3], "Wiring of (a) the pump and (b) the timer circuit.")
    assert item.answer_texts == ["Wiring of the pump and the timer circuit."]


def test_captions_that_fit_each_others_figures_are_never_rivals():
    twin = "Shell length against age in farmed mussels."
    results = outcomes("sibling", *UNLIKE, twin)
    assert Counter(reasons(results)) == {None: 4, "captions_too_alike": 1}
    assert not any({twin, UNLIKE[1]} <= set(item.options) for item in results if isinstance(item, Item))


def test_two_bare_photographs_are_never_rivals():
    photographs = [figure(caption, photographic=True) for caption in UNLIKE[:2]]
    assert reasons(outcomes("sibling", *photographs, *UNLIKE[2:]))[:2] == ["pictures_too_alike"] * 2


def test_three_figures_are_too_few():
    assert reasons(outcomes("sibling", *UNLIKE[:3])) == ["too_few_figures"] * 3


@pytest.mark.parametrize(
    ("caption", "plain"),
    [
        ("(a) Tide gauge records. (b) Wind roses.", "Tide gauge records. Wind roses."),
        (
            "Spectra of gold (a) and silver (b) taken after a week.",
            "Spectra of gold and silver taken after a week.",
        ),
        ("Top: summer ice cover. Bottom: winter ice cover.", "Summer ice cover. Winter ice cover."),
        ("Ice cover in summer (left) and winter (right).", "Ice cover in summer and winter."),
        ("Crab burrows (A) Depth by site. (B) Width by site.", "Crab burrows. Depth by site. Width by site."),
    ],
)
def test_a_caption_reads_well_without_its_panel_marks(caption, plain):
    assert openings(caption)[-1].plain == plain


@pytest.mark.parametrize(
    ("caption", "cuts"),
    [
        (
            "Pipe models by wear: (a) 1%, (b) 5%, (c) 9%.",
            ["Pipe models by wear.", "Pipe models by wear: 1%, 5%, 9%."],
        ),
        ("(a) Raw tide records, (b) wind roses.", ["Raw tide records.", "Raw tide records, wind roses."]),
        (
            "Broth tests on yeast (A) and mould (B); tubes hold 1 (a), 2 (b) and 3 ml (c).",
            ["Broth tests on yeast and mould."],
        ),
        ("Tides in the bay. Panels (a) and (b) show speed; (c) shows depth.", []),
        ("Does deep dredging help?", ["Does deep dredging help?"]),
        ("Ice cover (top left) and snow depth (bottom).", ["Ice cover and snow depth."]),
        ("Change in global (a) ice mass and (b) sea level.", ["Change in global ice mass and sea level."]),
    ],
)
def test_every_opening_is_true_and_free_of_marks(caption, cuts):
    assert [cut.plain for cut in openings(caption)] == cuts


def test_a_large_group_lends_figures_so_that_long_captions_get_items_too():
    short_or_long = [
        "Salt content along the northern channel bed. Probes were lowered from a dinghy at slack water.",
        "Crab burrows counted on the outer mudflat. Each quadrat covered one square metre of firm silt.",
    ]
    long = [
        "Tracks that seventeen tagged eels followed between the upstream weir and the sea in autumn storms.",
        "Photograph from a kite, showing how reed beds have spread across the abandoned eastern salt pans.",
    ]
    assert reasons(outcomes("sibling", *UNLIKE, *short_or_long, *long)) == [None] * 8


def test_a_caption_is_not_cut_at_an_abbreviation():
    caption = "Growth of S. Typhimurium vs. Listeria, as in Fig. 2 (see Li et al. 2020). Bars are means."
    assert [cut.plain for cut in openings(caption)] == [caption.removesuffix(" Bars are means."), caption]


def with_panels(*captions, masked=True):
    panels = [
        Panel(
            label=label, bbox=(0, 0, 9, 9), caption=caption, masked_image=f"{label}.png" if masked else None
        )
        for label, caption in zip("abcdef", captions, strict=False)
    ]
    return figure("Properties of the four soils.", panels=panels)


QUANTITIES = ["Clay content", "Water level", "Root length", "Bulk density"]


def test_a_panel_is_shown_masked_against_its_figures_descriptions():
    [item] = outcomes("panel", with_panels(*QUANTITIES))
    assert item.images == [f"{item.panel}.png"]
    assert item.answer_texts == [QUANTITIES["abcd".index(item.panel)]]
    assert sorted(item.options) == sorted(QUANTITIES)


@pytest.mark.parametrize(
    ("one", "reason"),
    [
        (with_panels(*QUANTITIES[:3]), "too_few_panels"),
        (with_panels(*(f"Clay content at {depth} cm" for depth in (5, 10, 20, 40))), "panels_too_alike"),
        (with_panels(*QUANTITIES, masked=False), "letter_not_found"),
    ],
)
def test_a_panel_item_needs_four_unlike_panels_and_a_masked_letter(one, reason):
    assert reasons(outcomes("panel", one)) == [reason]


PIECES = [
    *["(a)", "(b)", "(c)", "(a, b)", "(left)", "Top:", "(", ")", ",", ";", ".", "and", "of", "in", "a", "An"],
    *[
        "red",
        "Blue",
        "line",
        "SEM image",
        "XRD patterns",
        "circles",
        "leaf area",
        "root length",
        "20 K",
        "ZnO",
    ],
]
captions = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join)


@given(st.lists(captions, max_size=7))
def test_any_captions_give_one_attempt_a_figure_and_recipe_and_the_same_again(texts):
    figures, settings = paper(*texts), QuestionSettings()
    attempts = write_items(figures, settings, PACK)
    assert sorted((a.figure_id, a.recipe) for a in attempts) == sorted(
        (f, r) for f in figures for r in settings.recipes
    )
    assert attempts == write_items(figures, settings, PACK)
    for attempt in attempts:
        if attempt.recipe == "perturbed" and isinstance(attempt.outcome, Item):
            assert attempt.outcome.answer_texts == [figures[attempt.figure_id].caption]
            assert all(first != second for first, second in combinations(attempt.outcome.options, 2))
