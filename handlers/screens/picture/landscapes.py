"""The ten places of Artemia, each 100 units wide and 95 tall.

Tokens stand on the right and the Hunted in the foreground, so each landmark keeps to the upper left.
No two places share a silhouette, so they can be told apart without their colours.
"""

import math
import random

from handlers.screens.picture.pen import Pen, curve, star


def _specks(pen: Pen, colour: str, top: float, bottom: float, count: int = 14) -> None:
    """Stars, spores or embers. They fall in the same spots every time."""
    scatter = random.Random(colour)
    for _ in range(count):
        pen.disc(colour, scatter.uniform(2, 98), scatter.uniform(top, bottom), scatter.uniform(0.3, 0.9))


def _moon(pen: Pen, lit: str, shade: str, x: float, y: float, radius: float) -> None:
    pen.disc(lit, x, y, radius)
    pen.disc(shade, x + radius * 0.17, y + radius * 0.1, radius * 0.82)


def _horn(pen: Pen, colour: str, width: float, *xy: float) -> None:
    """A tusk, stalk or tentacle: a curve that narrows from `width` to a point."""
    path = curve(*xy)
    left: list[float] = []
    right: list[float] = []
    for at in range(0, len(path) - 2, 2):
        x, y, u, v = path[at : at + 4]
        half = width / 2 * (1 - at / len(path)) / math.hypot(u - x, v - y)
        left += [x + (v - y) * half, y - (u - x) * half]
        right[:0] = [x - (v - y) * half, y + (u - x) * half]
    pen.shape(colour, *left, *path[-2:], *right)


def _crystals(pen: Pen, lit: str, shade: str, x: float, y: float, height: float) -> None:
    for lean, share in ((-0.5, 0.6), (0.55, 0.7), (0.05, 1)):
        tall, half = height * share, height * 0.15
        foot, neck, tip = x + lean * half, x + lean * tall * 0.8, (x + lean * tall, y - tall)
        for colour, side in ((lit, -half), (shade, half)):
            pen.shape(colour, foot, y, foot + side / 2, y, neck + side, y - tall * 0.72, *tip)


def _lair(pen: Pen) -> None:
    pen.sky("#26061f", "#f0453f", 62)
    _moon(pen, "#ffc7a3", "#7a1a2e", 80, 24, 12)
    for x, bend, top in ((72, 80, 36), (88, 80, 40), (98, 104, 28), (2, -2, 26)):
        _horn(pen, "#7d1631", 10, x, 66, bend, 50, x, top)
    for side in (-1, 1):
        _horn(pen, "#2b0820", 15, 37 + side * 20, 58, 37 + side * 40, 34, 37 + side * 25, 16)
    pen.shape("#2b0820", *curve(2, 68, 12, 34, 37, 9, 62, 34, 74, 68))
    pen.shape("#ff7a3c", *curve(17, 66, 17, 42, 37, 34, 57, 42, 57, 66))
    pen.glow("#ffe98a", 37, 56, 19)
    for x, y, length in ((22, 41, 12), (31, 36, 10), (43, 36, 10), (52, 41, 12)):
        pen.shape("#2b0820", x - 4.5, y, x + 4.5, y, x, y + length)
    for side in (-1, 1):
        pen.shape("#ffe14d", 37 + side * 14, 26, 37 + side * 3, 31, 37 + side * 11, 32)
        pen.shape("#ffe14d", 37 + side * 9, 20, 37 + side * 2, 25, 37 + side * 7, 25)
    pen.ground("#3d0d28", 0, 60, 30, 66, 70, 64, 100, 58)
    pen.glow("#e8492f", 37, 68, 34, 11)
    for x, y, radius in ((80, 72, 5), (90, 77, 7), (11, 82, 6)):
        pen.disc("#8f2444", x, y, radius, radius * 1.3)
        pen.glow("#ffb05c", x, y + 1, radius)


def _jungle(pen: Pen) -> None:
    pen.sky("#03242e", "#25c79a", 70)
    for x, y, reach in ((8, 44, 13), (68, 46, 12), (88, 28, 17)):
        _horn(pen, "#0b6660", 6, x, 76, x + 3, y + 14, x, y - 8)
        pen.shape(
            "#0b6660", *curve(x - reach, y, x - reach * 0.6, y - 11, x + reach * 0.6, y - 11, x + reach, y)
        )
    for x, y, reach in ((39, 32, 28), (80, 54, 13)):
        pen.glow("#8dffd6", x, y + 8, reach * 1.2, reach * 0.8)
        _horn(pen, "#062f38", reach * 0.5, x - 3, 80, x + 6, y + 18, x, y - 8)
        for share, drop in ((-0.85, 0.4), (-0.5, 0.65), (0.5, 0.45), (0.8, 0.7)):
            pen.line("#c8ffe9", 0.6, x + share * reach, y, x + share * reach, y + drop * reach)
            pen.disc("#fffbc2", x + share * reach, y + drop * reach, 1.6)
        top = y - reach * 0.68
        pen.shape("#e0409c", *curve(x - reach, y, x - reach * 0.7, top, x + reach * 0.7, top, x + reach, y))
        pen.disc("#ffc9ea", x, y, reach, reach * 0.1)
        for dx, dy, size in ((-0.55, 0.3, 0.1), (-0.1, 0.48, 0.12), (0.25, 0.27, 0.08), (0.58, 0.34, 0.1)):
            pen.disc("#ffc9ea", x + dx * reach, y - dy * reach, size * reach, size * reach * 0.65)
    pen.ground("#05303a", 0, 68, 25, 62, 60, 74, 100, 66)
    for x, side in ((6, 1), (18, -1), (92, -1)):
        _horn(
            pen, "#1aa883", 6, x, 97, x - side * 6, 76, x + side * 6, 68, x + side * 11, 78, x + side * 3, 80
        )
    _specks(pen, "#d9ffa8", 40, 92)


def _river(pen: Pen) -> None:
    pen.sky("#0c1c66", "#6cc4ff", 60)
    _specks(pen, "#dcecff", 2, 30)
    pen.shape(
        "#3f6cc9", 0, 62, 0, 46, 9, 44, 13, 56, 62, 58, 68, 46, 77, 45, 81, 54, 92, 42, 100, 44, 100, 62
    )
    pen.ground("#16256b", 0, 58, 45, 60, 100, 57)
    for x, y, reach in ((38, 24, 26), (82, 22, 9), (70, 36, 4)):
        rock = (-1, 0, -0.7, 0.4, -0.45, 0.42, -0.2, 0.85, 0.2, 0.55, 0.45, 0.7, 0.7, 0.3, 1, 0)
        pen.shape("#131a52", *((y if at % 2 else x) + part * reach for at, part in enumerate(rock)))
        pen.disc("#9a8cff", x, y, reach, reach * 0.15)
    _crystals(pen, "#f0e6ff", "#a58cf5", 54, 24, 14)
    pen.glow("#a8fbff", 38, 56, 32, 20)
    banks = (*curve(28, 58, 18, 66, 56, 72, 34, 84, 20, 96), *curve(66, 96, 88, 76, 50, 65, 50, 58))
    pen.shape("#4fe6f7", *banks)
    pen.shape("#8ff6ff", *curve(34, 21, 31, 25, 32, 59), *curve(45, 59, 45, 25, 43, 21))
    for x, top, bottom in ((35, 26, 44), (39, 34, 56), (42, 25, 40)):
        pen.line("#ffffff", 1.1, x, top, x, bottom)
    pen.disc("#ffffff", 38.5, 59, 11, 2.6)
    for x, y in ((38, 66), (56, 76), (44, 87)):
        pen.line("#ffffff", 1, x, y, x + 9, y)
    _crystals(pen, "#7f8cf0", "#3c47ad", 10, 84, 16)


def _beach(pen: Pen) -> None:
    pen.sky("#46176b", "#ff9fb0", 56)
    _specks(pen, "#ffe9f4", 2, 26)
    pen.glow("#ffd9b0", 38, 38, 36)
    _moon(pen, "#fff3d1", "#ffc182", 38, 37, 19)
    pen.line("#f0946e", 2.4, *curve(24, 33, 38, 31, 50, 24))
    pen.line("#6b2585", 4, *curve(19, 39, -4, 52, 14, 52, 42, 43, 68, 29, 76, 20, 54, 25))
    pen.line("#fff3d1", 2, *curve(19, 39, -4, 52, 14, 52, 42, 43, 68, 29, 76, 20, 54, 25))
    pen.box("#8a2c9c", 0, 55, 100, 95)
    pen.glow("#ffc9a8", 38, 60, 28, 6)
    for x, y, length in ((24, 58, 28), (30, 62, 17), (6, 66, 12), (58, 60, 8)):
        pen.line("#ffe2cf", 0.9, x, y, x + length, y)
    pen.ground("#7dfff0", 0, 80, 22, 68, 58, 76, 74, 60, 100, 58)
    pen.ground("#1f1238", 0, 83, 22, 70, 58, 79, 75, 62, 100, 59)
    pen.shape("#1f1238", 80, 66, 85, 33, 87, 33, 92, 66)
    pen.glow("#7dfff0", 86, 31, 11)
    pen.disc("#ffffff", 86, 31, 2.4)
    _crystals(pen, "#9ffff3", "#2fa7b8", 88, 88, 15)
    _specks(pen, "#58c9d1", 80, 94)


def _rover(pen: Pen) -> None:
    pen.sky("#0f5a6e", "#ffd98a", 54)
    for x, y, radius in ((76, 26, 7), (90, 36, 3.5)):
        pen.glow("#fff2c2", x, y, radius * 3)
        pen.disc("#fffdf0", x, y, radius)
    _horn(pen, "#c26a45", 12, 100, 62, 96, 42, 76, 40, 68, 58)
    pen.ground("#e8964f", 0, 50, 25, 46, 65, 60, 100, 54)
    pen.ground("#b85a32", 0, 58, 40, 56, 100, 68)
    pen.ground("#78341f", 0, 80, 30, 72, 70, 86, 100, 78)
    pen.line("#241a30", 2, 49, 38, 51, 24)
    pen.box("#241a30", 44, 17, 60, 26, radius=3)
    pen.disc("#7dfff0", 55, 21.5, 2.6)
    pen.line("#241a30", 1.8, 25, 38, 23, 30)
    pen.shape("#1c2f78", 9, 30, 32, 23, 37, 28, 14, 35)
    pen.shape("#241a30", 11, 37, 54, 34, 63, 42, 60, 50, 13, 50)
    pen.shape("#f7f3ea", 13, 38.5, 53, 36, 60, 42, 59, 45, 14, 45)
    pen.line("#f0622e", 1.8, 18, 42, 40, 41)
    for x in (16, 36, 56):
        pen.disc("#241a30", x, 53, 7.2)
        pen.disc("#c9c4d6", x, 53, 2.8)
    _crystals(pen, "#8af0dc", "#23918f", 86, 80, 15)


def _swamp(pen: Pen) -> None:
    pen.sky("#16230f", "#c4dc3c", 62)
    for x, top in ((4, 30), (68, 36), (80, 20), (94, 30)):
        _horn(pen, "#4d661c", 6, x, 64, x + 6, top + 16, x - 4, top, x - 9, top + 8)
    pen.box("#22380f", 0, 59, 100, 95)
    pen.glow("#a6e022", 42, 68, 54, 16)
    for foot, x, y, radius in ((22, 15, 39, 7), (38, 38, 28, 11), (50, 57, 44, 6), (84, 86, 52, 4)):
        pen.disc("#d4f760", foot, 66, radius, 1.6)
        _horn(pen, "#131c0c", radius * 1.3, foot, 66, foot + 8, y + 20, x - 4, y + 10, x, y - 4)
        pen.shape("#131c0c", *star(x, y, radius * 1.5, radius * 1.1, 9))
        pen.disc("#fbffc7", x, y, radius * 0.9, radius * 0.7)
        pen.disc("#f58a1f", x + 0.5, y, radius * 0.55)
        pen.disc("#131c0c", x + 0.5, y, radius * 0.17, radius * 0.52)
    for x, y, radius in ((70, 74, 4), (12, 80, 5), (78, 82, 2), (46, 86, 3), (72, 50, 2)):
        _moon(pen, "#ecff8f", "#5f8f1a", x, y, radius)
    _specks(pen, "#f0ff9e", 10, 58)


def _shelter(pen: Pen) -> None:
    pen.sky("#070d33", "#2c62a8", 60)
    for x in range(0, 104, 8):
        pen.glow("#4dffc3", x, 22 + 8 * math.sin(x / 14), 9, 17)
    _specks(pen, "#ffffff", 2, 40)
    _crystals(pen, "#b5dcff", "#4e7fcf", 82, 62, 30)
    pen.line("#e3f0ff", 1.2, 60, 50, 60, 22)
    pen.glow("#ff6a5c", 60, 21, 6)
    pen.disc("#e3f0ff", 35, 54, 29.5, 31.5)
    pen.disc("#8a4a3c", 35, 54, 28, 30)
    pen.glow("#ffd24d", 35, 48, 32, 28)
    pen.glow("#fff3b0", 35, 48, 22, 20)
    pen.line("#e3f0ff", 1.2, 7, 52, 12, 38, 21, 52, 27, 36, 35, 52, 43, 36, 49, 52, 58, 38, 63, 52)
    pen.line("#e3f0ff", 1.2, 27, 36, 22, 27, 12, 38, 27, 36, 35, 24, 43, 36, 48, 27, 58, 38, 43, 36, 27, 36)
    pen.box("#c4d6f5", 3, 51, 67, 62, radius=2)
    pen.box("#101a45", 28, 44, 42, 66, radius=4)
    pen.box("#ffdb6b", 31, 47, 39, 66, radius=2)
    pen.ground("#86a8de", 0, 57, 40, 60, 100, 58)
    pen.ground("#3a559e", 0, 76, 30, 68, 70, 80, 100, 68)
    pen.glow("#ffdb8a", 36, 63, 22, 8)


def _wreck(pen: Pen) -> None:
    pen.sky("#1f1420", "#ff8a2b", 64)
    _moon(pen, "#ffd9a8", "#63392a", 86, 36, 7)
    for x, y, radius in ((60, 26, 6), (67, 18, 8), (78, 11, 10), (93, 6, 12)):
        pen.disc("#241a24", x, y, radius)
    pen.glow("#ffe066", 54, 32, 24)
    pen.shape("#ffe98a", 46, 26, 54, 13, 55, 22, 65, 17, 60, 28, 67, 30, 56, 38)
    pen.shape("#a82a2a", 24, 38, 14, 22, 22, 21, 40, 27)
    pen.shape("#a82a2a", 44, 50, 64, 56, 66, 50, 54, 37)
    pen.shape("#dfe0e8", *curve(43, 21, 16, 40, 6, 68), 30, 66, 58, 38, 51, 36, 53, 29, 45, 29)
    pen.shape("#85869e", 14, 68, 51, 33, 51, 36, 58, 38, 30, 68)
    for x, y in ((35, 36), (28, 43), (21, 50)):
        pen.disc("#16324f", x, y, 2.8)
    _horn(pen, "#3d1458", 8, 46, 68, 52, 48, 40, 40, 42, 30, 36, 26)
    _horn(pen, "#3d1458", 7, 2, 68, 4, 46, 16, 46, 22, 60)
    _horn(pen, "#3d1458", 7, 78, 68, 72, 52, 84, 46, 86, 56, 80, 55)
    pen.ground("#2b1a24", 0, 58, 20, 58, 55, 68, 100, 60)
    pen.glow("#d4501e", 56, 74, 34, 8)
    pen.shape("#85869e", 76, 84, 83, 73, 92, 82)
    _specks(pen, "#ffb84d", 30, 92)


def _source(pen: Pen) -> None:
    pen.sky("#0a4f7a", "#b8ffe8", 60)
    _moon(pen, "#ffffff", "#4f9aab", 82, 28, 10)
    pen.ground("#52c2b0", 0, 52, 20, 46, 66, 62, 84, 46, 100, 52)
    pen.ground("#127a80", 0, 64, 50, 58, 100, 66)
    pen.disc("#8ffff0", 38, 66, 36, 8)
    pen.glow("#ffffff", 38, 44, 30, 24)
    for colour, lean, length in (("#8f1766", 1.35, 35), ("#d62f8c", 0.9, 36), ("#ff8ac2", 0.45, 31)):
        for side in (-1, 1):
            x, y = side * length * math.sin(lean), -length * math.cos(lean)
            edges = [
                curve(38, 62, 38 + x * 0.6 + y * bulge, 62 + y * 0.6 - x * bulge, 38 + x, 62 + y)
                for bulge in (-0.24, 0.24)
            ]
            for edge in edges:
                pen.shape(colour, *edge)
            _horn(pen, "#ffd9ee", 1.6, 38, 62, 38 + x * 0.4, 62 + y * 0.4, 38 + x * 0.8, 62 + y * 0.8)
    for x, y, radius in ((38, 25, 5), (27, 24, 2.2), (49, 22, 2.6), (43, 13, 1.8)):
        _horn(pen, "#fff3b0", 2.4, 38, 62, 38, 42, x, y)
        pen.glow("#fff3b0", x, y, radius * 2.6)
        _moon(pen, "#ffffff", "#ffc233", x, y, radius)
    pen.shape("#ffe6f2", *curve(38, 63, 27, 54, 38, 42), *curve(38, 42, 49, 54, 38, 63))
    for x, y in ((54, 19), (62, 26), (86, 74), (12, 84), (70, 86)):
        pen.shape("#ffffff" if y < 50 else "#ffb8dc", *star(x, y, 4, 1.3, 4))


def _artefact(pen: Pen) -> None:
    pen.sky("#0a0624", "#6b35d6", 66)
    _specks(pen, "#e6d9ff", 2, 50, 22)
    pen.glow("#b98cff", 38, 37, 38)
    pen.disc("#7df5ff", 38, 37, 22)
    pen.disc("#1c0f4d", 38, 37, 20)
    for turn in range(8):
        x, y = math.sin(turn * math.pi / 4), math.cos(turn * math.pi / 4)
        pen.line("#1c0f4d", 2.4, 38 + 19 * x, 37 + 19 * y, 38 + 22 * x, 37 + 22 * y)
    pen.shape("#fff0b8", 38, 57, 22, 26, 38, 21)
    pen.shape("#e8a025", 38, 57, 54, 26, 38, 21)
    pen.disc("#1c0f4d", 38, 33, 7, 4)
    pen.disc("#7df5ff", 38, 33, 2.4)
    pen.ground("#1a0f45", 0, 64, 100, 64)
    for x in range(-60, 140, 28):
        pen.line("#4f35a8", 0.7, 38 + (x - 38) * 0.3, 64.5, x, 95)
    pen.glow("#7df5ff", 38, 68, 26, 5)
    for x, y, tall in ((5, 58, 20), (74, 56, 22), (90, 62, 34)):
        pen.shape("#120a33", x - 4, y - 3, x - 4, y - tall + 4, x + 4, y - tall, x + 4, y - 3, x, y)
        pen.line("#7df5ff", 0.9, x, y - 6, x - 1.5, y - 10, x + 1.5, y - 12, x, y - tall + 6)


LANDSCAPES = (_lair, _jungle, _river, _beach, _rover, _swamp, _shelter, _wreck, _source, _artefact)
"""In the order of the places' numbers."""
