"""How often a review faults `hard`, and how often it finds a blunder that was planted among its moves.

Each game has at most one blunder, made at the first chance from a round that is drawn beforehand. The
blunders are defined by the rules alone, not by what the model thinks of them.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import typer
from msgspec.structs import replace

from game import Action, Ask, Card, Edition, Place, Team, Token, Verb, View, hazards
from game.ai import Claim
from game.ai.review import Decision, mistake_in, review
from game.state import filled
from local.arena.games import Fixture, fixtures, turns
from local.arena.match import score
from local.arena.policies import POLICIES
from scripts.play.resuming import results_of


def _hunts_nobody(view: View, action: Action) -> bool:
    is_hunting = action.verb is Verb.PLACE and action.token is Token.CREATURE
    return is_hunting and all(action.place not in view.possible_places(one.seat) for one in view.hunted)


def _gives_up_early(view: View, action: Action) -> bool:
    return action.verb is Verb.GIVE_UP and len(view.hand) >= 3 and view.of(action.seat).will >= 2


def _walks_into_the_creature(view: View, action: Action) -> bool:
    if filled(view.prompt).kind is not Ask.RIVER or not hazards.is_caught(
        view, action.seat, filled(action.place)
    ):
        return False
    return any(not view.tokens.at(place) for place in view.laid)


def _keeps_the_dodge(view: View, action: Action) -> bool:
    caught = [v.seat for one in view.hunted for v in one.visits if hazards.is_caught(view, v.seat, v.place)]
    offered = any(one.card is Card.DODGE for one in filled(view.prompt).options)
    return action.verb is Verb.PASS and offered and caught == [action.seat]


def _leaves_the_wreck(view: View, action: Action) -> bool:
    return action.verb is Verb.PASS and any(one.power is Place.WRECK for one in filled(view.prompt).options)


BLUNDERS: dict[str, Callable[[View, Action], bool]] = {
    "hunting where nobody can be": _hunts_nobody,
    "Giving Up with 3 cards and 2 Will": _gives_up_early,
    "keeping the River's card that is caught": _walks_into_the_creature,
    "keeping Dodge when caught alone": _keeps_the_dodge,
    "not using the Wreck": _leaves_the_wreck,
}


def reviewed(fixture: Fixture) -> tuple[int, int, str | None, bool]:
    """The choices of `hard`, how many are faulted, the blunder, and whether its player's review shows it."""
    rng, hard = Random(f"{fixture.deal}/blunder"), POLICIES["hard"]
    kind, first_round = rng.choice(list(BLUNDERS)), rng.randint(1, 6)
    planted: list[Decision] = []

    def move(view: View, dice: Random, claims: Sequence[Claim]) -> Action:
        bad = [action for action in filled(view.prompt).options if BLUNDERS[kind](view, action)]
        if planted or view.round < first_round or not bad:
            return hard(view, dice, claims)
        planted.append(Decision(view, bad[0], tuple(claims)))
        return bad[0]

    policy = replace(hard, move=move)
    decisions = [Decision(turn.view, turn.action, turn.claims) for turn in turns(fixture, policy, policy)]
    choices = [one for one in decisions if one.is_a_choice and one not in planted]
    faulted = sum(mistake_in(one) is not None for one in choices)
    if not planted:
        return len(choices), faulted, None, False
    shown = review([one for one in decisions if one.action.seat == planted[0].action.seat]).mistakes
    return len(choices), faulted, kind, any(mistake.decision == planted[0] for mistake in shown)


def main(results: Path, games: int = 200, seed: int = 9300005) -> None:
    tables = fixtures(f"arena/{seed}", games, range(2, 8), tuple(Edition), (Team.CREATURE,))[:games]
    choices, faulted, kinds, found = zip(*results_of(tables, reviewed, results), strict=True)
    print(f"`hard` is faulted in {sum(faulted)} of {sum(choices):,} choices.")
    print("Blunders found:", score([shown for kind, shown in zip(kinds, found, strict=True) if kind]))
    for kind, count in Counter(filter(None, kinds)).items():
        print(f"  {kind}: {list(zip(kinds, found, strict=True)).count((kind, True))} of {count}")


if __name__ == "__main__":
    typer.run(main)
