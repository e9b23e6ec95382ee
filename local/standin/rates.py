"""Telegram's limits on sends and edits: one for each group, and one for the bot as a whole."""

import math
from collections import deque

from local.standin.wire import too_many_requests
from local.standin.world import Chat, World

POSTS_A_MINUTE = 20
POSTS_A_SECOND = 30
LONGEST_HOLD = 8
"""The Bot API server sleeps through flood waits of this many seconds in all. Only a longer one gives 429."""


class Held(Exception):
    """The server sleeps for `seconds`, and then tries the call again."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def spend(world: World, chat: Chat, *, ephemeral: bool) -> None:
    """Count a send or an edit, or give it a flood wait. One that must wait counts against neither limit."""
    quirks, now = world.quirks, world.clock()
    limits = [(world.recent_posts, POSTS_A_SECOND, 1, quirks.overall_rate_limit)]
    if not chat.private and (quirks.ephemeral_shares_rate or not ephemeral):
        limits.insert(0, (chat.recent_posts, POSTS_A_MINUTE, 60, quirks.rate_limit))
    for recent, most, seconds, enforced in limits:
        _forget_before(recent, now - seconds)
        if enforced and len(recent) >= most:
            world.overruns.append(now)
            raise too_many_requests(max(1, math.ceil(recent[-most] + seconds - now)))
    for recent, *_ in limits:
        recent.append(now)


def _forget_before(times: deque[float], oldest: float) -> None:
    while times and times[0] <= oldest:
        times.popleft()
