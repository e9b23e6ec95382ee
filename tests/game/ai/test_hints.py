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
from game import CREATURE, Ask, Card, Happened, Phase, Team, Token, Verb, hazards
from game.ai import Claim, Manner, Reason
from game.ai.decisions.dispatch import decide
from game.ai.decisions.hunting import covered
from game.ai.forecasts.harm import Harm
from game.ai.hints import Pattern
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.state import freeze, thaw
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario, in_effect

QUICK_GAMES, MANY_GAMES = 5, int(os.environ.get("HINT_GAMES", 40))
FIRST_SEED = int(os.environ.get("FIRST_SEED", 0))
MOST_CASES = 4 * MANY_GAMES


class Case:
    """One hint, with the true state around it."""

    def __init__(self, state, view, hint, claims=()):
        self.claims = claims
        self.state, self.view, self.hint, self.action, self.seat = state, view, hint, hint.action, view.seat

    @cached_property
    def forecast(self):
        return HARD.forecast(Judge(self.view, HARD.model(), self.claims))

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

    def rest_of_the_round(self, action):
        """The true game after this move, if no unseen card is played and everyone plays as `hard`."""
        table = thaw(self.state)
        table.survival_deck = (Card.SMOKESCREEN,) * len(table.survival_deck + table.survival_discards)
        for other in table.seats:
            other.cards = other.cards if other.number == self.seat else ()
        state, events = game.reduce(freeze(table, self.state.journal), action)
        while (seats := game.waiting_for(state)) and state.round == self.view.round:
            state, more = game.reduce(state, game.ai.choose(game.view(state, seats[0]), "hard", Random(0)))
            events += more
        return state, events

    def hit_after(self, action, *kinds):
        return {event.seat for event in self.rest_of_the_round(action)[1] if event.kind in kinds}

    @property
    def others(self):
        return [one for one in self.view.prompt.options if not one.undoes and one != self.action]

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
    if case.action.verb is Verb.PLACE:
        # Everywhere else is empty, or is taken care of already.
        tokens = case.view.draft or case.view.tokens
        spoilt = {place for place in game.PLACES if tokens.at(place)} | {
            *case.view.ineffective,
            *case.view.blocked,
        }
        return case.action.token is not Token.CREATURE and bool(spoilt)
    return all(one.verb in (Verb.PASS, Verb.READY) for one in case.others)


def save_card(case):
    offered = any(one.verb is Verb.PLAY and one.card is case.hint.card for one in case.others)
    return offered and case.action.verb in (Verb.PASS, Verb.READY)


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


def last_round(case):
    return case.rest_of_the_round(case.action)[0].winner is not None


def hide_there(case):
    return case.hint.percent == round(100 * case.forecast.creature[case.action.place - 1])


def has_escape(case):
    escapes = case.hint.card in (Card.DODGE, Card.WRONG_TRACK, Card.VORTEX)
    playable = not in_effect(case.view, Card.DESPAIR) and all(p.seat != case.seat for p in case.view.played)
    can_swap = set(case.state.seats[case.seat].discards) - set(case.state.blocked)
    usable = (
        playable and case.hint.card in case.view.cards and (can_swap or case.hint.card is not Card.VORTEX)
    )
    return hide_there(case) and escapes and usable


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
    """It does not depend on the dice."""
    return game.ai.hint(case.view, Random(1), case.claims) == case.hint


def avoid_token(case):
    if case.view.prompt.kind is Ask.RIVER:
        (returned,) = set(case.view.laid) - {case.action.place}
        tests = hazards.is_caught, hazards.is_struck, hazards.is_targeted
        return any(test(case.view, case.seat, returned) for test in tests)
    kinds = Happened.CAUGHT, Happened.STRUCK, Happened.TARGETED
    hit = case.hit_after(case.action, *kinds)
    return any(case.hit_after(other, *kinds) - hit for other in case.others)


def likely_there(case):
    chance = Harm(case.forecast, case.view.played, case.view.possible_places).presence(*covered(case.action))
    return case.possible & set(covered(case.action)) and case.hint.percent == round(100 * chance)


def catch(case):
    caught = case.hit_after(case.action, Happened.CAUGHT)
    return any(caught - case.hit_after(other, Happened.CAUGHT) for other in case.others)


def slow_rescue(case):
    left = case.rest_of_the_round(case.action)[0].rescue_left
    return any(left > case.rest_of_the_round(other)[0].rescue_left for other in case.others)


def has_its_figure(case):
    """A drawn place gives its share of the draw, and any other move the best two chances of its lines."""
    figures = []

    def pick(options, weights, rng):
        figures.append(max(1, round(100 * weights[options.index(case.action)] / sum(weights))))
        return case.action

    def follow(lines, rng):
        figures.append(pytest.approx([100 * line.chance for line in lines[:2]], abs=1))
        return lines[0]

    decide(case.view, replace(HARD, pick=pick, follow=follow), Random(0), case.claims)
    if case.hint.reason is Reason.NOTHING_BETTER:
        return case.hint.share is case.hint.chances is None
    return figures[-1] == (case.hint.share or list(case.hint.chances))


def check(reason, games):
    """Check a spread of the hints by the function named after their reason. Returns how many exist."""
    holds, found = (
        globals()[reason.value],
        [case for seed in range(games) for case in cases(FIRST_SEED + seed)[reason]],
    )
    assert [
        (case.view.round, case.hint)
        for case in found[:: 1 + len(found) // MOST_CASES]
        if not (holds(case) and has_its_figure(case))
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


def test_the_chance_in_a_hint_is_that_of_the_real_position_after_the_move():
    table = Scenario(hunted=1).seat(1, owns=WRECK, discards=RIVER).explore(WRECK).hunt(LAIR)
    hint = game.ai.hint(table.view(1), Random(0))
    assert hint.action.power is WRECK
    after = table.act(hint.action).view(1)
    assert after.round == 2
    assert hint.chances[0] == round(100 * game.ai.winning_chance(after, Team.HUNTED))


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
