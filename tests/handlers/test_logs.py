"""What the operator can read in the log, and what they cannot."""

import json

from handlers import wakeup
from handlers.ports import Unavailable
from local.lambda_events import sqs_event
from tests.handlers.harness import SECRET, TOKEN


def records(log, message):
    return [record for record in map(json.loads, log) if record["message"] == message]


def where(record):
    return tuple(record.get(key) for key in ("chat", "game_id", "round"))


def test_a_failed_call_is_logged_with_its_chat_round_and_reason_but_nothing_that_it_quotes(bot, log):
    party = bot.party().begin()
    log.clear()
    quoting = f"Bad Request: can't parse entities: Jungle {TOKEN} {SECRET}"
    bot.api.fail_next("editEphemeralMessageText", 400, quoting)
    party.lay(party.users[1], 2)
    (failed,) = records(log, "call failed")
    assert where(failed) == where(records(log, "update handled")[-1]) == (party.chat.id, party.table.id, 1)
    assert (failed["call"], failed["reason"]) == ("panel", "Can't parse entities")
    assert not any(word in line for word in ("Jungle", TOKEN, SECRET) for line in log)


def test_a_command_without_a_game_is_logged_with_its_own_chat_alone(bot, log):
    bot.party().begin()
    other = bot.party()
    for _ in ("with markup", "plain"):
        bot.api.fail_next("sendMessage", 400, "Bad Request: CHAT_RESTRICTED")
    bot.send(bot.people.say(other.host, other.chat, "/rules"))
    (failed,) = records(log, "command not answered")
    assert where(failed) == (other.chat.id, None, None)
    assert "restricted" in failed["trouble"].lower()


def test_a_wake_up_that_fails_is_logged_with_its_chat_and_round(bot, log, monkeypatch):
    party, get = bot.party().begin(), bot.store.get

    async def only_games(key):
        if key.sk != "table":
            raise Unavailable("ThrottlingException")
        return await get(key)

    monkeypatch.setattr(bot.store, "get", only_games)
    wakeup.handler(sqs_event([json.dumps({"game": party.table.id})]), None)
    (failed,) = records(log, "wake-up failed")
    assert (*where(failed), failed["fault"]) == (party.chat.id, party.table.id, 1, "ThrottlingException")
