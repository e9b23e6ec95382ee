"""What has happened at a table that the records of its group and its people must follow.

An event is saved in the same write as the change that caused it, and waits in the table's outbox until
`service.outbox` has acted on it. So a crash can delay it, but not lose it.
"""

import msgspec

from handlers.table.settings import Settings


class _Event(msgspec.Struct, frozen=True, array_like=True):
    version: int
    """The version of the game that caused it."""


class Opened(_Event, frozen=True, tag="opened"):
    pass


class SettingsChanged(_Event, frozen=True, tag="settings"):
    before: Settings
    after: Settings


class MemberChanged(_Event, frozen=True, tag="member"):
    """Someone has sat down, or is no longer at a live table."""

    user: int


class LobbyClosed(_Event, frozen=True, tag="lobby_closed"):
    """The game has begun, or never will."""


class Won(_Event, frozen=True, tag="won"):
    pass


Event = Opened | SettingsChanged | MemberChanged | LobbyClosed | Won
