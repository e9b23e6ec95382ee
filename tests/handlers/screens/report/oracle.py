"""What happened in a game and why, worked out from the engine's states and the rules alone.

It takes the state each time that the engine writes an event, and never looks at the event. So it shares
nothing with the report, which reads only events.
"""

import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from copy import copy
from itertools import pairwise
from unittest.mock import patch

from msgspec.structs import astuple

from game import Card, Cause, Phase, Place, journal
from tests.game import playout


def states(seed):
    """The last state of a random game, and every step of it as (the seat that acted, the state)."""
    taken, steps, tell = [], [], journal.tell

    def telling(game, *args, **details):
        taken.append(copy(game))
        taken[-1].seats = tuple(map(copy, game.seats))
        tell(game, *args, **details)

    start = playout.start(seed)
    with ExitStack() as patches:
        for name, module in list(sys.modules.items()):
            if name.startswith("game.") and getattr(module, "tell", None) is tell:
                patches.enter_context(patch.object(module, "tell", telling))
        steps.append((None, start))
        for _, action, after, _ in playout.moves(start, seed):
            steps += [(action.seat, state) for state in (*taken, after)]
            taken.clear()
    return after, steps


def ledger(steps):
    """For each round, a count of (what, whose, cause, details...)."""
    found = defaultdict(Counter)
    earlier = steps[0][1]
    for (_, before), (actor, after) in pairwise(steps):
        if before.round == after.round and (after.tokens.creature or not before.tokens.creature):
            so_far = found[after.round]
            for entry in (
                *_losses(earlier, before, after, so_far),
                *_tracks(before, after, so_far, actor),
                *_moves(before, after, actor),
            ):
                so_far[entry] += 1
            _catches(after, so_far)
        earlier = before
    return found


def _in_play(state, card, seat=None):
    return any(one.effect is card and seat in (None, one.seat) for one in state.played)


def _danger(state):
    return state.tokens.creature + (state.tokens.target if _in_play(state, Card.CLONE) else ())


def _catches(state, so_far):
    """A caught visit, a Dodge under the Creature, and everyone who is under it as a catch wins the game."""
    won = not state.assimilation_left and any(v.caught for seat in state.hunted for v in seat.visits)
    for seat in state.hunted:
        for visit in seat.visits:
            under = visit.place in _danger(state) and not seat.finished
            if under and _in_play(state, Card.DODGE, seat.number):
                so_far["escape", seat.number, Card.DODGE, seat.number, visit.place] = 1
            elif visit.caught or (under and won):
                so_far["catch", seat.number, visit.place] = 1


def _losses(earlier, before, after, so_far):
    exploring = after.phase is Phase.EXPLORATION
    for _ in range(
        len(before.creature.cards) - len(after.creature.cards) - len(after.played) + len(before.played)
    ):
        if not any(one.seat for one in after.played[len(before.played) :]):
            yield "card", 0, Card.STRIKE_BACK
    for was, old, new in zip(earlier.hunted, before.hunted, after.hunted, strict=True):
        seat = new.number
        if new.will < old.will:
            yield "will", seat, Cause.RESIST if exploring else _will_cause(new, so_far)
        if len(new.cards) < len(old.cards) and len(after.played) == len(before.played):
            yield "card", seat, Card.TOXIN
        for place in set(old.owned) - set(new.owned):
            yield "place", seat, Cause.GIVE_UP if exploring else Cause.COLLAPSE, place
        for place in set(new.discards) & set(old.hand):
            if exploring:
                cause = Card.SACRIFICE
            elif after.phase is Phase.HUNTING:
                cause = after.played[-1].effect
            elif new.reckoned == 3:
                cause = Cause.ARTEMIA
            else:
                just_resolved = sum(v.resolved for v in old.visits) > sum(v.resolved for v in was.visits)
                cause = Place.ARTEFACT if just_resolved else Card.SCREAM
            yield "place", seat, cause, place


def _will_cause(seat, so_far):
    if seat.reckoned < 4:
        return Card.MUTATION if seat.reckoned == 3 else Card.SCREAM
    caught = [visit.place for visit in seat.visits if visit.caught]
    if so_far["will", seat.number, Cause.CAUGHT] < len(caught):
        return Cause.CAUGHT
    return (
        Place.LAIR if so_far["will", seat.number, Place.LAIR] < caught.count(Place.LAIR) else Card.FIERCENESS
    )


def _tracks(before, after, so_far, actor):
    if after.assimilation_left < before.assimilation_left:
        if after.phase is Phase.EXPLORATION:
            yield "assimilation", None, Cause.GIVE_UP
        elif any(seat.reckoned == 4 for seat in after.hunted):
            yield (
                "assimilation",
                None,
                Card.ANTICIPATION if so_far["assimilation", None, Cause.CAUGHT] else Cause.CAUGHT,
            )
        else:
            yield "assimilation", None, Cause.COLLAPSE
    if before.marker and not after.marker:
        yield "rescue", actor, Place.BEACH if after.phase is Phase.RECKONING else Card.AMPLIFIER
    if Place.WRECK in after.used and Place.WRECK not in before.used:
        yield "rescue", actor, Place.WRECK


def _moves(before, after, actor):
    means = None
    if before.phase is Phase.RECKONING and before.tokens != after.tokens:
        means = Card.HOLOGRAM if before.tokens.artemia != after.tokens.artemia else Card.WRONG_TRACK
        ((old, (new,)),) = [
            (a, b) for a, b in zip(astuple(before.tokens), astuple(after.tokens), strict=True) if a != b
        ]
        yield "move", None, means, actor, old, new
    for was, now in zip(before.hunted, after.hunted, strict=True):
        for old, new in zip(was.visits, now.visits, strict=False):
            if old.place is not new.place:
                means = Place.ARTEFACT if actor else Card.DETOUR
                yield "move", now.number, means, actor, (old.place,), new.place
        if after.phase is Phase.HUNTING and (swapped := set(was.laid) & set(now.discards)):
            for place in swapped.intersection(_danger(before)):
                yield "escape", now.number, Card.VORTEX, actor, place
    for was, now in zip(before.hunted, after.hunted, strict=True) if means else ():
        if not was.finished and not _in_play(before, Card.DODGE, was.number):
            for token in ("creature", "target")[: 1 + _in_play(before, Card.CLONE)]:
                had, has = (
                    {v.place for v in s.visits} & set(getattr(g.tokens, token))
                    for s, g in ((was, before), (now, after))
                )
                for place in had - has:
                    yield "escape", was.number, means, actor, place
