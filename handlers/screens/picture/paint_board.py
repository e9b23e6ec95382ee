"""Paint the board. From the top: a heading, the two tracks, the ten places and the players.

Most moves change only one or two of these parts, so each part is painted on its own and cached.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from game import CREATURE, Edition, Place, Token
from handlers.screens.picture import paint_moves, pieces, signs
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
BAND = 36
"""The height of the strip that holds a place's number and name."""
ART = 174
PLAYER = 72
NAME = 55
"""Where the words start in a player's panel."""
WILL = 48
"""The width of a heart and its number."""
INSET = 4
"""How far the pieces keep from a place's edge."""
SKYLINE = 98
"""The Hunted stand below this line of a landscape, and the tokens above it, on the right."""
BADGE_SIZES = (68, 68, 68, 56, 44, 44, 41)
TOKEN_SIZES = (0, 70, 48, 39)
"""Both by how many pieces share the place."""
FALSE_CLAIM = 46
CORNER = 32
"""The size of the Marker, the reserve and the sign that a place has no power."""

Placed = tuple[Image.Image, float, float]
"""A sprite and its centre, measured from the top left corner of a place's landscape."""


class Stage(NamedTuple):
    """What the rest of the board means for how each place is painted."""

    hunted: int
    revealed: bool
    target_catches: bool
    edition: Edition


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
    stage = Stage(len(board.players) - 1, board.revealed, board.target_catches, board.edition)
    boxes = {}
    for tile in board.tiles:
        row, column = divmod(tile.place - 1, 5)
        x, y = MARGIN + column * (TILE + GAP), planet_top + row * (BAND + ART + GAP)
        boxes[tile.place] = (x, y, x + TILE, y + BAND + ART)
        image.paste(_tile(stage, tile), (x, y))
    paint_moves.paint(image, board.moves, boxes, target_catches=board.target_catches)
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
    """The counter runs to the right. Behind it, one space is white for each step of this round."""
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
        if reached - track.moved <= space < reached:
            draw.rounded_rectangle((box[0], y - 17, box[2], y + 17), 6, WHITE)
        elif space <= reached:
            draw.rounded_rectangle(box, 6, colour)
        elif space == track.length:
            _finish_line(draw, box)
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


def _finish_line(draw: ImageDraw.ImageDraw, box: tuple[int, int, int, int]) -> None:
    left, top, right, bottom = box
    rows = 3
    side = (bottom - top) / rows
    columns = round((right - left) / side)
    for column in range(columns):
        for row in range(column % 2, rows, 2):
            x, y = left + column * (right - left) / columns, top + row * side
            draw.rectangle((x, y, x + side - 1, y + side - 1), WHITE)


@cache
def _landscape(place: Place) -> Image.Image:
    pen = Pen((TILE, ART), opaque=True)
    LANDSCAPES[place - 1](pen)
    return pen.finish()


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
        ImageDraw.Draw(stripes).line((start + 10, -10, start - ART - 10, ART + 10), 170, 14)
    return stripes


@lru_cache(20)
def _tile(stage: Stage, tile: Tile) -> Image.Image:
    """A place is lit if somebody is or could be on it, and framed in gold if the Creature is."""
    image, art = Image.new("RGB", (TILE, BAND + ART)), (0, BAND, TILE, BAND + ART)
    image.paste(_landscape(tile.place), art)
    occupied = any(badge.fate is not Fate.ELSEWHERE for badge in tile.badges)
    if not occupied:
        ImageDraw.Draw(image, "RGBA").rectangle(art, NIGHT + "58")
    if tile.warning:
        image.paste(NIGHT, art, _stripes())
    band, ink, edge = PANEL, PALE, (PANEL, 2)
    if Token.CREATURE in tile.tokens or (stage.target_catches and Token.TARGET in tile.tokens):
        band, ink, edge = RED, WHITE, (GOLD, 5)
    elif occupied:
        band, ink, edge = "#eef1ff", NIGHT, ("#eef1ff", 2)
    image.paste(band, (0, 0, TILE, BAND))
    put(image, _frame(*edge), TILE / 2, (BAND + ART) / 2)
    write(image, (TILE / 2, BAND / 2 + 1), f"{tile.place.value} {tile.name}", 28, ink, "m", TILE - 12)
    for sprite, across, down in furnish(stage, tile):
        put(image, sprite, across, BAND + down)
    return image


def furnish(stage: Stage, tile: Tile) -> list[Placed]:
    """Arrange the pieces around a place's landmark: signs above it, tokens beside it, the Hunted in front."""
    tokens: list[Placed] = []
    size = TOKEN_SIZES[len(tile.tokens)]
    for token, (down, aside) in zip(tile.tokens, _file(len(tile.tokens), size, SKYLINE - INSET), strict=True):
        sprite = pieces.token(token, size, stage.target_catches)
        tokens.append((sprite, TILE - INSET - aside, INSET + down))
    free = min((across - size / 2 for _, across, _ in tokens), default=TILE - INSET)
    return [*_signs(stage, tile, free), *tokens, *_hunted(stage, tile)]


def _file(count: int, size: int, length: int) -> list[tuple[float, float]]:
    """The centres of round pieces in a line, along it and out from it. They zigzag where it is too short."""
    pitch = min(size + 4, (length - size) / max(1, count - 1))
    swing = math.sqrt(max(0, size**2 - pitch**2))
    return [(length / 2 + (at - (count - 1) / 2) * pitch, size / 2 + at % 2 * swing) for at in range(count)]


def _signs(stage: Stage, tile: Tile, right: float) -> list[Placed]:
    """The power is on the left, unless a warning takes its place. The Marker or the reserve ends the row."""
    placed: list[Placed] = []
    y = INSET + CORNER / 2
    if tile.marker or tile.reserve is not None:
        sprite = pieces.marker(CORNER) if tile.reserve is None else pieces.cards(tile.reserve, CORNER)
        placed.append((sprite, right - CORNER / 2, y))
        right -= CORNER
    sign = pieces.label(tile.warning) if tile.warning else signs.power(tile.place, stage.edition)
    if tile.warning and INSET + sign.width > right:
        sign = pieces.no_power(CORNER)
    return [(sign, INSET + sign.width / 2, y), *placed]


def _hunted(stage: Stage, tile: Tile) -> list[Placed]:
    """Before the reveal each seat has the same spot on every place, so that the eye finds it at once.

    After it, false claims keep to the left, away from the tokens.
    """
    if stage.revealed:
        absent = [badge for badge in tile.badges if badge.fate is Fate.ELSEWHERE]
        spots = dict(enumerate([*absent, *(badge for badge in tile.badges if badge not in absent)]))
        count = max(3, len(spots)) if len(absent) == len(spots) else len(spots)
    else:
        spots, count = {badge.seat - 1: badge for badge in tile.badges}, stage.hunted
    size = BADGE_SIZES[count if stage.revealed else max(3, count)]
    centres = _file(count, size, TILE - 2 * INSET)
    return [
        (
            pieces.badge(badge, min(size, FALSE_CLAIM) if badge.fate is Fate.ELSEWHERE else size),
            INSET + centres[spot][0],
            ART - INSET - centres[spot][1],
        )
        for spot, badge in spots.items()
    ]


@lru_cache(16)
def _player(player: Player, width: int) -> Image.Image:
    image = Image.new("RGB", (width + 1, PLAYER + 1), NIGHT)
    fill, outline = ("#5a1228", GOLD) if player.hurt else (PANEL, None)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width, PLAYER), 12, fill, outline, 3)
    put(image, pieces.portrait(player.seat, 46), 27, PLAYER / 2)
    x, right, line = NAME, width - 4, 52
    name_end = right
    if player.will is not None and x + WILL + measure(player.outcome, SMALLEST) > right:
        # A long outcome needs the whole line, so Will moves up beside the name.
        name_end -= WILL
        _will(image, player.will, name_end + 2, 20)
    elif player.will is not None:
        _will(image, player.will, x, line)
        x += WILL
    write(image, (NAME, 19), legible(player.name), 28, WHITE, width=name_end - NAME)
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


def _will(image: Image.Image, will: int, x: int, y: int) -> None:
    put(image, pieces.heart(will > 1, 26), x + 12, y + 1)
    write(image, (x + 26, y), str(will), 28, WHITE)
