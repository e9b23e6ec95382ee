"""The sign of each place's power: a few small symbols that need no language."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from game import Edition, Place
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import MINT, NIGHT, WHITE, put
from handlers.screens.picture.lettering import SMALLEST, measure, write
from handlers.screens.picture.pen import Pen, curve

SYMBOL = 28
HEIGHT = 32


def _take_back(size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.line(MINT, 16, *curve(36, 34, 88, 30, 88, 86, 30, 84))
    pen.shape(MINT, 2, 34, 42, 4, 42, 64)
    return pen.finish()


def _move(size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.line(MINT, 16, 20, 50, 80, 50)
    pen.shape(MINT, 0, 50, 36, 18, 36, 82)
    pen.shape(MINT, 100, 50, 64, 18, 64, 82)
    return pen.finish()


def _hunted(size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.disc(WHITE, 50, 26, 20)
    pen.shape(WHITE, *curve(16, 96, 20, 50, 80, 50, 84, 96))
    return pen.finish()


def _place_card(size: int) -> Image.Image:
    pen = Pen((size, size))
    pen.box(WHITE, 16, 2, 84, 97, radius=12)
    pen.shape(NIGHT, 23, 82, 44, 40, 56, 62, 64, 52, 77, 82)
    pen.disc(NIGHT, 64, 25, 9)
    return pen.finish()


_SYMBOLS: dict[str, Callable[[int], Image.Image]] = {
    "👾": pieces.monster,
    "♥": lambda size: pieces.heart(True, size),
    "🚀": pieces.rescue,
    "◆": pieces.card_back,
    "▲": _place_card,
    "↩": _take_back,
    "↔": _move,
    "👤": _hunted,
}


def spelling(place: Place, edition: Edition) -> str:
    """One character for each symbol: ▲ is a Place card, ◆ is a Survival card, and a slash is a choice."""
    return {
        Place.LAIR: "=👾/↩" if edition.rules.lair_takes_back_pile else "=👾",
        Place.JUNGLE: "↩1",
        Place.RIVER: "▲/▲",
        Place.BEACH: "🚀½",
        Place.ROVER: "+▲",
        Place.SWAMP: "↩2",
        Place.SHELTER: "◆/◆",
        Place.WRECK: "🚀+1",
        Place.SOURCE: "♥/◆",
        Place.ARTEFACT: "👤↔" if edition.rules.artefact_moves else "▲+▲",
    }[place]


@cache
def power(place: Place, edition: Edition) -> Image.Image:
    sprite, x = Image.new("RGBA", (5 * SYMBOL, HEIGHT), NIGHT), 5.0
    for character in spelling(place, edition):
        if character in _SYMBOLS:
            symbol = _SYMBOLS[character](SYMBOL)
            symbol = symbol.crop(symbol.getbbox())
            put(sprite, symbol, x + symbol.width / 2, HEIGHT / 2)
            x += symbol.width + 1
        else:
            write(sprite, (x, HEIGHT / 2), character, SMALLEST, WHITE)
            x += measure(character, SMALLEST) + 1
    sprite = sprite.crop((0, 0, round(x) + 4, HEIGHT))
    outline = Image.new("L", sprite.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, sprite.width - 1, HEIGHT - 1), 9, 235)
    sprite.putalpha(outline)
    return sprite
