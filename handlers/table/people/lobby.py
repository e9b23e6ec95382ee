"""Before the game: sitting down, choosing the Creature, and beginning."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

import game
from handlers.table.match import Match
from handlers.table.model import Table
from handlers.table.people import matches
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person, Player, Seat
from handlers.table.settings import Page, lasting
from handlers.table.turns.claims import with_manners
from handlers.table.turns.play import dice, settle


class Again(NamedTuple):
    """A finished table to play on from."""

    last: Table
    gone: frozenset[int]
    """Its people who have left the group since."""


def require_lobby(table: Table) -> None:
    if table.stage != "lobby":
        raise Refused(Denial.BEGUN if table.live else Denial.OVER)


def join(table: Table, person: Person) -> Table:
    """At a full table a person takes a computer's place."""
    require_lobby(table)
    if table.seat_of(person.user) is not None:
        raise Refused(Denial.SEATED)
    if any(banned.user == person.user for banned in table.lobby.banned):
        raise Refused(Denial.KICKED)
    if len(table.players) == game.MAX_PLAYERS:
        if not _computer_seats(table):
            raise Refused(Denial.FULL)
        table = remove_computer(table)
    player = Player(
        person.user,
        display_name(person.name, [p.name for p in table.players]),
        "here",
        language=person.language,
    )
    return replace(table, seats=(*table.seats, Seat(player)), host=table.host or person.user)


def stand_up(table: Table, seat: int, now: float) -> Table:
    user, table = table.players[seat].user, _without_seat(table, seat)
    if not table.people:
        return table.finished("ended", now)
    table = replace(table, host=table.people[0][0] if table.host == user else table.host)
    return table.with_lobby(creature="random") if table.lobby.creature == user else table


def add_computer(table: Table) -> Table:
    require_lobby(table)
    if len(table.players) == game.MAX_PLAYERS:
        raise Refused(Denial.FULL)
    return replace(table, seats=(*table.seats, Seat(Player())))


def remove_computer(table: Table) -> Table:
    require_lobby(table)
    if not _computer_seats(table):
        raise Refused(Denial.NO_COMPUTER)
    seat, *others = _computer_seats(table)
    table = _without_seat(table, seat)
    return table.with_lobby(creature="random") if table.lobby.creature == "computer" and not others else table


def volunteer(table: Table, person: Person) -> Table:
    if table.seat_of(person.user) is None:
        table = join(table, person)
    return choose_creature(table, person.user)


def choose_creature(table: Table, creature: int | Literal["random", "computer"]) -> Table:
    require_lobby(table)
    if table.lobby.creature == creature:
        raise Refused(Denial.SAME)
    if table.match and creature != "random" and creature not in matches.due(table):
        raise Refused(Denial.PEOPLE_TAKE_TURNS if creature == "computer" else Denial.HAD_A_TURN)
    if creature == "computer" and not _computer_seats(table):
        table = add_computer(table)
    return table.with_lobby(creature=creature)


def show_settings(table: Table, page: Page | None) -> Table:
    """Show a page of the settings in place of the lobby, or with None the lobby again."""
    require_lobby(table)
    if page == table.lobby.settings_page:
        raise Refused(Denial.SAME)
    return table.with_lobby(settings_page=page)


def begin(table: Table, seed: int, now: float) -> Table:
    require_lobby(table)
    if table.match and len(table.people) < 2:
        raise Refused(Denial.MATCH_OF_ONE)
    if table.match and not matches.due(table):
        raise Refused(Denial.ALL_HAD_A_TURN)
    if len(table.players) < game.MIN_PLAYERS or not table.people:
        raise Refused(Denial.TOO_FEW)
    table = replace(table, seed=seed.to_bytes(16))
    first = _draw_creature(table)
    # Turning the circle moves every Hunted along too, so in a match nobody is always last in Reckoning.
    players = table.players[first:] + table.players[:first]
    seats = tuple(Seat(replace(player, idle=player.user is not None)) for player in players)
    table = with_manners(replace(table, stage="playing", seats=seats, touched_at=now))
    if (host := table.seat_of(table.host)) is not None:
        table = table.with_player(host, acted_at=now)
    return settle(replace(table, state=opening(table)), now)


def opening(table: Table) -> game.State:
    """The state that the table's log starts from."""
    rules = table.settings
    # In a group the rules ask everyone who holds a card, and `windows` spares them the taps.
    pace = rules.pace if table.room.private else "strict"
    return game.new_game(
        len(table.players),
        seed=int.from_bytes(table.seed),
        edition=rules.edition,
        side=rules.side,
        expert=rules.expert,
        head_start=rules.head_start,
        pace=table.state.options.pace if table.state else pace,
    )


def rematch(lobby: Table, again: Again, opener: Person) -> Table:
    """Seat the opener and those who were there at the end. A match goes on, or starts anew if over."""
    last = again.last
    seats = tuple(
        Seat(replace(player, missed=0, learner=None, presence="computer" if player.user is None else "here"))
        for player in last.players
        if player.user == opener.user
        or (player.presence in ("here", "computer") and player.user not in again.gone)
    )
    # The time zone and the quiet hours are the group's, which may have changed them since.
    settings = replace(last.settings, zone=lobby.settings.zone, quiet=lobby.settings.quiet)
    lobby = replace(lobby, seats=seats, settings=lasting(settings)).with_lobby(rematch_of=last.id)
    with suppress(Refused):  # They are seated already, or the table is full.
        lobby = join(lobby, opener)
    lobby = replace(lobby, host=lobby.people[0][0] if lobby.seat_of(opener.user) is None else opener.user)
    if matches.goes_on(last):
        # Every Creature of a match should play with the same head start, while it suits the table's size.
        settings = settings if len(lobby.seats) == len(last.seats) else lobby.settings
        lobby = replace(lobby, match=matches.so_far(last), settings=settings)
        return lobby.with_lobby(creature=next(iter(matches.due(lobby)), "random"))
    if len(lobby.people) == 1 and _computer_seats(lobby) and not last.match:
        # Someone who plays alone changes sides.
        was_creature = last.seat_of(opener.user) == game.CREATURE
        return lobby.with_lobby(creature="computer" if was_creature else opener.user)
    return replace(lobby, match=last.match and Match())


def _without_seat(table: Table, seat: int) -> Table:
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])


def _computer_seats(table: Table) -> list[int]:
    return [seat for seat, player in enumerate(table.players) if player.user is None]


def possible_creatures(players: Sequence[Player], choice: int | Literal["random", "computer"]) -> list[int]:
    """The seats among which Begin draws the Creature."""
    if choice == "computer":
        return [seat for seat, player in enumerate(players) if player.user is None][:1]
    # Among friends the lot falls on a person; someone alone should meet both sides.
    among_friends = sum(player.user is not None for player in players) > 1
    chosen = [seat for seat, player in enumerate(players) if player.user == choice]
    return chosen or [seat for seat, player in enumerate(players) if player.user or not among_friends]


def _draw_creature(table: Table) -> int:
    places = possible_creatures(table.players, table.lobby.creature)
    if table.match:
        places = [seat for seat in places if table.players[seat].user in matches.due(table)]
    return places[int(dice(table, "creature").random() * len(places))]
