"""The picture's fonts: what they can write, and how to make words fit."""

import re
import unicodedata
from functools import cache, lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

FONTS = tuple(
    Path(__file__).with_name("fonts") / name
    for name in ("words.otf", "alphabets.ttf", "east-asian.otf", "georgian.ttf", "armenian.ttf")
)
"""The first has the pictures' own words. The others are opened only for a name that needs them."""
SMALLEST = 26
"""In pixels of the picture: about 10 on a phone."""

_BLEED = 4
"""How far a letter may reach beyond its own width or height."""


def _open(file: Path, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same with or without the system's text shaping libraries.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


_kept_open = cache(_open)


def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    """What has been read of an open font stays in memory, so one for names is closed after each use."""
    return (_kept_open if file == FONTS[0] else _open)(file, size)


@lru_cache(4096)
def _has(file: Path, character: str) -> bool:
    """The fonts are cut with an empty glyph for missing characters, so those leave no ink."""
    _, top, _, bottom = _font(file, SMALLEST).getbbox(character)
    return character == " " or top < bottom


def _drawable(text: str) -> bool:
    return all(any(_has(file, character) for file in FONTS) for character in text)


def _runs(text: str) -> list[tuple[Path, str]]:
    """The text in as few stretches as possible, each with a font that has all of it."""
    if not text:
        return []
    best, longest = FONTS[0], 0
    for file in FONTS:
        length = len(list(takewhile(partial(_has, file), text)))
        if length == len(text):
            return [(file, text)]
        if length > longest:
            best, longest = file, length
    return [(best, text[: longest or 1]), *_runs(text[longest or 1 :])]


@lru_cache(256)
def legible(name: str) -> str:
    """The name as the fonts can write it, without its emoji. One that has nothing else is spelt out."""
    plain = " ".join(filter(None, map(_legible_word, unicodedata.normalize("NFC", name).split())))
    if any(map(str.isalpha, plain)):
        return plain
    # An emoji comes back as its name, such as :cherry_blossom:.
    spelt = re.sub(r":(\w+):", lambda emoji: f" {emoji[1].replace('_', ' ')} ", _romanised(name))
    return " ".join(spelt.split()) or "?"


def _legible_word(word: str) -> str:
    """Styled letters, such as bold or circled ones, become plain. A script with no font is romanised."""
    plain = "".join(c if _drawable(c) else unicodedata.normalize("NFKC", c) for c in word)
    plain = unicodedata.normalize("NFC", plain)
    kept = [c for c in plain if unicodedata.category(c)[0] in "LMN" or _drawable(c)]
    if _drawable("".join(filter(str.isalnum, kept))):
        return "".join(filter(_drawable, kept))
    return "".join(c if _drawable(c) else _romanised(c) for c in kept).capitalize()


def _romanised(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text)


@lru_cache(1024)
def measure(text: str, size: int) -> int:
    return round(sum(_font(file, size).getlength(run) for file, run in _runs(text)))


@lru_cache(512)
def _stencil(text: str, size: int) -> Image.Image:
    """The text's shape, with its baseline `size` pixels and a little below the top. Most words recur."""
    stencil, x = Image.new("L", (measure(text, size) + 2 * _BLEED, size * 3 // 2)), float(_BLEED)
    for file, run in _runs(text):
        font = _font(file, size)
        ImageDraw.Draw(stencil).text((x, size + _BLEED), run, 255, font, anchor="ls")
        x += font.getlength(run)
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
