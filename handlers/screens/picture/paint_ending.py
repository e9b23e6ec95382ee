"""Paint the ending. From the top: the winner, the race as a chart, and the titles."""

from PIL import Image, ImageDraw

from game import Team
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import (
    EDGE,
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
from handlers.screens.picture.description import Award, EndingPicture, RaceLine
from handlers.screens.picture.lettering import SMALLEST, legible, measure, write
from handlers.screens.picture.paint_board import finish_line
from handlers.screens.picture.pen import Pen, star

BANNER = 190
CHART = 300
AWARD = 84
LEFT, RIGHT, TOP, BOTTOM = 36, WIDTH - 84, 52, CHART - 46
"""The edges of the chart's plot, measured within the chart."""


def paint(ending: EndingPicture) -> Image.Image:
    columns = 3 if len(ending.awards) in (3, 5, 6) else min(2, len(ending.awards)) or 1
    rows = -(-len(ending.awards) // columns)
    awards_top = BANNER + CHART + GAP
    image = Image.new("RGB", (WIDTH, awards_top + rows * (AWARD + GAP) + 2), NIGHT)
    _banner(image, ending)
    image.paste(_chart(ending), (0, BANNER))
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


def _chart(ending: EndingPicture) -> Image.Image:
    """Each line shows the share of its own track. Rescue has round dots, and Assimilation has diamonds."""
    rounds = len(ending.rescue.covered)
    xs = [LEFT + (RIGHT - LEFT) * number / rounds for number in range(rounds + 1)]
    rescue, assimilation = _heights(ending.rescue), _heights(ending.assimilation)
    pen = Pen((WIDTH, CHART), across=WIDTH, opaque=True)
    pen.box(NIGHT, 0, 0, WIDTH, CHART)
    for number, x in enumerate(xs):
        turning = number == ending.turning_round
        pen.line(GOLD if turning else PANEL, 4 if turning else 2, x, TOP, x, BOTTOM)
    pen.line(EDGE, 3, LEFT, BOTTOM, RIGHT, BOTTOM)
    for colour, ys in ((ROSE, assimilation), (SKY, rescue)):
        pen.line(colour, 7, *(value for point in zip(xs, ys, strict=True) for value in point))
        for x, y in zip(xs[1:], ys[1:], strict=True):
            if colour == SKY:
                pen.disc(WHITE, x, y, 8)
            else:
                pen.shape(colour, *star(x, y, 14, 14, 2))
    chart = pen.finish()
    finish_line(ImageDraw.Draw(chart), (LEFT, TOP - 16, RIGHT - 30, TOP), rows=2)
    for number in range(rounds, 0, -(1 + rounds // 22)):
        colour = GOLD if number == ending.turning_round else PALE
        write(chart, (xs[number], BOTTOM + 24), str(number), SMALLEST, colour, "m")
    _legend(chart, ending, xs)
    # The loser's counter is kept clear of the winner's, which stands on the finish line.
    for sprite, ys in ((pieces.rescue(56), rescue), (pieces.assimilation(56), assimilation)):
        put(chart, sprite, RIGHT + (0 if ys[-1] == TOP or ys[-1] > TOP + 56 else 48), ys[-1])
    return chart


def _heights(line: RaceLine) -> list[float]:
    return [BOTTOM - (BOTTOM - TOP) * covered / line.length for covered in (0, *line.covered)]


def _legend(chart: Image.Image, ending: EndingPicture, xs: list[float]) -> None:
    """The lines start low, so the top left corner is free for their names."""
    entries = ((ending.rescue, pieces.rescue(34), SKY), (ending.assimilation, pieces.assimilation(34), ROSE))
    for row, (line, sprite, colour) in enumerate(entries):
        y = TOP + 26 + 38 * row
        text = f"{line.name} {line.covered[-1]}/{line.length}"
        # The line of an early turning point passes behind the names.
        chart.paste(NIGHT, (LEFT + 4, y - 19, LEFT + 50 + measure(text, 28), y + 19))
        put(chart, sprite, LEFT + 22, y)
        write(chart, (LEFT + 46, y), text, 28, colour)
    if ending.turning_round:
        x, width = xs[ending.turning_round], measure(ending.turning_label, SMALLEST)
        centre = max(LEFT + width / 2, min(x, RIGHT - 34 - width / 2))
        write(chart, (centre, TOP - 34), ending.turning_label, SMALLEST, GOLD, "m")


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
