"""Cutting a long story into pages that a private message can hold."""

from collections.abc import Iterable, Sequence

from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT
from handlers.screens import words
from handlers.screens.layout import Surface, stack

HEADING_ROOM = 64


def paginate(paragraphs: Iterable[Sequence[str]], most_lines: int) -> list[str]:
    """Fill pages in order, keeping a paragraph on one page if it can be. Each leaves room for a heading."""
    surface = Surface(PANEL_LIMIT - HEADING_ROOM, most_lines)
    pages: list[str] = []
    for whole in filter(None, map(stack, paragraphs)):
        gap = "\n\n"
        for piece in [whole] if surface.fits(whole) else whole.splitlines():
            if pages and surface.fits(pages[-1] + gap + piece):
                pages[-1] += gap + piece
            else:
                pages.append(piece)
            gap = "\n"
    return pages


def headed(t: Translator, title: str, pages: list[str]) -> list[str]:
    """The pages under one title, numbered if there are several."""
    return [
        f"{words.aside(t, title, f'{number}/{len(pages)}') if len(pages) > 1 else title}\n{page}"
        for number, page in enumerate(pages, 1)
    ]
