"""Plays seeded games. A game depends only on its fixture and its players, never on who runs it."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

from msgspec import Struct

import game
from game import CREATURE, Action, Edition, Team, View
from game.state import State

T = TypeVar("T")
Policy = Callable[[View, Random], Action]


class Fixture(Struct, frozen=True):
    """One game of a match."""

    deal: str
    """Seeds the cards and every player's dice."""
    players: int
    edition: Edition
    team: Team
    """The side that the first policy takes."""


class Turn(Struct, frozen=True):
    view: View
    action: Action
    after: State


def fixtures(
    series: str, games: int, players: Sequence[int], editions: Sequence[Edition], teams: Sequence[Team]
) -> list[Fixture]:
    """At least `games` games, as many for each kind of table. Each deal is played from every side."""
    kinds = list(product(players, editions, teams))
    return [
        Fixture(f"{series}/{count}/{edition}/{number}", count, edition, team)
        for number in range(-(-games // len(kinds)))
        for count, edition, team in kinds
    ]


def turns(fixture: Fixture, first: Policy, second: Policy) -> Iterator[Turn]:
    creature, hunted = (first, second) if fixture.team is Team.CREATURE else (second, first)
    state = game.new_game(
        fixture.players, seed=Random(fixture.deal).getrandbits(128), edition=fixture.edition
    )
    dice = [Random(f"{fixture.deal}/{fixture.team}/{seat}") for seat in range(fixture.players)]
    while waiting := game.waiting_for(state):
        seat = waiting[0]
        view = game.view(state, seat)
        action = (creature if seat == CREATURE else hunted)(view, dice[seat])
        state, _ = game.reduce(state, action)
        yield Turn(view, action, state)


def first_wins(first: Policy, second: Policy, fixture: Fixture) -> bool:
    winner = None
    for turn in turns(fixture, first, second):
        winner = turn.after.winner
    return winner is fixture.team


def on_all_cores(play: Callable[[Fixture], T], games: Sequence[Fixture], jobs: int | None) -> Iterator[T]:
    """Each game's result, in the order of the fixtures."""
    jobs = min(jobs or os.cpu_count() or 1, len(games))
    if jobs <= 1:
        yield from map(play, games)
        return
    # Ctrl-C reaches the workers too; the parent alone should answer it.
    pool = ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN))
    try:
        yield from pool.map(play, games, chunksize=max(1, min(24, len(games) // (4 * jobs))))
    finally:
        pool.shutdown(cancel_futures=True)
