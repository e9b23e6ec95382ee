"""The playground's time, which its user can move on."""

import time
from collections.abc import Callable


class Clock:
    """Real time, plus what has been skipped. Change it only under the stand-in's lock."""

    def __init__(self, real: Callable[[], float] = time.time) -> None:
        self._real = real
        self._skipped = 0.0
        self.to_skip = 0.0
        """Seconds that the user asked for, and that the bot has yet to live through."""
        self.bot_down = False
        """While it is set, time passes but the bot gets no update and no wake-up."""

    def now(self) -> float:
        return self._real() + self._skipped

    def skip(self, seconds: float) -> None:
        self.to_skip += seconds
        if self.bot_down:
            self.advance(self.to_skip)

    def advance(self, most: float) -> None:
        """Go through up to this many of the seconds that are to be skipped."""
        step = min(most, self.to_skip)
        self._skipped += step
        self.to_skip -= step
