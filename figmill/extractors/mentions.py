"""The paragraphs that refer to each figure."""

from figmill.extractors.figures.captions import block_opening
from figmill.extractors.labels import Name, references
from figmill.extractors.wording import SOFT_HYPHEN, Speller, ends_sentence
from figmill.records.layout import Block, Layout
from figmill.records.papers import Figure


def with_mentions(figures: list[Figure], layout: Layout) -> list[Figure]:
    mentions: dict[Name, list[str]] = {Name(figure.kind, figure.label): [] for figure in figures}
    for paragraph in whole_paragraphs(layout) if figures else []:
        for name in references(paragraph, mentions):
            mentions[name].append(paragraph)
    return [
        figure.model_copy(update={"mentions": mentions[Name(figure.kind, figure.label)]})
        for figure in figures
    ]


def whole_paragraphs(layout: Layout) -> list[str]:
    """The prose, joined again where columns, pages and floats broke it."""
    blocks = [block for page in layout.pages for block in page.blocks if _is_prose(block)]
    paragraphs: list[list[str]] = []
    last_of_size: dict[int, list[str]] = {}
    for block in blocks:
        size = round(block.size or 0)
        before = last_of_size.get(size)
        if before and _continues(block, before[-1]):
            before.append(block.text)
        else:
            paragraphs.append([block.text])
            last_of_size[size] = paragraphs[-1]
    speller = Speller([])
    return [speller.join(parts).replace(SOFT_HYPHEN, "") for parts in paragraphs]


def _is_prose(block: Block) -> bool:
    return block.role == "text" and bool(block.text) and not block_opening(block)


def _continues(block: Block, before: str) -> bool:
    if block.continues is not None:
        return block.continues
    return block.text[0].islower() or not ends_sentence(before)
