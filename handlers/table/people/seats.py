"""Coming and going, and the host's powers, in a lobby or a running game."""

import math
from typing import Literal

from msgspec.structs import replace

from handlers.table import quiet
from handlers.table.model import Person, Table, Turn
from handlers.table.people import lobby
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import DURING_PLAY, Settings, changed
from handlers.table.turns.play import settle

MOST_BANNED = 20


def require_live(table: Table) -> None:
    if not table.live:
        raise Refused(Denial.OVER)


def own_seat(table: Table, user: int) -> int:
    seat = table.seat_of(user)
    if seat is None:
        raise Refused(Denial.NOT_SEATED)
    if table.players[seat].presence == "kicked":
        raise Refused(Denial.KICKED)
    return seat


def come_back(table: Table, user: int, now: float) -> Table:
    """A player shows up: the seat is theirs again, and a game that paused by itself goes on."""
    require_live(table)
    table.begun()
    seat = own_seat(table, user)
    if table.players[seat].presence == "here" and (table.on_hold or not table.paused_at):
        return table
    table = table.with_player(seat, presence="here", missed=0)
    return settle(table if table.on_hold else replace(table, paused_at=0), now)


def wake(table: Table, user: int, now: float) -> Table:
    """Any tap gives an absent player their seat back. One who left must ask for it with My hand."""
    seat = table.seat_of(user)
    absent = table.live and seat is not None and table.players[seat].presence in ("here", "away")
    return come_back(table, user, now) if absent else table


def leave(table: Table, user: int, now: float) -> Table:
    require_live(table)
    seat = own_seat(table, user)
    if table.players[seat].presence == "left":
        raise Refused(Denial.ALREADY_LEFT)
    return _vacate(table, seat, "left", now)


def kick(table: Table, user: int, now: float) -> Table:
    require_live(table)
    seat = table.seat_of(user)
    if seat is None or table.players[seat].presence == "kicked":
        raise Refused(Denial.NO_SUCH_PLAYER)
    if table.stage == "lobby":
        table = replace(table, banned=(*table.banned, Person(user, table.players[seat].name))[-MOST_BANNED:])
    return _vacate(table, seat, "kicked", now)


def readmit(table: Table, user: int) -> Table:
    """Undo a removal. The person still has to join, or take their seat back, by themselves."""
    require_live(table)
    seat = table.seat_of(user)
    if seat is not None and table.players[seat].presence == "kicked":
        return table.with_player(seat, presence="left").with_note(seat, "left")
    if all(person.user != user for person in table.banned):
        raise Refused(Denial.NOT_REMOVED)
    return replace(table, banned=tuple(person for person in table.banned if person.user != user))


def rename(table: Table, person: Person) -> Table:
    """Returns the same table unless a player of a live game has a new name."""
    seat = table.seat_of(person.user)
    if seat is None or not table.live:
        return table
    others = [player.name for player in table.players if player.user != person.user]
    name = display_name(person.name, others)
    return table if name == table.players[seat].name else table.with_player(seat, name=name)


def end(table: Table, now: float) -> Table:
    require_live(table)
    return replace(table, stage="ended", ended_at=now, turns=(), drafts=(), paused_at=0, on_hold=False)


def move_panel(table: Table, user: int, to: Literal["group", "private"], now: float) -> Table:
    table = come_back(table, user, now)
    return table.with_player(own_seat(table, user), panel=to)


def move_all_panels(table: Table, to: Literal["group", "private"]) -> Table:
    players = tuple(replace(player, panel=None) for player in table.players)
    return replace(table, players=players, settings=replace(table.settings, panels=to))


def change_setting(table: Table, name: str, value: str, now: float) -> Table:
    require_live(table)
    settings = changed(table.settings, name, value)
    if settings is None:
        raise Refused(Denial.UNKNOWN_BUTTON)
    if name not in DURING_PLAY:
        lobby.require_lobby(table)
    if settings == table.settings:
        raise Refused(Denial.SAME)
    if name == "panels":
        return move_all_panels(table, settings.panels)
    table = replace(table, settings=settings)
    return (
        settle(replace(table, turns=(), answered=(), held_turns=()), now)
        if name == "clock" and table.state
        else table
    )


def adopt_quiet_hours(table: Table, group: Settings, now: float) -> Table:
    """Take the group's time zone and quiet hours. Each clock keeps the time that it has left."""
    settings, since = replace(table.settings, zone=group.zone, quiet=group.quiet), table.paused_at or now
    if settings == table.settings or not table.live:
        return table

    def retimed(turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
        left = {turn: quiet.remaining(table.settings, since, turn.deadline) for turn in turns}
        return tuple(
            replace(turn, deadline=round(quiet.after(settings, since, left[turn]))) for turn in turns
        )

    turns, answered, held = map(retimed, (table.turns, table.answered, table.held_turns))
    return replace(table, settings=settings, turns=turns, answered=answered, held_turns=held)


def _vacate(table: Table, seat: int, presence: Literal["left", "kicked"], now: float) -> Table:
    if table.stage == "lobby":
        return lobby.stand_up(table, seat, now)
    return settle(table.with_player(seat, presence=presence).with_note(seat, presence), now)


def hold(table: Table, now: float) -> Table:
    """Pause the game until the host or an admin resumes it."""
    require_live(table)
    table.begun()
    if table.on_hold:
        raise Refused(Denial.ON_HOLD)
    return replace(
        table, on_hold=True, paused_at=now, held_turns=(*table.answered, *table.turns), turns=(), answered=()
    )


def resume(table: Table, now: float) -> Table:
    """Each clock goes on with the time that it had left."""
    require_live(table)
    if not table.paused_at:
        raise Refused(Denial.NOT_PAUSED)

    def shifted(turn: Turn) -> Turn:
        left = quiet.remaining(table.settings, table.paused_at, turn.deadline)
        return replace(turn, deadline=math.ceil(quiet.after(table.settings, now, left)))

    turns = tuple(map(shifted, table.held_turns))
    return settle(replace(table, on_hold=False, paused_at=0, held_turns=(), turns=turns), now)
