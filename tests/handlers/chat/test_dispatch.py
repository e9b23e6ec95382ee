"""Each way in which an update can fail gets a true answer, or a retry."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from handlers import wakeup
from handlers.limits import GUARD_DELAY
from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.refusal import Denial
from local.lambda_events import sqs_event
from tests.handlers.denials import denial
from tests.handlers.harness import TOKEN
from tests.handlers.parties import board_is_current


@pytest.fixture
def party(bot):
    party = bot.party().begin()
    bot.wait(60)
    return party


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_made_up_callback_data_is_refused_and_changes_nothing(bot, party, data):
    field = st.sampled_from([party.table.id, "0", "7", "-1", "99999999999999999999", "1e3", "", "null", "é"])
    shaped = st.tuples(st.sampled_from("laiuosknre?"), st.lists(field, max_size=5)).map(
        lambda parts: ":".join([parts[0], *parts[1]])
    )
    before = party.table
    update = bot.people.tap(party.users[1], party.board, data.draw(shaped | st.text(max_size=80)))
    assert bot.people.answer_to(bot.send(update)).text
    assert party.table == before


@pytest.mark.parametrize("message", ["inaccessible", "absent"])
def test_a_tap_works_without_its_message(bot, party, message):
    bob = party.users[1]
    update = bot.people.tap(bob, party.board, party.place(2), inaccessible=True)
    manual = bot.people.tap(bob, party.board, party.board.button("Places"), inaccessible=True)
    solo = bot.people.tap(bob, party.board, taps.encode(taps.Solo("lobby")), inaccessible=True)
    for tap in (update, manual, solo):
        if message == "absent":
            del tap["callback_query"]["message"]
        assert bot.people.answer_to(bot.send(tap))
    assert party.laid(bob) == (2,)


def test_a_game_of_a_newer_format_is_left_untouched_with_a_clear_message(bot, party):
    key, place, board = GAMES.key(party.table.id), party.place(2), party.board
    bot.store.items[key] = item = bot.store.items[key]._replace(
        format=GAMES.format + 1, body=b"from the future"
    )
    assert denial(party.tap(party.users[1], board, place)) is Denial.NEWER_FORMAT
    for command in ("/new", "/end", "/board"):
        assert denial(party.say(party.host, command)) is Denial.NEWER_FORMAT
    assert "erased" in party.tap(party.host, party.say(party.host, "/forget"), "Yes").text
    bot.wait(600)
    assert bot.store.items[key] == item


@pytest.mark.parametrize("call", ["get", "put"])
def test_a_passing_fault_in_the_store_is_retried(bot, party, monkeypatch, call):
    async def fail(*_):
        raise Unavailable("throttled")

    update = party.tapping(party.users[1], party.board, party.place(2))
    with monkeypatch.context() as patch:
        patch.setattr(bot.store, call, fail)
        bot.send(update, expect=503)
        assert bot.people.answer_to(update) is None
        bot.time += 200
        event = sqs_event([json.dumps({"game": party.table.id}), "junk", json.dumps({"game": "x"})])
        failures = wakeup.handler(event, None)["batchItemFailures"]
        assert failures == [{"itemIdentifier": event["Records"][0]["messageId"]}]
    bot.send(update)
    assert party.laid(party.users[1]) == (2,)


def test_a_function_that_dies_after_saving_leaves_the_chat_to_a_wake_up(bot, party, monkeypatch):
    async def die(*_, **__):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr("handlers.chat.respond.catch_up", die)
        with pytest.raises(SystemExit):
            party.lay(party.users[1], 2)
    assert not board_is_current(party)
    bot.wait(GUARD_DELAY + 1)
    assert board_is_current(party)


@pytest.mark.parametrize("broken", ["handlers.screens.picture.draw", "game.ai.choose"])
def test_a_bug_in_the_picture_or_a_computer_player_is_logged_and_the_game_goes_on(
    bot, log, monkeypatch, broken
):
    monkeypatch.setattr(broken, lambda *_: 1 / 0)
    solo = bot.alone().begin().play()
    assert solo.table.stage == "over"
    assert any("ZeroDivisionError" in line for line in log)
    log.clear()


@pytest.mark.parametrize("wait", [0, 3600])
def test_a_damaged_game_is_logged_kept_and_announced_once_and_gives_up_its_room(bot, party, log, wait):
    key, board, place = GAMES.key(party.table.id), party.board, party.place(2)
    bot.store.items[key] = item = bot.store.items[key]._replace(body=b"damaged")
    bot.wait(wait)
    assert (denial(party.sees()[-1]) is Denial.DAMAGED) == bool(wait)
    assert denial(party.tap(party.users[1], board, place)) is Denial.DAMAGED
    assert denial(party.say(party.host, "/board")) is Denial.DAMAGED
    assert party.say(party.host, "/new").button("Begin")
    bot.wait(600)
    assert sum(denial(post) is Denial.DAMAGED for post in party.posts()) == 2
    assert bot.store.items[key] == item
    assert any("Damaged" in line for line in log)
    log.clear()


def test_logs_carry_ids_but_no_token_name_or_card(bot, log):
    party = bot.party().begin()
    bot.api.fail_next(status=401, description=f"Unauthorized {TOKEN}", times=3)
    party.play()
    text = "\n".join(log).lower()
    assert party.table.id in text
    assert "update_id" in text
    assert not any(word in text for word in (TOKEN.lower(), "lay.", "jungle", "bob", "dodge"))


def test_each_refusal_names_the_real_situation(bot):
    bot.publish_menus()
    party = bot.party().open()
    bob = party.users[1]
    assert "open right now" in party.say(party.admin, "/nextgame").text
    party.say(party.host, "/begin")
    bot.wait(30)
    assert party.table.id in party.say(bob, "/settings").text
    assert denial(party.lay(party.admin, 2)) is Denial.NOT_SEATED
    assert denial(party.tap(bob, party.board, taps.Lay(party.table.id, 99, 2))) is Denial.OLD_BOARD
    assert "Zed is not in this game" in party.say(party.host, "/kick Zed").text
    party.say(bob, "/leave")
    bot.wait(70)
    assert denial(party.say(bob, "/leave")) is Denial.ALREADY_LEFT
    ask = party.say(party.host, "/end")
    party.tap(party.host, ask, "Yes")
    assert denial(party.tap(party.host, ask, "Keep playing")) is Denial.OVER
    bot.wait(60)
    ending = party.posts()[-1]
    party.tap(party.host, ending, "Rematch")
    assert denial(party.tap(party.users[2], ending, "Rematch")) is Denial.REMATCH_OPEN
