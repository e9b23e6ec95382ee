"""What every picture shares: its width, its colours and its encoding.

Sizes are in pixels of the picture. A phone shows them at three eighths of that.
"""

import io

from PIL import Image, ImageDraw

from handlers.screens.picture.lettering import write

WIDTH = 960
MARGIN = 8
GAP = 6

NIGHT = "#0d1126"
PANEL = "#1d2447"
EDGE = "#4a5489"
PALE = "#b9c1e6"
WHITE = "#ffffff"
RED = "#c4162f"
GOLD = "#ffd23f"
MINT = "#6df2b0"
SKY = "#62c4ff"
ROSE = "#ff7088"

MOST_BYTES = 145_000
QUALITIES = (66, 58, 50, 35)


def put(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Centre the sprite on a point."""
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


def table_mark(image: Image.Image, mark: str, x: int, y: int) -> int:
    """Draw a table's letter to the right of a point, and return the width that it takes."""
    if not mark:
        return 0
    ImageDraw.Draw(image).rounded_rectangle((x, y - 21, x + 44, y + 21), 8, WHITE)
    write(image, (x + 22, y), mark, 34, NIGHT, "m")
    return 56


def jpeg(image: Image.Image) -> bytes:
    """Encode at the best quality that stays under `MOST_BYTES`. A PNG would take several times as long."""
    for quality in QUALITIES:
        out = io.BytesIO()
        # Given a format and not a file name, Pillow would import four other formats' code as well.
        out.name = "picture.jpg"
        image.save(out, quality=quality)
        if out.tell() < MOST_BYTES:
            break
    return out.getvalue()
