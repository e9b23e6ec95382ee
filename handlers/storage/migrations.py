"""The format of each kind of record, and the steps that bring an older item up to it."""

from collections.abc import Awaitable, Callable

from handlers.ports import Services
from handlers.storage import format_2
from handlers.storage.fields import Fields

Migration = Callable[[Fields], Fields]
"""Turns the plain fields of a record in one format into those of the next."""


def adds_fields(fields: Fields) -> Fields:
    """The next format only adds fields that have defaults. An older release would drop them on saving."""
    return fields


MIGRATIONS: dict[str, tuple[Migration, ...]] = {
    "table": (adds_fields, format_2.table),
    "delivery": (adds_fields, format_2.delivery),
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

PREPARATIONS: dict[tuple[str, int], Callable[[Services, Fields], Awaitable[Fields]]] = {
    ("table", 2): format_2.prepare_table,
}
"""By sort key and format: what the step from that format needs from other items. It runs before the step.

The steps also work without it, and then give a record that is good enough to list, but not to save.
"""
