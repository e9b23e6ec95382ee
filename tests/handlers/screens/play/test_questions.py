"""What a question says, at the moments when a loose word would mislead."""

import pytest

import game
from game import Ask, Card, Token, Verb
from handlers.screens.play.panel import panel
from tests.game.scenario import (
    ARTEFACT,
    BEACH,
    JUNGLE,
    LAIR,
    RIVER,
    ROVER,
    SHELTER,
    SOURCE,
    SWAMP,
    WRECK,
    Scenario,
)
from tests.handlers.screens.scenes import labels_of, open_page, scene_of, text_of, told


def manual(name, edition="voyage"):
    return text_of(open_page(name, edition=edition))


def after_vortex(table):
    table.seat(1, discards=BEACH).give(1, Card.VORTEX).give(0, Card.CLONE)
    table.explore((LAIR, RIVER) if table.view().of(1).lays_two else LAIR).hunt(LAIR).play(Card.VORTEX)
    return table.until_asked(0, Ask.AFTER_VORTEX).play(Card.CLONE)


def test_the_artefact_says_whom_it_can_move_before_it_is_paid_for():
    table = Scenario(hunted=3).seat(2, owns=ARTEFACT).explore(JUNGLE, ARTEFACT, BEACH).hunt(ROVER)
    assert "can move you or 🐸." in told(table, 2), "choosing ahead, while the first seat is still to finish"
    assert "can move you or 🐸." in told(table.passes(1), 2)
    assert {move.target for move in table.power(2, ARTEFACT, LAIR).options(2)} == {2, 3}


def test_the_last_seat_is_warned_that_the_artefact_moves_nobody_else():
    table = Scenario().seat(2, owns=ARTEFACT).explore(JUNGLE, ARTEFACT).hunt(ROVER).passes(1)
    assert "can move only you" in told(table, 2)
    assert "只能移動你自己" in told(table, 2, "zh")
    assert "The last seat can move nobody else" in manual("artefact")
    assert "last seat" not in manual("artefact", "rulebook")


@pytest.mark.parametrize(("edition", "struck"), [("voyage", False), ("rulebook", True)])
def test_a_token_move_shows_only_those_it_would_strike(edition, struck):
    table = Scenario(edition=edition).seat(2, owns=SOURCE).stack(Card.WRONG_TRACK).explore(JUNGLE, SOURCE)
    table.hunt(RIVER).passes(1).power(2, SOURCE).play(Card.WRONG_TRACK)
    assert ("👾→②Jungle🦊" in labels_of(panel(scene_of(table.state, 2)))) == struck
    assert ("turn is over are safe" in told(table, 2)) != struck
    assert table.pick(2, JUNGLE).finish_round().will[0] == 3 - struck


def test_vortex_gives_away_where_a_single_card_lies():
    table = after_vortex(Scenario(hunted=1))
    assert "They could be at: ④Beach\n" in told(table, 0)
    assert "Nobody can have chosen" not in told(table.place(Token.TARGET, BEACH), 0)


def test_vortex_leaves_a_second_card_unknown():
    table = after_vortex(Scenario(hunted=1).seat(1, lays_two=RIVER))
    assert "They could be at: ②Jungle, ③River, ④Beach, ⑤Rover\n" in told(table, 0)


def test_the_rover_shows_what_is_left():
    table = Scenario(edition="rulebook").seat(2, owns=(SWAMP, WRECK)).seat(1, owns=WRECK)
    table.explore(ROVER, BEACH).hunt(LAIR)
    assert "Left in the reserve: ⑥×1 ⑦×2 ⑧×0 ⑨×2 ⑩×2" in told(table, 1)
    assert "reserve" not in told(table, 2)


def test_the_river_warns_that_it_cancels_a_waiting_artefact():
    table = Scenario(edition="rulebook").seat(2, owns=ARTEFACT, lays_two=ARTEFACT)
    table.explore(BEACH, (RIVER, ARTEFACT)).hunt(LAIR)
    warning = "Using ③River cancels the ⑩Artefact"
    first = next(one for one in game.ahead(table.state, 2).options if one.place is ARTEFACT)
    use = next(one for one in game.ahead(table.state, 2, (first,)).options if one.power)
    assert warning in told(table, 2, draft=(first, use))
    assert "cancels" not in told(table.passes(1).act(first), 2)
    assert warning in told(table.act(use), 2)
    assert all("only the later counts" in manual(name, "rulebook") for name in ("river", "artefact"))


@pytest.mark.parametrize("creature", [ARTEFACT, BEACH])
def test_the_lair_names_persecution_when_it_cannot_return_the_pile(creature):
    table = Scenario(hunted=1, edition="rulebook").seat(1, discards=(JUNGLE, RIVER)).give(0, Card.PERSECUTION)
    table.explore(LAIR).play(Card.PERSECUTION).hunt(creature)
    assert "Persecution: No power gives back more than 1" in told(table, 1)


def test_chinese_tells_a_possibility_from_a_fact_and_a_duty_from_a_choice():
    assert "①母巢（誰都可能）" in told(Scenario().explore(LAIR, LAIR), 0, "zh")
    resisting = Scenario().seat(1, discards=(LAIR, JUNGLE, RIVER)).do(1, Verb.RESIST)
    assert "還要收 2 張" in told(resisting, 1, "zh")
    named = Scenario(hunted=1).give(0, Card.PHOBIA).explore(LAIR).play(Card.PHOBIA)
    assert "還要選 2 張" in told(named, 1, "zh")
    assert "收回所有棄牌或複製" in told(Scenario(edition="rulebook"), 1, "zh")


def test_a_cause_comes_before_its_question():
    shown = told(Scenario().board(rescue_left=6).explore(LAIR, BEACH).hunt(RIVER, artemia=LAIR), 1)
    assert shown.index("The Artemia token 🪐 costs you") < shown.index("Discard which")


def test_a_copied_power_names_its_route():
    table = Scenario(hunted=1).give(1, Card.GATE).explore(JUNGLE).hunt(SWAMP).do(1, Verb.PLAY, card=Card.GATE)
    assert "Gate → ①Lair → ⑥Swamp" in told(table, 1)
    assert "Gate → ③River" in told(table, 1)
    assert "①Lair → ④Beach" in told(Scenario(hunted=1).explore(LAIR).hunt(BEACH), 1)


def test_giving_up_warns_of_what_it_costs():
    assert "You lose ⑦." in told(Scenario().seat(1, owns=SHELTER, will=1), 1)
    assert "You lose" not in told(Scenario(edition="rulebook").seat(1, owns=SHELTER, will=1), 1)
    assert "the Creature wins at once" in told(Scenario().seat(1, will=1).board(assimilation_left=1), 1)


@pytest.mark.parametrize(("place", "warned"), [(SHELTER, True), (LAIR, True), (ROVER, False)])
def test_the_creature_is_warned_before_it_hunts_where_nobody_can_be(place, warned):
    table = Scenario(hunted=1).seat(1, discards=LAIR).explore(BEACH)
    table.act(next(option for option in table.options(0) if option.place is place))
    assert ("Nobody can have chosen" in told(table, 0)) == warned


@pytest.mark.parametrize(("discards", "cards"), [((LAIR,), ()), ((), (Card.GATE,))])
def test_a_place_that_is_used_up_names_who_used_it(discards, cards):
    table = Scenario().seat(2, discards=discards).give(2, *cards).explore(BEACH, BEACH).hunt(ROVER)
    assert "🦊Ann has already used ④Beach" in told(table.power(1, BEACH), 2)


@pytest.mark.parametrize(
    ("card", "works"), [(Card.VIRUS, False), (Card.ANTICIPATION, False), (Card.CLONE, True)]
)
def test_the_board_tells_the_creature_to_tap_a_place_only_if_that_is_enough(card, works):
    table = Scenario().give(0, card).explore(BEACH, BEACH).play(card)
    assert ("tap a place, then" in told(table, None)) == works
