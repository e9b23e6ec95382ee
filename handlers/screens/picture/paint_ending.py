"""Paint the ending. From the top: the winner, the chances as a chart, and the titles."""

from PIL import Image, ImageDraw

from game import Team
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import (
    GAP,
    GOLD,
    MARGIN,
    NIGHT,
    PALE,
    PANEL,
    ROSE,
    SKY,
    WHITE,
    WIDTH,
    put,
    table_mark,
)
from handlers.screens.picture.description import Award, Chart, EndingPicture
from handlers.screens.picture.lettering import SMALLEST, legible, write
from handlers.screens.picture.pen import Pen, star

BANNER = 190
CHART = 300
AWARD = 84
LEFT, RIGHT, TOP, BOTTOM = 20, WIDTH - 76, 48, CHART - 44
"""The edges of the chart's plot, measured within the chart."""
HUNTED_SHARE, CREATURE_SHARE = "#1f62a8", "#7d1a35"


def paint(ending: EndingPicture) -> Image.Image:
    columns = 3 if len(ending.awards) in (3, 5, 6) else min(2, len(ending.awards)) or 1
    rows = -(-len(ending.awards) // columns)
    awards_top = BANNER + CHART + GAP
    image = Image.new("RGB", (WIDTH, awards_top + rows * (AWARD + GAP) + 2), NIGHT)
    _banner(image, ending)
    image.paste(_chart(ending.chart), (0, BANNER))
    step = (WIDTH - 2 * MARGIN + GAP) // columns
    for index, award in enumerate(ending.awards):
        row, column = divmod(index, columns)
        _award(image, award, MARGIN + column * step, awards_top + row * (AWARD + GAP), step - GAP)
    return image


def _banner(image: Image.Image, ending: EndingPicture) -> None:
    rescued = ending.winner is Team.HUNTED
    pen = Pen((WIDTH, BANNER), across=WIDTH, detail=1, opaque=True)
    pen.sky(*(("#0f2a63", "#2f7fc4") if rescued else ("#2b0a2e", "#a8243c")), BANNER, bands=48)
    for x, y in ((22, 150), (18, 24), (184, 156), (870, 16), (936, 96), (900, 154)):
        pen.shape("#fff6dc", *star(x, y, 9, 2.5, 4))
    pen.box(NIGHT, 0, BANNER - 12, WIDTH, BANNER)
    image.paste(pen.finish())
    put(image, pieces.rescue(140) if rescued else pieces.assimilation(140), 104, 90)
    x = 200
    write(image, (x, 52), ending.title, 56, WHITE, width=WIDTH - x - 76)
    table_mark(image, ending.mark, WIDTH - 60, 34)
    for seat in ending.winners:
        put(image, pieces.portrait(seat, 66), x + 33, 130)
        x += 70
    if ending.name:
        x += 10 + write(image, (x + 6, 130), legible(ending.name), 38, WHITE, width=400)
    write(image, (x + 10, 130), ending.duration, 34, GOLD, width=WIDTH - x - 24)


def _chart(chart: Chart) -> Image.Image:
    """One line divides the plot: the Hunted's chance lies below it, and the Creature's above."""
    rounds, turn, middle = len(chart.hunted) - 1, chart.turning_round, (TOP + BOTTOM) / 2
    points = [
        (LEFT + (RIGHT - LEFT) * number / rounds, BOTTOM - (BOTTOM - TOP) * chance / 100)
        for number, chance in enumerate(chart.hunted)
    ]
    line = [value for point in points for value in point]
    pen = Pen((WIDTH, CHART), across=WIDTH, opaque=True)
    pen.box(NIGHT, 0, 0, WIDTH, CHART)
    pen.box(CREATURE_SHARE, LEFT, TOP, RIGHT, BOTTOM)
    pen.shape(HUNTED_SHARE, *line, RIGHT, BOTTOM, LEFT, BOTTOM)
    for x, _ in points[1:-1]:
        pen.line(PANEL, 1, x, TOP, x, BOTTOM)
    for x in range(LEFT, RIGHT - 8, 20):
        pen.line(PALE, 2, x, middle, x + 8, middle)
    pen.line(WHITE, 5, *line)
    pen.line(GOLD, 11, *points[turn - 1], *points[turn])
    for point in points[turn - 1 : turn + 1]:
        pen.disc(GOLD, *point, 10)
    image = pen.finish()
    for number in range(rounds, 0, -(1 + rounds // 22)):
        colour = GOLD if number == turn else PALE
        write(image, (points[number][0], BOTTOM + 26), str(number), SMALLEST, colour, "m")
    write(image, (RIGHT + 12, middle), "50%", SMALLEST, PALE)
    for name, sprite, y in (
        (chart.creature_name, pieces.assimilation(34), TOP + 24),
        (chart.hunted_name, pieces.rescue(34), BOTTOM - 24),
    ):
        put(image, sprite, LEFT + 26, y)
        write(image, (LEFT + 50, y), name, 28, WHITE)
    write(image, (LEFT, TOP - 30), chart.title, 28, PALE)
    _turning_point(image, chart)
    return image


def _turning_point(image: Image.Image, chart: Chart) -> None:
    """Above the plot, from the right: the chance after and before, of the side that the round helped."""
    before, after = chart.hunted[chart.turning_round - 1 : chart.turning_round + 1]
    name, colour = chart.hunted_name, SKY
    if after < before:
        name, colour, before, after = chart.creature_name, ROSE, 100 - before, 100 - after
    x, y = WIDTH - LEFT, TOP - 30
    x -= write(image, (x, y), f"{after}%", 28, colour, "r") + 26
    ImageDraw.Draw(image).polygon((x, y - 8, x + 16, y, x, y + 8), colour)
    x -= write(image, (x - 10, y), f"{name} {before}%", 28, colour, "r") + 26
    write(image, (x, y), chart.turning_label, 28, GOLD, "r")


def _award(image: Image.Image, award: Award, x: int, y: int, width: int) -> None:
    ImageDraw.Draw(image).rounded_rectangle((x, y, x + width, y + AWARD), 12, PANEL)
    if len(award.seats) == 1:
        put(image, pieces.portrait(award.seats[0], 62), x + 38, y + AWARD / 2)
        write(image, (x + 78, y + 23), award.title, 30, GOLD, width=width - 84)
        write(image, (x + 78, y + 60), legible(award.name), 28, WHITE, width=width - 84)
        return
    write(image, (x + 12, y + 20), award.title, 30, GOLD, width=width - 20)
    for index, seat in enumerate(award.seats):
        put(image, pieces.portrait(seat, 42), x + 32 + 46 * index, y + 60)
