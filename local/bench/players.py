"""A whole game on the rig, by people who take their time."""

import random
from collections.abc import Callable
from typing import NamedTuple

from handlers.screens import taps
from local.bench.rig import Rig
from local.driver import Tapper, carried, latest
from local.standin import Chat, Json, User

THINKING = (2, 10)
"""Seconds that a person takes over each decision."""

_NAMES = ("Ann", "Bo", "陳怡君", "Dmitri", "Eve", "Farid", "Gus")


class Lineup(NamedTuple):
    people: int
    computers: int
    language: str


def play(rig: Rig, lineup: Lineup, send: Callable[[Json], object], rng: random.Random) -> None:
    """From `/new` until the last wake-up has run. Computer players are at the hard level."""
    users = [rig.people.user(name, lineup.language) for name in _NAMES[: lineup.people]]
    tapper = Tapper(rig.people, rig.people.group(members=users), rng)
    begin(rig, tapper.chat, users, lineup.computers, send)
    give_up_at = rig.now() + 4 * 3600
    decided: dict[User, float] = {}
    while not tapper.is_over(users[0]):
        for user in users:
            if user not in decided and tapper.is_asked(user):
                decided[user] = rig.now() + rng.uniform(*THINKING)
        first = min(decided, key=decided.__getitem__, default=None)
        if min(rig.next_wakeup, decided[first] if first else give_up_at) >= give_up_at:
            raise RuntimeError("The game is stuck.")
        if first is None or rig.next_wakeup <= decided[first]:
            rig.wake()
            continue
        rig.skip_to(decided.pop(first))
        if update := tapper.next_update(first):
            send(update)
    while rig.next_wakeup < give_up_at:
        rig.wake()


def begin(rig: Rig, chat: Chat, users: list[User], computers: int, send: Callable[[Json], object]) -> None:
    host, *guests = users
    send(rig.people.say(host, chat, "/new"))
    lobby = latest(rig.people.sees(host, chat), taps.Lobby)
    if lobby is None:
        raise RuntimeError("/new showed no lobby.")
    game = carried(lobby, taps.Lobby)[0][1].game
    steps: list[tuple[User, taps.Tap]] = [(guest, taps.Lobby(game, "join")) for guest in guests]
    if computers:
        steps += [(host, taps.Lobby(game, "add"))] * computers + [(host, taps.Set(game, "level", "hard"))]
    for user, tap in [*steps, (host, taps.Lobby(game, "begin"))]:
        rig.skip_to(rig.now() + THINKING[0])
        send(rig.people.tap(user, lobby, taps.encode(tap)))
