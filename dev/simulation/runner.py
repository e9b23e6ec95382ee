"""Runs a simulation: in virtual time, with cheap pictures, and failing on any error that the bot logs."""

import io
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar
from unittest import mock

import msgspec
from PIL import Image

from dev.simulation import virtual_time
from dev.simulation.group import Broken
from handlers.delivery import sync
from handlers.delivery.render import Renderer
from handlers.logs import logger
from handlers.screens import picture
from handlers.table.model import Table

T = TypeVar("T")


def simulate(work: Coroutine[object, object, T], *, real_pictures: bool = False) -> T:
    draw = picture.draw if real_pictures else sketch
    renderers: dict[str, Renderer] = {}

    def renderer(table: Table) -> Renderer:
        """Screens follow from the table alone, so invocations that find it unchanged can share them."""
        if table.id not in renderers or renderers[table.id].table != table:
            renderers[table.id] = Renderer(table)
        renderers[table.id].table = table
        return renderers[table.id]

    with (
        _errors_fail(),
        mock.patch.object(picture, "draw", draw),
        mock.patch.object(sync, "Renderer", renderer),
    ):
        return virtual_time.run(work)


def sketch(description: object) -> bytes:
    """A one-pixel image followed by the picture's description. It is quick, and checks can read it."""
    return _pixel() + msgspec.json.encode(description)


def described(image: bytes) -> str:
    return image.removeprefix(_pixel()).decode(errors="ignore")


@cache
def _pixel() -> bytes:
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    return file.getvalue()


@contextmanager
def _errors_fail() -> Iterator[None]:
    """The handlers survive their own bugs by logging them, so here a logged error is a failure."""
    errors: list[logging.LogRecord] = []

    def intercept(record: logging.LogRecord) -> bool:
        errors.append(record)
        return False

    underlying, level = logging.getLogger(logger.name), logger.log_level
    underlying.addFilter(intercept)
    underlying.setLevel(logging.ERROR)
    try:
        yield
    finally:
        underlying.removeFilter(intercept)
        underlying.setLevel(level)
        if errors:
            raise Broken(f"{errors[0].msg}: {vars(errors[0]).get('error')} {vars(errors[0]).get('frames')}")
