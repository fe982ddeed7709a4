"""`figmill build`, as a user runs it."""

import shutil

import datasets
import pymupdf
import pytest

from tests.commands import figmill, query, released, snapshot, status

NOWHERE = {"PREFECT_API_URL": "not an address"}


def test_the_examples_become_a_dataset_of_images_and_text(built):
    rows = datasets.load_dataset(str(built / "release"), "caption_match", split="test")
    assert set(rows["recipe"]) == {"perturbed", "sibling", "panel"}
    assert len(rows) == status(built)["items"]
    for row in rows:
        assert min(row["images"][0].size) > 300
        assert len(row["options"]) == 4
        assert row["doi"].startswith("10.5555/figmill.")
        assert (row["published"], row["difficulty"], row["review"]) == ("2025-04-01", "unvoted", "unreviewed")
        if row["recipe"] != "panel":
            assert row["images"][0].width == pytest.approx(
                (row["bbox"][2] - row["bbox"][0]) * 300 / 72, abs=3
            )
        if row["recipe"] == "perturbed":
            assert row["options"]["ABCD".index(row["answer"][0])] == row["evidence"]


def test_the_card_credits_every_paper_and_says_that_nobody_checked(built):
    card = (built / "release" / "README.md").read_text()
    assert "No model or expert checked these items." in card
    for title, doi in query(built, "SELECT title, doi FROM papers"):
        assert f"| {title} | Ada Example, Bo Sample | 2025-04-01 | [{doi}]" in card
    assert str(built.parent.parent) not in card


def test_the_funnel_adds_up(built):
    state = status(built)
    steps = {step["name"]: step["kept"] + sum(step["dropped"].values()) for step in state["funnel"]}
    assert steps == {"papers": 3, "pages": 9, "figures": 12, "panel": 12, "perturbed": 12, "sibling": 12}
    assert (state["papers"], state["figures"], state["calls"], state["cost"]) == (3, 12, 0, 0)


def test_a_rerun_of_a_moved_workspace_changes_nothing_and_never_starts_prefect(example_papers, workspace):
    before = snapshot(workspace)
    result = figmill("build", example_papers, "-w", workspace, env=NOWHERE)
    assert "Nothing to do" in result.stdout
    assert snapshot(workspace) == before


def test_a_new_paper_is_extracted_alone_and_the_order_of_arrival_changes_no_item(papers, built, tmp_path):
    root, first = tmp_path / "workspace", min(papers.iterdir())
    late = shutil.move(first, tmp_path)
    figmill("build", papers, "-w", root, "--no-prefect")
    earlier = released(root / "release")
    shutil.move(late, first)
    assert (
        "1/1"
        in figmill("build", papers, "-w", root, "--no-prefect").stderr.split("Extracting")[1].split("\n")[0]
    )
    assert query(root, "SELECT count(*) FROM facts.extractions") == [(3,)]
    assert earlier.items() < released(root / "release").items()
    assert released(root / "release") == released(built / "release")


def test_new_settings_redo_only_the_stages_that_they_touch(example_papers, workspace):
    (workspace / "figmill.toml").write_text('[questions]\nrecipes = ["sibling"]')
    result = figmill("build", example_papers, "-w", workspace, "--no-prefect")
    assert "Extracting" not in result.stderr
    assert {row["recipe"] for row in released(workspace / "release").values()} == {"sibling"}


def test_bad_files_are_named_with_their_cause_while_the_rest_go_on(papers, built, tmp_path):
    first, second, third = sorted(papers.iterdir())
    (papers / "empty.pdf").touch()
    (papers / "[page].pdf").write_text("<!DOCTYPE html><html><body>Sign in</body></html>")
    (papers / "cut.pdf").write_bytes(first.read_bytes()[: first.stat().st_size // 2])
    with pymupdf.open(first) as document:
        document.save(papers / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
        with pymupdf.open() as scan:
            for page in document:
                scan.new_page().insert_image(page.rect, pixmap=page.get_pixmap())
            scan.save(papers / "scan.pdf", deflate=True)
    (papers / "Ré sumé").mkdir()
    with pymupdf.open(second) as document:
        no_copying = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "publisher", "permissions": 0}
        document.save(papers / "Ré sumé" / "no copy ü.PDF", **no_copying)
    second.unlink()
    shutil.copy(third, papers / "the same again.pdf")
    (papers / "the same resaved.pdf").write_bytes(third.read_bytes() + b"\n% downloaded again\n")

    root = tmp_path / "workspace"
    result = figmill("build", papers, "-w", root, "--no-prefect", cwd=papers)
    state = status(root)
    assert {notice["source"].rpartition("/")[2]: notice["reason"] for notice in state["failed"]} == {
        "empty.pdf": "empty",
        "[page].pdf": "not_pdf",
        "cut.pdf": "truncated",
        "locked.pdf": "password",
        "scan.pdf": "scan",
    }
    assert "Skipped: [page].pdf is a web page" in result.stderr
    assert (state["papers"], len(state["duplicates"])) == (3, 2)
    assert released(root / "release").keys() == released(built / "release").keys()
    assert "Nothing to do" in figmill("build", papers, "-w", root, env=NOWHERE).stdout


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ("file_megabytes = 0.01", "too_large"),
        ("pages = 2", "too_many_pages"),
        ("megapixels = 0.01", "too_many_pixels"),
        ("seconds = 0.001", "timeout"),
    ],
)
def test_a_paper_past_a_limit_is_refused_until_the_limit_is_raised(example_papers, tmp_path, limit, reason):
    paper = min(example_papers.iterdir())
    (tmp_path / "figmill.toml").write_text(f"[limits]\n{limit}")
    result = figmill("build", paper, "-w", tmp_path, "--no-prefect", exits=1)
    assert f"limits.{limit.split()[0]}" in result.stderr
    assert [notice["reason"] for notice in status(tmp_path)["failed"]] == [reason]
    assert not (tmp_path / "release").exists()

    (tmp_path / "figmill.toml").unlink()
    figmill("build", paper, "-w", tmp_path, "--no-prefect")
    assert status(tmp_path)["failed"] == []


def test_a_workspace_inside_the_folder_of_papers_is_not_taken_for_input(example_papers, workspace):
    result = figmill("build", example_papers, workspace.parent, "-w", workspace, env=NOWHERE)
    assert "Counted once" not in result.stderr


def test_wrong_usage_stops_before_any_work(example_papers, tmp_path):
    assert "does not exist" in figmill("build", tmp_path / "typo", "-w", tmp_path / "new", exits=2).stderr
    (tmp_path / "figmill.toml").write_text("[limits]\npagse = 3")
    assert "did you mean pages" in figmill("build", example_papers, "-w", tmp_path, exits=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["figmill.toml"]


def test_retry_tries_a_skipped_paper_again(tmp_path):
    (tmp_path / "empty.pdf").touch()
    arguments = "build", tmp_path / "empty.pdf", "-w", tmp_path / "root", "--no-prefect"
    figmill(*arguments, exits=1)
    assert "Extracting" not in figmill(*arguments, exits=1).stderr
    assert "Extracting" in figmill(*arguments, "--retry", exits=1).stderr


def test_a_release_folder_of_the_users_own_is_never_overwritten(example_papers, tmp_path):
    (tmp_path / "release").mkdir()
    (tmp_path / "release" / "README.md").write_text("mine")
    assert "would overwrite" in figmill("build", example_papers, "-w", tmp_path, exits=2).stderr
    assert (tmp_path / "release" / "README.md").read_text() == "mine"


def test_files_that_moved_or_went_are_not_reported_and_their_papers_stay(papers, tmp_path):
    root = tmp_path / "root"
    (papers / "empty.pdf").touch()
    figmill("build", papers, "-w", root, "--no-prefect")
    moved = papers.rename(tmp_path / "moved")
    for gone in moved / "empty.pdf", max(moved.iterdir()):
        gone.unlink()
    assert figmill("build", moved, "-w", root, env=NOWHERE).stderr.strip() == ""
    assert status(root)["funnel"][0] == {"name": "papers", "kept": 3, "dropped": {}}
