"""With the board off screen, a panel still says where the game stands."""

import game
from game import Action, Card, Verb
from game.ai.hints import Hint, Reason
from handlers.screens.play import notices
from handlers.screens.play.panel import panel, private_panel, solo_photo
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, SWAMP, Scenario
from tests.handlers.screens.scenes import labels_of, scene_of, states, text_of


def text(table, seat, **fields):
    return text_of(panel(scene_of(table.state, seat, **fields)))


def test_it_says_what_the_reveal_meant():
    table = Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR)
    assert "You were caught at ①Lair. You lost 2 Will." in text(table, 1)
    assert "No token is on your place." in text(table, 2)
    table.finish_round()
    assert "Last round: You caught 🦊Ann." in text(table, 0)
    assert "Last round: You were not caught." in text(table, 2)


def test_every_panel_has_both_tracks_and_a_question_or_whom_the_game_waits_for():
    for state in states(4, 3, pace="strict"):
        for seat in range(4) if not state.winner else ():
            scene = scene_of(state, seat)
            shown = text_of(panel(scene))
            assert f"🚀 {state.rescue_left}, 🌀 {state.assimilation_left}" in shown
            assert (
                "⏰" in shown if scene.prompt and scene.prompt.awaited and not scene.ahead else "⏳" in shown
            )


def test_a_cause_comes_before_its_question():
    shown = text(Scenario().board(rescue_left=6).explore(LAIR, BEACH).hunt(RIVER, artemia=LAIR), 1)
    assert shown.index("The Artemia token 🪐 costs you") < shown.index("Discard which")


def test_a_held_card_says_why_it_cannot_be_played():
    assert "it would have no effect" in text(Scenario().give(1, Card.ADRENALINE), 1)
    table = Scenario().give(0, Card.DESPAIR).give(1, Card.DODGE).do(0, Verb.PLAY, card=Card.DESPAIR)
    assert "not this round, because of Despair" in text(table, 1)


def test_a_copied_power_names_its_route():
    table = Scenario(hunted=1).give(1, Card.GATE).explore(JUNGLE).hunt(SWAMP).do(1, Verb.PLAY, card=Card.GATE)
    assert "Gate → ①Lair → ⑥Swamp" in text(table, 1)
    assert "Gate → ③River" in text(table, 1)
    assert "①Lair → ④Beach" in text(Scenario(hunted=1).explore(LAIR).hunt(BEACH), 1)


def test_a_private_hand_names_its_group_and_links_to_it():
    scene = scene_of(Scenario().state, 1, group="<Fridays>", board_url="https://t.me/c/5/9")
    assert '<a href="https://t.me/c/5/9">&lt;Fridays&gt;</a>' in private_panel(scene).text


def test_a_forced_give_up_is_explained_to_its_player():
    table = Scenario().seat(1, discards=game.PLACES[:5], will=1)
    assert "had to Give Up" in text(table, 1)
    assert "had to Give Up" not in text(table, 2)
    assert "had to Give Up" not in text(Scenario().seat(1, will=1).do(1, Verb.GIVE_UP), 1)


def test_a_forced_move_of_the_last_round_joins_that_rounds_line():
    table = Scenario().board(rescue_left=6).seat(1, discards=game.PLACES[2:5])
    shown = text(table.explore(LAIR, BEACH).hunt(RIVER, artemia=LAIR).finish_round(), 1)
    assert "Last round: 🪐 struck you at ①Lair. You had to discard every Place card" in shown


def test_scream_and_toxin_say_when_they_left_no_choice():
    def hit_by(card, table):
        return text(table.give(0, card).explore(LAIR, BEACH).play(card).hunt(RIVER, target=LAIR), 1)

    assert "could not discard 2" in hit_by(Card.SCREAM, Scenario().seat(1, discards=game.PLACES[2:5]))
    assert "was your only one" in hit_by(Card.TOXIN, Scenario().give(1, Card.ADRENALINE))


def test_a_solo_caption_sets_a_cards_effect_apart_from_its_name():
    table = Scenario(hunted=1).give(0, Card.FIERCENESS).explore(LAIR).do(0, Verb.PLAY, card=Card.FIERCENESS)
    assert "played Fierceness (" in text_of(solo_photo(scene_of(table.state, 1, solo=True)))


def solo_text(table, seat, **fields):
    return text_of(solo_photo(scene_of(table.state, seat, solo=True, **fields)))


def test_a_solo_caption_has_both_tracks():
    assert "🚀13 🌀7" in solo_text(Scenario(hunted=1), 1).splitlines()[0]


def test_a_solo_caption_tells_of_a_blow_once_and_explains_the_card_behind_it():
    table = Scenario(hunted=1).give(0, Card.MUTATION).explore(LAIR).do(0, Verb.PLAY, card=Card.MUTATION)
    shown = solo_text(table.hunt(RIVER, artemia=LAIR), 1)
    assert shown.count("at ①Lair") == 1
    assert "⚡Mutation: " in shown


def test_a_solo_caption_explains_a_held_card_where_there_is_room_or_a_lesson_on_it():
    assert "Stasis (" in solo_text(Scenario(hunted=1).give(0, Card.STASIS), 0)
    crowded = Scenario(hunted=1).give(1, Card.DODGE)
    assert "Dodge (" not in solo_text(crowded, 1, lessons=("hunted_goal", "hide"))
    assert "Dodge (" in solo_text(crowded, 1, lessons=("hunted_goal", "survival_card"))


def test_taking_back_every_discard_is_explained_only_in_that_exploration():
    table = Scenario(hunted=1).seat(1, discards=LAIR).do(1, Verb.RESIST)
    assert "took back all" in text(table, 1)
    assert "took back all" not in text(table.explore(BEACH).hunt(RIVER), 1)
    assert "took back all" not in text(table.finish_round(), 1)


def test_a_hint_to_pass_names_the_button_that_is_there():
    scene = scene_of(Scenario(hunted=1).explore(BEACH).hunt(RIVER).state, 1)
    said = notices.hint(scene, Hint(Action(1, Verb.PASS), Reason.NOTHING_BETTER))
    assert said.splitlines()[0].removeprefix("💡 ") in labels_of(panel(scene))


def test_the_creature_is_told_which_cards_it_lost():
    table = Scenario().give(0, Card.STASIS).give(1, Card.STRIKE_BACK).do(1, Verb.PLAY, card=Card.STRIKE_BACK)
    assert "Strike Back took Stasis from you." in text(table, 0)
    assert "from you" not in text(table, 2)
