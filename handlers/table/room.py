"""Where a game is played."""

import msgspec


class Room(msgspec.Struct, frozen=True, array_like=True):
    """A chat, or one topic of it."""

    chat: int
    topic: int = 0

    @property
    def private(self) -> bool:
        return self.chat > 0
