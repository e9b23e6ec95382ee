"""Whatever is no longer true is closed."""

from datetime import UTC, datetime

import pytest

from handlers.screens import taps
from local import driver
from tests.handlers.parties import another

HOUR = 3600


def posted(party, kind):
    return [message for message in party.posts() if driver.carried(message, kind) and message != party.board]


@pytest.mark.parametrize("how", ["typed", "tapped", "ended"])
def test_the_pause_notice_goes_with_the_pause(bot, how):
    party = bot.party().begin()
    party.say(party.host, "/pause")
    (notice,) = posted(party, taps.Resume)
    if how == "typed":
        party.say(party.host, "/resume")
    else:
        tap = taps.Resume(party.table.id) if how == "tapped" else taps.End(party.table.id, "yes")
        party.tap(party.host, notice, tap)
    assert posted(party, taps.Resume) == []


def test_a_notice_that_is_too_old_to_delete_loses_its_words_and_buttons(bot):
    party = bot.party().begin()
    notice = party.say(party.host, "/pause")
    bot.wait(72 * HOUR)
    party.say(party.host, "/resume")
    bot.wait(30)
    closed = party.chat.messages[notice.key]
    assert (closed.text, closed.buttons) == ("This message is out of date.", [])


def test_a_private_hand_that_is_too_old_to_delete_is_closed(bot):
    party = bot.party().begin(clock=0)
    bob = party.users[1]
    start = f"/start {taps.to_payload(taps.Hand(party.table.id))}"
    for _ in range(2):
        bot.send(bot.people.say(bob, bot.people.private_chat(bob), start))
        bot.wait(72 * HOUR)
    old, new = (message for message in bot.people.sees(bob) if message.from_bot)
    assert new.buttons
    assert not old.buttons


@pytest.mark.parametrize("how", ["admitted", "declined", "seat filled", "ended"])
def test_a_request_goes_once_it_cannot_be_granted(bot, how):
    party = bot.party(2).begin(computers=1)
    other = bot.people.user("Zed", "en")
    bot.send(bot.people.join(other, party.chat))
    party.say(party.admin, "/join")
    party.say(other, "/join")
    first, second = posted(party, taps.Admit)
    game = party.table.id
    answer = {"ended": taps.End(game, "yes"), "seat filled": taps.Admit(game, other.id, 2)}.get(how)
    party.tap(party.host, second, answer or taps.Admit(game, party.admin.id, 2 if how == "admitted" else -1))
    assert first.key not in [message.key for message in party.posts()]


def test_a_question_that_nobody_answers_goes_when_the_game_ends(bot):
    party = bot.party().begin()
    party.say(party.admin, "/kick")
    party.tap(party.host, party.say(party.host, "/end"), taps.End(party.table.id, "yes"))
    assert posted(party, taps.Kick) == posted(party, taps.End) == []


def test_a_request_in_the_quiet_hours_alerts_the_host_once_when_they_end(bot):
    bot.time = datetime(2027, 1, 15, 23, 30, tzinfo=UTC).timestamp()
    party = bot.party(2).open(clock=86400)
    party.say(party.host, "/quiet 23-8")
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "add"))
    party.say(party.host, "/begin")
    party.say(party.admin, "/join")

    def alerts():
        return [m.sent_at for m in bot.people.alerts(party.host) if driver.carried(m, taps.Admit)]

    assert posted(party, taps.Admit)
    assert not alerts()
    bot.wait(36 * HOUR)
    assert alerts() == [datetime(2027, 1, 16, 8, tzinfo=UTC).timestamp()]
    assert len(posted(party, taps.Admit)) == 1


def test_a_latecomer_can_withdraw_the_request(bot):
    party = bot.party(2).begin(computers=1)
    party.say(party.admin, "/join")
    party.say(party.admin, "/leave")
    assert (party.table.asking, posted(party, taps.Admit)) == ((), [])


def test_which_table_is_not_asked_after_one_of_them_has_ended(bot):
    first = bot.party(2).begin()
    game = first.table.id
    another(first, "Yan", "Zed")
    question = first.say(first.admin, "/pause")
    assert driver.carried(question, taps.AtTable)
    first.tap(first.host, question, taps.End(game, "yes"))
    assert posted(first, taps.AtTable) == []
