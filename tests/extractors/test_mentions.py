import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figmill.extractors.labels import Name, references
from tests.extractors.extracting import extract
from tests.typeset import LEFT, Paper, prose

KNOWN = {Name("figure", label) for label in ["1", "2", "3", "4", "6", "30", "S2", "S3", "ED1", "2.3", "5-1"]}
KNOWN.add(Name("scheme", "1"))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("(Fig 6A and 6E)", "6"),
        ("Figs. 2–4", "2 3 4"),
        ("Fig. S3", "S3"),
        ("Fig. 30", "30"),
        ("Figures 1a, b, 3(c) and 6", "1 3 6"),
        ("Figs. S2-S3", "S2 S3"),
        ("Supplementary Fig. 3", "S3"),
        ("Extended Data Fig. 1", "ED1"),
        ("Figure 2.3.", "2.3"),
        ("Figure 5-1 shows", "5-1"),
        ("In Fig. 1, 30% of cells", "1"),
        ("Fig. 3 of Ref. 12", ""),
        ("config 3", ""),
        ("Abb. 2 und 3", "2 3"),
        ("如图2所示", "2"),
    ],
)
def test_references(text, labels):
    assert references(text, KNOWN) == {Name("figure", label) for label in labels.split()}


def test_schemes_and_figures_share_numbers_but_not_mentions():
    assert references("see Scheme 1", KNOWN) == {Name("scheme", "1")}


@settings(max_examples=100, derandomize=True)
@given(
    st.lists(
        st.tuples(st.integers(1, 40), st.sampled_from(["", "a", "B", "(c)", "a–d"])), min_size=1, max_size=5
    )
)
def test_a_list_names_exactly_its_members(members):
    known = {Name("figure", str(number)) for number in range(1, 41)}
    text = "(Figs. " + ", ".join(f"{number}{panel}" for number, panel in members) + ")"
    assert references(text, known) == {Name("figure", str(number)) for number, _ in members}


def test_a_sentence_interrupted_by_a_float_is_one_paragraph():
    paper = Paper()
    paper.body(90)
    start = [
        "The film in Fig. 1 was grown on a clean wafer and cooled slowly while its",
        "resistance changed with the",
    ]
    paper.lines(LEFT, 700, start)
    paper.new_page().photo((150, 90, 450, 270))
    end = paper.caption(286, "Figure 1. The film.")
    end = paper.lines(LEFT, end + 8, ["strain in each layer, because grains form along the steps."])
    paper.text(end + 8, prose(60))
    (figure,) = extract(paper).figures
    assert figure.caption == "The film."
    assert figure.mentions == [
        " ".join(start) + " strain in each layer, because grains form along the steps."
    ]


def test_another_caption_is_not_a_mention():
    paper = Paper()
    paper.figure_page("Figure 1. The film.")
    paper.new_page().figure_page("Figure 2. As Figure 1, but cold.")
    assert extract(paper).figures[0].mentions == []
