"""Coming and going, and the host's powers, in a lobby or a running game."""

from typing import Literal

from msgspec.structs import replace

from handlers.table import lobby
from handlers.table.model import Table
from handlers.table.play import settle
from handlers.table.refusal import Denial, Refused
from handlers.table.settings import DURING_PLAY, changed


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
    """A player shows up: the seat is theirs again, and a paused game goes on."""
    require_live(table)
    table.begun()
    seat = own_seat(table, user)
    if table.players[seat].presence == "here" and not table.paused_at:
        return table
    table = replace(table.with_player(seat, presence="here", missed=0), paused_at=0)
    return settle(table, now)


def wake(table: Table, user: int, now: float) -> Table:
    """Any tap gives an absent player their seat back. One who left must ask for it with My hand."""
    seat = table.seat_of(user)
    absent = table.live and seat is not None and table.players[seat].presence in ("here", "away")
    return come_back(table, user, now) if absent else table


def leave(table: Table, user: int, now: float) -> Table:
    require_live(table)
    seat = own_seat(table, user)
    if table.players[seat].presence == "left":
        raise Refused(Denial.NOT_SEATED)
    return _vacate(table, seat, "left", now)


def kick(table: Table, user: int, now: float) -> Table:
    require_live(table)
    seat = table.seat_of(user)
    if seat is None or table.players[seat].presence == "kicked":
        raise Refused(Denial.NO_SUCH_PLAYER)
    return _vacate(table, seat, "kicked", now)


def end(table: Table, now: float) -> Table:
    require_live(table)
    return replace(table, stage="ended", ended_at=now, turns=(), drafts=(), paused_at=0)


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
    return settle(replace(table, turns=()), now) if name == "clock" and table.state else table


def _vacate(table: Table, seat: int, presence: Literal["left", "kicked"], now: float) -> Table:
    if table.stage == "lobby":
        return lobby.stand_up(table, seat, now)
    return settle(table.with_player(seat, presence=presence), now)
