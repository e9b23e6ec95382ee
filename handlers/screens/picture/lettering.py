"""The picture's one font: what it can write, and how to make words fit."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

FONT = Path(__file__).with_name("NotoSansCJKtc-Bold-cut.otf")
SMALLEST = 26
"""In pixels of the picture: about 10 on a phone."""

_BLEED = 4
"""How far a letter may reach beyond its own width or height."""
_DECORATION = ("So", "Sk", "Cf", "Mn", "Me", "Cn")
"""Unicode's categories for emoji, skin tones, joiners and emoji newer than this Python."""


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same with or without the system's text shaping libraries.
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _has(character: str) -> bool:
    """The font is cut with an empty glyph for missing characters, so they leave no ink."""
    _, top, _, bottom = font(SMALLEST).getbbox(character)
    return character == " " or top < bottom


@lru_cache(256)
def legible(name: str) -> str:
    """The name without its emoji, or nothing if it has no letter or the font lacks one of them."""
    composed = unicodedata.normalize("NFC", name)
    kept = "".join(c for c in composed if unicodedata.category(c) not in _DECORATION)
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) and all(map(_has, kept)) else ""


@lru_cache(1024)
def measure(text: str, size: int) -> int:
    return round(font(size).getlength(text))


@lru_cache(512)
def _stencil(text: str, size: int) -> Image.Image:
    """The text's shape, with its baseline `size` pixels and a little below the top. Most words recur."""
    stencil = Image.new("L", (measure(text, size) + 2 * _BLEED, size * 3 // 2))
    ImageDraw.Draw(stencil).text((_BLEED, size + _BLEED), text, 255, font(size), anchor="ls")
    return stencil


def fit(text: str, size: int, width: float) -> tuple[str, int]:
    """Shrink the text into `width` while it stays readable, and then cut it short."""
    while size > SMALLEST and measure(text, size) > width:
        size = max(SMALLEST, size - 2)
    while len(text) > 1 and measure(text, size) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: str,
    align: Literal["l", "m", "r"] = "l",
    width: float | None = None,
) -> int:
    """Write one line, centred on the height of `at`, and return how wide it came out."""
    if width is not None:
        text, size = fit(text, size, width)
    wide = measure(text, size)
    left = at[0] - {"l": 0, "m": wide / 2, "r": wide}[align]
    baseline = at[1] + size * 0.37
    image.paste(colour, (round(left) - _BLEED, round(baseline) - size - _BLEED), _stencil(text, size))
    return wide
