import pytest

from figmill.validators.checks import check_item
from tests.samples import item

OTHERS = ["A map of the bay.", "Crabs by size.", "The sampling rig."]
LONG_KEY = "Tide height at the harbour mouth through the spring of a year with unusually strong winds."


def with_key(key):
    return item(options=[key, *OTHERS], answer=["A"])


@pytest.mark.parametrize(
    ("faulty", "printed", "reason"),
    [
        (item(options=OTHERS), "", "malformed"),
        (item(answer=["E"]), "", "malformed"),
        (item(images=[]), "", "malformed"),
        (with_key("."), "", "malformed"),
        (with_key("crabs, by size"), "", "duplicate_options"),
        (with_key("Tides in \ue001 spring."), "", "garbled_text"),
        (
            with_key("Tide height at the harbour mouth."),
            "0 5 Tide height at the\nharbour mouth",
            "key_in_picture",
        ),
        (with_key(f"{LONG_KEY} Bars are daily means."), f"Figure 2. {LONG_KEY}", "key_in_picture"),
    ],
)
def test_each_fault_is_named(faulty, printed, reason):
    assert check_item(faulty, printed).reason == reason


def test_an_axis_title_that_the_caption_repeats_is_no_fault():
    assert check_item(with_key(LONG_KEY), "Tide height at the harbour mouth (m)") is None


def test_options_that_differ_only_in_a_symbol_are_distinct():
    assert check_item(item(options=[f"Larvae ({symbol})" for symbol in "●■▲♦"]), "") is None


def test_an_item_is_named_by_what_is_seen_and_its_key():
    assert item(evidence="Other words.", recipe="panel").id == item().id
    changes = {
        "answer": ["A"],
        "images": ["other.png"],
        "question": "Which?",
        "options": item().options[::-1],
    }
    assert len({item(**{field: value}).id for field, value in changes.items()} | {item().id}) == 5
