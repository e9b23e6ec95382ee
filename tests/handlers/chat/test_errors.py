"""What Telegram, DynamoDB and the open internet can throw at the entries."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from handlers import wakeup, webhook
from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.storage.games import GAMES
from local.lambda_events import function_url_event, sqs_event
from tests.handlers.harness import SECRET, TOKEN

PERSON_UNREACHABLE = [
    "Forbidden: bot was blocked by the user",
    "Forbidden: user is deactivated",
    "Forbidden: bot can't initiate conversation with a user",
]


@pytest.fixture
def party(bot):
    party = bot.party().begin()
    bot.wait(60)
    return party


def board_is_current(party):
    return "Bob" not in next(line for line in party.board.text.splitlines() if "Waiting for" in line)


@pytest.mark.parametrize("secret", [None, "", "wrong", SECRET + "x", "密碼"])
def test_a_wrong_secret_gets_401_and_touches_nothing(bot, monkeypatch, secret):
    party = bot.party()
    monkeypatch.setattr("handlers.wiring.services", None)
    event = function_url_event(bot.people.say(party.host, party.chat, "/new"), secret)
    assert webhook.handler(event, None)["statusCode"] == 401


@pytest.mark.parametrize(
    "body",
    [
        "",
        "{",
        "[]",
        "null",
        b"\xff\xfe",
        '{"update_id": 1, "x": ' + "[" * 200_000 + "]" * 200_000 + "}",
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": 1e99}}}',
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": 5}, "text": "\\ud800"}}',
        '{"update_id": 1, "message": {"message_id": 1, "chat": {"id": -5}, "text": "/new"}}',
        '{"update_id": 1, "poll": {}}',
        '{"update_id": 1, "edited_message": {"message_id": 1, "chat": {"id": 5}, "text": "/new"}}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_useless_body_gets_200_and_changes_nothing(bot, body):
    assert webhook.handler(function_url_event(body, SECRET), None)["statusCode"] == 200
    assert (bot.api.calls, bot.snapshot()) == ([], ({}, []))


@pytest.mark.parametrize("base64_body", [False, True])
def test_a_body_over_a_megabyte_is_not_read(bot, base64_body):
    party = bot.party()
    update = bot.people.say(party.host, party.chat, "/new")
    for padding, games in ((1_100_000, 0), (900_000, 1)):
        event = function_url_event(update | {"padding": "x" * padding}, SECRET, base64_body=base64_body)
        assert webhook.handler(event, None)["statusCode"] == 200
        assert len(bot.tables()) == games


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
    assert "newer version" in party.tap(party.users[1], board, place).text
    for command in ("/new", "/end", "/board"):
        assert "newer version" in party.say(party.host, command).text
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
    bot.wait(26)
    assert board_is_current(party)


def test_an_edit_with_an_unknown_outcome_is_made_again_later(bot, party):
    bot.api.fail_next("editMessageText")
    party.lay(party.users[1], 2)
    late = bot.calls("editMessageText")[-1].params
    party.lay(party.users[2], 2)
    bot.wait(10)
    current = party.board.text
    bot.api.call("editMessageText", late)
    assert party.board.text != current
    bot.wait(25)
    assert party.board.text == current


def test_not_modified_is_a_success(bot, party):
    bot.api.fail_next("editMessageText", 400, "Bad Request: message is not modified", takes_effect=True)
    since = len(bot.api.calls)
    party.lay(party.users[1], 2)
    bot.wait(40)
    assert len(bot.calls("editMessageText", "sendMessage", since=since)) == 1


def test_a_board_that_is_too_long_keeps_its_buttons(bot, party):
    bot.api.fail_next("editMessageText", 400, "Bad Request: message is too long")
    party.lay(party.users[1], 2)
    assert board_is_current(party)
    assert "<b>" not in party.board.html


def test_a_tap_too_old_to_answer_still_counts(bot, party):
    update = party.tapping(party.users[1], party.board, party.place(2))
    bot.wait(20)
    bot.send(update)
    assert "too old" in bot.calls("answerCallbackQuery")[-1].error
    assert board_is_current(party)


@pytest.mark.parametrize("text", PERSON_UNREACHABLE)
def test_a_private_panel_that_cannot_be_delivered_is_named_on_the_board(bot, party, text):
    bob = party.users[1]
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    bot.api.fail_next("editMessageText", 403, text, when=lambda params: params["chat_id"] == bob.id)
    party.lay(bob, 2)
    bot.wait(10)
    assert f"tg://user?id={bob.id}" in party.board.html
    assert not party.table.pause


def test_blocking_the_bot_pauses_a_solo_game(bot):
    solo = bot.alone().begin(clock=60)
    bot.send(bot.people.block(solo.host))
    bot.wait(3600)
    assert solo.table.pause
    assert bot.queue.pending == []


@pytest.mark.parametrize(
    "error", ["Bad Request: message to edit not found", "Bad Request: EPHEMERAL_GONE", None]
)
def test_whatever_a_vanished_panel_answers_the_game_goes_on(bot, party, error):
    bot.api.quirks.vanished_error = error
    bot.people.vanish(party.host)
    party.lay(party.users[1], 2)
    party.lay(party.users[2], 2)
    party.show_hand(party.host)
    party.choose(party.host, "ready")
    assert party.option(party.host, "place")


def test_a_429_is_waited_out_through_the_queue(bot, party):
    bot.api.fail_next("editMessageText", retry_after=40)
    party.lay(party.users[1], 2)
    since = len(bot.api.calls)
    party.lay(party.users[2], 2)
    bot.wait(39)
    assert {call.method for call in bot.calls(since=since)} == {"answerCallbackQuery"}
    bot.wait(2)
    assert board_is_current(party)


def test_a_short_429_on_a_placeholder_is_waited_out_at_once(bot, party):
    bot.people.vanish(party.host)
    bot.api.fail_next("sendMessage", retry_after=2)
    party.show_hand(party.host)
    first, second = bot.calls("sendMessage")[-2:]
    assert second.time - first.time == 2
    assert party.option(party.host, "ready")


@pytest.mark.parametrize(("wait", "extra"), [(50, 50), (600, 600)])
def test_a_clock_is_held_while_its_prompt_awaits_a_retry(bot, wait, extra):
    party = bot.party(2).begin(clock=60)
    party.choose(party.host, "ready")
    bot.api.fail_next("editEphemeralMessageText", retry_after=wait, times=2)
    party.lay(party.users[1], 2)
    done = len(party.table.log)
    bot.wait(60 + extra - 1)
    assert len(party.table.log) == done
    bot.wait(4)
    assert len(party.table.log) > done


def test_after_repeated_429s_the_board_suggests_private_chats(bot, party):
    for user in party.users[1:]:
        assert "/settings" not in party.board.text
        for _ in range(8):
            party.show_hand(party.host)
        bot.api.fail_next("editMessageText", retry_after=3)
        party.lay(user, 2)
        bot.wait(10)
    assert "/settings" in party.board.text
    party.tap(party.host, party.board, taps.Set(party.table.id, "panels", "private"))
    bot.wait(10)
    assert "slowing" not in party.board.text


@pytest.mark.parametrize("command", ["/help", "/join", "/board"])
def test_a_flood_of_commands_starves_neither_the_game_nor_its_host(bot, party, command):
    since = len(bot.api.calls)
    for _ in range(50):
        party.say(party.admin, command)
        assert party.board is not None
        bot.wait(0.1)
    assert len(bot.calls("sendMessage", since=since)) <= 4
    party.lay(party.users[1], 2)
    bot.wait(5)
    assert board_is_current(party)
    assert party.say(party.host, "/end").button("Yes")
    assert 429 not in {call.status for call in bot.api.calls}


def test_during_a_long_429_my_hand_opens_the_private_chat(bot, party):
    bot.api.fail_next("editMessageText", retry_after=40)
    party.lay(party.users[1], 2)
    bot.send(bot.people.open_link(party.host, party.show_hand(party.host).url))
    assert party.panel(party.host).chat_id == party.host.id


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
    assert ("damaged" in party.sees()[-1].text) == bool(wait)
    assert "damaged" in party.tap(party.users[1], board, place).text
    assert "damaged" in party.say(party.host, "/board").text
    assert party.say(party.host, "/new").button("Begin")
    bot.wait(600)
    assert sum("damaged" in post.text for post in party.posts()) == 2
    assert bot.store.items[key] == item
    assert any("Damaged" in line for line in log)
    log.clear()


def test_a_throttled_reply_comes_when_the_command_is_delivered_again_but_not_forever(bot):
    party = bot.party()
    bot.api.fail_next("sendMessage", retry_after=5)
    update = bot.send(bot.people.say(party.host, party.chat, "/help"), expect=503)
    bot.wait(6)
    bot.send(update)
    assert len(party.posts()) == 1
    bot.api.fail_next("sendMessage")
    bot.wait(60)
    bot.send(update, expect=200)


def test_logs_carry_ids_but_no_token_name_or_card(bot, log):
    party = bot.party().begin()
    bot.api.fail_next(status=401, description=f"Unauthorized {TOKEN}", times=3)
    party.play()
    text = "\n".join(log).lower()
    assert party.table.id in text
    assert "update_id" in text
    assert not any(word in text for word in (TOKEN.lower(), "lay.", "jungle", "bob", "dodge"))
