"""Checks that, in a chat with several tables, each tap and command reached the table that it was for."""

import itertools
import unicodedata
from string import ascii_uppercase

from dev.simulation.cloud import Save
from dev.simulation.group import Group, require
from handlers.screens import taps
from handlers.table.model import Table
from local.standin import Json


def check(group: Group) -> int:
    """Returns how many commands changed the group's game while another was running in the chat."""
    commands = 0
    for before, save in itertools.pairwise(group.saves):
        update = save.by.update or {}
        if save.table.bookkeeping.receipts == before.table.bookkeeping.receipts:
            continue  # The computer or the clock acted, which any update may set off.
        if query := update.get("callback_query"):
            require(_game_named(query["data"]) == group.game, "a tap changes only its own table", query)
        elif (message := update.get("message")) and message["chat"]["id"] < 0:
            others = _others_running(group, save)
            require(_is_for(message, before.table, others), "a command reaches the right table", message)
            commands += bool(others)
    return commands


def _is_for(message: Json, table: Table, others: list[Table]) -> bool:
    """A command goes to the table that it names or replies to, or else to its player's or its sender's."""
    command, *words = unicodedata.normalize("NFKC", message["text"]).split()
    if words and words[-1].upper() in list(ascii_uppercase):
        return words[-1].upper() == table.letter
    rows = message.get("reply_to_message", {}).get("reply_markup", {}).get("inline_keyboard", ())
    if named := {_game_named(button.get("callback_data", "")) for row in rows for button in row} - {None}:
        return named == {table.id}
    if not others or command in ("/join", "/begin", "/resume", "/new"):
        return True  # Each of these looks for the one table at which it makes sense.
    if command == "/kick" and words:
        return any(player.name == " ".join(words) for _, player in table.people)
    sender = message["from"]["id"]
    return table.has_player(sender) and not any(other.has_player(sender) for other in others)


def _others_running(group: Group, save: Save) -> list[Table]:
    """The room's other tables, as they were all through the function that made this save."""
    others = []
    for game_id, saves in group.cloud.saves.items():
        earlier = [other.table for other in saves if other.at < save.by.began][-1:]
        meanwhile = [other.table for other in saves if save.by.began <= other.at <= save.at]
        # A lobby that lost the race for its room is saved once, and never shown.
        is_real = earlier and game_id != group.game and len(saves) > 1
        if is_real and all(table.live and table.room == save.table.room for table in earlier + meanwhile):
            others.append(earlier[0])
    return others


def _game_named(data: str) -> str | None:
    return getattr(taps.decode(data), "game", None)
