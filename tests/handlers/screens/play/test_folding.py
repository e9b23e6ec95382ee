"""What a hand folds away, and that More brings all of it back."""

import pytest
from msgspec.structs import replace

import game
from game import Verb
from game.ai.hints import Hint, Reason
from handlers.i18n.translator import Translator
from handlers.screens import taps
from handlers.screens.play import keyboards, notices
from handlers.screens.play.panel import panel
from handlers.screens.play.solo_panel import solo_photo
from handlers.table.scene import Opened, is_aiming
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, Scenario
from tests.handlers.screens.scenes import GAME, scene_of, states, tapped


def codes(screen):
    return {tap.code for tap in tapped(screen) if isinstance(tap, taps.Answer)}


def verbs(table, **fields):
    return {code.partition(".")[0] for code in codes(panel(scene_of(table.state, 1, **fields)))}


@pytest.mark.parametrize(("draw", "players", "edition"), [(panel, 4, "voyage"), (solo_photo, 2, "rulebook")])
def test_every_legal_action_is_at_most_one_tap_away(draw, players, edition):
    folded = 0
    for state in (state for seed in range(2) for state in states(players, seed, edition=edition)):
        for seat in filter(lambda seat: game.prompt(state, seat), range(players)):
            scene = scene_of(state, seat)
            legal, first = {action.code for action in game.legal_actions(state, seat)}, draw(scene)
            on_board = draw is panel and (is_aiming(scene.view) or legal == {"pass"})
            assert codes(first) or on_board or not scene.prompt.awaited
            if codes(first) != legal:
                folded += 1
                assert taps.More(GAME, 1) in tapped(first)
                assert codes(draw(replace(scene, opened=Opened(unfolded=True)))) == legal
    assert folded > 10


def test_give_up_shows_only_when_it_is_needed_or_taught():
    table = Scenario().seat(1, discards=(LAIR,), will=1)
    assert Verb.GIVE_UP not in verbs(table)
    assert Verb.GIVE_UP in verbs(table, lessons=("give_up",))
    assert Verb.GIVE_UP in verbs(Scenario().seat(1, discards=game.PLACES[:5], will=2))


@pytest.mark.parametrize(("place", "shown"), [(JUNGLE, {"power"}), (ROVER, {"power", "take_back"})])
def test_a_plain_take_back_is_folded_only_if_the_power_includes_it(place, shown):
    table = Scenario().seat(1, discards=(RIVER,)).explore(place, BEACH).hunt(LAIR)
    assert verbs(table) == shown
    assert verbs(table, unfolded=True) == {"power", "take_back", "pass"}


def test_a_hint_says_where_a_folded_option_is():
    scene = scene_of(Scenario().seat(1, discards=(LAIR,), will=1).state, 1)
    hint = Hint(game.Action(1, Verb.GIVE_UP), Reason.FRESH_START)
    assert "under More" in notices.hint(scene, hint, folds=True)
    assert "under More" not in notices.hint(replace(scene, opened=Opened(unfolded=True)), hint, folds=True)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_hand_and_its_board_keep_to_few_rows(language):
    rows = []
    for state in (
        state for seed in range(2) for state in states(5, seed) if state.round > 1 and not state.winner
    ):
        assert len(keyboards.under_picture(Translator(language), scene_of(state, None, language))) <= 3
        rows += [len(panel(scene_of(state, seat, language)).keyboard) for seat in game.waiting_for(state)[:1]]
    assert sum(count <= 4 for count in rows) > 0.95 * len(rows)
