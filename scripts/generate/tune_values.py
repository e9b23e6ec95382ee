"""Fits the values of `hard` by self-play, and writes them to game/ai/values/tuned.json.

    python scripts/generate/tune_values.py           # write the file
    python scripts/generate/tune_values.py --check   # fail unless the file is what these seeds give

Each generation plays itself, then learns by least-squares temporal differences what each thing that the
Hunted have at the moment of laying is worth in later steps of the two tracks. The first generation starts
from the rules of thumb. Its deals are named "tune/...", so the arena never plays them.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace
from rich.progress import track

import game
from game import PLACES, Action, Ask, Edition, Options, Phase, Place, Team, Verb, View
from game.ai import Claim
from game.ai.mixing import draw
from game.ai.values import tuned
from game.ai.values.weights import LARGE_HAND, Values, estimated_values
from local.arena.games import Fixture, Policy, fixtures, on_all_cores, turns
from local.arena.policies import BLIND, policy_of

GAMES = {2: 900, 4: 500, 7: 300}
"""For each generation and edition, by the number of players. A larger table shows more hands a game."""
GENERATIONS = 2
DISCOUNT = 0.9
TRACE = 0.4
MEMORY = 0.5
"""The weight of an earlier generation's games in the next one's fit."""
CURIOSITY = 0.12
"""How often a choice is made at random, so that the values also cover what they would advise against."""
WILLS, SIZES = range(1, 4), range(1, LARGE_HAND + 1)

# Each feature with the firmness, in rounds of evidence, with which it is held to the rules of thumb.
FIRMNESS = {
    **dict.fromkeys(("always", "artemia", "survival_card", "river", "two_visits", "marker"), 2.0),
    **{f"will {will}": 2.0 for will in WILLS},
    **{f"size {size}": 2.0 for size in SIZES},
    **{f"will {will} size {size}": 100.0 for will in WILLS for size in SIZES},
    **{f"held {place:d}": 100.0 for place in PLACES},
    **{f"owned {place:d}": 30.0 for place in PLACES[5:]},
}
NAMES = tuple(FIRMNESS)
COLUMN = {name: column for column, name in enumerate(NAMES)}

Equations = list[list[float]]
"""One row for each feature; the last column is the right-hand side."""


def features(view: View) -> Counter[str]:
    seen = Counter({"always": 1, "artemia": int(view.artemia_free), "marker": int(view.marker)})
    for hunted in view.hunted:
        hand = hunted.unseen or ()
        will, size = f"will {hunted.will}", f"size {min(len(hand), LARGE_HAND)}"
        seen.update([will, size, f"{will} {size}", *(f"held {place:d}" for place in hand)])
        seen.update(f"owned {place:d}" for place in hunted.owned[5:])
        seen["survival_card"] += hunted.survival_size
        if hunted.lays_two and len(hand) > 1:
            seen["river" if hunted.lays_two is Place.RIVER else "two_visits"] += 1
    return seen


def as_weights(values: Values) -> list[float]:
    named = {name: getattr(values, name) for name in ("survival_card", "river", "two_visits", "marker")}
    named |= {f"will {w} size {s}": values.standing[w - 1][s - 1] for w in WILLS for s in SIZES}
    named |= {f"held {place:d}": values.held[place - 1] for place in PLACES}
    named |= {f"owned {place:d}": values.owned[place - 1] for place in PLACES}
    return [named.get(name, 0.0) for name in NAMES]


def as_values(weights: Sequence[float]) -> Values:
    def of(*names: str) -> float:
        return round(sum(weights[COLUMN[name]] for name in names if name in COLUMN), 3) + 0.0

    return Values(
        standing=tuple(
            tuple(of(f"will {w}", f"size {s}", f"will {w} size {s}") for s in SIZES) for w in WILLS
        ),
        held=tuple(of(f"held {place:d}") for place in PLACES),
        owned=tuple(of(f"owned {place:d}") for place in PLACES),
        survival_card=of("survival_card"),
        river=of("river"),
        two_visits=of("two_visits"),
        marker=of("marker"),
    )


def curious(policy: Policy, view: View, rng: Random, claims: Sequence[Claim]) -> Action:
    prompt = view.prompt
    assert prompt
    if rng.random() < CURIOSITY:
        tries = [a for a in prompt.options if a.verb is Verb.TAKE_BACK and prompt.kind is Ask.TAKE_BACK]
        tries += [a for a in prompt.options if a.power in (Place.ROVER, Place.JUNGLE)]
        if prompt.kind is Ask.EXPLORE and len(view.hand) <= 3:
            lays = [a for a in prompt.options if a.verb is Verb.LAY]
            tries += lays + [a for a in prompt.options if a.verb is Verb.RESIST] * max(1, len(lays))
        if tries:
            return draw(tries, [1.0] * len(tries), rng)
    return policy(view, rng)


def _always(values: Values, options: Options) -> Values:
    return values


def evidence(values: Values, fixture: Fixture) -> Equations:
    """What one game of self-play adds to the equations."""
    policy = Policy(partial(curious, policy_of(replace(BLIND, values=partial(_always, values)))))
    moments = [
        game.view(turn.after, 1)
        for turn in turns(fixture, policy, policy)
        if turn.view.phase is Phase.EXPLORATION and turn.after.phase is Phase.HUNTING
    ]
    equations = [[0.0] * (len(NAMES) + 1) for _ in NAMES]
    trace = [0.0] * len(NAMES)
    for now, then in pairwise(moments):
        # Near the end, only the rounds that the game survives would be seen.
        if now.rescue_left <= 3 or now.assimilation_left <= 2:
            break
        here, there = features(now), features(then)
        step = now.options.assimilation_start / now.options.rescue_start
        gain = step * (now.rescue_left - then.rescue_left) - (now.assimilation_left - then.assimilation_left)
        change = [here[name] - DISCOUNT * there[name] for name in NAMES] + [gain]
        trace = [DISCOUNT * TRACE * old + here[name] for old, name in zip(trace, NAMES, strict=True)]
        equations = [added(row, change, weight) for row, weight in zip(equations, trace, strict=True)]
    return equations


def added(row: list[float], other: Sequence[float], times: float) -> list[float]:
    return [a + times * b for a, b in zip(row, other, strict=True)] if times else row


def solved(equations: Equations, prior: Sequence[float]) -> list[float]:
    """Gauss-Jordan elimination, with each weight pulled towards its prior."""
    rows = [row[:] for row in equations]
    for index, name in enumerate(NAMES):
        rows[index][index] += FIRMNESS[name]
        rows[index][-1] += FIRMNESS[name] * prior[index]
    for index in range(len(rows)):
        sizes = [abs(row[index]) for row in rows[index:]]
        largest = index + sizes.index(max(sizes))
        rows[index], rows[largest] = rows[largest], rows[index]
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [pivot if at == index else added(row, pivot, -row[index]) for at, row in enumerate(rows)]
    return [row[-1] for row in rows]


def tune(edition: Edition, players: int, games: int, generations: int, jobs: int | None) -> Values:
    values = estimated_values(players - 1)
    prior = as_weights(values)
    equations = [[0.0] * (len(NAMES) + 1) for _ in NAMES]
    for generation in range(generations):
        deals = fixtures(f"tune/{generation}", games, [players], [edition], [Team.CREATURE])
        equations = [[MEMORY * cell for cell in row] for row in equations]
        played = on_all_cores(partial(evidence, values), deals, jobs)
        label = f"{edition}, {players} players, generation {generation + 1}"
        for more in track(played, label, total=games, auto_refresh=False):
            equations = [added(row, other, 1.0) for row, other in zip(equations, more, strict=True)]
        values = as_values(solved(equations, prior))
    return values


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the values of the hard computer player by self-play.")
    parser.add_argument("--check", action="store_true", help="compare with the shipped file; write nothing")
    parser.add_argument("--jobs", type=int, help="processes (default: all cores)")
    arguments = parser.parse_args()
    fitted = {
        edition: {
            count: tune(edition, count, games, GENERATIONS, arguments.jobs) for count, games in GAMES.items()
        }
        for edition in Edition
    }
    if not arguments.check:
        text = msgspec.json.format(msgspec.json.encode(fitted), indent=0)
        Path(tuned.FILE).write_bytes(text.replace(b'}, "', b'},\n "').replace(b'], "', b'],\n  "') + b"\n")
    elif fitted != tuned.shipped():
        sys.exit("The shipped values are not what these seeds give.")


if __name__ == "__main__":
    main()
