"""Paint the end of a match: three steps with their people's names above, and everyone else below."""

from PIL import Image, ImageDraw

from handlers.screens.picture.canvas import (
    GAP,
    GOLD,
    MARGIN,
    NIGHT,
    PALE,
    PANEL,
    WHITE,
    WIDTH,
    put,
    table_mark,
)
from handlers.screens.picture.description import PodiumPicture, Ranked
from handlers.screens.picture.lettering import legible, write
from handlers.screens.picture.pen import Pen, curve, star

HEADING = 100
CUP = 150
NAME = 54
"""The height of one name above a step."""
STEP = 300
ROW = 64
STEPS = {
    1: (WIDTH // 2, 230, GOLD),
    2: (WIDTH // 2 - STEP, 180, "#cfd6ea"),
    3: (WIDTH // 2 + STEP, 140, "#e39a5c"),
}
"""By place: the step's centre, its height and its colour."""


def paint(podium: PodiumPicture) -> Image.Image:
    on_step = {place: [one for one in podium.people if one.place == place] for place in STEPS}
    others = [one for one in podium.people if one.place not in STEPS]
    heights = {place: STEPS[place][1] + NAME * len(people) + 12 for place, people in on_step.items()}
    floor = HEADING + max(heights[1] + CUP, *heights.values())
    rows = -(-len(others) // 2)
    image = Image.new("RGB", (WIDTH, floor + 2 * MARGIN + rows * (ROW + GAP)), NIGHT)
    image.paste(_sky(floor))
    write(image, (WIDTH / 2, 52), podium.title, 44, WHITE, "m", width=WIDTH - 150)
    table_mark(image, podium.mark, WIDTH - 60, 34)
    put(image, _cup(), WIDTH / 2, floor - heights[1] - CUP / 2)
    for place, people in on_step.items():
        # A shared place skips the next, and a match of two has no third.
        if people:
            _step(image, place, people, floor)
    for index, one in enumerate(others):
        column, row = divmod(index, rows)
        _row(image, one, MARGIN + column * (WIDTH // 2 - MARGIN // 2), floor + 12 + row * (ROW + GAP))
    return image


def _sky(height: int) -> Image.Image:
    pen = Pen((WIDTH, height), across=WIDTH, detail=1, opaque=True)
    pen.sky("#141a45", "#4b2a7a", height)
    pen.glow("#8a63c9", WIDTH / 2, HEADING + CUP, 330, 220)
    for x, y in ((40, 40), (96, 168), (206, 118), (318, 176), (648, 128), (748, 186), (850, 112), (922, 204)):
        pen.shape("#fff6dc", *star(x, y, 11, 3, 4))
    return pen.finish()


def _cup() -> Image.Image:
    pen, shade = Pen((CUP, CUP), detail=3), "#d99a1e"
    for side in (-1, 1):
        pen.line(
            shade, 5, *curve(50 + side * 24, 18, 50 + side * 46, 14, 50 + side * 42, 44, 50 + side * 16, 50)
        )
    pen.box(shade, 45, 56, 55, 82)
    pen.shape(GOLD, *curve(23, 8, 24, 48, 50, 68, 76, 48, 77, 8))
    pen.box(GOLD, 30, 80, 70, 92, radius=4)
    pen.shape(WHITE, *star(50, 32, 14, 6, 5))
    return pen.finish()


def _step(image: Image.Image, place: int, people: list[Ranked], floor: int) -> None:
    x, height, colour = STEPS[place]
    top, half = floor - height, STEP // 2 - 3
    corners = (True, True, False, False)
    ImageDraw.Draw(image).rounded_rectangle((x - half, top, x + half, floor), 16, colour, corners=corners)
    write(image, (x, top + height / 2 - 26), str(place), 72, NIGHT, "m")
    write(image, (x, top + height / 2 + 36), people[0].points, 40, NIGHT, "m")
    for above, one in enumerate(reversed(people)):
        write(image, (x, top - 34 - NAME * above), legible(one.name), 44, WHITE, "m", width=STEP - 16)


def _row(image: Image.Image, one: Ranked, x: int, y: int) -> None:
    width, middle = WIDTH // 2 - MARGIN - GAP // 2, y + ROW / 2
    ImageDraw.Draw(image).rounded_rectangle((x, y, x + width, y + ROW), 12, PANEL)
    write(image, (x + 34, middle), str(one.place), 34, PALE, "m")
    write(image, (x + 68, middle), legible(one.name), 34, WHITE, width=width - 180)
    write(image, (x + width - 16, middle), one.points, 34, GOLD, "r")
