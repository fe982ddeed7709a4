"""Shards that `datasets` loads as images and text."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from figmill.files import replacing
from figmill.records.base import digest
from figmill.records.items import ReleaseRow
from figmill.records.summaries import Shard

SPLIT = "test"
SHARD_PATTERN = f"data/*/{SPLIT}-{'?' * 5}-{'?' * 12}.parquet"
# The Hub's viewer reads a whole row group at once, and refuses large ones.
ROW_GROUP_ROWS = 100
ROW_GROUP_BYTES = 50_000_000

# A name is a `datasets` type, a list holds its element's type, and a dictionary is a struct.
COLUMNS: dict[str, Any] = {
    "id": "string",
    "task": "string",
    "recipe": "string",
    "images": ["image"],
    "question": "string",
    "options": ["string"],
    "answer": ["string"],
    "paper_id": "string",
    "doi": "string",
    "published": "string",
    "licence": "string",
    "figure": "string",
    "page": "int32",
    "bbox": ["float64"],
    "writer": "string",
    "difficulty": "string",
    "review": "string",
    "facets": [{"name": "string", "value": "string"}],
    "evidence": "string",
    "rubric": ["string"],
    "title": "string",
    "kind": "string",
    "panel": "string",
    "third_party": "bool",
    "edits": ["string"],
}


def shard_name(shard: Shard) -> str:
    # `datasets` caches by path, so without the hash it would serve the rows of an earlier build.
    return f"data/{shard.task}/{SPLIT}-{shard.number:05d}-{digest(shard.content, COLUMNS)[:12]}.parquet"


def is_whole(path: Path) -> bool:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        pq.read_metadata(path)
    except (FileNotFoundError, pa.ArrowInvalid):
        return False
    return True


def write_shard(path: Path, rows: Sequence[ReleaseRow], read_image: Callable[[str], bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(
        _arrow_type(COLUMNS), metadata={"huggingface": json.dumps({"info": {"features": _feature(COLUMNS)}})}
    )
    with replacing(path) as partial, partial.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for group in _row_groups(rows, read_image):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _row_groups(
    rows: Sequence[ReleaseRow], read_image: Callable[[str], bytes]
) -> Iterator[list[dict[str, Any]]]:
    group: list[dict[str, Any]] = []
    size = 0
    for row in rows:
        images = [{"bytes": read_image(name), "path": PurePosixPath(name).name} for name in row.images]
        group.append(row.model_dump() | {"images": images})
        size += sum(len(image["bytes"]) for image in images)
        if len(group) == ROW_GROUP_ROWS or size >= ROW_GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _arrow_type(kind: Any) -> Any:
    import pyarrow as pa

    if kind == "image":
        kind = {"bytes": "binary", "path": "string"}
    if isinstance(kind, dict):
        return pa.struct({name: _arrow_type(inner) for name, inner in kind.items()})
    return pa.list_(_arrow_type(kind[0])) if isinstance(kind, list) else pa.type_for_alias(kind)


def _feature(kind: Any) -> Any:
    if isinstance(kind, dict):
        return {name: _feature(inner) for name, inner in kind.items()}
    # A plain list is the one spelling that every version of `datasets` reads.
    if isinstance(kind, list):
        return [_feature(kind[0])]
    return {"_type": "Image"} if kind == "image" else {"_type": "Value", "dtype": kind}
