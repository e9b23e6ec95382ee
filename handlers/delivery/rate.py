"""A group's message budget: about 20 sends and edits a minute, shared by its games and topics."""

import enum
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from handlers.logs import count
from handlers.ports import Services, TelegramFault, Trouble, Unavailable
from handlers.storage.migrations import ADDS_FIELDS
from handlers.storage.repository import Repository

LIMIT = 20
WINDOW = 61.5
"""A minute, and the time between counting a call and Telegram receiving it."""

GAME_LIMIT = LIMIT - 1
"""Games leave room for the reply to a command."""

MOST_REPLIES = 12
MOST_REPLIES_TO_ONE = 4
"""Public replies to commands in a minute. The second limit holds during a game, which nobody may starve."""

STRIDE = 4.5
"""However much was just spent, the next prompt waits no longer than this."""

THROTTLE_MEMORY = 900
"""Seconds for which a flood wait is held against a group."""

BRIEF_WAIT = 2.5
"""A flood wait this short comes from the bot's overall limit, which is counted by the second.

A call that takes longer, or an upload twice as long, has probably been held. Telegram does not say so.
"""

OVER_SHARE = 2
"""A table that has used more than its share leaves this many more messages for the others."""


class Urgency(enum.IntEnum):
    """The value is how many messages must be left over for more urgent ones."""

    PROMPT = 0
    """A question that nobody can see yet, or the reveal."""
    NEXT = 1
    """The lobby, or a board that has been out of date for a while."""
    PHASE = 2
    """A new phase, or the result of a round."""
    READY = 3
    """Whom the game waits for."""
    TALK = 4
    """Claims, and other changes that nobody waits for."""


class Budget(msgspec.Struct, frozen=True):
    spent: tuple[float, ...] = ()
    """When recent calls were made, oldest first."""
    replies: tuple[tuple[float, int], ...] = ()
    """When, and to whom."""
    blocked_until: float = 0
    throttles: tuple[float, ...] = ()
    """When the group's own traffic drew its last two flood waits, which is all that `crowded` needs."""
    games: tuple[tuple[float, str], ...] = ()
    """When recent calls were made for a game, and for which."""
    slowed_until: float = 0
    """Telegram has held a call, so until then only questions and reveals go out."""

    def crowded(self, now: float) -> bool:
        """Whether Telegram keeps slowing the group down, which means that ephemeral messages count too."""
        return sum(at > now - THROTTLE_MEMORY for at in self.throttles) >= 2

    def next_free(self, now: float, urgency: Urgency, game: str = "") -> float:
        """The first moment after which one message every `STRIDE` seconds would still fit the limit."""
        earliest = max(now, self.blocked_until, self.slowed_until if urgency else 0)
        reserve = urgency + (OVER_SHARE if self._is_over_share(now, game) else 0)
        for strides in range(int(WINDOW / STRIDE) + 1):
            may_remain = max(0, GAME_LIMIT - reserve - 1 - strides)
            if may_remain < len(self.spent):
                earliest = max(earliest, self.spent[-may_remain - 1] + WINDOW - strides * STRIDE)
        return earliest

    def _is_over_share(self, now: float, game: str) -> bool:
        users = [other for at, other in self.games if at > now - WINDOW]
        return len(set(users)) > 1 and users.count(game) > len(users) / len(set(users))

    def spend(self, now: float, game: str = "") -> "Budget":
        games = [entry for entry in (*self.games, (now, game)) if entry[1] and entry[0] > now - WINDOW]
        return replace(self, spent=(*_recent(self.spent, now), now), games=tuple(games))

    def flooded(self, now: float, user: int, *, in_game: bool) -> bool:
        askers = [asker for _, asker in self._replies(now)]
        return len(askers) >= MOST_REPLIES or (in_game and askers.count(user) >= MOST_REPLIES_TO_ONE)

    def has_replied(self, now: float, user: int) -> bool:
        return any(who == user for _, who in self._replies(now))

    def can_reply(self, now: float, *, in_game: bool) -> bool:
        """Whether a public reply fits the budget.

        During a game there is room for one reply a minute. Any more must not delay the next question.
        """
        has_room = now >= self.blocked_until and len(_recent(self.spent, now)) < LIMIT
        return has_room and (
            not in_game or not self._replies(now) or self.next_free(now, Urgency.PROMPT) <= now
        )

    def reply(self, now: float, user: int) -> "Budget":
        return replace(self.spend(now), replies=(*self._replies(now), (now, user)))

    def _replies(self, now: float) -> list[tuple[float, int]]:
        return [reply for reply in self.replies if reply[0] > now - WINDOW]

    def throttled(self, now: float, wait: "FloodWait", whispers: Iterable[float] = ()) -> "Budget":
        """The group is blamed only if its traffic, with these ephemeral messages, explains the wait."""
        traffic = len(_recent((*self.spent, *whispers), now))
        own_fault = wait.seconds > BRIEF_WAIT and LIMIT * 3 // 4 <= traffic <= LIMIT * 3 // 2
        # Calls that went out together and waited together count once.
        is_news = now >= (max(self.throttles, default=0) + wait.seconds if wait.held else self.blocked_until)
        budget = replace(self, throttles=(*self.throttles[-1:], now)) if own_fault and is_news else self
        if wait.held:
            return replace(budget, slowed_until=max(self.slowed_until, now + 2 * wait.seconds))
        return replace(budget, blocked_until=max(self.blocked_until, now + wait.seconds))


class FloodWait(NamedTuple):
    seconds: float
    held: bool = False
    """Telegram has waited it out and made the call. Otherwise it has refused the call, and we must wait."""


def _recent(times: tuple[float, ...], now: float) -> tuple[float, ...]:
    return tuple(at for at in times if at > now - WINDOW)


BUDGETS = Repository(
    Budget,
    "chat",
    "budget",
    lambda budget, now: max(now, budget.blocked_until) + THROTTLE_MEMORY,
    (ADDS_FIELDS, ADDS_FIELDS),
)


async def note_wait(services: Services, chat: int, wait: FloodWait, whispers: Iterable[float] = ()) -> None:
    count("Throttled")
    await BUDGETS.edit(services, chat, lambda old: old.throttled(services.now(), wait, whispers))


@asynccontextmanager
async def noting_waits(services: Services, chat: int, whispers: Iterable[float] = ()) -> AsyncIterator[None]:
    """Tell the chat's budget if Telegram refuses the block's call with a 429, or holds it."""
    started = services.now()
    try:
        yield
    except TelegramFault as fault:
        if fault.trouble is Trouble.THROTTLED:
            await note_wait(services, chat, FloodWait(fault.wait), whispers)
        raise
    if (took := services.now() - started) > BRIEF_WAIT:
        # The call has been made, so a failure here must not have it made again.
        with suppress(Unavailable):
            await note_wait(services, chat, FloodWait(took, held=True), whispers)
