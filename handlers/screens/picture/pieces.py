"""What stands on the planet. Each piece echoes its symbol in the text, and has a shape of its own."""

import math
from functools import cache

from PIL import Image

from game import Token
from handlers.screens.picture.faces import FACES
from handlers.screens.picture.layout import Fate
from handlers.screens.picture.pen import Pen, curve, star
from handlers.screens.words import BADGES

NIGHT = "#0d1126"
WHITE = "#ffffff"
RED = "#c4162f"
GOLD = "#ffd23f"
MINT = "#6df2b0"

_MONSTER = (
    "#.......#",
    "##.###.##",
    ".#######.",
    "##..#..##",
    "###.#.###",
    ".#######.",
    ".#.#.#.#.",
    "#..#.#..#",
)


def _pen(size: int) -> Pen:
    return Pen((size, size), detail=3)


def _badge(size: int, colour: str) -> Pen:
    pen = _pen(size)
    pen.disc(WHITE, 50, 50, 49)
    pen.disc(colour, 50, 50, 44)
    return pen


def _monster(pen: Pen, cell: float) -> None:
    for row, cells in enumerate(_MONSTER):
        for column, filled in enumerate(cells):
            x, y = 50 + (column - 4.5) * cell, 50 + (row - 4) * cell
            if filled == "#":
                pen.box(WHITE, x, y, x + cell, y + cell)


@cache
def token(kind: Token, size: int, clone: bool = False) -> Image.Image:
    """The Creature is spiked, Artemia a diamond, and the Target round, with a monster in it as the Clone."""
    pen = _pen(size)
    if kind is Token.CREATURE:
        pen.shape(WHITE, *star(50, 50, 51, 42, 12))
        pen.shape(RED, *star(50, 50, 44, 37, 12))
        _monster(pen, 5.6)
    elif kind is Token.ARTEMIA:
        pen.shape(WHITE, *star(50, 50, 50, 50, 2))
        pen.shape("#4b1fa8", *star(50, 50, 43, 43, 2))
        pen.line(WHITE, 4, *curve(50, 42, 82, 30, 78, 48, 50, 58), *curve(50, 58, 18, 70, 22, 52, 50, 42))
        pen.disc(GOLD, 50, 50, 19)
        pen.line("#4b1fa8", 8, *curve(68, 51, 50, 59, 33, 63))
        pen.line(WHITE, 4, *curve(74, 47, 50, 59, 28, 64))
    else:
        for radius, colour in ((49, NIGHT), (45, WHITE), (36, RED), (25, WHITE), (14, RED)):
            pen.disc(colour, 50, 50, radius)
        if clone:
            pen.disc(RED, 50, 50, 36)
            _monster(pen, 5)
        for ends in ((50, 4, 50, 18), (50, 82, 50, 96), (4, 50, 18, 50), (82, 50, 96, 50)):
            pen.line(NIGHT, 7, *ends)
    return pen.finish()


@cache
def hunted(seat: int, fate: Fate, size: int) -> Image.Image:
    """The seat's animal, with a mark in the corner for what befell it: a cross for a catch."""
    pen = _badge(size, RED if fate is Fate.CAUGHT else "#3f6cb8")
    FACES[BADGES[seat]](pen)
    if fate is Fate.CAUGHT:
        for colour, width in ((NIGHT, 24), (GOLD, 12)):
            pen.line(colour, width, 60, 60, 88, 88)
            pen.line(colour, width, 88, 60, 60, 88)
    elif fate is Fate.DODGED:
        for colour, width in ((NIGHT, 20), (MINT, 10)):
            pen.line(colour, width, 62, 79, 72, 89, 90, 65)
    sprite = pen.finish()
    if mark := {Fate.STRUCK: Token.ARTEMIA, Fate.TARGETED: Token.TARGET}.get(fate):
        small = token(mark, size * 9 // 20)
        sprite.alpha_composite(small, (size - small.width, size - small.height))
    return sprite


@cache
def heart(full: bool, size: int) -> Image.Image:
    pen = _pen(size)
    outline = [*curve(50, 92, 0, 48, 4, 8, 40, 8, 50, 28), *curve(50, 28, 60, 8, 96, 8, 100, 48, 50, 92)]
    if full:
        pen.shape("#ff8fa3", *outline)
    else:
        pen.line("#7781ad", 8, *outline)
    return pen.finish()


@cache
def marker(size: int) -> Image.Image:
    pen = _pen(size)
    pen.box(WHITE, 2, 2, 98, 98, radius=18)
    pen.box(NIGHT, 8, 8, 92, 92, radius=13)
    pen.shape(WHITE, *curve(24, 24, 14, 54, 42, 78, 72, 68))
    pen.shape(WHITE, 38, 62, 22, 86, 54, 86)
    pen.line(MINT, 6, 48, 46, 66, 28)
    pen.disc(MINT, 68, 26, 8)
    return pen.finish()


@cache
def rescue(size: int) -> Image.Image:
    pen = _badge(size, "#14508f")
    pen.shape(GOLD, 10, 50, 30, 42, 30, 58)
    pen.shape(WHITE, 22, 26, 52, 42, 52, 58, 22, 74, 30, 50)
    pen.shape(WHITE, *curve(28, 39, 64, 32, 90, 50), *curve(90, 50, 64, 68, 28, 61))
    pen.disc("#14508f", 62, 50, 6)
    return pen.finish()


@cache
def assimilation(size: int) -> Image.Image:
    pen = _badge(size, RED)
    turns = [(step * 0.62, step * 0.26) for step in range(56)]
    pen.line(
        WHITE, 7, *(50 + radius * part(angle) for radius, angle in turns for part in (math.cos, math.sin))
    )
    return pen.finish()
