"""Shares out the 30 sends and edits a second that Telegram allows the bot as a whole.

Every game that is sending reports its rate to one item, at most three times a minute, and works out its
share from the others' reports. In between it keeps to that share by itself.
"""

import math
from collections import defaultdict
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from handlers.delivery.rate import Urgency
from handlers.ports import Services, Unavailable
from handlers.storage.repository import Damaged, NewerFormat, Repository

CAPACITY = 22.0
"""Messages a second that are shared out. The rest is for moments when many games send at once."""

USUAL_RATE = 0.6
"""What a game is taken to need until it has been measured."""

GROWTH = 1.25
"""A game is taken to want this much more than it has used, which its share may have held down."""

FULL = 0.47
"""With a smaller share than this, a game's questions have to wait too."""

WHEN_FULL = 0.75
"""The part of its share that a game then gets. All games use all of it, in bursts, which needs more room."""

REPORT_EVERY = 20
FORGET_AFTER = 60

START_GAP = 1.5
"""Seconds between the first boards of games that begin in a full bot. Each brings a rush of hands."""

_LEADS = {Urgency.PROMPT: 20, Urgency.NEXT: 13, Urgency.PHASE: 5, Urgency.READY: 1, Urgency.TALK: 0}
"""By how many seconds a game may be ahead of its share, and still send a message of this urgency."""


class Report(msgspec.Struct, frozen=True, array_like=True):
    chat: int
    at: int
    rate: float


class Load(msgspec.Struct, frozen=True):
    reports: dict[str, Report] = {}
    """By game."""
    last_start: float = 0
    """When the game that began last may post its first board."""


class Share(msgspec.Struct, omit_defaults=True):
    """One game's part of the bot's messages."""

    rate: float = math.inf
    """Messages a second. There is no limit while the bot has room to spare."""
    paid_until: float = 0
    """When the game would have sent all that it has, had it kept exactly to its rate."""
    reported_at: float = 0
    sent: int = 0
    """Since the last report."""
    has_begun: bool = False

    @property
    def is_full(self) -> bool:
        return self.rate < FULL

    def next_free(self, urgency: Urgency) -> float:
        return self.paid_until - _LEADS[urgency]

    def spend(self, now: float) -> None:
        self.paid_until, self.sent = max(self.paid_until, now) + 1 / self.rate, self.sent + 1


async def report(
    services: Services, share: Share, game_id: str, chat: int, *, starting: bool = False
) -> None:
    """Report the game's rate and renew its share, if that is due. A report that is lost does no harm."""
    now, since = services.now(), share.reported_at
    if now < since + REPORT_EVERY and not starting:
        return
    own = Report(
        chat, int(now), USUAL_RATE if starting or not since else round(share.sent / (now - since), 2)
    )
    share.reported_at, share.sent, share.has_begun = now, 0, share.has_begun or starting

    def note(load: Load) -> Load:
        reports = {game: one for game, one in load.reports.items() if one.at > now - FORGET_AFTER}
        # A game that is waiting for its turn to send reports nothing meanwhile, and must not be forgotten.
        reports[game_id] = replace(
            own, at=int(max(now, share.paid_until, load.last_start if starting else 0))
        )
        share.rate = fair_rate(list(reports.values()), chat)
        if not (starting and share.is_full):
            return Load(reports, load.last_start)
        start = max(now, load.last_start + START_GAP)
        share.paid_until = start + _LEADS[Urgency.PROMPT]
        return Load(reports, start)

    with suppress(Unavailable, Damaged, NewerFormat):
        await LOADS.edit(services, "all", note)


def fair_rate(reports: list[Report], chat: int) -> float:
    """Chats share equally, what one does not need goes to the others, and a chat's tables split its share."""
    needs = defaultdict[int, float](float)
    for one in reports:
        needs[one.chat] += one.rate * GROWTH
    if sum(needs.values()) < CAPACITY * 0.8:
        return math.inf
    left, others = CAPACITY, sorted((need for other, need in needs.items() if other != chat), reverse=True)
    while others and others[-1] < left / (len(others) + 1):
        left -= others.pop()
    rate = left / (len(others) + 1)
    return rate * (WHEN_FULL if rate < FULL else 1) / sum(one.chat == chat for one in reports)


LOADS = Repository(Load, "bot", "load", lambda _, now: now + 3600)
