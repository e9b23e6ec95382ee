"""The real handlers on the playground's clock, without a browser."""

import asyncio
import random

import pytest

from dev.simulation.memory import MemoryStore
from handlers.screens import taps
from handlers.storage.games import GAMES
from local.driver import Tapper, begin_game, carried
from local.playground import inputs
from local.playground.backend import Backend
from local.playground.clock import Clock
from local.playground.session import Session
from local.standin import BotApi

CLOCK = 180


class Playground:
    """Three people in a game that has just begun. Time passes only when it is skipped."""

    def __init__(self, runner):
        self.clock, self.store = Clock(lambda: 1_800_000_000), MemoryStore()
        api = BotApi("123:abc", self.clock.now)
        self.session, self.backend = Session(api, self.clock), Backend(api, self.clock, self.store, runner)
        self.do(inputs.Open("en"))
        self.do(inputs.Invite("en"))
        session = self.session
        begin_game(session.people, session.group, session.players, lambda _: self.settle(), clock=CLOCK)

    def settle(self):
        while self.backend.step():
            pass

    def do(self, act):
        self.session.perform(act)
        self.settle()

    @property
    def table(self):
        return next(GAMES.decode(item) for key, item in self.store.items.items() if key.sk == GAMES.sk)


@pytest.fixture
def playground():
    with asyncio.Runner() as runner:
        yield Playground(runner)


def test_one_skip_passes_each_deadline_on_the_way(playground):
    began = playground.clock.now()
    playground.do(inputs.Skip(CLOCK - 10))
    assert not playground.table.log
    playground.do(inputs.Skip(2 * CLOCK))
    # The Creature's clock started when the Hunted's ran out, and not at the end of the skip.
    assert any(seat.notes for seat in playground.table.seats[1:])
    assert playground.table.seats[0].notes
    assert playground.clock.now() == pytest.approx(began + 3 * CLOCK - 10, abs=0.01)


def test_a_bot_that_is_down_does_nothing_and_gets_a_waiting_tap_when_it_is_back(playground):
    session, began = playground.session, playground.clock.now()
    hunted = next(user for user in session.players if playground.table.seat_of(user.id) == 1)
    board = Tapper(session.people, session.group, random.Random(1)).board(hunted)
    playground.do(inputs.Outage(True))
    playground.do(inputs.Skip(CLOCK - 10))
    tap = session.people.tap(hunted, board, next(button for button, _ in carried(board, taps.Lay)))
    playground.do(inputs.Skip(5))
    assert playground.clock.now() == began + CLOCK - 5
    assert (session.people.answer_to(tap), len(playground.table.log)) == (None, 0)
    playground.do(inputs.Outage(False))
    assert session.people.answer_to(tap)
    assert len(playground.table.log) == 1
