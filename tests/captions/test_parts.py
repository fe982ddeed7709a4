import pytest

from figmill.captions import sub_captions

CASES = {
    "a sentence a panel": (
        "Moss in winter. (a) Shoot length by week. (b) Water content of the leaves.",
        ["Shoot length by week.", "Water content of the leaves."],
    ),
    "a title with no full stop": (
        "Moss in winter (A) Shoot length by week. (B) Water content of the leaves.",
        ["Shoot length by week.", "Water content of the leaves."],
    ),
    "bare letters": (
        "Rain. a Global map of totals. b, c Trends in b Asia and c Peru.",
        ["Global map of totals.", "Trends in Asia.", "Trends in Peru."],
    ),
    "a common head": (
        "Spectra of (a) gold, (b) tin and (c) lead.",
        ["Spectra of gold.", "Spectra of tin.", "Spectra of lead."],
    ),
    "a second head": (
        "Spectra of (a) gold and (b) tin, and maps of (c) lead and (d) zinc.",
        ["Spectra of gold.", "Spectra of tin.", "Maps of lead.", "Maps of zinc."],
    ),
    "an entry with its own head": (
        "SEM images of (a) gold, (b) tin; (c) XRD pattern of lead.",
        ["SEM images of gold.", "SEM images of tin.", "XRD pattern of lead."],
    ),
    "a common tail": ("(a) SEM and (b) TEM images of gold.", ["SEM images of gold.", "TEM images of gold."]),
    "a tail that belongs to the last entry": (
        "Images of (a) gold and (b) gold in acid.",
        ["Images of gold.", "Images of gold in acid."],
    ),
    "letters after the words": (
        "Roots grown in sand (a) and clay (b) for a week.",
        ["Roots grown in sand for a week.", "Roots grown in clay for a week."],
    ),
    "letters after phrases that stand alone": (
        "Photograph of the rig (A) and wiring diagram (B).",
        ["Photograph of the rig.", "Wiring diagram."],
    ),
    "a semicolon between them": (
        "Noise of the motor in air (A); test circuit (B).",
        ["Noise of the motor in air.", "Test circuit."],
    ),
    "one short part among long ones": (
        "Moss. (a) Shoot length by week. (b) Dry mass. (c) Water content of the leaves.",
        ["Shoot length by week.", "Dry mass.", "Water content of the leaves."],
    ),
    "panels as subjects": (
        "Panel A shows the yield of each plot, and Panel B shows the cost.",
        ["The yield of each plot.", "The cost."],
    ),
    "panels that are something": (
        "(a) and (b) are maps; (c) is the section.",
        ["Maps.", "Maps.", "The section."],
    ),
    "rows and columns": (
        "Photographs (a, c) and maps (b, d): (a, b) gold; (c, d) tin.",
        ["Photographs. Gold.", "Maps. Gold.", "Photographs. Tin.", "Maps. Tin."],
    ),
    "bare letters after a noun": (
        "Spectra of the films a before and b after annealing",
        ["Spectra of the films: before annealing.", "Spectra of the films: after annealing."],
    ),
    "letters before, then after": (
        "(a) Rate test and cycling at 1 C (b) and 5 C (c).",
        ["Rate test.", "Cycling at 1 C.", "Cycling at 5 C."],
    ),
    "respectively": (
        "(a–c) Rods annealed for 2, 4 and 8 h, respectively.",
        ["Rods annealed for 2 h.", "Rods annealed for 4 h.", "Rods annealed for 8 h."],
    ),
    "respectively with a list of another length": (
        "(a, b) Maps of tin, lead and zinc, respectively.",
        ["Maps of tin, lead and zinc, respectively."] * 2,
    ),
    "fragments take the title": (
        "Cracks by load. (a) 5 N; (b) 9 N.",
        ["Cracks by load: 5 N.", "Cracks by load: 9 N."],
    ),
    "notes on the whole figure": (
        "(a) Root mass. Dots are plants. (b) Stem length. Lines are fits. Error bars show SD.",
        ["Root mass. Dots are plants.", "Stem length. Lines are fits."],
    ),
    "an entry of two sentences": (
        "(a) A frog on a leaf. It is male; (b) a toad in a pond.",
        ["A frog on a leaf. It is male.", "A toad in a pond."],
    ),
    "same as": (
        "(a) Rainfall over the coast. (b) Same as (a), but for May.",
        ["Rainfall over the coast.", "Rainfall over the coast, but for May."],
    ),
    "a pointer": (
        "(a) Section of a stem. (b) Detail of the box in (a).",
        ["Section of a stem.", "Detail of the box in another panel."],
    ),
    "abbreviations and case": (
        "(a) pH vs. Time in E. coli (cf. Fig. 2). (b) mRNA level in each tank.",
        ["pH vs. Time in E. coli (cf. Fig. 2).", "mRNA level in each tank."],
    ),
}


@pytest.mark.parametrize(("caption", "parts"), CASES.values(), ids=CASES)
def test_each_panel_gets_its_own_words(caption, parts):
    assert sub_captions(caption) == dict(zip("abcd", parts, strict=False))


def test_a_panel_that_is_only_pointed_at_has_no_part():
    assert sub_captions("(a) Raw counts of the survey. The rest is shown in (b).") == {
        "a": "Raw counts of the survey."
    }
