"""The six animals that are the Hunted's badges in the text, each in a square of 100 units."""

from handlers.screens.picture.pen import Pen, curve

INK = "#14121f"
FUR = "#fffaf2"


def _both(offset: float) -> tuple[float, float]:
    return 50 - offset, 50 + offset


def _eyes(pen: Pen, offset: float, y: float, radius: float = 4, colour: str = INK) -> None:
    for x in _both(offset):
        pen.disc(colour, x, y, radius)


def _fox(pen: Pen) -> None:
    for side in (-1, 1):
        pen.shape("#f2711c", 50 + side * 34, 12, 50 + side * 33, 52, 50 + side * 6, 34)
        pen.shape(INK, 50 + side * 30, 21, 50 + side * 29, 40, 50 + side * 17, 34)
    pen.shape(FUR, 9, 58, 22, 42, 78, 42, 91, 58, 50, 90)
    pen.shape("#f2711c", *curve(10, 57, 24, 30, 76, 30, 90, 57), 62, 63, 50, 84, 38, 63)
    _eyes(pen, 16, 53)
    pen.disc(INK, 50, 83, 6, 5)


def _panda(pen: Pen) -> None:
    _eyes(pen, 27, 27, 13)
    pen.disc(FUR, 50, 56, 36, 31)
    for x in _both(16):
        pen.disc(INK, x, 54, 10, 12)
    _eyes(pen, 14, 52, 3.2, FUR)
    pen.disc(INK, 50, 70, 6.5, 4.5)


def _frog(pen: Pen) -> None:
    pen.disc("#7ed957", 50, 60, 39, 26)
    _eyes(pen, 21, 34, 15, "#7ed957")
    _eyes(pen, 21, 34, 10, FUR)
    _eyes(pen, 20, 35, 5.5)
    pen.line(INK, 4, *curve(25, 60, 38, 73, 62, 73, 75, 60))


def _penguin(pen: Pen) -> None:
    pen.disc(INK, 50, 52, 37, 36)
    for x in _both(14):
        pen.disc(FUR, x, 54, 14, 19)
    pen.disc(FUR, 50, 70, 25, 16)
    _eyes(pen, 14, 51)
    pen.shape("#ff9f1c", 37, 62, 50, 56, 63, 62, 50, 77)


def _rabbit(pen: Pen) -> None:
    for x in _both(14):
        pen.disc(FUR, x, 27, 10, 25)
        pen.disc("#f784a8", x, 27, 4.5, 17)
    pen.disc(FUR, 50, 66, 29, 25)
    _eyes(pen, 12, 62)
    pen.shape("#f25c8a", 44, 70, 56, 70, 50, 78)


def _tiger(pen: Pen) -> None:
    _eyes(pen, 27, 28, 11, "#ffc233")
    _eyes(pen, 27, 28, 5.5)
    pen.disc("#ffc233", 50, 56, 36, 32)
    pen.line(INK, 4, 50, 26, 50, 43)
    for y, reach in ((31, 10), (39, 8)):
        pen.line(INK, 3.5, 50 - reach, y, 50 + reach, y)
    for side in (-1, 1):
        for y in (52, 64):
            pen.shape(INK, 50 + side * 36, y - 5, 50 + side * 35, y + 4, 50 + side * 21, y + 1)
    pen.disc(FUR, 50, 74, 16, 12)
    _eyes(pen, 13, 53)
    pen.shape(INK, 42, 65, 58, 65, 50, 75)


FACES = {"🦊": _fox, "🐼": _panda, "🐸": _frog, "🐧": _penguin, "🐰": _rabbit, "🐯": _tiger}
