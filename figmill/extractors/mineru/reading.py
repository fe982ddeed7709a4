"""A file of MinerU output → its pages, or a reason why not."""

import json
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from figmill.errors import UnreadablePaper
from figmill.extractors.mineru.finding import is_middle_json
from figmill.extractors.mineru.formats import PagesOutput, PdfInfoOutput, Sheet

# Parsed JSON takes several times its size in memory. The output for a book of 1,000 pages is below this.
MAX_JSON_BYTES = 200_000_000


def bad_layout(fault: str, remedy: str = "run MinerU on it again") -> UnreadablePaper:
    return UnreadablePaper("bad_layout", f"has MinerU output that {fault}; {remedy}")


def read_output(path: Path) -> list[Sheet]:
    try:
        tree = json.loads(_middle_json(path))
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise bad_layout(f"cannot be read ({error})") from error
    if not isinstance(tree, dict) or not tree.keys() & {"pdf_info", "pages"}:
        raise bad_layout("is not its middle JSON", "the content list and Markdown lack the boxes of captions")
    try:
        return (PdfInfoOutput if "pdf_info" in tree else PagesOutput).model_validate(tree).sheets()
    except ValidationError as error:
        fault = error.errors()[0]
        raise bad_layout(f"is broken at {'.'.join(map(str, fault['loc'][:6]))} ({fault['msg']})") from error


def _middle_json(path: Path) -> bytes:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            paths = [PurePosixPath(name) for name in archive.namelist() if not name.startswith("__MACOSX/")]
            members = [member for member in paths if is_middle_json(member.name)]
            if len(members) != 1:
                raise bad_layout(f"is a zip with {len(members)} middle JSON files, not one", "unpack it")
            with archive.open(str(members[0])) as member:
                content = member.read(MAX_JSON_BYTES + 1)
    else:
        with path.open("rb") as file:
            content = file.read(MAX_JSON_BYTES + 1)
    if len(content) > MAX_JSON_BYTES:
        raise bad_layout(f"is over the limit of {MAX_JSON_BYTES:,} bytes", "split the PDF")
    return content
