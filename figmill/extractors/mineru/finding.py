"""Where each version of MinerU leaves its output for a PDF."""

import glob
from pathlib import Path

# The middle JSON: of MinerU 4, of the online service, and of a few wrappers. Up to MinerU 3 the PDF's
# name comes first, as in "paper_middle.json".
MIDDLE_NAMES = ("middle_json.json", "layout.json", "middle.json")


def is_middle_json(name: str) -> bool:
    return name in MIDDLE_NAMES or name.endswith("_middle.json")


def find_output(folder: Path, pdf: Path) -> Path | None:
    """The output for `pdf` in the folder that MinerU wrote to; the newest, if it ran more than once."""
    stem = pdf.stem
    found = [folder / f"{stem}{ending}" for ending in (".zip", ".json", "_middle.json")]
    own_folders = [folder / stem, folder / pdf.name, *([folder] if folder.resolve().name == stem else [])]
    # Up to MinerU 3 there is one more level, named for the method: auto, txt, ocr, vlm, hybrid_auto.
    names = [f"{glob.escape(stem)}_middle.json", *MIDDLE_NAMES]
    found += [path for own in own_folders for name in names for path in _at_two_levels(own, name)]
    return max(filter(_is_file, found), key=lambda path: path.stat().st_mtime_ns, default=None)


def _at_two_levels(folder: Path, pattern: str) -> list[Path]:
    return sorted([*folder.glob(pattern), *folder.glob(f"*/{pattern}")])


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # the name is longer than the file system allows
        return False
