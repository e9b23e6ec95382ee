"""A review in words. Its verdicts are made by hand, so that nothing here depends on the judge."""

import random

import pytest

import game
from game import Action, Card, Token, Verb
from game.ai.hints import Pattern, ShownHabit
from game.ai.review import Decision, Mistake, Review
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT
from handlers.screens import taps, words
from handlers.screens.layout import SMALL_PHONE_LINES, height
from handlers.screens.story import review
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import assert_sendable, buttons, text_of
from tests.handlers.screens.story_games import GAME, HOSTILE, scene_of, states


def told(table, chosen, better, chances=(30, 45)):
    mistake = Mistake(Decision(game.view(table.state, chosen.seat), chosen), better, *chances)
    return text_of(review.page(scene_of(table.state), Review(12, (mistake,), None)))


def test_a_mistake_gives_the_round_the_position_both_moves_and_what_the_better_was_worth():
    table = Scenario().seat(1, discards=(LAIR, JUNGLE, RIVER, BEACH))
    assert told(table, Action(1, Verb.LAY, ROVER), Action(1, Verb.RESIST)).splitlines() == [
        "🔍 Your review",
        "I judged 12 choices, only by what you could know then. This one cost you most:",
        "",
        "Round 1 · ❤️3, holding ⑤",
        "❌ You chose your place too soon.",
        "💡 Better first: Resist (❤️−1)",
        "It takes back up to 2 discards, so you are harder to guess.",
        "📈 Chance of winning: ❌ 30%, 💡 45%",
    ]


def test_a_place_is_set_against_the_better_one_with_both_powers():
    lines = told(Scenario(), Action(1, Verb.LAY, ROVER), Action(1, Verb.LAY, JUNGLE)).splitlines()
    assert lines[4:8] == [
        "❌ You chose: Go to ⑤Rover",
        "Rover: Gain a new Place card, one of 6 to 10.",
        "💡 Better: Go to ②Jungle",
        "Jungle: Get this card back, with 1 discard.",
    ]


def test_a_token_is_explained_by_who_could_be_there_and_no_chance_is_certain():
    table = Scenario().seat(1, discards=BEACH).explore(LAIR, RIVER)
    chosen, better = (Action(0, Verb.PLACE, place, token=Token.CREATURE) for place in (WRECK, BEACH))
    text = told(table, chosen, better, (0, 100))
    assert "on ⑧Wreck\nThe cards on show told you that nobody was there.\n" in text
    assert "💡 Better: Put 👾 on ④Beach\n🐼 could be there." in text
    assert "❌ 1%, 💡 99%" in text


def test_no_place_is_called_empty_while_a_hunted_could_still_resist_and_go_there():
    table = Scenario(hunted=1).give(0, Card.FORCE_FIELD).seat(1, discards=(LAIR, JUNGLE))
    table.play(Card.FORCE_FIELD)
    chosen = Action(0, Verb.PLACE, LAIR, token=Token.TARGET, other=JUNGLE)
    assert "nobody" not in told(table, chosen, Action(0, Verb.PLACE, BEACH, token=Token.TARGET, other=ROVER))


@pytest.mark.parametrize("language", LANGUAGES)
def test_three_mistakes_fit_a_small_phone_and_still_explain_the_better_move(language):
    state = Scenario().state
    chosen, better = Decision(game.view(state, 1), Action(1, Verb.LAY, RIVER)), Action(1, Verb.LAY, JUNGLE)
    screen = review.page(scene_of(state, language), Review(29, (Mistake(chosen, better, 30, 45),) * 3, None))
    assert height(screen) <= SMALL_PHONE_LINES
    assert screen.text.count(words.place_effect(Translator(language), JUNGLE, state.options.edition)) == 3


def test_taking_a_card_back_is_not_explained_as_using_its_power():
    table = Scenario(hunted=1).seat(1, discards=(JUNGLE, LAIR)).explore(ROVER).hunt(RIVER)
    table.until_asked(1, game.Ask.VISIT)
    chosen = Action(1, Verb.TAKE_BACK, JUNGLE)
    assert "Jungle:" not in told(table, chosen, Action(1, Verb.POWER, WRECK, power=ROVER))
    assert "Jungle:" in told(table, chosen, Action(1, Verb.TAKE_BACK, LAIR))


def test_a_second_card_is_set_beside_the_first():
    table = Scenario().seat(1, lays_two=RIVER)
    table.do(1, Verb.LAY, BEACH)
    assert "Round 1 · a second card, beside ④Beach" in told(
        table, Action(1, Verb.READY), Action(1, Verb.LAY, ROVER)
    )


def test_a_pass_in_a_window_is_set_against_the_card():
    table = Scenario().give(1, Card.DODGE).explore(LAIR, RIVER).hunt(LAIR)
    text = told(table, Action(1, Verb.PASS), Action(1, Verb.PLAY, card=Card.DODGE))
    assert "You chose: Play no card\n💡 Better: Play Dodge\nIgnore 👾 this round." in text


def test_it_says_so_when_there_is_nothing_to_fault_or_to_judge_and_when_moves_are_left_out():
    scene = scene_of(Scenario().state)
    clean, empty = (review.page(scene, Review(judged, (), None)) for judged in (9, 0))
    assert ("nothing to fault" in clean.text, clean.keyboard) == (True, ())
    assert ("no choice of your own" in empty.text, "nothing to fault" in empty.text) == (True, False)
    assert "older version" not in clean.text
    assert "up to round 4 were saved by an older version" in review.page(scene, Review(9, (), None), 4).text


@pytest.mark.parametrize("pattern", Pattern)
@pytest.mark.parametrize("seat", [0, 1])
def test_every_habit_is_told_with_its_count(pattern, seat):
    habit = ShownHabit(pattern, seat, 5, 7, BEACH)
    last = text_of(review.page(scene_of(Scenario().state), Review(9, (), habit))).splitlines()[-1]
    assert ("5" in last, "7" in last, "Beach" in last) == (True, True, pattern is Pattern.FAVOURITE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_three_mistakes_fit_a_whisper_and_lead_to_their_rounds(language):
    rng, played, mistakes = random.Random(1), states(5), []
    for state in played[:-1]:
        view = game.view(state, game.waiting_for(state)[0])
        options = [action for action in view.prompt.options if not action.undoes]
        if len(options) > 1:
            chosen, better = rng.sample(options, 2)
            mistakes.append(Mistake(Decision(view, chosen), better, 30, 45))
    scene, habit = scene_of(played[-1], language, HOSTILE), ShownHabit(Pattern.FAVOURITE, 1, 10, 12, ROVER)
    assert len(mistakes) > 50
    for start in range(0, len(mistakes), 3):
        three = tuple(mistakes[start : start + 3])
        screen = review.page(scene, Review(100, three, habit), 10)
        assert_sendable(screen, PANEL_LIMIT)
        rounds = sorted({one.decision.view.round for one in three})
        assert [taps.decode(one.data) for one in buttons(screen)] == [taps.SeeRound(GAME, n) for n in rounds]
