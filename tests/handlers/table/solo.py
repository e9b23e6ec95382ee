"""Games of one person against the computer, played on the table alone, by the buttons of their panel."""

import random

from msgspec.structs import replace

from handlers.messages import Room
from handlers.screens import taps
from handlers.screens.play import solo_panel
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import guide, moves, unattended
from handlers.table.viewing import scene_for

USER = 7


class Solo:
    def __init__(self, side, seed, computers=1, guided=False, **settings):
        self.now, self.rng = 1000.0, random.Random(seed)
        table = Table(
            id="abcdefgh2345",
            room=Room(USER),
            bot="NotAloneBot",
            host=0,
            settings=Settings(clock=0, level="easy", **settings),
        )
        table = lobby.join(replace(table, guided=guided), Person(USER, "Ann"))
        table = guide.enrol(table, USER, ()) if guided else table
        for _ in range(computers):
            table = lobby.add_computer(table)
        table = lobby.choose_creature(table, USER if side == "creature" else "computer")
        self.settle(lobby.begin(table, seed, self.now))
        self.seat = self.table.seat_of(USER)

    def settle(self, table):
        def fail(error):
            raise error

        self.table = unattended.advance(table, self.now, {}, fail)

    @property
    def scene(self):
        return scene_for(self.table, self.seat)

    def grid(self):
        """The panel's buttons, as the taps that they carry."""
        return [[taps.decode(b.data) for b in row] for row in solo_panel.solo_photo(self.scene).keyboard]

    def tap(self, tap, after):
        """Tap an answer `after` some seconds. Gives the action that it played, if any."""
        self.now += after
        table, answered = moves.answer(self.table, USER, tap.seat, tap.question, tap.code, self.now)
        self.settle(table)
        return answered.action
