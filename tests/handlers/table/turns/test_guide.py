"""Who gets lessons, when each is due, and when it counts as read."""

import pytest

from game import Card, Verb
from handlers import wiring
from handlers.screens import taps
from handlers.service import outbox
from handlers.storage.records import RECORDS
from handlers.table.people.record import Record, Score
from handlers.table.turns.guide import Moment, due
from handlers.table.viewing import scene_for
from local import driver
from tests.game.scenario import BEACH, LAIR, Scenario
from tests.handlers.table.turns.test_windows import dealt
from tests.handlers.test_pauses_tell_nothing import DEALS, what_the_group_sees


def due_for(table, seat, taught=()):
    view = table.view(seat)
    return due(Moment(view, view.prompt), taught)


def lessons(party, user):
    shown = scene_for(party.table, party.table.seat_of(user.id)).lessons
    assert party.panel(user).text.count("🎓") == len(shown)
    return shown


def test_each_side_starts_with_its_goal():
    table = Scenario(hunted=1).give(0, Card.STASIS)
    assert due_for(table, 1) == ("hunted_goal", "hide")
    assert due_for(table, 0) == ("creature_goal",)


def test_a_lesson_waits_until_it_matters():
    table, taught = Scenario(hunted=1), ("hunted_goal", "hide")
    assert due_for(table, 1, taught) == ()
    assert due_for(table.explore(BEACH).hunt(LAIR), 1, taught) == ("visit",)
    assert due_for(Scenario(hunted=1).explore(BEACH).hunt(BEACH), 1, taught) == ("collapsed",)


def test_a_hunted_who_has_laid_from_the_board_still_gets_the_first_lessons():
    table = Scenario(hunted=1).give(0, Card.STASIS).do(1, Verb.LAY, BEACH)
    assert due_for(table, 1) == ("hunted_goal", "hide")


@pytest.mark.parametrize(("discards", "taught"), [((), True), ((BEACH,), False)])
def test_the_beach_is_taught_only_while_someone_can_go_there(discards, taught):
    table = Scenario(hunted=1).board(marker=True).seat(1, discards=discards)
    assert (due_for(table, 1, ("hunted_goal", "hide", "resist")) == ("marker",)) == taught
    assert ("guard_beach" in due_for(table.explore(LAIR), 0)) == taught


def test_only_those_who_have_never_finished_a_game_are_taught(bot):
    party = bot.party()
    ann, bob, cho = party.users
    played = Record("Cho", (Score(1, False, False, games=1),))
    wiring.run(RECORDS.write(bot.services, cho.id, played, 0))
    party.begin()
    assert [lessons(party, user)[:1] for user in (ann, bob, cho)] == [
        ("creature_goal",),
        ("hunted_goal",),
        (),
    ]
    assert not any("🎓" in message.text for message in party.posts())


def test_a_lesson_is_not_spent_on_the_tap_that_first_opens_the_hand(bot):
    party = bot.party().open()
    for verb in ("volunteer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    bot.wait(10)
    bob = party.users[1]
    party.lay(bob, 2)
    assert lessons(party, bob) == ("hunted_goal", "hide")
    party.lay(bob, 3)
    assert not {"hunted_goal", "hide"} & set(lessons(party, bob))


def test_lessons_that_are_turned_off_stay_off_in_the_next_game(bot):
    party = bot.party().begin()
    ann, bob, _ = party.users
    board = party.board
    party.tap(bob, party.panel(bob), driver.carried(party.panel(bob), taps.StopLessons)[0][0])
    bot.wait(10)
    assert (lessons(party, bob), party.board) == ((), board)
    party.tap(ann, party.say(ann, "/end"), taps.End(party.table.id, "yes", ann.id))
    bot.wait(60)
    party.begin()
    assert (lessons(party, bob), lessons(party, ann)[:1]) == ((), ("creature_goal",))


def test_whoever_holds_a_card_for_later_learns_how_to_play_it(bot):
    party = dealt(bot, bob=(Card.WRONG_TRACK,), cho=(Card.AMPLIFIER,))
    _, bob, cho = party.users
    assert "For Wrong Track, tap Wait for me by the reveal." in party.panel(bob).text
    assert "To play Amplifier, plan it below." in party.panel(cho).text
    party.choose(bob, "lay")
    party.choose(cho, "lay")
    assert (lessons(party, bob), lessons(party, cho)) == (("wait_for_me",), ("plan_card",))


def test_the_group_cannot_tell_whether_anyone_is_being_taught(bot, monkeypatch):
    async def nobody(services, user):
        return False

    taught = what_the_group_sees(monkeypatch, DEALS[1], 180, 0)
    monkeypatch.setattr(outbox, "_is_new", nobody)
    assert what_the_group_sees(monkeypatch, DEALS[1], 180, 0) == taught
