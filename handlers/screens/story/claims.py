"""What the Hunted told the table that they would do, set against the cards that they turned up."""

from msgspec import Struct

from game import Happened, Place, hazards
from handlers.screens.story.rounds import Round
from handlers.table.scene import Scene


class Bluff(Struct, frozen=True):
    round: int
    seat: int
    place: Place
    """The place that was claimed, and where the Creature then hunted."""


def of_round(scene: Scene, number: int) -> dict[int, Place]:
    """The place that each seat claimed in a round, in seat order."""
    return dict(sorted((claim.seat, claim.place) for claim in scene.claims if claim.round == number))


def kept(scene: Scene, round: Round) -> list[int]:
    """The seats that turned up the card that they had claimed. It is empty before the reveal."""
    claimed = of_round(scene, round.number)
    turned = round.all(Happened.REVEALED) if claimed else []
    return [event.seat for event in turned if event.seat and claimed.get(event.seat) in event.places]


def broken(scene: Scene, round: Round) -> list[int]:
    """The seats that turned up another card than the one that they had claimed."""
    honest = kept(scene, round)
    return [seat for seat in of_round(scene, round.number) if seat not in honest and round.summary.visits]


def record(scene: Scene, seat: int) -> tuple[int, int]:
    """How many of its present player's claims were true, and how many have been tested by a reveal."""
    since = scene.seats[seat].first_round
    claimed = {c.round: c.place for c in scene.claims if c.seat == seat and c.round >= since}
    tested = [
        claimed[event.round] in event.places
        for event in (scene.view.journal if claimed else ())
        if event.kind is Happened.REVEALED and event.seat == seat and event.round in claimed
    ]
    return sum(tested), len(tested)


def best_bluff(scene: Scene, rounds: list[Round]) -> Bluff | None:
    """A false claim of a place where the Creature then hunted, by a Hunted who got away.

    The best is one that left the Creature with no catch at all, and among equals the latest.
    """
    bluffs = []
    for round in rounds:
        position, claimed = round.position, of_round(scene, round.number)
        hunted_at = {
            place
            for event in round.all(Happened.TOKEN_PLACED)
            for place in event.places
            if event.token in hazards.creature_tokens(position)
        }
        bluffs += [
            (not round.caught, Bluff(round.number, seat, claimed[seat]))
            for seat in broken(scene, round)
            if claimed[seat] in hunted_at and seat not in (*round.caught, *round.exposed)
        ]
    return max(bluffs, key=lambda found: (found[0], found[1].round))[1] if bluffs else None
