"""Smooth shapes. Pillow draws them with jagged edges, so a `Pen` works large and shrinks the result."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw

Point = tuple[float, float]


class Pen:
    """Draws one small sprite, `size` pixels large, in units of which `across` span its width."""

    def __init__(
        self, size: tuple[int, int], across: float = 100, detail: int = 2, opaque: bool = False
    ) -> None:
        self._detail = detail
        self._scale = size[0] * detail / across
        # Shrinking is faster without transparency.
        self._image = Image.new("RGB" if opaque else "RGBA", (size[0] * detail, size[1] * detail))
        self._draw = ImageDraw.Draw(self._image)

    def sky(self, top: str, horizon: str, depth: float, bands: int = 48) -> None:
        high, low = ImageColor.getrgb(top), ImageColor.getrgb(horizon)
        step = depth * self._scale / bands
        for band in range(bands + 1):
            shade = tuple(a + (b - a) * band // bands for a, b in zip(high, low, strict=True))
            bottom = (band + 1) * step if band < bands else self._image.height
            self._draw.rectangle((0, band * step, self._image.width, bottom), shade)

    def shape(self, colour: str, *xy: float) -> None:
        self._draw.polygon(self._scaled(xy), colour)

    def line(self, colour: str, width: float, *xy: float) -> None:
        self._draw.line(self._scaled(xy), colour, round(width * self._scale))
        for x, y in _points(xy):
            self.disc(colour, x, y, width / 2)

    def disc(self, colour: str, x: float, y: float, radius: float, tall: float | None = None) -> None:
        tall = tall or radius
        self._draw.ellipse(self._scaled((x - radius, y - tall, x + radius, y + tall)), colour)

    def glow(self, colour: str, x: float, y: float, radius: float, tall: float | None = None) -> None:
        """A light that fades out towards its edge."""
        tall = tall or radius
        left, top, width, height = map(round, self._scaled((x - radius, y - tall, 2 * radius, 2 * tall)))
        self._image.paste(colour, (left, top), _fade().resize((width, height), Image.Resampling.NEAREST))

    def box(self, colour: str, *corners: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._scaled(corners), round(radius * self._scale), colour)

    def ground(self, colour: str, *xy: float) -> None:
        """Everything below a curve that runs from the left edge to the right."""
        floor = self._image.height / self._scale
        self.shape(colour, *curve(*xy), xy[-2], floor, xy[0], floor)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._detail)

    def _scaled(self, xy: Sequence[float]) -> list[float]:
        return [value * self._scale for value in xy]


@cache
def _fade() -> Image.Image:
    # Pillow's gradient is 0 in the middle and 181 at the middle of each side.
    return Image.radial_gradient("L").point(lambda far: round(220 * max(0, 1 - far / 181) ** 1.5))


def curve(*xy: float) -> list[float]:
    """The same path with its corners rounded off, by cutting them three times."""
    for _ in range(3):
        points = _points(xy)
        cut = [
            a + (b - a) * share
            for start, end in pairwise(points)
            for share in (0.25, 0.75)
            for a, b in zip(start, end, strict=True)
        ]
        xy = (*xy[:2], *cut, *xy[-2:])
    return list(xy)


def star(x: float, y: float, outer: float, inner: float, points: int) -> list[float]:
    corners = []
    for corner in range(2 * points):
        radius, angle = inner if corner % 2 else outer, math.pi * corner / points
        corners += [x + radius * math.sin(angle), y - radius * math.cos(angle)]
    return corners


def _points(xy: Sequence[float]) -> list[Point]:
    return list(zip(xy[::2], xy[1::2], strict=True))
