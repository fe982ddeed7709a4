"""A Hugging Face dataset folder, of which only what changed is written again."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from figmill import __version__
from figmill.files import PARTIAL_SUFFIX, write_whole
from figmill.records.base import digest
from figmill.records.items import ReleaseRow
from figmill.records.summaries import Contents, Shard
from figmill.release.card import dataset_card
from figmill.release.parquet import SHARD_PATTERN, is_whole, shard_name, write_shard
from figmill.release.preview import preview_page
from figmill.settings import DatasetSettings

CARD = "README.md"
PREVIEW = "preview.html"
MANIFEST = "manifest.json"


def belongs_to_another(folder: Path) -> bool:
    return any(folder.glob("*")) and not any(folder.glob(SHARD_PATTERN))


def is_current(folder: Path, contents: Contents, dataset: DatasetSettings) -> bool:
    if not contents.shards:
        return not (folder / MANIFEST).exists() and not any(folder.glob(SHARD_PATTERN))
    try:
        return (folder / MANIFEST).read_bytes() == _manifest(folder, contents, dataset)
    except FileNotFoundError:
        return False


def write_release(
    folder: Path,
    contents: Contents,
    dataset: DatasetSettings,
    *,
    rows_of: Callable[[Shard], Sequence[ReleaseRow]],
    sample: Sequence[ReleaseRow],
    read_image: Callable[[str], bytes],
) -> None:
    """The manifest is written last, so a release that was cut short is never taken as current."""
    shards = {folder / shard_name(shard): shard for shard in contents.shards}
    (folder / MANIFEST).unlink(missing_ok=True)
    for path, shard in shards.items():
        if not is_whole(path):
            write_shard(path, rows_of(shard), read_image)
    if shards:
        write_whole(folder / CARD, dataset_card(contents, dataset).encode())
        write_whole(folder / PREVIEW, preview_page(contents, dataset, sample, read_image).encode())
    stale = {*folder.glob(SHARD_PATTERN), *folder.rglob(f".*{PARTIAL_SUFFIX}")} - set(shards)
    for path in stale if shards else {*stale, folder / CARD, folder / PREVIEW}:
        path.unlink(missing_ok=True)
    if shards:
        write_whole(folder / MANIFEST, _manifest(folder, contents, dataset))


def _manifest(folder: Path, contents: Contents, dataset: DatasetSettings) -> bytes:
    names = [CARD, PREVIEW, *map(shard_name, contents.shards)]
    manifest = {
        "figmill": __version__,
        "contents": digest(contents.model_dump(), dataset.model_dump()),
        "items": contents.counts,
        "bytes": {name: (folder / name).stat().st_size for name in names},
    }
    return json.dumps(manifest, indent=2).encode() + b"\n"
