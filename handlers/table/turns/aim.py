"""The Creature's tokens before it confirms them."""

import game
from game import CREATURE, Action, Ask, Verb
from handlers.table.model import Table
from handlers.table.scene import is_aiming
from handlers.table.turns import play


def put_token(table: Table, place: game.Place) -> Table:
    """Put the next token on a place. If all are down but unconfirmed, start again there."""
    prompt = game.prompt(table.begun(), CREATURE)
    if prompt and prompt.kind is Ask.CONFIRM_TOKENS:
        table = play.apply(table, Action(CREATURE, Verb.RESET), in_person=True)
        prompt = game.prompt(table.begun(), CREATURE)
    token = prompt.token if prompt and prompt.kind is Ask.PLACE_TOKEN else None
    return play.apply(table, Action(CREATURE, Verb.PLACE, place, token=token), in_person=True)


def restarted(table: Table) -> Table:
    """The table without the tokens that the Creature has so far put down on the board."""
    view = game.view(table.begun(), CREATURE)
    return (
        play.apply(table, Action(CREATURE, Verb.RESET), in_person=True)
        if view.draft and is_aiming(view)
        else table
    )
