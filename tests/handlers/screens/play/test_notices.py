import pytest
from msgspec.structs import replace

from game import PLACES, Action, Card, Refusal, Verb
from game.ai.hints import Hint, Pattern, Reason, ShownHabit
from handlers.i18n.translator import Translator
from handlers.messages import NOTICE_LIMIT, units
from handlers.screens import words
from handlers.screens.play import notices
from handlers.screens.play.panel import panel
from handlers.table.scene import Opened
from tests.game.scenario import BEACH, JUNGLE, RIVER, SOURCE, Scenario
from tests.handlers.screens.scenes import LANGUAGES, LONGEST_NAMES, labels_of, scene_of


def test_a_laid_place_is_confirmed_and_explained():
    scene = scene_of(Scenario().do(1, Verb.LAY, JUNGLE).state, 1)
    assert notices.laid(scene, 2, True) == "✅ You chose ②Jungle.\nGet this card back, with 1 discard."
    assert notices.laid(scene, 2, False).startswith("✅ You had already chosen ②Jungle.")


@pytest.mark.parametrize(("edition", "may_decline"), [("voyage", True), ("rulebook", False)])
def test_a_second_card_is_asked_for_until_it_is_laid(edition, may_decline):
    table = Scenario(edition=edition).seat(1, lays_two=RIVER).do(1, Verb.LAY, JUNGLE)
    notice = notices.laid(scene_of(table.state, 1), 2, True)
    assert "Now tap a second place" in notice
    assert ("decline" in notice) == may_decline
    both = notices.laid(scene_of(table.do(1, Verb.LAY, BEACH).state, 1), 4, True)
    assert both.startswith("✅ You chose ②Jungle, ④Beach.\n④Beach: ")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("edition", ["voyage", "rulebook"])
def test_a_refused_place_is_still_explained_in_full(language, edition):
    t, scene = Translator(language), scene_of(Scenario(edition=edition).state, None, language)
    for reason in (None, *Refusal):
        for place in PLACES:
            notice = notices.nothing_played(scene, int(place), reason)
            assert notice.startswith(("Nothing was played: ", "沒有出牌："))
            assert notice.endswith(words.place_effect(t, place, edition))
            assert units(notice) <= NOTICE_LIMIT


DRAWN = (Reason.HIDE_THERE, Reason.HAS_ESCAPE, Reason.LIKELY_THERE)


def figure(reason):
    return {"share": 23} if reason in DRAWN else {"chances": (61, 48)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_for_a_hint_has_a_line_of_its_own(language):
    scene = scene_of(Scenario().state, 1, language, LONGEST_NAMES)
    action = Action(1, Verb.POWER, power=SOURCE, target=2)
    reasons = set(Reason) - {Reason.AGAINST_HABIT}
    hints = {
        reason: notices.hint(scene, Hint(action, reason, 37, Card.WRONG_TRACK, **figure(reason)))
        for reason in reasons
    }
    assert len(set(hints.values())) == len(reasons)
    card = words.card_name(Translator(language), Card.WRONG_TRACK)
    assert {reason for reason, hint in hints.items() if card in hint} == {Reason.SAVE_CARD, Reason.HAS_ESCAPE}
    assert all(LONGEST_NAMES[2] in hint and hint.endswith((".", "。")) for hint in hints.values())
    with_odds = {reason for reason, hint in hints.items() if "37%" in hint}
    assert with_odds == set(DRAWN)
    assert all(("23" if reason in DRAWN else "61%") in hint for reason, hint in hints.items())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_habit_is_named_with_its_count(language):
    scene = scene_of(Scenario().state, 1, language, LONGEST_NAMES)
    habits = [ShownHabit(pattern, 0, 11, 13, SOURCE) for pattern in Pattern]
    habits += [ShownHabit(pattern, 2, 11, 13, SOURCE) for pattern in (Pattern.FAVOURITE, Pattern.OBVIOUS)]
    action = Action(1, Verb.LAY, SOURCE)
    hints = [
        notices.hint(scene, Hint(action, Reason.AGAINST_HABIT, habit=habit, share=23)) for habit in habits
    ]
    assert len(set(hints)) == len(habits)
    assert all("11" in hint and "13" in hint and hint.endswith((".", "。")) for hint in hints)
    assert [LONGEST_NAMES[2] in hint for hint in hints] == [habit.seat == 2 for habit in habits]


def test_a_hint_for_the_only_move_compares_it_with_nothing():
    scene = scene_of(Scenario().give(0, Card.CLONE).state, 0)
    (ready,) = scene.prompt.options
    assert notices.hint(scene, Hint(ready, Reason.NOTHING_BETTER, 0)).endswith("your only move for now.")


def test_an_old_board_points_to_the_hand():
    assert "use My hand" in notices.nothing_played(scene_of(Scenario().state, None), 2, None)


def test_a_hint_to_pass_names_the_button_that_is_there():
    scene = scene_of(Scenario(hunted=1).explore(BEACH).hunt(RIVER).state, 1)
    said = notices.hint(scene, Hint(Action(1, Verb.PASS), Reason.NOTHING_BETTER))
    assert said.splitlines()[0].removeprefix("💡 ") in labels_of(
        panel(replace(scene, opened=Opened(unfolded=True)))
    )


def test_a_hand_that_offers_only_a_card_does_not_make_that_or_passing_the_only_move():
    scene = scene_of(Scenario().give(1, Card.WRONG_TRACK).explore(BEACH, RIVER).hunt(JUNGLE).state, 1)
    play, passing = scene.prompt.options
    scene = replace(scene, prompt=replace(scene.prompt, options=(play,)))
    kept = notices.hint(scene, Hint(passing, Reason.SAVE_CARD, card=play.card, chances=(61, 48)))
    assert kept.startswith("💡 Play no card\n")
    assert "61%" in kept
    assert "61%" in notices.hint(scene, Hint(play, Reason.AVOID_TOKEN, chances=(61, 48)))


@pytest.mark.parametrize(("share", "mixes"), [(22, True), (49, True), (50, False), (100, False)])
def test_a_hint_for_a_place_that_is_mostly_not_picked_says_to_vary(share, mixes):
    hint = Hint(Action(1, Verb.LAY, RIVER), Reason.HIDE_THERE, 31, share=share)
    said = notices.hint(scene_of(Scenario().state, 1), hint)
    assert (f"{share} times in 100" in said, "Mix it up" in said) == (True, mixes)
