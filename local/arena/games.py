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
from game import CREATURE, Action, Edition, Phase, Place, Side, Team, Verb, View
from game.ai import Claim
from game.state import State

T = TypeVar("T")


class Policy(Struct, frozen=True):
    """One side of a match."""

    move: Callable[[View, Random, Sequence[Claim]], Action]
    claim: Callable[[View, Random, Sequence[Claim]], Place | None] | None = None
    """What a Hunted says once its cards are laid. Without this it keeps silent."""
    leader: Callable[[View], int | None] | None = None
    """For Hunted who confer in secret: the seat that lays first, if any. The others copy it if they can."""

    def __call__(self, view: View, rng: Random, claims: Sequence[Claim] = ()) -> Action:
        return self.move(view, rng, claims)


class Fixture(Struct, frozen=True):
    """One game of a match."""

    deal: str
    """Seeds the cards and every player's dice."""
    players: int
    edition: Edition
    team: Team
    """The side that the first policy takes."""
    claims: bool = True
    """Whether the Hunted may talk."""
    side: Side = Side.A
    expert: bool = False
    head_start: int = 0


class Turn(Struct, frozen=True):
    view: View
    action: Action
    after: State
    claims: tuple[Claim, ...]
    """Those that the player had heard."""


def fixtures(
    series: str,
    games: int,
    players: Sequence[int],
    editions: Sequence[Edition],
    teams: Sequence[Team],
    claims: bool = True,
) -> list[Fixture]:
    """At least `games` games, as many for each kind of table. Each deal is played from every side."""
    kinds = list(product(players, editions, teams))
    return [
        Fixture(f"{series}/{count}/{edition}/{number}", count, edition, team, claims)
        for number in range(-(-games // len(kinds)))
        for count, edition, team in kinds
    ]


def seed_of(fixture: Fixture) -> int:
    return Random(fixture.deal).getrandbits(128)


def turns(fixture: Fixture, first: Policy, second: Policy) -> Iterator[Turn]:
    creature, hunted = (first, second) if fixture.team is Team.CREATURE else (second, first)
    state = game.new_game(
        fixture.players,
        seed=seed_of(fixture),
        edition=fixture.edition,
        side=fixture.side,
        expert=fixture.expert,
        head_start=fixture.head_start,
    )
    dice = [Random(f"{fixture.deal}/{fixture.team}/{seat}") for seat in range(fixture.players)]
    talk = Random(f"{fixture.deal}/{fixture.team}/claims")
    claims: dict[tuple[int, int], Claim] = {}
    while waiting := game.waiting_for(state):
        view, heard = game.view(state, waiting[0]), tuple(claims.values())
        leader = (
            hunted.leader(view) if hunted.leader and view.seat and view.phase is Phase.EXPLORATION else None
        )
        seat = leader if leader and leader in waiting else waiting[0]
        if seat != view.seat:
            view = game.view(state, seat)
        action = (creature if seat == CREATURE else hunted)(view, dice[seat], heard)
        if leader and action.verb is Verb.LAY:
            action = _following(view, state.seats[leader].laid[:1]) or action
        state, events = game.reduce(state, action)
        claims = {key: one for key, one in claims.items() if not any(map(one.lapses_at, events))}
        # Laying the last card can also end the Exploration, but the Creature has yet to hunt.
        if fixture.claims and hunted.claim and seat != CREATURE and action.verb in (Verb.LAY, Verb.READY):
            after = game.view(state, seat)
            if after.of(seat).ready and (place := hunted.claim(after, talk, tuple(claims.values()))):
                claims[view.round, seat] = Claim(view.round, seat, place)
        yield Turn(view, action, state, heard)


def _following(view: View, lead: tuple[Place, ...]) -> Action | None:
    options = view.prompt.options if view.prompt else ()
    return next((action for action in options if action.verb is Verb.LAY and action.place in lead), None)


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
