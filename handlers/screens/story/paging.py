"""Cutting a long story into pages that a private message can hold."""

from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens.layout import height, size

HEADING_ROOM = 64

Section = list[str]
"""Lines of HTML that share a page if they can."""


def paginate(sections: list[Section], most_lines: int) -> list[str]:
    """Fill pages in order. Each leaves room for a heading, and takes at most `most_lines` of a phone."""

    def fits(text: str) -> bool:
        return size(text) <= PANEL_LIMIT - HEADING_ROOM and height(Screen(text)) <= most_lines

    pages: list[str] = []
    for section in filter(None, sections):
        whole = "\n".join(section)
        gap = "\n\n"
        for piece in [whole] if fits(whole) else section:
            if pages and fits(pages[-1] + gap + piece):
                pages[-1] += gap + piece
            else:
                pages.append(piece)
            gap = "\n"
    return pages
