"""Table talk: a Hunted says where they are going. A claim is public, binds nobody and changes no rule."""

from msgspec.structs import replace

import game
import game.ai
from game import CREATURE, Place, Verb
from game.ai import Claim, Manner
from handlers.table.model import Table
from handlers.table.refusal import Denial, Refused
from handlers.table.turns import guide, play


def claimable(table: Table, seat: int) -> tuple[Place, ...]:
    """The places that the seat could be going to, for all that the table knows. Empty if it cannot claim."""
    state = table.begun()
    if not _are_on(table) or seat == CREATURE or state.phase is not game.Phase.EXPLORATION:
        return ()
    return game.view(state, None).possible_places(seat)


def claimed(table: Table, seat: int) -> Place | None:
    in_round = table.begun().round
    return next((claim.place for claim in table.seats[seat].claims if claim.round == in_round), None)


def show_choices(table: Table, seat: int, exploration: int, shown: bool) -> Table:
    """Have the seat's panel offer the places to claim, or go back to its question."""
    if shown:
        _require_open(table, seat, exploration)
    panel = replace(table.seats[seat].panel, claiming_in=exploration if shown else 0)
    return table.with_seat(seat, panel=panel)


def make(table: Table, seat: int, exploration: int, place: Place | None) -> Table:
    """Make or change a person's claim, or withdraw it with None."""
    _require_open(table, seat, exploration)
    if place == claimed(table, seat):
        raise Refused(Denial.CLAIM_REPEATED)
    if place and place not in claimable(table, seat):
        raise Refused(Denial.STALE)
    table = _with_claim(table, seat, place)
    return _make_way(table, place) if place else table


def speak_for(table: Table, seat: int) -> Table:
    """Let the computer make a claim, if it will, once it has laid the cards of a seat that it plays."""
    view, player = game.view(table.begun(), seat), table.players[seat]
    if not _are_on(table) or player.presence == "here" or claimed(table, seat):
        return table
    if not view.laid or not view.of(seat).ready:
        return table
    dice = play.dice(table, "claim", seat, view.exploration)
    place = game.ai.claim(view, table.settings.level, dice, table.claims, manner=player.manner)
    return _with_claim(table, seat, place)


def with_manners(table: Table) -> Table:
    """As a game begins, give the computer's Hunted ways of talking that a person's Creature can learn.

    At `hard`, or with no person to read them, they get none, and speak only to help their team.
    """
    readable = table.players[CREATURE].user is not None and table.settings.level != "hard"
    manners = tuple(Manner)
    for seat, player in enumerate(table.players):
        drawn = manners[int(play.dice(table, "manner", seat).random() * len(manners))]
        table = table.with_player(seat, manner=drawn if readable and player.user is None else None)
    return table


def _are_on(table: Table) -> bool:
    """A guided game has claims once it has explained them."""
    return table.settings.claims and guide.has_met(table, "claims")


def _require_open(table: Table, seat: int, exploration: int) -> None:
    state = table.begun()
    if not _are_on(table):
        raise Refused(Denial.CLAIMS_OFF)
    if seat == CREATURE:
        raise Refused(Denial.HUNTED_ONLY)
    if state.phase is not game.Phase.EXPLORATION or state.exploration != exploration:
        raise Refused(Denial.CLAIM_LATE)


def _with_claim(table: Table, seat: int, place: Place | None) -> Table:
    in_round = table.begun().round
    earlier = tuple(claim for claim in table.seats[seat].claims if claim.round != in_round)
    return table.with_seat(seat, claims=(*earlier, Claim(in_round, seat, place)) if place else earlier)


def _make_way(table: Table, place: Place) -> Table:
    """Have the computer's Hunted who claimed `place`, or chose it in silence, choose again.

    They lay their cards before any person can speak, and would otherwise never hear a teammate. One who has
    claimed another place stays: a new card could turn its lie into the truth, and a new claim would show
    the table where it had been.
    """
    for seat, player in enumerate(table.players):
        if seat == CREATURE or player.user is not None:
            continue
        pick_ups = [a for a in game.legal_actions(table.begun(), seat) if a.verb is Verb.PICK_UP]
        if len(pick_ups) == 1 and (claimed(table, seat) or pick_ups[0].place) == place:
            table = play.apply(_with_claim(table, seat, None), pick_ups[0])
    return table
