"""Time at a table. A pause, the quiet hours and an outage all do the same thing: clocks stop."""

from __future__ import annotations

import math
from typing import Literal

import msgspec

from handlers.table import quiet
from handlers.table.settings import Settings

LONGEST_PAUSE = 7 * 24 * 3600

REDELIVERY = 65
"""Telegram tries again within this many seconds to hand over a tap that the bot failed to take."""


class Clock(msgspec.Struct, frozen=True, array_like=True):
    """The time for one decision. It does not run in the quiet hours, so its methods need the settings."""

    left: float
    """Seconds, as of `running_since`. It is below 0 if the player is living on credit for a late question."""
    running_since: float | None = None

    def deadline(self, settings: Settings, credit: float = 0) -> int:
        assert self.running_since is not None, "a stopped clock has no deadline"
        return math.ceil(quiet.after(settings, self.running_since, max(0, self.left + credit)))

    def stop(self, settings: Settings, now: float) -> Clock:
        if self.running_since is None:
            return self
        return Clock(self.left - quiet.remaining(settings, self.running_since, now))

    def as_of(self, settings: Settings, now: float) -> Clock:
        """The same clock with the past counted off, so that other quiet hours can apply from now on."""
        since = self.running_since
        return self if since is None else self.stop(settings, now).start(max(now, since))

    def start(self, now: float) -> Clock:
        return Clock(self.left, now) if self.running_since is None else self

    def after_outage(self, settings: Settings, began: float, ended: float, credit: float) -> Clock:
        """The clock as if it had stood still meanwhile, and with time for a waiting tap to arrive."""
        if self.running_since is None or self.running_since >= ended:
            return self
        return Clock(max(self.stop(settings, began).left, REDELIVERY - credit), ended)


PauseReason = Literal["asked", "nobody_here", "unreachable"]
"""The host or an admin asked for it, every person is absent, or the chat refuses the bot's posts."""


class Pause(msgspec.Struct, frozen=True, array_like=True):
    reason: PauseReason
    since: float

    @property
    def expires(self) -> int:
        """When the game is given up, unless it has gone on."""
        return int(self.since + LONGEST_PAUSE)
