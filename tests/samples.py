"""Records with only the fields that a test cares about."""

from pathlib import Path

from figmill.captions import panel_labels
from figmill.prompts.packs import load_pack
from figmill.records.items import Item, ReleaseRow
from figmill.records.layout import Layout
from figmill.records.papers import Extraction, Figure, Metadata, Panel

PACK = load_pack("general", Path())


def figure(caption, **fields):
    defaults = {"kind": "figure", "label": "1", "page": 1, "bbox": (0, 0, 100, 100), "image": "picture.png"}
    panels = [Panel(label=label, bbox=(0, 0, 9, 9), caption="") for label in panel_labels(caption)]
    return Figure(caption=caption, **defaults | {"panels": panels} | fields)


def paper(*captions):
    """Figures by id, from captions or figures."""
    return {
        str(number): figure(one, label=str(number), image=f"{number}.png") if isinstance(one, str) else one
        for number, one in enumerate(captions, start=1)
    }


def extraction(*captions, **metadata):
    return Extraction(
        metadata=Metadata(pages=1, **metadata),
        layout=Layout(engine="builtin", pages=[]),
        sieve=["passed"],
        figures=list(paper(*captions).values()),
    )


def item(**fields):
    defaults = {
        "task": "caption_match",
        "recipe": "sibling",
        "images": ["picture.png"],
        "question": "Which caption belongs to this figure?",
        "options": ["A map of the bay.", "Tides in spring.", "Crabs by size.", "The sampling rig."],
        "answer": ["B"],
        "writer": "rules",
        "evidence": "Tides in spring.",
    }
    return Item(**defaults | fields)


def release_row(**fields):
    unknown = dict.fromkeys(["doi", "published", "licence", "title"])
    place = {
        "paper_id": "p",
        "figure": "1",
        "kind": "figure",
        "page": 1,
        "bbox": (0, 0, 9, 9),
        "third_party": False,
    }
    return ReleaseRow(**item().model_dump() | unknown | place | {"id": "i"} | fields)
