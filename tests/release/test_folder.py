import cv2
import datasets
import numpy as np
import pyarrow.parquet as pq
import pytest
import yaml

from figmill.records.items import ReleaseRow
from figmill.records.summaries import Contents, Credit, Shard
from figmill.release import parquet
from figmill.release.folder import is_current, write_release
from figmill.settings import DatasetSettings
from tests.commands import snapshot
from tests.samples import release_row

PNG = cv2.imencode(".png", np.zeros((20, 30, 3), np.uint8))[1].tobytes()
DATASET = DatasetSettings()


def contents_of(*shards, title="Tides"):
    paper = {"paper_id": "p", "file_name": "tides.pdf", "doi": None, "authors": None, "published": None}
    return Contents(
        shards=[Shard(task="caption_match", number=n, content=repr(rows)) for n, rows in enumerate(shards)],
        credits=[Credit(**paper, title=title, licence=None, items=1, third_party_items=0)],
        counts={"caption_match": {"sibling": sum(map(len, shards))}},
        funnel=[],
    )


def write(folder, *shards, title="Tides", dataset=DATASET):
    contents = contents_of(*shards, title=title)
    sample = shards[0][:2] if shards else []
    write_release(
        folder, contents, dataset, rows_of=lambda s: shards[s.number], sample=sample, read_image=lambda _: PNG
    )
    return contents


def load(folder):
    return datasets.load_dataset(str(folder), split="test")


def test_the_columns_are_those_of_the_record():
    assert list(parquet.COLUMNS) == list(ReleaseRow.model_fields)


def test_it_loads_as_images_and_text_and_odd_options_survive(tmp_path):
    write(tmp_path, [release_row(options=["None", "NA", "=1+1", "ZrB₂"])])
    [row] = load(tmp_path)
    assert row["images"][0].size == (30, 20)
    assert row["options"] == ["None", "NA", "=1+1", "ZrB₂"]
    assert row["doi"] is None


def test_loading_again_after_a_change_gives_the_new_rows(tmp_path):
    write(tmp_path, [release_row(id="old")])
    assert load(tmp_path)[0]["id"] == "old"
    write(tmp_path, [release_row(id="new")])
    assert [row["id"] for row in load(tmp_path)] == ["new"]
    assert len(list(tmp_path.rglob("*.parquet"))) == 1


def test_only_shards_that_changed_are_written_again(tmp_path):
    write(tmp_path, [release_row(id="a")], [release_row(id="b")])
    before = snapshot(tmp_path / "data")
    write(tmp_path, [release_row(id="a")], [release_row(id="b"), release_row(id="c")])
    assert [
        path.name[:10] for path, state in snapshot(tmp_path / "data").items() if before.get(path) == state
    ] == ["test-00000"]


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"PAR1")])
@pytest.mark.parametrize("pattern", ["*.parquet", "README.md", "manifest.json"])
def test_a_lost_or_damaged_file_is_noticed_and_restored(tmp_path, pattern, damage):
    contents = write(tmp_path, [release_row()])
    path = next(tmp_path.rglob(pattern))
    whole = path.read_bytes()
    damage(path)
    assert not is_current(tmp_path, contents, DATASET)
    write(tmp_path, [release_row()])
    assert path.read_bytes() == whole
    assert is_current(tmp_path, contents, DATASET)


def test_no_items_leave_no_release_but_the_users_own_files(tmp_path):
    write(tmp_path, [release_row()])
    (tmp_path / "notes.txt").write_text("mine")
    assert is_current(tmp_path, write(tmp_path), DATASET)
    assert [path.name for path in snapshot(tmp_path)] == ["notes.txt"]


@pytest.mark.parametrize(
    ("image_bytes", "rows", "sizes"), [(10, 250, [100, 100, 50]), (20_000_000, 4, [3, 1])]
)
def test_row_groups_stay_small(tmp_path, image_bytes, rows, sizes):
    parquet.write_shard(tmp_path / "shard", [release_row()] * rows, lambda _: bytes(image_bytes))
    metadata = pq.read_metadata(tmp_path / "shard")
    assert [metadata.row_group(group).num_rows for group in range(metadata.num_row_groups)] == sizes


def test_papers_and_users_text_stays_text(tmp_path):
    markup = "<script>alert(1)</script> | [x](y)\n# z"
    name = "Tides\nconfigs: []"
    write(
        tmp_path,
        [release_row(title=markup, options=[markup] * 4)],
        title=markup,
        dataset=DatasetSettings(name=name),
    )
    card = (tmp_path / "README.md").read_text()
    assert r"| \<script\>alert(1)\</script\> \| \[x\](y) \# z |" in card
    assert yaml.safe_load(card.split("---\n")[1])["configs"][0]["config_name"] == "caption_match"
    assert "<script" not in (tmp_path / "preview.html").read_text()


def test_a_paper_of_unknown_title_is_credited_by_its_file(tmp_path):
    write(tmp_path, [release_row()], title=None)
    assert "| tides.pdf | unknown | unknown | unknown | unknown | 1 |" in (tmp_path / "README.md").read_text()
