import re

import pytest
from msgspec.structs import replace

from game import Card, Event, Happened, Options, Summary, Team, Tokens, Verb
from handlers.messages import PANEL_LIMIT, units
from handlers.screens import taps
from handlers.screens.layout import LINE_WIDTH, width
from handlers.screens.story import race, titles
from handlers.screens.story.ending import ending
from handlers.screens.story.rounds import public_rounds, rounds
from handlers.screens.story.titles import Escape, EscapeKind, Guess
from local.standin.markup import parse_html
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.story_games import GAME, HOSTILE, finished, scene_of

OPTIONS = Options(5)
"""Rescue has 16 spaces to go, and Assimilation 10."""


def told(table, language="en"):
    return parse_html(ending(scene_of(table.finish_round(99).state, language)).text).plain


def played(table):
    return public_rounds(table.state.journal)


def raced(*moves):
    """Rounds in which Rescue and Assimilation move so many spaces each."""
    journal, rescue, assimilation = [], OPTIONS.rescue_start, OPTIONS.assimilation_start
    for number, (rescued, assimilated) in enumerate(moves, 1):
        rescue, assimilation = rescue - rescued, assimilation - assimilated
        journal += [Event(Happened.RESCUE_MOVED, number)] * rescued
        journal += [Event(Happened.ASSIMILATION_MOVED, number)] * assimilated
        summary = Summary(rescue, assimilation, False, Tokens(), (), ())
        journal.append(Event(Happened.ROUND_ENDED, number, summary=summary))
    return rounds(journal)


def tour(table, *hunts):
    """Amy walks 1, 2, 3, 4 and Bob 2, 3, 4, 5, for as many rounds as the Creature has places."""
    for number, place in enumerate(hunts, 1):
        table.explore(*[(LAIR, JUNGLE, RIVER, BEACH, ROVER)[number - 1 + seat] for seat in (0, 1)])
        table.hunt(place).finish_round(number)
    return played(table)


def test_the_deciding_catch():
    table = Scenario().board(assimilation_left=1).explore(LAIR, RIVER).hunt(RIVER)
    assert told(table).startswith(
        "🏆 Victory for the Creature\n👾Cyd\nIn round 1, 🐼Bob was caught at ③River,"
    )
    assert "第 1 回合，🐼Bob 在③河流被抓到" in told(table, "zh")


def test_the_deciding_anticipation():
    table = Scenario(hunted=1).board(assimilation_left=2).give(0, Card.ANTICIPATION).explore(RIVER)
    assert "③River, and Anticipation added" in told(table.play(Card.ANTICIPATION).hunt(RIVER))


def test_the_deciding_collapse_names_all_who_share_it():
    table = Scenario(edition="rulebook").board(assimilation_left=2).seat(1, will=1).seat(2, will=1)
    assert "🦊Amy, 🐼Bob ran out of Will" in told(table.explore(RIVER, RIVER).hunt(RIVER))


def test_the_deciding_give_up():
    table = Scenario().board(assimilation_left=1).seat(2, will=1).do(2, Verb.GIVE_UP)
    assert "🐼Bob gave up" in told(table)


def test_the_deciding_power():
    table = Scenario().board(rescue_left=1).seat(1, owns=WRECK).explore(WRECK, LAIR)
    text = told(table.hunt(RIVER, artemia=RIVER).power(1, WRECK))
    assert "Victory for the Hunted\n🦊Amy, 🐼Bob\nIn round 1, 🦊Amy used the Wreck" in text


def test_holding_out():
    table = Scenario().board(rescue_left=1).explore(LAIR, LAIR).hunt(RIVER, artemia=RIVER)
    assert "held out to the end of round 1" in told(table)


def test_the_turning_point_of_a_comeback_is_the_last_change_of_lead():
    game = raced((1, 3), (1, 0), (3, 0), (1, 2), (1, 0), (2, 0), (7, 0))
    point = race.turning_point(game, OPTIONS, Team.HUNTED)
    assert (point.round.number, point.comeback) == (6, True)
    assert race.lead_changes(game, OPTIONS) == 3


def test_without_a_comeback_the_turning_point_is_the_biggest_gain():
    point = race.turning_point(raced((1, 0), (1, 2), (1, 4), (1, 2), (0, 2)), OPTIONS, Team.CREATURE)
    assert (point.round.number, point.comeback) == (3, False)


def test_a_procession_has_no_turning_point():
    assert race.turning_point(raced(*[(1, 0)] * 16), OPTIONS, Team.HUNTED) is None


@pytest.mark.parametrize(
    ("length", "turning", "shown"),
    [
        (1, None, [1]),
        (5, 2, [1, 2, 3, 4, 5]),
        (14, None, [2, 5, 8, 11, 14]),
        (14, 9, [2, 5, 9, 11, 14]),
        (14, 13, [2, 5, 8, 13, 14]),
    ],
)
def test_the_chart_shows_a_few_rounds_with_the_turning_point_and_the_last(length, turning, shown):
    game = raced(*[(1, 0)] * length)
    point = turning and race.TurningPoint(game[turning - 1], comeback=False)
    assert [round.number for round in race.milestones(game, point)] == shown


def test_the_chart_draws_the_tracks_as_the_board_does_and_gives_the_margin():
    table = Scenario().board(assimilation_left=2)
    tour(table, LAIR, WRECK, RIVER)
    assert told(table).split("\n\n")[1].splitlines()[:5] == [
        "📈 The race, by round",
        "1 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▱",
        "2 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▱",
        "3 🚀▰▱▱▱▱▱▱ 🌀▰▰▰▰▰▰▰",
        "Rescue ended 12 spaces short.",
    ]


def test_a_lead_taken_in_the_last_round_is_an_overtaking_at_the_finish():
    endings = [(state.round, ending(scene_of(state)).text) for state in finished()]
    assert any(re.search(f"round {last}, when \\w+ overtook at the finish", text) for last, text in endings)
    assert not any(re.search(f"round {last}, when \\w+ took the lead", text) for last, text in endings)


def test_never_caught_takes_four_rounds_and_no_catch():
    assert titles.never_caught(tour(Scenario(), WRECK, JUNGLE, WRECK, WRECK)) == [2]
    assert titles.never_caught(tour(Scenario(), WRECK, WRECK, WRECK)) == []


def test_never_caught_is_not_for_one_whom_only_the_end_of_the_game_spared():
    table = Scenario().board(assimilation_left=1)
    tour(table, WRECK, WRECK, WRECK)
    assert titles.never_caught(played(table.explore(ROVER, ROVER).hunt(ROVER))) == []


def test_the_best_guess_has_the_longest_odds():
    assert titles.best_guess(tour(Scenario(), LAIR, RIVER)) == Guess(1, (1,), 5)


def test_two_at_once_beat_longer_odds():
    table = Scenario()
    tour(table, JUNGLE)
    assert titles.best_guess(played(table.explore(ROVER, ROVER).hunt(ROVER).finish_round(2))) == Guess(
        2, (1, 2), 4
    )


def test_short_odds_earn_no_best_guess():
    assert titles.best_guess(tour(Scenario(), WRECK, WRECK, RIVER)) is None


def test_a_catch_by_detour_is_no_guess():
    table = Scenario(hunted=1).give(0, Card.DETOUR).explore(JUNGLE).hunt(RIVER).play(Card.DETOUR)
    (round,) = played(table.move(0, 1, JUNGLE, RIVER).finish_round())
    assert round.caught == [1]
    assert titles.best_guess([round]) is None


def test_a_dodge_is_a_closer_escape_than_a_later_near_miss():
    table = Scenario().seat(2, will=1).give(1, Card.DODGE).explore(RIVER, ROVER).hunt(RIVER).play(Card.DODGE)
    table.finish_round().explore(ROVER, LAIR).hunt(JUNGLE).finish_round(2)
    first, second = played(table)
    assert titles.closest_escape([second]) == Escape(2, 2, EscapeKind.NEXT_DOOR, JUNGLE)
    assert titles.closest_escape([first, second]) == Escape(1, 1, EscapeKind.EVADED, RIVER)


@pytest.mark.parametrize(("place", "escape"), [(RIVER, Escape(1, 1, EscapeKind.LURED, RIVER)), (LAIR, None)])
def test_wrong_track_is_an_escape_only_from_under_the_creature(place, escape):
    table = Scenario(hunted=1).give(1, Card.WRONG_TRACK).explore(place).hunt(RIVER)
    table.play(Card.WRONG_TRACK).pick(1, BEACH).finish_round()
    assert titles.closest_escape(played(table)) == escape


def test_the_vortex_is_an_escape():
    table = Scenario(hunted=1).seat(1, discards=ROVER).give(1, Card.VORTEX).explore(RIVER).hunt(RIVER)
    table.play(Card.VORTEX).finish_round()
    assert titles.closest_escape(played(table)) == Escape(1, 1, EscapeKind.SWAPPED, RIVER)


def test_the_strongest_signal_takes_two_spaces():
    table = Scenario(hunted=1).board(marker=True).seat(1, owns=WRECK)
    table.explore(WRECK).hunt(LAIR).power(1, WRECK).finish_round()
    assert titles.best_signaller(played(table)) is None
    table.explore(BEACH).hunt(LAIR).power(1, BEACH).finish_round(2)
    assert titles.best_signaller(played(table)) == (1, 2)


def test_a_game_without_feats_ends_without_titles():
    table = Scenario().board(rescue_left=1).explore(LAIR, LAIR).hunt(JUNGLE, artemia=RIVER)
    assert told(table).endswith("Turning point: none. It was won one step at a time.")


def test_an_unfinished_game_has_no_ending():
    with pytest.raises(ValueError, match="not over"):
        ending(scene_of(Scenario().state))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_endings_fit_keep_names_as_text_and_offer_a_rematch_and_the_replay(language):
    for state in finished():
        screen = ending(scene_of(state, language, HOSTILE))
        text = parse_html(screen.text)
        assert units(text.plain) <= PANEL_LIMIT
        winners = HOSTILE[:1] if state.winner == "creature" else HOSTILE[1 : len(state.seats)]
        assert all(name in text.plain for name in winners)
        chart = [line for line in text.plain.splitlines() if "▰" in line or "▱" in line]
        assert len(set(map(len, chart))) == 1
        assert max(map(width, chart)) <= LINE_WIDTH
        (rematch,), (replay,) = screen.keyboard
        assert rematch.label == {"en": "Rematch", "zh": "再來一局"}[language]
        assert (taps.decode(rematch.data), taps.decode(replay.data)) == (
            taps.Rematch(GAME),
            taps.Replay(GAME, 0),
        )


def test_the_ending_is_the_same_whoever_looks():
    for state in finished()[:12]:
        assert len({ending(scene_of(state, seat=seat)) for seat in (None, 0, 1)}) == 1


def test_a_very_long_game_ends_in_no_longer_a_message():
    scene = scene_of(finished()[11], names=HOSTILE)
    journal, last = scene.view.journal, scene.view.round
    again = [replace(event, round=event.round + lap * last) for lap in range(20) for event in journal]
    text = parse_html(ending(replace(scene, view=replace(scene.view, journal=tuple(again)))).text).plain
    assert f"\n{20 * last} 🚀" in text
    assert units(text) <= PANEL_LIMIT
