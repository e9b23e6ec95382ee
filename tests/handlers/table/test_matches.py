"""A match's scoring, its turns and its end."""

import pytest
from msgspec.structs import replace

from handlers.messages import Room
from handlers.table.match import Match
from handlers.table.model import Table
from handlers.table.people import fairness, lobby, matches, seats
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person, Player
from handlers.table.settings import Settings
from handlers.table.summary import summary_of

ANN, BOB, CHO, DEE = (Person(user, name) for user, name in enumerate(("Ann", "Bob", "Cho", "Dee"), 1))
BLANK = Table(id="a" * 12, room=Room(-1), bot="bot", host=0, settings=Settings())


def opened(*people):
    table = matches.start(BLANK)
    for person in people:
        table = lobby.join(table, person)
    return lobby.choose_creature(table, people[0].user)


def played(table, margin):
    """The Creature wins by `margin` spaces, or loses if it is negative."""
    table = lobby.begin(table, 1, 0)
    for seat in range(len(table.seats)):
        table = table.with_player(seat, idle=False)
    state = replace(table.state, rescue_left=max(margin, 0), assimilation_left=max(-margin, 0))
    return replace(table, state=state).finished("over", 0)


def following(table, opener=ANN, gone=()):
    return lobby.rematch(BLANK, lobby.Again(table, frozenset(gone)), opener)


def standings(table):
    return [(one.place, one.name, one.points) for one in matches.score_of(table).standings]


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.why


def test_everyone_is_the_creature_once_and_equal_points_share_a_place():
    table, creatures = opened(ANN, BOB, CHO), []
    for margin in (2, -3, 2):
        last = played(table, margin)
        creatures.append((last.players[0].name, matches.is_over(last)))
        table = following(last)
    assert creatures == [("Ann", False), ("Bob", False), ("Cho", True)]
    assert standings(last) == [(1, "Ann", 5), (1, "Cho", 5), (3, "Bob", -10)]
    assert table.match == Match(), "what follows a podium is a new match"


def test_computers_neither_score_nor_take_a_turn():
    table = lobby.add_computer(opened(ANN, BOB))
    assert refusal(lobby.choose_creature, table, "computer") is Denial.PEOPLE_TAKE_TURNS
    assert matches.points(played(table, -4)) == {ANN.user: -4, BOB.user: 4}
    assert refusal(lobby.begin, seats.leave(table, BOB.user, 0), 1, 0) is Denial.MATCH_OF_ONE


def test_a_game_against_the_computers_creature_does_not_count_as_the_first():
    table = lobby.choose_creature(replace(opened(ANN, BOB), match=None), "computer")
    assert matches.start(table).lobby.creature == "random"
    assert following(matches.start(played(table, 3))).match == Match()


@pytest.mark.parametrize("presence", ["left", "away"])
@pytest.mark.parametrize(("margin", "points"), [(2, [4, -2, -2]), (-2, [-4, 0, 2])])
def test_walking_away_forfeits_a_gain_and_spares_no_loss(presence, margin, points):
    table = played(opened(ANN, BOB, CHO), margin).with_player(1, presence=presence)
    assert list(matches.points(table).values()) == points
    assert matches.due(table) == [CHO.user]


def test_being_removed_costs_nothing_unless_it_was_ones_own_wish():
    table = played(opened(ANN, BOB, CHO), 2).with_player(1, presence="kicked")
    assert list(matches.points(table.with_player(2, presence="kicked", quit=True)).values()) == [4, 0, -2]


def test_a_fairer_start_is_offered_only_before_the_first_game(monkeypatch):
    monkeypatch.setattr("game.ai.chances.opening_chance", lambda options, _: 0.5 - 0.1 * options.head_start)
    table = opened(ANN, BOB, CHO)
    table = seats.change_setting(table, "head_start", "3", 0)
    assert fairness.offer_for(summary_of(table))
    assert fairness.offer_for(summary_of(following(played(table, 1)))) is None


def test_a_latecomer_scores_from_the_next_game_and_gets_a_turn():
    table = played(opened(ANN, BOB), 3)
    table = table.with_seat(0, table.seats[0].taken_over(Player(DEE.user, DEE.name, "here"), 2))
    assert standings(table) == [(1, "Ann", 0), (2, "Bob", -3)]
    assert matches.due(following(table, BOB)) == [DEE.user, BOB.user]


def test_a_joiner_gets_a_turn_and_a_leaver_keeps_their_points_and_blocks_nothing():
    table = following(played(opened(ANN, BOB, CHO), -1))
    table = lobby.join(seats.leave(table, BOB.user, 0), DEE)
    assert refusal(lobby.volunteer, table, ANN) is Denial.HAD_A_TURN
    assert {lobby.begin(table, seed, 0).players[0].name for seed in range(12)} == {"Cho", "Dee"}
    last = played(following(played(lobby.volunteer(table, DEE), 3)), -2)
    assert matches.is_over(last)
    assert standings(last) == [(1, "Dee", 8), (2, "Bob", 1), (3, "Ann", -3), (4, "Cho", -6)]


def test_someone_who_left_the_group_after_a_game_keeps_what_they_won_in_it():
    table = following(played(opened(ANN, BOB, CHO), -2), gone=[BOB.user])
    assert (1, "Bob", 2) in standings(table)
    assert matches.due(table) == [CHO.user]


def test_a_stopped_game_does_not_count_and_its_creature_goes_again():
    second = following(played(opened(ANN, BOB, CHO), 1))
    running = lobby.begin(second, 1, 0)
    assert refusal(matches.end, running, 0) is Denial.MATCH_IN_PLAY
    again = following(seats.end(running, 0))
    assert (again.match, again.lobby.creature) == (second.match, BOB.user)


def test_when_the_last_who_is_due_leaves_only_the_podium_is_left():
    table = following(played(following(played(opened(ANN, BOB, CHO), 1)), 2))
    table = seats.leave(table, CHO.user, 0)
    assert refusal(lobby.begin, table, 1, 0) is Denial.ALL_HAD_A_TURN
    assert matches.is_over(matches.end(table, 0))


def test_a_match_of_one_game_is_only_switched_off():
    table = matches.end(following(played(opened(ANN, BOB), 1)), 0)
    assert (table.stage, table.match) == ("lobby", None)


def test_joiners_cannot_keep_a_match_going_for_ever():
    table = opened(ANN, BOB)
    for user in range(10, 10 + matches.MOST_GAMES):
        assert table.match.games == user - 10
        last = played(lobby.volunteer(table, Person(user, f"Guest {user}")), 1)
        table = seats.leave(following(last), user, 0)
    assert matches.is_over(last)


def test_a_new_name_follows_a_player_and_a_namesake_is_told_from_a_leaver():
    table = seats.leave(following(played(opened(ANN, BOB, CHO), 1)), CHO.user, 0)
    table = seats.rename(lobby.join(table, Person(9, "Cho")), Person(BOB.user, "Rob"))
    assert [name for _, name, _ in standings(played(table, 1))] == ["Ann", "Rob", "Cho (2)", "Cho"]


@pytest.mark.parametrize(("gone", "kept"), [((), 2), ((CHO.user,), 0)])
def test_a_head_start_lasts_while_the_table_keeps_its_size(gone, kept):
    table = seats.change_setting(opened(ANN, BOB, CHO), "head_start", "2", 0)
    assert following(played(table, 1), gone=gone).settings.head_start == kept
