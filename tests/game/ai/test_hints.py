"""Each reason that a hint can give is checked against the position, over seeded games.

HINT_GAMES sets how many the slow test plays, and FIRST_SEED where their seeds begin.
"""

import os
from collections import defaultdict
from functools import cache, cached_property
from random import Random

import pytest
from msgspec.structs import replace

import game
import game.ai
from game import CREATURE, Ask, Card, Happened, Phase, Place, Token, Verb, hazards
from game.ai import Claim, Manner, Reason
from game.ai.decisions.dispatch import decide
from game.ai.decisions.hunt_cards import covered
from game.ai.decisions.survival_cards import SURVIVAL_WORTH
from game.ai.forecasts.harm import Harm
from game.ai.hints import Pattern
from game.ai.levels import HARD
from game.ai.values.judge import Judge
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario, in_effect

QUICK_GAMES, MANY_GAMES = 6, int(os.environ.get("HINT_GAMES", 60))
FIRST_SEED = int(os.environ.get("FIRST_SEED", 0))
MOST_CASES = 4 * MANY_GAMES


class Case:
    """One hint, with the true state around it."""

    def __init__(self, state, view, hint, claims=()):
        self.claims = claims
        self.state, self.view, self.hint, self.action, self.seat = state, view, hint, hint.action, view.seat

    @cached_property
    def judge(self):
        return Judge(self.view, HARD.values(self.view.options), self.claims)

    @cached_property
    def forecast(self):
        return HARD.forecast(self.judge)

    @cached_property
    def followed(self):
        """The state and the events after the hint, and after those for the choices that it leads to."""
        state, events = game.reduce(self.state, self.action)
        while self.action.verb is Verb.PLAY and (asked := game.prompt(state, self.seat)) and not asked.window:
            if asked.card is None:
                break
            state, more = game.reduce(state, game.ai.hint(game.view(state, self.seat), Random(0)).action)
            events += more
        return state, events

    def led_to(self, *kinds):
        return any(event.kind in kinds for event in self.followed[1])

    @property
    def effect(self):
        card = self.action.card
        return self.state.hunt_discards[-1] if card is Card.FLASHBACK else card

    @property
    def possible(self):
        """Everywhere that a Hunted could be, as the Creature knows it."""
        return {place for one in self.view.hunted for place in one.unseen or one.owned}

    @property
    def game_goes_on(self):
        """Whether the round's own move of Rescue leaves a next round."""
        return self.view.rescue_left > 1 or in_effect(self.view, Card.STASIS)


@cache
def cases(seed):
    """The hints of one game. One side follows them, and in most games the other has habits to read.

    In two games out of five the Hunted also make claims.
    """
    rng, state = (
        Random(seed),
        game.new_game(2 + seed % 4, seed=seed, edition=list(game.Edition)[seed // 4 % 2]),
    )
    found, claims, talk = defaultdict(list), {}, Random(-seed)
    manner = {1: Manner.LYING, 3: Manner.SLY}.get(seed % 5)
    while seats := game.waiting_for(state):
        view = game.view(state, seats[0])
        heard = tuple(claims.values())
        hint = game.ai.hint(view, rng, heard)
        found[hint.reason].append(Case(state, view, hint, heard))
        action = hint.action
        if seed % 3 == 1 and view.seat != CREATURE and action.verb is Verb.LAY:
            action = game.ai.choose(view, "easy", rng)
        elif seed % 3 == 2 and action.token is Token.CREATURE and action.verb is Verb.PLACE:
            action = game.Action(CREATURE, Verb.PLACE, JUNGLE, token=Token.CREATURE)
        state, _ = game.reduce(state, action)
        if manner and action.verb is Verb.LAY:
            place = game.ai.claim(game.view(state, view.seat), "easy", talk, manner=manner)
            claims |= {(view.round, view.seat): Claim(view.round, view.seat, place)} if place else {}
    return found


def nothing_better(case):
    others = [one for one in case.view.prompt.options if not one.undoes and one != case.action]
    if case.action.verb is Verb.PLACE:
        # Everywhere else is empty, or is taken care of already.
        tokens = case.view.draft or case.view.tokens
        spoilt = {place for place in Place if tokens.at(place)} | {*case.view.ineffective, *case.view.blocked}
        return case.action.token is not Token.CREATURE and bool(spoilt)
    if case.action.verb is Verb.LAY:
        return all(one.verb is not Verb.LAY for one in others)
    return not others or case.action.verb in (Verb.PASS, Verb.VISIT, Verb.GIVE_UP)


def save_card(case):
    card = case.hint.card
    later_this_round = card is Card.FLASHBACK or card.phase > case.view.phase
    kept = card in case.view.cards and case.action.verb in (Verb.PASS, Verb.READY)
    return kept and (case.game_goes_on or later_this_round)


def against_habit(case):
    habit, went, hunted = case.hint.habit, defaultdict(list), {}
    for event in case.view.journal:
        if event.round < case.view.round and event.kind is Happened.REVEALED:
            went[event.round] += [(event.seat, place) for place in event.places]
        elif event.round < case.view.round and event.kind is Happened.TOKEN_PLACED:
            hunted |= {event.round: event.places[0]} if event.token is Token.CREATURE else {}
    assert 4 <= habit.times <= habit.out_of <= len(went)
    assert habit.times >= 0.6 * habit.out_of
    assert (habit.seat == CREATURE) != (case.seat == CREATURE)
    if case.seat == CREATURE:
        visits = sum((habit.seat, habit.place) in visits for visits in went.values())
        return habit.place is case.action.place and (
            habit.pattern is Pattern.OBVIOUS or visits >= habit.times
        )
    if habit.pattern is Pattern.CHASING:
        places = {number: {place for _, place in visits} for number, visits in went.items()}
        chased = sum(place in places.get(number - 1, ()) for number, place in hunted.items())
        return chased == habit.times and case.action.place not in places[case.view.round - 1]
    if habit.pattern is Pattern.FAVOURITE:
        assert list(hunted.values()).count(habit.place) == habit.times
    return case.forecast.creature[case.action.place - 1] < case.forecast.creature[habit.place - 1]


def keep_guessing(case):
    """With other dice the hint is another."""
    return any(game.ai.hint(case.view, Random(seed)).action != case.action for seed in range(30))


def last_round(case):
    """With no more cards played, and Rescue moved wherever it can be, the game ends in this round."""
    state, _ = game.reduce(case.state, case.action)
    while (seats := game.waiting_for(state)) and state.round == case.view.round:
        options = [one for one in game.legal_actions(state, seats[0]) if one.verb is not Verb.PLAY]
        moving = [one for one in options if one.power is WRECK or (one.power is BEACH and state.marker)]
        state, _ = game.reduce(state, (moving or [o for o in options if o.verb is Verb.PASS] or options)[0])
    return state.winner is not None


def gives_the_risk(case):
    return case.hint.percent == round(100 * case.forecast.creature[case.action.place - 1])


def worth_the_risk(case):
    payoffs = case.forecast.payoffs
    offers = {
        p.place: p.free + payoffs.shared[p.place - 1] for p in payoffs.explorers[case.seat - 1].prospects
    }
    return gives_the_risk(case) and offers[case.action.place] > sum(offers.values()) / len(offers)


def hard_to_guess(case):
    playable = {*case.view.hand, *case.view.laid} - set(case.view.blocked)
    return gives_the_risk(case) and case.hint.percent < 100 / len(playable)


def has_escape(case):
    escapes = case.hint.card in (Card.DODGE, Card.WRONG_TRACK, Card.VORTEX)
    playable = not in_effect(case.view, Card.DESPAIR) and all(p.seat != case.seat for p in case.view.played)
    if case.hint.card is Card.VORTEX and not set(case.state.seats[case.seat].discards) - set(
        case.state.blocked
    ):
        return False
    return escapes and playable and case.hint.card in case.view.cards


def refill_hand(case):
    resisting = case.action.verb is Verb.RESIST
    in_time = case.game_goes_on or case.view.phase is Phase.EXPLORATION
    return in_time and (resisting or case.led_to(Happened.TOOK_BACK, Happened.CARD_RETURNED))


def fresh_start(case):
    own = case.view.of(case.seat)
    short = own.will < game.MAX_WILL or own.pile_size
    return case.action.verb is Verb.GIVE_UP and short and not case.followed[0].winner


def advance_rescue(case):
    moved = any(e.kind is Happened.RESCUE_MOVED and e.seat == case.seat for e in case.followed[1])
    in_time = case.game_goes_on or case.view.phase is Phase.EXPLORATION
    return moved or (in_time and case.led_to(Happened.MARKER_PLACED))


def new_place(case):
    return case.game_goes_on and case.led_to(Happened.PLACE_GAINED)


def restore_will(case):
    return case.led_to(Happened.WILL_GAINED)


def best_on_offer(case):
    """A drawn move is the likeliest of its draw. Any other move does not depend on the dice."""
    draws = []

    def record(options, weights, rng):
        draws.append(dict(zip(options, weights, strict=True)))
        return case.action

    again = decide(case.view, replace(HARD, pick=record), Random(0)).action
    return again == case.action and all(draw[again] == max(draw.values()) for draw in draws)


def prepare(case):
    if case.seat == CREATURE:
        return case.game_goes_on and case.effect is Card.TRACKING
    return case.game_goes_on and case.action.power in (RIVER, Place.ARTEFACT) and len(case.view.hand) > 1


def avoid_token(case):
    def hit(position, seat, place):
        tests = (hazards.is_caught, hazards.is_struck, hazards.is_targeted)
        return {test for test in tests if test(position, seat, place)}

    view, events = case.view, case.followed[1]
    if view.prompt.kind is Ask.RIVER:
        (returned,) = set(view.laid) - {case.action.place}
        return hit(view, case.seat, returned) and not hit(view, case.seat, case.action.place)
    after, moved = hazards.Position(view.tokens, view.played), {}
    for event in events:
        if event.kind is Happened.SWAPPED:
            return hit(view, case.seat, event.places[0]) and not hit(view, case.seat, event.places[1])
        if event.kind is Happened.CARD_PLAYED:
            after = after.with_card(event.card, event.seat)
        elif event.kind is Happened.TOKEN_MOVED:
            after = after.with_token(event.token, event.place)
        elif event.kind is Happened.VISIT_MOVED:
            moved[event.seat, event.places[0]] = event.place
    return any(
        hit(view, v.seat, v.place) and not hit(after, v.seat, moved.get((v.seat, v.place), v.place))
        for one in view.hunted
        for v in one.visits
    )


def least_loss(case):
    """It gives something up, and no other card of that kind is worth less."""

    def worth(action):
        if action.card:
            return SURVIVAL_WORTH[action.card].usual
        return case.judge.values.held[action.place - 1] - (action.place in case.view.blocked)

    if case.action.verb is Verb.LOSE_WILL:
        return case.judge.worth(case.judge.own, will=-1) >= case.judge.worth(case.judge.own, lose=2) - 0.01
    discards = [one for one in case.view.prompt.options if one.verb is Verb.DISCARD]
    return case.action in discards and worth(case.action) == min(map(worth, discards))


def hinder_creature(case):
    """Afterwards the Creature has fewer cards, may play none, or cannot see the piles."""
    before, after = (game.view(state, CREATURE) for state in (case.state, case.followed[0]))
    return (
        after.hunt_size < before.hunt_size
        or after.hunt_plays_left < before.hunt_plays_left
        or (after.hunted[0].discards is None and before.hunted[0].discards is not None)
    )


def likely_there(case):
    chance = Harm(case.judge, case.forecast).presence(case.action.place)
    return case.action.place in case.possible and 10 <= case.hint.percent == round(100 * chance)


def hurts_most(case):
    if case.action.verb is Verb.PLACE and case.view.phase is Phase.HUNTING:
        return case.possible & set(covered(case.action))
    if case.view.prompt.kind is Ask.NAME_PLACE:
        return any(visit.place is case.action.place for one in case.view.hunted for visit in one.visits)
    return case.seat == CREATURE and case.action.verb in (Verb.PLAY, Verb.PLACE, Verb.NAME, Verb.MOVE_VISIT)


def catch(case):
    target = case.action.target
    before = case.state.seats[target].visit(case.action.other).place
    return hazards.is_caught(case.view, target, case.action.place) > hazards.is_caught(
        case.view, target, before
    )


def slow_rescue(case):
    return case.effect is Card.STASIS or (case.effect is Card.INTERFERENCE and case.possible & {BEACH, WRECK})


def check(reason, games):
    """Check a spread of the hints by the function named after their reason. Returns how many exist."""
    holds, found = (
        globals()[reason.value],
        [case for seed in range(games) for case in cases(FIRST_SEED + seed)[reason]],
    )
    assert [
        (case.view.round, case.hint) for case in found[:: 1 + len(found) // MOST_CASES] if not holds(case)
    ] == []
    return len(found)


@pytest.mark.parametrize("reason", Reason)
def test_a_reason_is_true_whenever_it_is_given(reason):
    check(reason, QUICK_GAMES)


@pytest.mark.slow
@pytest.mark.parametrize("reason", Reason)
def test_every_reason_is_given_and_true_over_many_games(reason):
    assert check(reason, MANY_GAMES) > 0


def test_no_card_is_saved_for_later_on_the_last_move():
    def advice(rescue_left):
        table = Scenario().give(1, Card.WRONG_TRACK).board(rescue_left=rescue_left).explore(RIVER, ROVER)
        return game.ai.hint(table.hunt(LAIR, artemia=JUNGLE).view(1), Random(0))

    assert (advice(5).reason, advice(5).card) == (Reason.SAVE_CARD, Card.WRONG_TRACK)
    assert (advice(1).reason, advice(1).card) == (Reason.LAST_ROUND, None)


def test_a_scream_that_has_been_answered_does_not_end_the_game():
    table = Scenario(hunted=1).give(CREATURE, Card.SCREAM).seat(1, will=1, discards=RIVER)
    table.board(assimilation_left=1).explore(JUNGLE).play(Card.SCREAM).hunt(WRECK, target=JUNGLE)
    table.do(1, Verb.DISCARD, LAIR).do(1, Verb.DISCARD, ROVER)
    assert game.ai.hint(table.view(1), Random(0)).reason is Reason.REFILL_HAND


def test_vortex_is_no_escape_without_a_discard():
    def reasons(**seat):
        view = Scenario(hunted=1).give(1, Card.VORTEX).seat(1, **seat).view(1)
        return {game.ai.hint(view, Random(seed)).reason for seed in range(20)}

    assert Reason.HAS_ESCAPE in reasons(discards=LAIR)
    assert Reason.HAS_ESCAPE not in reasons()


def test_going_from_one_token_to_another_is_not_keeping_clear():
    table = Scenario(hunted=1).board(rescue_left=6).seat(1, lays_two=RIVER).explore((JUNGLE, BEACH))
    hint = game.ai.hint(table.hunt(JUNGLE, artemia=BEACH).view(1), Random(0))
    assert (hint.action.place, hint.reason) == (BEACH, Reason.BEST_ON_OFFER)
