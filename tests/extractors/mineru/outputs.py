"""A small paper, and MinerU's output for it in both formats."""

import json

from tests.typeset import HEIGHT, WIDTH, Paper, photograph, prose

PICTURE = (150, 300, 450, 480)
BODY = f"{prose(90)} The grains are shown in Figure 1."


def write_paper(path, body=BODY):
    paper = Paper()
    paper.text(110, body)
    paper.page.insert_image(PICTURE, stream=photograph(), keep_proportion=False)
    paper.caption(500, "Figure 1. Grains of the film.")
    paper.document.save(path)
    return path


def block(kind, box, content="", **more):
    """A block of MinerU 4; `content` is its text, or its spans or blocks."""
    if isinstance(content, str) and not kind.endswith("_body"):
        content = [{"type": "text", "content": content}]
    shares = [edge / side for edge, side in zip(box, (WIDTH, HEIGHT) * 2, strict=True)]
    return {"type": kind, "bbox": shares, "content": content, **more}


def version_4(*more, caption="Figure 1. Grains of the film.", picture=PICTURE, kind="image"):
    parts = [block(f"{kind}_body", picture), block(f"{kind}_caption", (60, 492, 290, 502), caption)]
    blocks = [block("text", (60, 100, 540, 200), BODY), block(kind, picture, parts), *more]
    return {"schema": "docvortex.middle", "pages": [{"page_idx": 0, "blocks": blocks}]}


def para(kind, box, *lines):
    """A block of the earlier versions; a line is its text, or its spans."""
    spans = [[{"type": "text", "content": line}] if isinstance(line, str) else line for line in lines]
    return {"type": kind, "bbox": box, "lines": [{"spans": line} for line in spans]}


def pdf_info(*more, caption=("Figure 1. Grains of", "the film."), kind="image", size=(WIDTH, HEIGHT)):
    body = para(f"{kind}_body", PICTURE, [{"type": kind, "image_path": "a.jpg"}])
    parts = [body, para(f"{kind}_caption", (60, 492, 290, 502), *caption)]
    # magic-pdf's box for the group takes in the caption.
    blocks = [
        para("text", (60, 100, 540, 200), BODY),
        {"type": kind, "bbox": (60, 300, 450, 502), "blocks": parts},
    ]
    head = para("discarded", (60, 20, 300, 30), "Journal of Films, on Figure 1")
    return {
        "pdf_info": [
            {"page_idx": 0, "page_size": size, "para_blocks": [*blocks, *more], "discarded_blocks": [head]}
        ]
    }


def saved(path, output):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(output))
    return path
