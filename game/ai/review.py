"""A player's review: their costliest decisions, judged only by what they could know."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from game.actions import Action, Verb
from game.ai.decisions import hiding, hunting
from game.ai.decisions.dispatch import weigh
from game.ai.decisions.patterns import habits_of, strongest
from game.ai.decisions.reasons import percent
from game.ai.forecasts.equilibrium import Habits, offers, solve
from game.ai.forecasts.harm import Harm
from game.ai.forecasts.payoffs import Forecast, payoffs_of
from game.ai.hints import ShownHabit
from game.ai.judge import Judge
from game.ai.levels import HARD
from game.ai.lookahead.search import is_a_guess
from game.ai.memory import recall
from game.ai.mixing import shares
from game.ai.model.network import trained
from game.claims import Claim
from game.options import CREATURE
from game.state import filled
from game.views import View

MOST_MISTAKES = 3
COSTLY = 0.02
"""The least loss of the side's chance of winning that counts as a mistake."""
SOMETIMES = 0.02
"""A place that sound play picks this often is never a mistake."""


class Decision(Struct, frozen=True):
    """One answer, with the seat's view just before it and the claims that had been made by then."""

    view: View
    action: Action
    claims: tuple[Claim, ...] = ()

    @property
    def is_a_choice(self) -> bool:
        return len(_options(self.view)) > 1


class Mistake(Struct, frozen=True):
    decision: Decision
    better: Action
    chance: int
    """The side's chance of winning after the move that was made, in percent."""
    better_chance: int
    """The same after the better move."""


class Review(Struct, frozen=True):
    judged: int
    """How many of the decisions left a real choice."""
    mistakes: tuple[Mistake, ...]
    """The costliest, at most `MOST_MISTAKES`, in the order of the game."""
    habit: ShownHabit | None
    """The strongest habit by which the other side could have read this player."""


def review(decisions: Sequence[Decision], ending: View | None = None) -> Review:
    """Judge one player's decisions in one game, given in order. Changes of mind may be among them.

    A view of the `ending` lets their last round count towards a habit too.
    """
    choices = [decision for decision in _final(decisions) if decision.is_a_choice]
    mistakes = [mistake for mistake in map(mistake_in, choices) if mistake]
    by_cost = sorted(mistakes, key=lambda one: one.better_chance - one.chance)
    # A card that stays unplayed for several rounds is one mistake, shown where it cost most.
    distinct = {one.better.card or at: one for at, one in enumerate(by_cost)}.values()
    costliest = [one for one in by_cost if one in distinct][-MOST_MISTAKES:]
    habit = _habit(choices, ending or decisions[-1].view) if choices else None
    return Review(len(choices), tuple(one for one in mistakes if one in costliest), habit)


def _final(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions without the changes of mind, and without what those took back."""
    kept: list[Decision] = []
    for decision in decisions:
        view, action = decision.view, decision.action
        if not action.undoes:
            kept.append(decision)
            continue
        # Lifting the tokens undoes every placing since they were last confirmed.
        undone = [
            one
            for one in kept
            if (one.view.exploration, one.view.tokens) == (view.exploration, view.tokens)
            and is_a_guess(one.view, one.action)
            and action.place in (None, one.action.place)
        ]
        kept = [one for one in kept if all(one is not other for other in undone)]
    return kept


def _options(view: View) -> list[Action]:
    return [action for action in filled(view.prompt).options if not action.undoes]


def _habit(choices: Sequence[Decision], last: View) -> ShownHabit | None:
    own = {one.view.round for one in choices if one.action.verb in (Verb.LAY, Verb.PLACE)}
    rounds = [past for past in recall(last.options, last.journal).rounds if past.number in own]
    return strongest(habits_of(choices[0].action.seat, rounds))


def mistake_in(decision: Decision) -> Mistake | None:
    """What was wrong with one decision that left a choice, if anything costly was."""
    view, made = decision.view, decision.action
    judge, options = Judge(view, trained(), decision.claims), _options(view)
    guesses = [action for action in options if is_a_guess(view, action)]
    lines = weigh(judge, HARD, options)
    chance = next(line.chance for line in lines if line.action == (guesses[0] if made in guesses else made))
    better = lines[0].action
    if better in guesses:
        # The line stands for every place, so the mix says which is better, and what this one fell short by.
        better, loss = _against_the_mix(judge, guesses, made)
        chance = max(0.0, chance - loss)
    if lines[0].chance - chance < COSTLY:
        return None
    return Mistake(decision, better, percent(chance), percent(lines[0].chance))


def _against_the_mix(judge: Judge, guesses: Sequence[Action], made: Action) -> tuple[Action, float]:
    """The place that sound play picks most, and the chance that a guess loses beside it.

    A guess loses nothing if it is sometimes right, either against good play or against what the other side
    had shown and said.
    """
    verdicts = []
    for forecast in _forecasts(judge):
        mix, worths = _rated(judge, forecast, guesses)
        better = max(guesses, key=lambda action: round(mix[action], 9))
        if made not in guesses or mix[made] >= SOMETIMES:
            return better, 0.0
        verdicts.append((better, (worths[better] - worths[made]) * forecast.payoffs.worths.unit))
        if verdicts[-1][1] < COSTLY:
            break
    return min(verdicts, key=lambda verdict: verdict[1])


def _forecasts(judge: Judge) -> Iterator[Forecast]:
    yield solve(payoffs_of(judge), Habits())
    yield HARD.forecast(judge)


def _rated(
    judge: Judge, forecast: Forecast, guesses: Sequence[Action]
) -> tuple[dict[Action, float], dict[Action, float]]:
    """Each guess's share of the mix, and its worth."""
    view, seat = judge.view, guesses[0].seat
    if seat == CREATURE:
        harm = Harm(forecast, view.played, view.possible_places)
        by_place = hunting.harm_by_place(view, harm, filled(guesses[0].token), counts_on_cards=True)
        weights = hunting.weights_of(view, forecast, guesses, by_place)
    else:
        places = forecast.payoffs.explorers[seat - 1].places
        by_place = dict(zip(places, offers(forecast, seat - 1), strict=True))
        weights = hiding.weights_of(forecast, guesses, hiding.held_escape(judge, forecast, guesses))
    worths = {action: sum(by_place[place] for place in hunting.covered(action)) for action in guesses}
    return dict(zip(guesses, shares(weights), strict=True)), worths
