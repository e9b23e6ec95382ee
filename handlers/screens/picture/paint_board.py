"""Paint the board. From the top: a heading, the two tracks, the ten places and the players.

Most moves change only one or two of these parts, so each part is painted on its own and cached.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from game import CREATURE, Place, Token
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import (
    EDGE,
    GAP,
    GOLD,
    MARGIN,
    NIGHT,
    PALE,
    PANEL,
    RED,
    ROSE,
    SKY,
    WHITE,
    WIDTH,
    put,
    table_mark,
)
from handlers.screens.picture.description import BoardPicture, Effect, Fate, Player, Tile, Track
from handlers.screens.picture.landscapes import LANDSCAPES
from handlers.screens.picture.lettering import SMALLEST, legible, measure, write
from handlers.screens.picture.pen import Pen

HEADING = 54
TRACK = 44
TILE = 184
BAND = 40
"""The height of the strip that holds a place's number and name."""
ART = 170
PLAYER = 72
ABREAST = 3
"""How many badges fit side by side on a place."""
SMALL_BADGE = 56

Placed = tuple[Image.Image, float, float]
"""A sprite and its centre, measured from the top left corner of a place's landscape."""


class Stage(NamedTuple):
    """What the rest of the board means for how each place is painted."""

    hunted: int
    revealed: bool
    target_catches: bool


def paint(board: BoardPicture) -> Image.Image:
    planet_top = HEADING + 2 * TRACK + GAP
    players_top = planet_top + 2 * (BAND + ART + GAP)
    rows = 1 if len(board.players) <= 4 else 2
    columns = -(-len(board.players) // rows)
    image = Image.new("RGB", (WIDTH, players_top + rows * (PLAYER + GAP) + 2), NIGHT)

    _heading(image, board)
    indent = max(measure(track.name, 28) for track in (board.rescue, board.assimilation))
    image.paste(_track(board.rescue, indent, SKY), (0, HEADING))
    image.paste(_track(board.assimilation, indent, ROSE), (0, HEADING + TRACK))
    stage = Stage(len(board.players) - 1, board.revealed, board.target_catches)
    for tile in board.tiles:
        row, column = divmod(tile.place - 1, 5)
        image.paste(
            _tile(stage, tile), (MARGIN + column * (TILE + GAP), planet_top + row * (BAND + ART + GAP))
        )
    step = (WIDTH - 2 * MARGIN + GAP) // columns
    for index, player in enumerate(board.players):
        row, column = divmod(index, columns)
        image.paste(_player(player, step - GAP), (MARGIN + column * step, players_top + row * (PLAYER + GAP)))
    return image


def _heading(image: Image.Image, board: BoardPicture) -> None:
    """The round and the headline stand on the left. The cards in effect fill what room is left."""
    y, x = HEADING // 2 + 2, MARGIN + 4
    x += table_mark(image, board.mark, x, y)
    x += write(image, (x, y), board.title, 34, WHITE) + 18
    x += write(image, (x, y), board.headline, 30, GOLD, width=WIDTH - MARGIN - x) + 14
    labels = [pieces.effect(effect) for effect in board.effects]
    shown = len(labels)
    while shown and sum(label.width + GAP for label in labels) > WIDTH - MARGIN - x:
        shown -= 1
        labels = [*labels[:shown], pieces.effect(Effect(f"+{len(board.effects) - shown}"))]
    right = WIDTH - MARGIN
    for label in reversed(labels):
        put(image, label, right - label.width / 2, y)
        right -= label.width + GAP


@lru_cache(4)
def _track(track: Track, indent: int, colour: str) -> Image.Image:
    """The counter runs to the right. Spaces behind it are solid, and those of this round are white."""
    image, y = Image.new("RGB", (WIDTH, TRACK), NIGHT), TRACK // 2
    write(image, (MARGIN + 4, y), track.name, 28, colour)
    write(image, (WIDTH - MARGIN - 22, y), str(track.left), 36, WHITE, "m")
    draw = ImageDraw.Draw(image)
    start = MARGIN + indent + 18
    step = (WIDTH - MARGIN - 52 - start) / (track.length + 1)
    reached = track.length - track.left
    for space in range(track.length + 1):
        left = round(start + space * step)
        box = (left + 2, y - 13, left + round(step) - 3, y + 13)
        if space <= reached:
            draw.rounded_rectangle(
                box, 6, WHITE if space >= reached - track.moved and track.moved else colour
            )
        elif space == track.length:
            finish_line(draw, box)
        else:
            draw.rounded_rectangle(box, 6, PANEL, EDGE, 2)
            if track.length - space in track.artemia:
                put(image, pieces.token(Token.ARTEMIA, 32), left + step / 2, y)
    put(
        image,
        pieces.rescue(42) if colour == SKY else pieces.assimilation(42),
        start + (reached + 0.5) * step,
        y,
    )
    return image


def finish_line(draw: ImageDraw.ImageDraw, box: tuple[int, int, int, int], rows: int = 3) -> None:
    left, top, right, bottom = box
    side = (bottom - top) / rows
    columns = round((right - left) / side)
    for column in range(columns):
        for row in range(column % 2, rows, 2):
            x, y = left + column * (right - left) / columns, top + row * side
            draw.rectangle((x, y, x + side - 1, y + side - 1), WHITE)


@cache
def _landscape(place: Place) -> Image.Image:
    pen = Pen((TILE, ART + 20), detail=3, opaque=True)
    LANDSCAPES[place - 1](pen)
    return pen.finish().crop((0, 20, TILE, ART + 20))


@cache
def _frame(colour: str, width: int) -> Image.Image:
    """A sprite that lies over a tile, to round its corners and give it an edge."""
    pen = Pen((TILE, BAND + ART), across=TILE)
    pen.box(NIGHT, 0, 0, TILE, BAND + ART)
    pen.box(colour, 0, 0, TILE - 0.5, BAND + ART - 0.5, radius=14)
    pen.box("#00000000", width, width, TILE - width - 0.5, BAND + ART - width - 0.5, radius=14 - width)
    return pen.finish()


@cache
def _stripes() -> Image.Image:
    stripes = Image.new("L", (TILE, ART))
    for start in range(0, TILE + ART, 36):
        ImageDraw.Draw(stripes).line((start + 10, -10, start - ART - 10, ART + 10), 190, 16)
    return stripes


@lru_cache(20)
def _tile(stage: Stage, tile: Tile) -> Image.Image:
    """A place is lit if somebody is or could be on it, and framed in gold if the Creature is."""
    image, art = Image.new("RGB", (TILE, BAND + ART)), (0, BAND, TILE, BAND + ART)
    image.paste(_landscape(tile.place), art)
    occupied = any(badge.fate is not Fate.ELSEWHERE for badge in tile.badges)
    if not occupied or len(tile.badges) > ABREAST:
        ImageDraw.Draw(image, "RGBA").rectangle(art, NIGHT + ("48" if occupied else "90"))
    if tile.warning:
        image.paste(NIGHT, art, _stripes())
    band, ink, edge = PANEL, PALE, (PANEL, 2)
    if Token.CREATURE in tile.tokens or (stage.target_catches and Token.TARGET in tile.tokens):
        band, ink, edge = RED, WHITE, (GOLD, 5)
    elif occupied:
        band, ink, edge = "#eef1ff", NIGHT, ("#eef1ff", 2)
    image.paste(band, (0, 0, TILE, BAND))
    put(image, _frame(*edge), TILE / 2, (BAND + ART) / 2)
    write(image, (TILE / 2, BAND / 2 + 1), f"{tile.place.value} {tile.name}", 30, ink, "m", TILE - 12)
    for sprite, across, down in furnish(stage, tile):
        put(image, sprite, across, BAND + down)
    return image


def furnish(stage: Stage, tile: Tile) -> list[Placed]:
    """Arrange a place's pieces: the Hunted on the ground, the tokens in the sky, a warning in between."""
    count = len(tile.badges) if stage.revealed else stage.hunted
    size = SMALL_BADGE if tile.warning else {1: 84, 2: 78}.get(count, SMALL_BADGE)
    badges = [pieces.badge(one, SMALL_BADGE if one.fate is Fate.ELSEWHERE else size) for one in tile.badges]
    placed: list[Placed] = []
    for index, (badge, sprite) in enumerate(zip(tile.badges, badges, strict=True)):
        # Before the reveal each seat has the same spot on every place, so that the eye finds it at once.
        row, column = divmod(index if stage.revealed else badge.seat - 1, ABREAST)
        rows, abreast = -(-count // ABREAST), min(count, ABREAST)
        across = TILE / 2 + (column - (abreast - 1) / 2) * (size + 2)
        placed.append((sprite, across, ART - 4 - size * (rows - row - 0.5)))
    sky = round(min((down for _, _, down in placed), default=ART + size / 2 - 4) - size / 2)
    worded = bool(tile.warning) and sky > 90
    if worded:
        sky -= 38
        placed.append((pieces.label(tile.warning), TILE / 2, sky + 18))
    return placed + _sky(stage, tile, sky, sign=bool(tile.warning) and not worded)


def _sky(stage: Stage, tile: Tile, height: int, sign: bool) -> list[Placed]:
    """The tokens are as large as the room allows, and the small pieces keep to the right-hand corner."""
    small = [pieces.no_power(38)] if sign else []
    if tile.marker:
        small.append(pieces.marker(50 if len(tile.tokens) + sign < 3 else 38))
    if tile.reserve is not None:
        small.append(pieces.cards(tile.reserve, 42))
    placed: list[Placed] = []
    right = TILE - 4
    for sprite in small:
        placed.append((sprite, right - sprite.width / 2, 3 + sprite.height / 2))
        right -= sprite.width
    for index, token in enumerate(tile.tokens):
        size = min(104, height - 2, (right - 4) // len(tile.tokens))
        across = (right + 4) / 2 + (index - (len(tile.tokens) - 1) / 2) * size
        placed.append((pieces.token(token, size, stage.target_catches), across, height / 2 + 1))
    return placed


@lru_cache(16)
def _player(player: Player, width: int) -> Image.Image:
    image = Image.new("RGB", (width + 1, PLAYER + 1), NIGHT)
    fill, outline = ("#5a1228", GOLD) if player.hurt else (PANEL, None)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width, PLAYER), 12, fill, outline, 3)
    put(image, pieces.portrait(player.seat, 52), 30, PLAYER / 2)
    x, right, line = 61, width - 4, 52
    write(image, (x, 19), legible(player.name), 28, WHITE, width=right - x)
    if player.will is not None:
        put(image, pieces.heart(player.will > 1, 26), x + 12, line + 1)
        x += 33 + write(image, (x + 27, line), str(player.will), 28, WHITE)
    if player.cards is not None:
        put(image, pieces.card_back(26), x + 11, line)
        x += 30 + write(image, (x + 24, line), str(player.cards), 28, WHITE)
    if player.artemia and player.seat == CREATURE:
        put(image, pieces.token(Token.ARTEMIA, 36), x + 22, line)
    if player.record:
        if x + 26 + measure(player.record, SMALLEST) <= right:
            put(image, pieces.bubble(24), x + 12, line + 1)
            x += 26
        write(image, (x, line), player.record, SMALLEST, GOLD, width=right - x)
    write(image, (x, line), player.outcome, SMALLEST, GOLD if player.hurt else PALE, width=right - x)
    return image
