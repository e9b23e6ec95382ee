"""The ten places, each 100 units wide and 140 tall.

Tokens cover the top quarter and the Hunted the bottom third, so each landmark stands in between.
"""

from handlers.screens.picture.pen import Pen, curve, star


def _stars(pen: Pen, *xy: float) -> None:
    for x, y in zip(xy[::2], xy[1::2], strict=True):
        pen.shape("#fff6dc", *star(x, y, 2.6, 0.8, 4))


def _lair(pen: Pen) -> None:
    pen.sky("#3a1038", "#e2574c", 80)
    pen.disc("#ffc9a0", 80, 22, 9)
    pen.shape(
        "#5c2346", 0, 70, 8, 40, 18, 52, 30, 18, 42, 36, 54, 24, 68, 44, 84, 36, 100, 70, 100, 99, 0, 99
    )
    pen.shape("#7a3052", 30, 18, 42, 36, 32, 46, 18, 52)
    pen.shape("#12061a", *curve(14, 96, 16, 56, 50, 40, 84, 56, 86, 96))
    for x, y, length in ((27, 57, 12), (40, 48, 10), (60, 48, 10), (73, 57, 12)):
        pen.shape("#f4e3d0", x - 4, y, x + 4, y, x, y + length)
    pen.shape("#ffd23f", 33, 69, 46, 75, 37, 78)
    pen.shape("#ffd23f", 67, 69, 54, 75, 63, 78)
    pen.ground("#3a1733", 0, 88, 30, 94, 70, 94, 100, 86)
    for x, y in ((12, 116), (22, 122), (84, 112)):
        pen.disc("#8c4a6b", x, y, 5, 7)


def _jungle(pen: Pen) -> None:
    pen.sky("#0e4a46", "#b5e06a", 85)
    for x, y, radius in ((6, 76, 20), (38, 82, 18), (68, 78, 17), (98, 72, 20)):
        pen.disc("#3f9b58", x, y, radius)
    for foot, x, y, reach in ((20, 30, 40, 30), (82, 73, 55, 25)):
        pen.line("#3b2a22", 4.5, *curve(foot, 100, foot, y + 22, x, y))
        for dx, dy in ((-1, 0.4), (1, 0.4), (-0.85, -0.35), (0.85, -0.35), (0.15, -0.8)):
            tip = (x + dx * reach, y + dy * reach)
            bend = (x + dx * reach * 0.5 - 6 * (abs(dx) < 0.5), y + dy * reach * 0.5 - reach * 0.5)
            pen.shape("#0a3324", *curve(x, y + 2, *bend, *tip))
        pen.disc("#ff8a5c", x, y + 2, 3.2)
    pen.ground("#14512f", 0, 92, 25, 86, 60, 98, 100, 88)
    for x in (8, 50, 90):
        pen.shape("#2c7d44", *star(x, 140, 24, 8, 8))


def _river(pen: Pen) -> None:
    pen.sky("#2c6cb5", "#d3f0f7", 60)
    pen.shape("#56679c", 0, 52, 22, 22, 46, 54, 76, 18, 100, 48, 100, 70, 0, 70)
    pen.shape("#f3f8ff", 22, 22, 31, 34, 22, 31, 13, 34)
    pen.shape("#f3f8ff", 76, 18, 87, 32, 76, 28, 65, 32)
    pen.ground("#35705a", 0, 54, 45, 58, 100, 52)
    left, right = (
        curve(44, 55, 62, 66, 8, 80, 44, 108, 10, 141),
        curve(76, 141, 96, 104, 36, 82, 84, 66, 51, 55),
    )
    pen.shape("#7fdcff", *left, *right)
    for x, y in ((33, 82), (48, 96), (56, 114), (40, 130)):
        pen.line("#ffffff", 1.6, x, y, x + 10, y)
    for x, y in ((12, 62), (88, 72), (9, 102)):
        pen.shape("#173f35", x, y - 10, x + 7, y + 10, x - 7, y + 10)


def _beach(pen: Pen) -> None:
    pen.sky("#f0705a", "#ffe3a1", 62)
    pen.disc("#fffbe6", 30, 60, 17)
    pen.box("#1f8fb0", 0, 62, 100, 140)
    for x, y, length in ((16, 67, 28), (22, 73, 17), (26, 79, 8)):
        pen.line("#d9f7f5", 1.6, x, y, x + length, y)
    pen.ground("#f2ffff", 0, 98, 25, 84, 55, 90, 100, 70)
    pen.ground("#d9ab68", 0, 103, 25, 89, 55, 95, 100, 75)
    pen.shape("#3a2c47", 69, 92, 75, 44, 79, 44, 85, 92)
    pen.box("#fff3df", 72, 62, 82, 68)
    pen.shape("#fffbe6", *star(77, 41, 14, 4, 4))
    pen.disc("#e23d4b", 77, 41, 4)
    pen.shape("#b5543e", *star(16, 124, 7, 3, 5))


def _rover(pen: Pen) -> None:
    pen.sky("#3c2a63", "#f3b27a", 80)
    _stars(pen, 14, 14, 52, 10, 86, 24)
    pen.ground("#c9724a", 0, 74, 25, 62, 65, 82, 100, 66)
    pen.ground("#8f4630", 0, 90, 40, 86, 100, 92)
    pen.line("#2a2238", 2.4, 68, 62, 68, 42)
    pen.box("#eef1f7", 61, 35, 81, 46, radius=3)
    pen.disc("#1e78c2", 75, 40.5, 3.2)
    pen.line("#2a2238", 2.4, 33, 62, 31, 50)
    pen.shape("#27407f", 14, 51, 42, 42, 47, 48, 19, 57)
    pen.box("#eef1f7", 18, 60, 82, 77, radius=5)
    pen.box("#f08a24", 18, 67, 82, 71)
    for x in (25, 50, 75):
        pen.disc("#211a2c", x, 83, 9.5)
        pen.disc("#b8bdd0", x, 83, 3.8)
    pen.disc("#733524", 22, 120, 13, 4)
    pen.disc("#733524", 78, 128, 9, 3)


def _swamp(pen: Pen) -> None:
    pen.sky("#2a3530", "#b9bf78", 78)
    pen.disc("#e9efbd", 72, 30, 11)
    pen.box("#3e5233", 0, 78, 100, 140)
    pen.shape("#1c1d17", 16, 88, 26, 74, 27, 48, 35, 48, 36, 74, 46, 88)
    pen.line("#1c1d17", 4, 30, 54, 16, 42, 11, 28)
    pen.line("#1c1d17", 4, 32, 50, 40, 36, 56, 32)
    pen.line("#1c1d17", 2.5, 40, 36, 38, 22)
    for x, y, length in ((15, 43, 14), (46, 36, 18), (53, 34, 11)):
        pen.line("#6f9a4a", 1.8, x, y, x, y + length)
    for x, y in ((72, 60), (82, 52), (91, 63)):
        pen.line("#232a19", 1.5, x, y, x - 2, 92)
        pen.line("#5a3018", 4.5, x, y, x - 0.5, y + 9)
    for x, y, radius in ((56, 88, 9), (20, 108, 12), (78, 118, 13), (36, 130, 8)):
        pen.disc("#7fa650", x, y, radius, radius / 3)
    for x, y, radius in ((58, 76, 3), (62, 67, 2)):
        pen.disc("#e3fa9b", x, y, radius)


def _shelter(pen: Pen) -> None:
    pen.sky("#101a45", "#5673b8", 85)
    _stars(pen, 12, 30, 30, 12, 62, 20, 90, 40)
    pen.ground("#2c3c73", 0, 66, 20, 56, 60, 80, 100, 60)
    pen.line("#dfe6f5", 1.6, 66, 56, 66, 30)
    pen.shape("#ff9b42", 66, 30, 83, 35, 66, 41)
    pen.disc("#dfe6f5", 50, 88, 38, 42)
    pen.line("#93a3cc", 1.4, *curve(50, 46, 28, 58, 27, 88))
    pen.line("#93a3cc", 1.4, *curve(50, 46, 72, 58, 73, 88))
    pen.line("#93a3cc", 1.4, 20, 64, 80, 64)
    pen.box("#ffb938", 40, 68, 60, 100, radius=10)
    pen.ground("#1d2852", 0, 88, 100, 88)
    pen.shape("#6d5f58", 40, 88, 60, 88, 78, 140, 22, 140)


def _wreck(pen: Pen) -> None:
    pen.sky("#4b3a52", "#f5934f", 88)
    for x, y, radius in ((58, 50, 7), (50, 38, 9), (38, 26, 11), (22, 16, 13)):
        pen.disc("#3a3042", x, y, radius)
    pen.shape("#c23b32", 58, 52, 60, 30, 72, 24, 74, 42)
    pen.shape("#c23b32", 76, 68, 96, 66, 100, 54, 84, 54)
    pen.shape("#e1e4ec", *curve(72, 38, 34, 62, 10, 100, 54, 90, 88, 58))
    pen.shape("#39334a", 72, 38, 77, 35, 92, 54, 88, 58)
    pen.line("#39334a", 1.8, 54, 52, 61, 60, 58, 66, 68, 75)
    for x, y in ((46, 71), (35, 80)):
        pen.disc("#24567f", x, y, 4.5)
    pen.ground("#4d3432", 0, 84, 20, 86, 55, 98, 100, 86)
    pen.shape("#ffd23f", *curve(72, 94, 68, 84, 78, 72, 79, 84, 87, 78, 88, 94))
    pen.shape("#9a97a8", 10, 120, 22, 112, 25, 123)
    pen.shape("#9a97a8", 78, 128, 84, 118, 93, 126)


def _source(pen: Pen) -> None:
    pen.sky("#43308a", "#f7b6d2", 85)
    pen.ground("#3f9c8a", 0, 74, 25, 68, 70, 80, 100, 70)
    pen.ground("#226b66", 0, 96, 50, 100, 100, 94)
    pen.disc("#155355", 50, 88, 42, 13)
    pen.disc("#8ef5ec", 50, 87, 37, 9.5)
    for side in (-1, 1):
        for reach, top, end in ((32, 14, 62), (19, 40, 74)):
            path = curve(50, 86, 50, top + 12, 50 + side * reach * 0.8, top + 10, 50 + side * reach, end)
            pen.line("#f0fffd", 3.2, *path)
            pen.disc("#f0fffd", 50 + side * (reach + 1), end + 7, 2)
    _stars(pen, 50, 24, 12, 34, 88, 32)
    for x, y in ((12, 112), (86, 116), (28, 130), (68, 132)):
        pen.shape("#ffc2e0", *star(x, y, 5.5, 3, 6))
        pen.disc("#ffe066", x, y, 1.8)


def _artefact(pen: Pen) -> None:
    pen.sky("#140f33", "#7a4fc9", 90)
    _stars(pen, 12, 16, 88, 14, 80, 36)
    pen.disc("#c9a6ff", 50, 54, 29)
    pen.disc("#452a8a", 50, 54, 26)
    pen.shape("#fff0b8", 50, 26, 34, 54, 50, 80)
    pen.shape("#f2b33d", 50, 26, 66, 54, 50, 80)
    pen.disc("#2a1757", 50, 54, 8, 4.5)
    pen.disc("#7df5ff", 50, 54, 2.8)
    for x in (10, 90):
        pen.shape("#1d1440", x - 7, 96, x - 5, 58, x + 4, 52, x + 7, 96)
        pen.line("#7df5ff", 1.4, x, 64, x - 2, 70, x + 2, 76, x, 82)
    pen.ground("#2a1d57", 0, 94, 100, 94)
    pen.box("#8f78cf", 32, 85, 68, 91)
    pen.box("#5d489e", 22, 91, 78, 98)


LANDSCAPES = (_lair, _jungle, _river, _beach, _rover, _swamp, _shelter, _wreck, _source, _artefact)
"""In the order of the places' numbers."""
