"""The format of each kind of record, and the steps that bring an older item up to it."""

from collections.abc import Callable
from typing import Any

Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the plain fields of a record in one format into those of the next."""


def adds_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """The next format only adds fields that have defaults. An older release would drop them on saving."""
    return fields


MIGRATIONS: dict[str, tuple[Migration, ...]] = {
    "table": (adds_fields,),
    "delivery": (adds_fields,),
    "game": (adds_fields,),
    "group": (adds_fields,),
    "account": (),
    "club": (),
    "commands": (),
    "budget": (adds_fields,),
    "record": (adds_fields,),
}
"""By sort key. The first step turns format 1 into 2, so a kind's format is one more than its steps.

A table holds the engine's state, so a new `game.storage.FORMAT` needs a step for the table too,
which passes that field through `game.storage.decode`.
"""
