"""Paint where moved pieces came from: a small copy of the piece, and an arrow over the border it crossed."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PIL import Image

from game import Place, Token
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import MINT, NIGHT, put
from handlers.screens.picture.description import Move
from handlers.screens.picture.pen import Pen

Box = tuple[int, int, int, int]
PIECE = 42
LANE = 48
"""The distance between two arrows over one border."""


def paint(
    image: Image.Image, moves: Sequence[Move], tiles: Mapping[Place, Box], *, target_catches: bool
) -> None:
    crossed: Counter[tuple[Place, Place]] = Counter()
    for move in moves:
        border = min(move.origin, move.place), max(move.origin, move.place)
        _, top, right, bottom = tiles[border[0]]
        lane, onward = LANE * crossed[border], 1 if move.place > move.origin else -1
        crossed[border] += 1
        if tiles[border[1]][1] == top:
            x, y, dx, dy = right + 3, (top + bottom) // 2 + 20 + lane, onward, 0
        else:
            # At the right-hand edge, clear of the name of the lower place.
            x, y, dx, dy = right - 22 - lane, bottom + (2 if onward > 0 else -44), 0, onward
        put(image, _arrow(dx, dy), x, y)
        if isinstance(move.piece, Token):
            piece = pieces.token(move.piece, PIECE, target_catches)
        else:
            piece = pieces.portrait(move.piece, PIECE)
        put(image, piece, x - 30 * dx, y - 30 * dy)


def _arrow(dx: int, dy: int) -> Image.Image:
    """It points along (dx, dy), and its tail is a ring for the piece."""
    pen = Pen((120, 120), across=120)

    def at(*points: tuple[int, int]) -> list[float]:
        return [xy for on, off in points for xy in (60 + on * dx - off * dy, 60 + on * dy + off * dx)]

    for colour, rim in ((NIGHT, 4), (MINT, 0)):
        x, y = at((-30, 0))
        pen.disc(colour, x, y, PIECE / 2 + 3 + rim)
        pen.line(colour, 12 + 2 * rim, *at((-30, 0), (12, 0)))
        pen.shape(colour, *at((10 - rim, -18 - 2 * rim), (36 + 2 * rim, 0), (10 - rim, 18 + 2 * rim)))
    return pen.finish()
