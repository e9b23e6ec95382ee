"""Taking over a seat that the computer plays, in a running game."""

from msgspec.structs import replace

from handlers.table.model import Person, Player, Table
from handlers.table.people.names import display_name
from handlers.table.people.seats import require_live
from handlers.table.refusal import Denial, Refused
from handlers.table.turns.play import settle

MOST_ASKING = 6


def free_seats(table: Table) -> list[int]:
    """The seat of someone who is merely away is kept for them."""
    return [seat for seat, p in enumerate(table.players) if p.presence in ("computer", "left", "kicked")]


def ask(table: Table, person: Person) -> Table:
    """Whoever has held a seat knows its secrets, and so may have no other."""
    require_live(table)
    if any(banned.user == person.user for banned in table.banned):
        raise Refused(Denial.KICKED)
    if any(player.user == person.user for player in (*table.players, *(p for _, p in table.replaced))):
        raise Refused(Denial.HELD_A_SEAT)
    if not free_seats(table):
        raise Refused(Denial.NO_FREE_SEAT)
    others = (other for other in table.asking if other.user != person.user)
    return replace(table, asking=(*others, replace(person, name=display_name(person.name)))[-MOST_ASKING:])


def withdraw(table: Table, user: int) -> Table:
    """Returns the same table unless this person is asking for a seat."""
    others = tuple(person for person in table.asking if person.user != user)
    return table if others == table.asking else replace(table, asking=others)


def decide(table: Table, user: int, seat: int | None, now: float) -> Table:
    """The host's answer: a seat, or None to decline."""
    require_live(table)
    person = next((person for person in table.asking if person.user == user), None)
    if person is None:
        raise Refused(Denial.NOT_ASKING)
    table = withdraw(table, user)
    if seat is None:
        return table
    if seat not in free_seats(table):
        raise Refused(Denial.SEAT_TAKEN)
    former, name = table.players[seat], display_name(person.name, [player.name for player in table.players])
    newcomer = Player(
        user,
        name,
        "here",
        language=person.language,
        idle=True,
        latecomer=former.user is None or former.latecomer,
    )
    table = replace(
        table,
        players=(*table.players[:seat], newcomer, *table.players[seat + 1 :]),
        replaced=(*table.replaced, *([(seat, former)] if former.user else [])),
        notes=tuple(note for note in table.notes if note.seat != seat),
        drafts=tuple(draft for draft in table.drafts if draft.action.seat != seat),
        panel_states={other: state for other, state in table.panel_states.items() if other != seat},
        paused_at=table.paused_at if table.on_hold else 0,
    )
    return settle(table.with_note(seat, "took_over"), now)
