"""What stands on the planet. Each piece echoes its symbol in the text, and has a shape of its own."""

import math
from functools import cache

from PIL import Image, ImageDraw

from game import CREATURE, Token
from handlers.screens.picture.canvas import EDGE, GOLD, MINT, NIGHT, PALE, RED, WHITE
from handlers.screens.picture.description import Badge, Effect, Fate
from handlers.screens.picture.faces import FACES
from handlers.screens.picture.lettering import SMALLEST, measure, write
from handlers.screens.picture.pen import Pen, curve, star
from handlers.screens.words import BADGES

BLUE = "#3f6cb8"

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


def _coin(size: int, colour: str) -> Pen:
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


def monster(size: int) -> Image.Image:
    """The Creature as a symbol. It has no spikes, so that nobody takes it for the token."""
    pen = _pen(size)
    _monster(pen, 10)
    return pen.finish()


@cache
def token(kind: Token, size: int, catches: bool = False) -> Image.Image:
    """The Creature is spiked, Artemia is a diamond, and the Target is round, with a monster if it catches."""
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
        if catches:
            pen.disc(RED, 50, 50, 36)
            _monster(pen, 5)
        for ends in ((50, 4, 50, 18), (50, 82, 50, 96), (4, 50, 18, 50), (82, 50, 96, 50)):
            pen.line(NIGHT, 7, *ends)
    return pen.finish()


def portrait(seat: int, size: int) -> Image.Image:
    return token(Token.CREATURE, size) if seat == CREATURE else badge(Badge(seat, Fate.SAFE), size)


@cache
def badge(shown: Badge, size: int) -> Image.Image:
    """A seat's animal. It sits in a speech bubble on a place that it claimed, and a mark shows its fate."""
    fate = shown.fate
    if fate is Fate.ELSEWHERE:
        return _absent(shown.seat, size)
    ground = {Fate.CAUGHT: RED, Fate.POSSIBLE: "#35508f"}.get(fate, BLUE)
    if shown.claimed:
        pen = _pen(size)
        _speech_bubble(pen, NIGHT, 0)
        _speech_bubble(pen, GOLD, 4)
        pen.box(ground, 12, 12, 87, 79, radius=20)
    else:
        pen = _coin(size, ground)
    FACES[BADGES[shown.seat]](pen)
    _mark_fate(pen, fate)
    sprite = pen.finish()
    if mark := {Fate.STRUCK: Token.ARTEMIA, Fate.TARGETED: Token.TARGET}.get(fate):
        small = token(mark, size * 9 // 20)
        sprite.alpha_composite(small, (size - small.width, size - small.height))
    return sprite


def _speech_bubble(pen: Pen, colour: str, inset: float) -> None:
    pen.box(colour, inset, inset, 99 - inset, 91 - inset, radius=30 - inset)
    pen.shape(colour, inset, 60, inset, 104 - 2 * inset, 40, 87 - inset)


def _absent(seat: int, size: int) -> Image.Image:
    """A false claim is a dashed bubble with a faded face. It has no mark, as nothing befell anyone here."""
    pen, face = _pen(size), _pen(size * 3 // 4)
    _speech_bubble(pen, WHITE, 0)
    for at in (32, 62):
        pen.box(NIGHT, at - 5, 0, at + 7, 91)
        pen.box(NIGHT, 0, at - 7, 99, at + 3)
    _speech_bubble(pen, "#7f8cc4", 7)
    FACES[BADGES[seat]](face)
    sprite, faded = pen.finish(), face.finish()
    faded.putalpha(faded.getchannel("A").point(lambda alpha: alpha * 2 // 3))
    sprite.alpha_composite(faded, (size // 8, size // 14))
    return sprite


def _mark_fate(pen: Pen, fate: Fate) -> None:
    """A cross is a catch, a tick an escape, and a warning sign a token overhead."""
    if fate is Fate.CAUGHT:
        for colour, width in ((NIGHT, 24), (GOLD, 12)):
            pen.line(colour, width, 60, 60, 88, 88)
            pen.line(colour, width, 88, 60, 60, 88)
    elif fate is Fate.DODGED:
        for colour, width in ((NIGHT, 20), (MINT, 10)):
            pen.line(colour, width, 62, 79, 72, 89, 90, 65)
    elif fate is Fate.THREATENED:
        pen.shape(NIGHT, 72, 40, 104, 100, 40, 100)
        pen.shape(GOLD, 72, 51, 95, 95, 49, 95)
        pen.line(NIGHT, 7, 72, 67, 72, 78)
        pen.disc(NIGHT, 72, 88, 4)


@cache
def label(text: str) -> Image.Image:
    sprite = Image.new("RGBA", (measure(text, SMALLEST) + 16, 32))
    ImageDraw.Draw(sprite).rounded_rectangle((0, 0, sprite.width - 1, 31), 8, NIGHT, WHITE, 2)
    write(sprite, (8, 14), text, SMALLEST, WHITE)
    return sprite


@cache
def effect(card: Effect) -> Image.Image:
    """A card in effect, with the badge of the Hunted whom it concerns."""
    width = measure(card.name, SMALLEST) + 20
    sprite = Image.new("RGBA", (width + (36 if card.seat else 0), 40))
    ImageDraw.Draw(sprite).rounded_rectangle((0, 0, sprite.width - 1, 39), 8, GOLD)
    write(sprite, (10, 19), card.name, SMALLEST, NIGHT)
    if card.seat:
        sprite.alpha_composite(portrait(card.seat, 36), (width - 4, 2))
    return sprite


@cache
def no_power(size: int) -> Image.Image:
    pen = _pen(size)
    pen.disc(WHITE, 50, 50, 49)
    pen.disc(NIGHT, 50, 50, 36)
    pen.line(WHITE, 13, 24, 24, 76, 76)
    return pen.finish()


@cache
def cards(count: int, size: int) -> Image.Image:
    """A pile of Place cards in the reserve, with its size on top."""
    pen = _pen(size)
    if count > 1:
        pen.box(PALE, 28, 2, 96, 86, radius=10)
    pen.box(NIGHT, 6, 6, 84, 99, radius=12)
    pen.box(WHITE if count else EDGE, 10, 10, 80, 96, radius=10)
    sprite = pen.finish()
    write(sprite, (size * 0.45, size * 0.52), str(count), SMALLEST, NIGHT if count else WHITE, "m")
    return sprite


@cache
def card_back(size: int) -> Image.Image:
    pen = _pen(size)
    pen.box(WHITE, 14, 0, 86, 99, radius=12)
    pen.shape(BLUE, *star(50, 50, 34, 22, 2))
    return pen.finish()


@cache
def bubble(size: int) -> Image.Image:
    pen = _pen(size)
    pen.box(GOLD, 2, 8, 98, 76, radius=22)
    pen.shape(GOLD, 18, 70, 14, 100, 52, 70)
    return pen.finish()


@cache
def heart(whole: bool, size: int) -> Image.Image:
    """A heart, which is cracked for a Hunted who is one blow from collapsing."""
    pen = _pen(size)
    outline = [*curve(50, 92, 0, 48, 4, 8, 40, 8, 50, 28), *curve(50, 28, 60, 8, 96, 8, 100, 48, 50, 92)]
    pen.shape("#ff8fa3", *outline)
    if not whole:
        pen.line("#00000000", 11, 52, 22, 38, 46, 60, 58, 48, 94)
    return pen.finish()


@cache
def marker(size: int) -> Image.Image:
    pen = _pen(size)
    pen.box(WHITE, 0, 0, 99, 99, radius=18)
    pen.box(MINT, 6, 6, 93, 93, radius=13)
    pen.shape(NIGHT, *curve(24, 20, 10, 54, 42, 80, 76, 68))
    pen.shape(NIGHT, 38, 62, 22, 88, 54, 88)
    pen.line(NIGHT, 7, 48, 46, 66, 28)
    pen.disc(NIGHT, 68, 26, 10)
    return pen.finish()


@cache
def rescue(size: int) -> Image.Image:
    pen = _coin(size, "#14508f")
    pen.shape(GOLD, 10, 50, 30, 42, 30, 58)
    pen.shape(WHITE, 22, 26, 52, 42, 52, 58, 22, 74, 30, 50)
    pen.shape(WHITE, *curve(28, 39, 64, 32, 90, 50), *curve(90, 50, 64, 68, 28, 61))
    pen.disc("#14508f", 62, 50, 6)
    return pen.finish()


@cache
def assimilation(size: int) -> Image.Image:
    pen = _coin(size, RED)
    turns = [(step * 0.62, step * 0.26) for step in range(56)]
    pen.line(
        WHITE, 7, *(50 + radius * part(angle) for radius, angle in turns for part in (math.cos, math.sin))
    )
    return pen.finish()
