"""Taking over a seat that the computer plays, in a running game."""

from msgspec.structs import replace

import game
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.people.names import display_name
from handlers.table.people.seats import come_back, require_live
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person, Player
from handlers.table.turns import play

MOST_ASKING = 6


def free_seats(table: Table) -> list[int]:
    """The seat of someone who is merely away is kept for them."""
    return [seat for seat, p in enumerate(table.players) if p.presence in ("computer", "left", "kicked")]


def join(table: Table, person: Person, now: float) -> Table:
    """What /join does: sit down in a lobby, take one's own seat back, or ask for a computer's."""
    seat = table.seat_of(person.user)
    if table.stage != "playing":
        return lobby.join(table, person)
    if seat is None:
        return ask(table, person)
    if table.players[seat].presence == "here":
        raise Refused(Denial.SEATED)
    return come_back(table, person.user, now)


def ask(table: Table, person: Person) -> Table:
    """Whoever has held a seat knows its secrets, and so may have no other."""
    require_live(table)
    if any(banned.user == person.user for banned in table.lobby.banned):
        raise Refused(Denial.KICKED)
    if person.user in table.everyone:
        raise Refused(Denial.HELD_A_SEAT)
    if not free_seats(table):
        raise Refused(Denial.NO_FREE_SEAT)
    others = table.without_request(person.user).asking
    if len(others) >= MOST_ASKING:
        raise Refused(Denial.TOO_MANY_ASKING)
    return replace(table, asking=(*others, replace(person, name=display_name(person.name))))


def decide(table: Table, user: int, seat: int | None, now: float) -> Table:
    """The host's answer: a seat, or None to decline."""
    require_live(table)
    person = next((person for person in table.asking if person.user == user), None)
    if person is None:
        raise Refused(Denial.NOT_ASKING)
    table = table.without_request(user)
    if seat is None:
        return table
    if seat not in free_seats(table):
        raise Refused(Denial.SEAT_TAKEN)
    name, state = display_name(person.name, [player.name for player in table.players]), table.begun()
    newcomer = Player(user, name, "here", language=person.language, idle=True)
    first_round = state.round + (state.phase is not game.Phase.EXPLORATION)
    table = table.with_seat(seat, table.seats[seat].taken_over(newcomer, first_round))
    go_on = play.settle if table.paused_by_host else play.resume
    return go_on(table.with_note(seat, "took_over"), now)
