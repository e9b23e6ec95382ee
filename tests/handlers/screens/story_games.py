"""Finished games, as scenes, for the tests of the picture, the story and the replay."""

from functools import cache

import game
from handlers.screens.report.rounds import reports
from handlers.table.people.names import display_name
from handlers.table.scene import Chat, Occupant, Scene
from handlers.table.settings import Settings
from tests.game import playout

GAME = "abcdefgh2345"
NAMES = ("Cyd", "Amy", "Bob", "Dee", "Eve", "Flo", "Gus")
HOSTILE = tuple(
    map(display_name, ("<b>&", "</code>{n}", "😀" * 64, "محمد بن عبد الله", "W" * 64, "&amp;<i>", "龘" * 64))
)
SEEDS = range(48)
"""Every player count in both editions, at both paces, with and without the expert variant."""


def scene_of(state, language="en", names=NAMES, seat=None):
    seats = tuple(Occupant(name, user, "here") for user, name in enumerate(names[: len(state.seats)], 1))
    settings = Settings(language=language, edition=state.options.edition.value)
    return Scene(
        game=GAME,
        chat=Chat("bot"),
        language=settings.language,
        settings=settings,
        seats=seats,
        view=game.view(state, seat),
    )


@cache
def states(seed):
    """Every state of a random game, in order."""
    return [after for _, _, after, _ in playout.moves(playout.start(seed), seed)]


def finished():
    return [states(seed)[-1] for seed in SEEDS]


def played(table):
    return reports(table.view())


def tour(table, *hunts):
    """Amy walks 1, 2, 3, 4 and Bob 2, 3, 4, 5, for as many rounds as the Creature has places."""
    for number, place in enumerate(hunts, 1):
        table.explore(*game.PLACES[number - 1 : number + 1]).hunt(place).finish_round(number)
    return played(table)
