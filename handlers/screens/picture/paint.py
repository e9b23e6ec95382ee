"""Turn a `Layout` into a JPEG. The sizes are in pixels; a phone shows them at about 0.4."""

import io
from functools import cache

from PIL import Image, ImageDraw

from game import MAX_WILL, Place, Token
from handlers.screens.picture import pieces
from handlers.screens.picture.landscapes import LANDSCAPES
from handlers.screens.picture.layout import Fate, Layout, Member, Tile, Track
from handlers.screens.picture.lettering import write
from handlers.screens.picture.pen import Pen
from handlers.screens.picture.pieces import GOLD, NIGHT, RED, WHITE

MOST_BYTES = 145_000
QUALITIES = (72, 60, 50, 35)

WIDTH = 936
MARGIN = 16
GAP = 6
HEADING = 72
TILE = 176
ART = 238
BAND = 44
KEY = 60
MEMBER = 84
TRACK = 96
ABREAST = 3
"""How many Hunted fit side by side on a place."""

PANEL = "#1d2447"
PALE = "#b9c1e6"


def jpeg(layout: Layout) -> bytes:
    planet_end = HEADING + 2 * (BAND + ART) + GAP
    crew_top = planet_end + KEY
    tracks_top = crew_top + MEMBER * ((len(layout.crew) + 2) // 3) + GAP
    image = Image.new("RGB", (WIDTH, tracks_top + 2 * TRACK + GAP), NIGHT)

    used = write(image, (MARGIN, HEADING / 2), layout.title, 42, WHITE)
    room = WIDTH - used - 4 * MARGIN
    write(image, (WIDTH - MARGIN, HEADING / 2), layout.headline, 38, GOLD, "r", room)
    for tile in layout.tiles:
        row, column = divmod(tile.place - 1, 5)
        _tile(image, tile, MARGIN + column * (TILE + GAP), HEADING + row * (BAND + ART + GAP), layout.clone)
    _key(image, layout, planet_end + KEY // 2)
    width = (WIDTH - 2 * MARGIN + GAP) // min(3, len(layout.crew))
    for index, member in enumerate(layout.crew):
        row, column = divmod(index, 3)
        _member(image, member, MARGIN + column * width, crew_top + row * MEMBER, width - GAP)
    _track(image, layout.rescue, tracks_top, "#62c4ff", pieces.rescue(50))
    _track(image, layout.assimilation, tracks_top + TRACK, "#ff7088", pieces.assimilation(50))
    return _encode(image)


def _encode(image: Image.Image) -> bytes:
    """A try costs 3 ms, so a busy picture can afford a few. A PNG would cost 20, and band the skies."""
    for quality in QUALITIES:
        out = io.BytesIO()
        # Given a format and not a file name, Pillow would import four other formats' code as well.
        out.name = "reveal.jpg"
        image.save(out, quality=quality)
        if out.tell() < MOST_BYTES:
            break
    return out.getvalue()


def _put(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Centre the sprite on a point."""
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


@cache
def _landscape(place: Place) -> Image.Image:
    pen = Pen((TILE, ART), detail=3, opaque=True)
    LANDSCAPES[place - 1](pen)
    return pen.finish()


@cache
def _frame(colour: str, width: int) -> Image.Image:
    """Lies over a tile, to round its corners and give it an edge."""
    pen = Pen((TILE, BAND + ART), across=TILE)
    pen.box(NIGHT, 0, 0, TILE, BAND + ART)
    pen.box(colour, 0, 0, TILE - 0.5, BAND + ART - 0.5, radius=14)
    pen.box("#00000000", width, width, TILE - width - 0.5, BAND + ART - width - 0.5, radius=14 - width)
    return pen.finish()


def _tile(image: Image.Image, tile: Tile, x: int, y: int, clone: bool) -> None:
    art = (x, y + BAND, x + TILE, y + BAND + ART)
    image.paste(_landscape(tile.place), art)
    draw = ImageDraw.Draw(image, "RGBA")
    busy = bool(tile.tokens or tile.visitors)
    if len(tile.visitors) > ABREAST or not busy:
        draw.rectangle(art, NIGHT + "80")
    if tile.ineffective:
        _hatch(image, art)
    band, ink, edge = (PANEL, PALE, (PANEL, 2))
    if Token.CREATURE in tile.tokens or (clone and Token.TARGET in tile.tokens):
        band, ink, edge = (RED, WHITE, (GOLD, 6))
    elif busy:
        band, ink, edge = ("#eef1ff", NIGHT, ("#eef1ff", 2))
    image.paste(band, (x, y, x + TILE, y + BAND))
    _put(image, _frame(*edge), x + TILE / 2, y + (BAND + ART) / 2)
    write(image, (x + TILE / 2, y + BAND / 2 + 2), tile.label, 30, ink, "m", TILE - 10)
    _furnish(image, tile, x, y + BAND, clone)


def _furnish(image: Image.Image, tile: Tile, x: int, y: int, clone: bool) -> None:
    """Tokens in the sky, the Hunted on the ground, and what else holds for the place in between."""
    crowded = len(tile.visitors) > ABREAST
    size = 58 if crowded or len(tile.tokens) == 3 else 78 if len(tile.tokens) == 2 else 96
    _row(image, [pieces.token(token, size, clone) for token in tile.tokens], x, y + size / 2 + 4)

    middle = y + (90 if crowded else 122)
    if tile.marker:
        _put(image, pieces.marker(38), x + 25, middle)
    if tile.ineffective:
        centre = x + TILE // 2 + (20 if tile.marker else 0)
        ImageDraw.Draw(image).rounded_rectangle(
            (centre - 63, middle - 17, centre + 63, middle + 17), 8, NIGHT
        )
        write(image, (centre, middle - 1), tile.ineffective, 26, WHITE, "m")

    size = {1: 84, 2: 78}.get(len(tile.visitors), 56)
    visitors = [pieces.hunted(seat, fate, size) for seat, fate in tile.visitors]
    rows = [visitors[:-ABREAST], visitors[-ABREAST:]] if crowded else [visitors]
    for above, row in enumerate(reversed(rows)):
        _row(image, row, x, y + ART - 7 - size * (above + 0.5))


def _hatch(image: Image.Image, box: tuple[int, int, int, int]) -> None:
    stripes = Image.new("L", (TILE, ART))
    draw = ImageDraw.Draw(stripes)
    for start in range(0, TILE + ART, 36):
        draw.line((start + 10, -10, start - ART - 10, ART + 10), 130, 14)
    image.paste(NIGHT, box, stripes)


def _row(image: Image.Image, sprites: list[Image.Image], x: int, y: float) -> None:
    for index, sprite in enumerate(sprites):
        step = min(sprite.width + 2, (TILE - 8) / len(sprites))
        _put(image, sprite, x + TILE / 2 + (index - (len(sprites) - 1) / 2) * step, y)


def _key(image: Image.Image, layout: Layout, y: int) -> None:
    entries = [(pieces.token(token, 42, layout.clone), label) for token, label in layout.key]
    if layout.marker:
        entries.append((pieces.marker(36), layout.marker))
    x = MARGIN
    for sprite, label in entries:
        _put(image, sprite, x + 21, y)
        x += 68 + write(image, (x + 48, y), label, 28 if len(entries) < 4 else 26, PALE)


def _member(image: Image.Image, member: Member, x: int, y: int, width: int) -> None:
    caught = member.fate is Fate.CAUGHT
    box = (x, y, x + width, y + MEMBER - GAP)
    ImageDraw.Draw(image).rounded_rectangle(
        box, 12, "#5a1228" if caught else PANEL, GOLD if caught else None, 3
    )
    _put(image, pieces.hunted(member.seat, member.fate, 56), x + 35, y + 37)
    if member.name:
        write(image, (x + 70, y + 22), member.name, 30, WHITE, width=width - 76)
    line = y + (57 if member.name else 39)
    write(image, (x + 70, line), member.outcome, 26, GOLD if caught else PALE)
    for will in range(MAX_WILL):
        _put(image, pieces.heart(will < member.will, 24), x + width - 20 - 26 * (MAX_WILL - 1 - will), line)


def _track(image: Image.Image, track: Track, y: int, colour: str, counter: Image.Image) -> None:
    """The counter runs to the right. Spaces behind it are solid, and those of this round white."""
    used = write(image, (MARGIN, y + 22), track.name, 30, colour)
    write(image, (MARGIN + used + 14, y + 22), f"+{track.moved}" if track.moved else "", 30, WHITE)
    write(image, (WIDTH - MARGIN, y + 22), track.remaining, 30, WHITE, "r")
    draw = ImageDraw.Draw(image)
    step = (WIDTH - 2 * MARGIN) / (track.length + 1)
    reached = track.length - track.left
    for space in range(track.length + 1):
        left = round(MARGIN + space * step)
        box = (left + 2, y + 52, left + round(step) - 3, y + 80)
        if space <= reached:
            draw.rounded_rectangle(box, 6, WHITE if space > reached - track.moved else colour)
        elif space == track.length:
            _finish_line(draw, box)
        else:
            draw.rounded_rectangle(box, 6, PANEL, "#4a5489", 2)
            if track.length - space in track.artemia:
                _put(image, pieces.token(Token.ARTEMIA, 26), left + step / 2, y + 66)
    _put(image, counter, MARGIN + (reached + 0.5) * step, y + 66)


def _finish_line(draw: ImageDraw.ImageDraw, box: tuple[int, int, int, int]) -> None:
    left, top, right, bottom = box
    side = (bottom - top) / 3
    columns = round((right - left) / side)
    for column in range(columns):
        for row in range(column % 2, 3, 2):
            x, y = left + column * (right - left) / columns, top + row * side
            draw.rectangle((x, y, x + side - 1, y + side - 1), WHITE)
