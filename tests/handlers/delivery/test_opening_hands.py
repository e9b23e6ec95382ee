"""A hand opens whichever way Telegram treats ephemeral messages, or its player is told where to find it."""

import pytest

from handlers.screens import taps
from tests.handlers.delivery.records import delivery_of


def is_ephemeral(params):
    return "ephemeral_message_parameters" in params


@pytest.fixture
def party(bot):
    """A game in which nobody has opened a hand yet."""
    party = bot.party().open()
    for verb in ("volunteer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    bot.wait(10)
    return party


@pytest.mark.parametrize("spent", [False, True])
def test_hands_open_whether_or_not_an_answer_spends_its_tap(bot, party, spent):
    bot.api.quirks.answer_spends_tap = spent
    _, bob, cho = party.users
    assert party.show_hand(bob).url is None
    assert party.lay(cho, 2).text
    assert party.panel(bob).ephemeral
    assert party.panel(cho).ephemeral


@pytest.mark.parametrize(
    ("status", "text"),
    [(400, "Bad Request: BOT_NOT_ADMIN"), (400, "Bad Request: NEVER_SEEN"), (502, "Bad Gateway")],
)
def test_a_hand_that_cannot_open_in_the_group_leads_to_the_private_chat(bot, party, status, text):
    bob = party.users[1]
    bot.api.fail_next("sendMessage", status, text, when=is_ephemeral)
    bot.send(bot.people.open_link(bob, party.show_hand(bob).url))
    assert party.panel(bob).chat_id == bob.id
    assert party.table.settings.panels == "group"


def test_a_place_still_counts_when_its_hand_is_refused_and_the_answer_says_what_to_do(bot, party):
    bob = party.users[1]
    bot.api.fail_next("sendMessage", 400, "Bad Request: BOT_NOT_ADMIN", when=is_ephemeral)
    answer = party.lay(bob, 2)
    assert party.laid(bob) == (2,)
    assert answer.show_alert
    assert "Jungle" in answer.text
    assert "Tap My hand" in answer.text


@pytest.mark.parametrize("method", ["sendMessage", "editEphemeralMessageText"])
def test_repeated_refusals_move_the_tables_hands_and_the_operator_sees_why(bot, party, log, method):
    when = is_ephemeral if method == "sendMessage" else None
    bot.api.fail_next(method, 400, "Bad Request: BOT_NOT_ADMIN", when=when, times=99)
    for user in party.users:
        party.show_hand(user)
    assert party.show_hand(party.host).url
    assert party.table.settings.panels == "private"
    line = next(line for line in log if "bot_not_admin" in line.lower())
    assert all(part in line.lower() for part in ("call failed", str(party.chat.id), '"round":1'))


@pytest.mark.parametrize("status", [400, 403, 502])
def test_a_placeholder_that_is_never_filled_leads_to_the_private_chat(bot, party, status):
    bob = party.users[1]
    bot.api.fail_next("editEphemeralMessageText", status, "NEVER_SEEN", times=99)
    party.show_hand(bob)
    bot.send(bot.people.open_link(bob, party.tap(bob, party.sees(bob)[-1], "My hand").url))
    assert party.panel(bob).chat_id == bob.id


def test_the_last_failure_is_stored(bot, party):
    bot.api.fail_next("sendMessage", 400, "Bad Request: BOT_NOT_ADMIN", when=is_ephemeral)
    party.show_hand(party.host)
    error = delivery_of(party).last_error
    assert (error.at, error.call, error.reason.upper()) == (pytest.approx(bot.time), "hand", "BOT_NOT_ADMIN")


def test_one_players_refusals_do_not_move_the_hands_that_work(bot, party):
    for _ in range(4):
        bot.api.fail_next("sendMessage", 400, "Bad Request: USER_NOT_PARTICIPANT", when=is_ephemeral)
        party.show_hand(party.users[1])
        party.show_hand(party.host)
    assert party.table.settings.panels == "group"


def test_a_refused_ephemeral_reply_to_a_command_goes_to_the_group(bot, party):
    bot.publish_menus()
    bot.api.fail_next("sendMessage", 400, "Bad Request: BOT_NOT_ADMIN", when=is_ephemeral)
    reply = party.say(party.host, "/manual")
    assert bot.calls("sendMessage")[-2].status == 400
    assert reply.from_bot
    assert not reply.ephemeral


def test_a_chat_that_refuses_every_post_for_a_while_keeps_its_hands(bot, party):
    bot.people.mute_bot(party.admin, party.chat)
    party.say(party.host, "/board")
    for user in party.users * 2:
        party.show_hand(user)
    bot.people.mute_bot(party.admin, party.chat, None)
    assert party.show_hand(party.host).url is None
    assert party.table.settings.panels == "group"


def test_a_tap_on_a_hand_that_was_left_behind_says_how_to_get_the_new_one(bot, party):
    bob = party.users[1]
    party.show_hand(bob)
    old = party.panel(bob)
    bot.api.fail_next("deleteEphemeralMessage", 400, "Bad Request: SLOT_FROZEN")
    party.tap(party.host, party.board, taps.Set(party.table.id, "panels", "private"))
    answer = party.tap(bob, old, taps.Answer(party.table.id, 1, "0_0", "ready"))
    assert "Tap My hand" in answer.text


@pytest.mark.parametrize(("exploration", "answer"), [(1, "You told the table"), (9, "Too late")])
def test_a_claim_on_a_hand_that_is_no_longer_updated_brings_a_new_one(bot, party, exploration, answer):
    bob = party.users[1]
    party.show_hand(bob)
    old = party.panel(bob)
    bot.api.fail_next("editEphemeralMessageText", 400, "Bad Request: SLOT_FROZEN", times=2)
    party.lay(bob, 2)
    assert bob.id not in delivery_of(party).panels
    assert answer in party.tap(bob, old, taps.Claim(party.table.id, exploration, 3)).text
    assert party.panel(bob).key != old.key
