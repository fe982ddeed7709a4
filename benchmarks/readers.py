"""The timed work of the floor and of pymupdf4llm: `python -m benchmarks.readers NAME PDFS OUT`."""

import importlib
import sys
from pathlib import Path
from typing import Any

import pymupdf


def floor(pdf: Path, out: Path) -> None:
    """What any extractor must do: read each page's text with its places, and the boxes of what it draws."""
    with pymupdf.open(pdf) as document:
        for page in document:
            page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)
            page.get_bboxlog()


def pymupdf4llm(pdf: Path, out: Path) -> None:
    """Its layout model, without OCR and without writing images."""
    parsed = importlib.import_module("pymupdf4llm").to_json(str(pdf), use_ocr=False)
    (out / f"{pdf.stem}.json").write_text(parsed, "utf-8")


def _keep_onnx_to_one_thread() -> None:
    """Its idle threads spin, which would be charged to the peer. No setting of pymupdf4llm reaches them."""
    runtime: Any = importlib.import_module("onnxruntime")
    start = runtime.InferenceSession.__init__

    def on_one_thread(session: Any, model: Any, sess_options: Any = None, *rest: Any, **named: Any) -> None:
        options = sess_options or runtime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        start(session, model, options, *rest, **named)

    runtime.InferenceSession.__init__ = on_one_thread


def main(name: str, pdfs: Path, out: Path) -> None:
    read = {"floor": floor, "pymupdf4llm": pymupdf4llm}[name]
    if read is pymupdf4llm:
        _keep_onnx_to_one_thread()
    out.mkdir()
    for pdf in sorted(pdfs.iterdir()):
        read(pdf, out)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
