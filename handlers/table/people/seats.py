"""Coming and going, and the host's powers, in a lobby or a running game."""

from typing import Literal

from msgspec.structs import replace

from game import Phase
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person
from handlers.table.settings import DURING_PLAY, Settings, changed
from handlers.table.turns import play

MOST_BANNED = 20


def require_live(table: Table) -> None:
    if not table.live:
        raise Refused(Denial.OVER)


def own_seat(table: Table, user: int) -> int:
    seat = table.seat_of(user)
    if seat is None:
        raise Refused(Denial.HELD_A_SEAT if user in table.everyone else Denial.NOT_SEATED)
    if table.players[seat].presence == "kicked":
        raise Refused(Denial.KICKED)
    return seat


def seat_in_play(table: Table, user: int) -> int:
    """`own_seat`, at a table whose game is under way."""
    require_live(table)
    table.begun()
    return own_seat(table, user)


def come_back(table: Table, user: int, now: float) -> Table:
    """A player shows up: the seat is theirs again, and a game that paused by itself goes on."""
    seat = seat_in_play(table, user)
    resumes = table.pause and not table.paused_by_host
    if table.players[seat].presence == "here" and not resumes:
        return table
    table = table.with_player(seat, presence="here", missed=0)
    return play.resume(table, now) if resumes else play.settle(table, now)


def wake(table: Table, user: int, now: float) -> Table:
    """Any tap gives an absent player their seat back. One who left must ask for it with My hand."""
    return come_back(table, user, now) if table.live and table.has_player(user) else table


def leave(table: Table, user: int, now: float) -> Table:
    """Give up a seat, or the request for one."""
    require_live(table)
    if (withdrawn := table.without_request(user)) is not table:
        return withdrawn
    seat = own_seat(table, user)
    if table.players[seat].presence == "left":
        raise Refused(Denial.ALREADY_LEFT)
    return _vacate(table, seat, "left", now)


def kick(table: Table, user: int, now: float, *, own_wish: bool = False) -> Table:
    require_live(table)
    seat = table.seat_of(user)
    if seat is None or table.players[seat].presence == "kicked":
        raise Refused(Denial.NO_SUCH_PLAYER)
    if table.stage == "lobby":
        if len(table.lobby.banned) >= MOST_BANNED:
            raise Refused(Denial.TOO_MANY_REMOVED)
        banned = (*table.lobby.banned, Person(user, table.players[seat].name))
        table = table.with_lobby(banned=banned)
    table = table.with_player(seat, quit=own_wish or table.players[seat].presence != "here")
    return _vacate(table, seat, "kicked", now)


def readmit(table: Table, user: int) -> Table:
    """Undo a removal. The person still has to join, or take their seat back, by themselves."""
    require_live(table)
    seat = table.seat_of(user)
    if seat is not None and table.players[seat].presence == "kicked":
        return table.with_player(seat, presence="left").with_note(seat, "left")
    if all(person.user != user for person in table.lobby.banned):
        raise Refused(Denial.NOT_REMOVED)
    return table.with_lobby(banned=tuple(person for person in table.lobby.banned if person.user != user))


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
    return table.finished("ended", now)


def move_panel(table: Table, user: int, to: Literal["group", "private"], now: float) -> Table:
    table = come_back(table, user, now)
    return table.with_player(own_seat(table, user), panel=to)


def move_all_panels(table: Table, to: Literal["group", "private"]) -> Table:
    seats = tuple(replace(seat, player=replace(seat.player, panel=None)) for seat in table.seats)
    return replace(table, seats=seats, settings=replace(table.settings, panels=to))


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
    if not settings.claims and table.state and table.state.phase is Phase.EXPLORATION:
        # Nobody could change a claim any more, so nobody is held to one.
        table = play.without_claims(table, [one for one in table.claims if one.round == table.state.round])
    if name == "clock" and table.state:
        return play.settle(replace(table, seats=tuple(replace(s, turn=None) for s in table.seats)), now)
    return table


def adopt_quiet_hours(table: Table, group: Settings, now: float) -> Table:
    """Take the group's time zone and quiet hours. Each clock keeps the time that it has left."""
    settings = replace(table.settings, zone=group.zone, quiet=group.quiet)
    if settings == table.settings or not table.live:
        return table
    return replace(table.with_clocks(lambda clock: clock.as_of(table.settings, now)), settings=settings)


def _vacate(table: Table, seat: int, presence: Literal["left", "kicked"], now: float) -> Table:
    if table.stage == "lobby":
        return lobby.stand_up(table, seat, now)
    return play.settle(table.with_player(seat, presence=presence).with_note(seat, presence), now)


def pause(table: Table, now: float) -> Table:
    """Pause the game until the host or an admin resumes it."""
    require_live(table)
    table.begun()
    if table.paused_by_host:
        raise Refused(Denial.PAUSED)
    return play.pause(table, "asked", now)


def resume(table: Table, user: int, now: float) -> Table:
    """A player who was away is evidently back. With nobody there, the game would only pause again."""
    require_live(table)
    if not table.pause:
        raise Refused(Denial.NOT_PAUSED)
    table = wake(table, user, now)
    if table.pause and table.pause.reason == "nobody_here":
        raise Refused(Denial.NOBODY_HERE)
    return play.resume(table, now) if table.pause else table
