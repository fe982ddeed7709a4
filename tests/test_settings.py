import re

import pytest

from figmill.errors import UsageError
from figmill.prompts.packs import load_pack
from figmill.settings import Settings, commented_defaults, load_settings


def load(folder, content):
    (folder / "figmill.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(folder)


def test_the_commented_file_shows_the_true_defaults(tmp_path):
    uncommented = re.sub(r"^# (\w+ = )", r"\1", commented_defaults(), flags=re.M)
    settings = load(tmp_path, uncommented)
    assert settings == Settings()
    assert all(section.model_fields_set == set(type(section).model_fields) for _, section in settings)


@pytest.mark.parametrize(
    "content",
    [
        '\ufeff[questions]\r\nrecipes = ["sibling"]\r\n',
        '[questions]\nrecipes = "Sibling"',
        '[questions]\nrecipes = ["sibling", " SIBLING "]',
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(tmp_path, content):
    assert load(tmp_path, content).questions.recipes == ["sibling"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[limits]\npagse = 3", r"unknown key limits.pagse; did you mean pages under \[limits\]"),
        ("dpi = 200", r"did you mean dpi under \[extraction\]"),
        ("[Limits]\npages = 3", "did you mean limits"),
        ("[limits]\npages = 0", "limits.pages: .*greater than 0"),
        ('[questions]\nrecipes = ["sibbling"]', "'perturbed', 'sibling' or 'panel'"),
        ("[limits\n", "not valid TOML.*line 1"),
        ("[limits]".encode("utf-16"), "save it as UTF-8"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 1_000_001, "over the limit"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_with_its_place(tmp_path, content, message):
    with pytest.raises(UsageError, match=message):
        load(tmp_path, content)


def test_a_users_pack_adds_to_the_general_one(tmp_path):
    (tmp_path / "rocks.toml").write_text(
        '[families.rock]\nterms = [{name = "basalt", weight = 2}, {name = "granite", weight = 1}]'
    )
    assert {"rock", "colour"} <= set(load_pack("rocks.toml", tmp_path).families)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ('{name = "a", weight = 1}, {name = "b", weight = 1, same_as = "c"}', "same_as must name"),
        ('{name = "a", weight = 1}, {name = "b", wieght = 1}', "did you mean weight"),
    ],
)
def test_a_fault_in_a_pack_is_named(tmp_path, terms, message):
    (tmp_path / "own.toml").write_text(f"[families.rock]\nterms = [{terms}]")
    with pytest.raises(UsageError, match=message):
        load_pack("own.toml", tmp_path)


def test_an_unknown_pack_lists_the_known_ones(tmp_path):
    with pytest.raises(UsageError, match="no pack named 'geology'; give one of general"):
        load_pack("geology", tmp_path)
