"""A review reaches its player, and nobody else."""

import pytest

import game.ai.review
from game import CREATURE, Action, Verb
from game.ai.review import Mistake, Review
from handlers.screens import taps
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial
from tests.handlers.hurry import hurried


def ask(party, user):
    ending = driver.latest(party.sees(), taps.Review)
    return party.tap(user, ending, driver.carried(ending, taps.Review)[0][0])


@pytest.fixture
def judged(bot, monkeypatch):
    """A judge that faults the first decision. It notes its seat, and the last call before the judging."""
    seen = []

    def judge(decisions, ending):
        seen.append(({one.action.seat for one in decisions}, bot.api.calls[-1].method))
        return Review(
            len(decisions), (Mistake(decisions[0], decisions[0].view.prompt.options[-1], 30, 45),), None
        )

    monkeypatch.setattr(game.ai.review, "review", judge)
    return seen


def test_in_a_group_it_is_whispered_by_an_edit_after_the_answer_and_its_round_opens_beside_it(bot, judged):
    party = hurried(bot.party().begin())
    bob, posts, calls = party.users[1], party.posts(), len(bot.api.calls)
    bot.api.quirks.answer_spends_tap = True
    ask(party, bob)
    page = party.sees(bob)[-1]
    assert (page.ephemeral, "❌ 30%, 💡 45%" in page.text, party.posts()) == (True, True, posts)
    assert judged == [({1}, "answerCallbackQuery")]
    assert not any("45%" in repr(call) for call in bot.calls("sendMessage", since=calls))
    party.tap(bob, page, driver.carried(page, taps.SeeRound)[0][0])
    assert (party.sees(bob)[-2], "Replay: round 1 of" in party.sees(bob)[-1].text) == (page, True)
    assert denial(ask(party, party.admin)) is Denial.REVIEW_FOR_PLAYERS


@pytest.mark.parametrize("quirk", [{"ephemeral_ignored": True}, {"ephemeral_error": "BOT_NOT_ADMIN"}])
def test_where_whispers_do_not_work_the_answer_leads_to_the_private_chat(bot, judged, quirk):
    party = hurried(bot.party(2).begin())
    bob, posts = party.users[1], party.posts()
    vars(bot.api.quirks).update(quirk)
    link = ask(party, bob).url
    assert (party.posts(), judged) == (posts, [])
    for user in (bob, party.admin):
        bot.send(bot.people.open_link(user, link))
    assert "❌ 30%, 💡 45%" in bot.people.sees(bob)[-1].text
    assert bot.people.sees(party.admin)[-1].text == Denial.REVIEW_FOR_PLAYERS


def test_a_whisper_that_cannot_be_edited_keeps_a_link_to_the_private_chat(bot, judged):
    party = hurried(bot.party(2).begin())
    bot.api.fail_next("editEphemeralMessageText", 400, "Bad Request: MESSAGE_ID_INVALID", times=9)
    ask(party, party.host)
    bot.send(bot.people.open_link(party.host, driver.link_to(party.sees()[-1], taps.Review)))
    assert "❌ 30%, 💡 45%" in bot.people.sees(party.host)[-1].text


def test_a_solo_game_gets_a_real_review_under_its_ending(bot):
    solo = hurried(bot.alone().begin(creature="computer"))
    ending = solo.sees()[-1]
    ask(solo, solo.host)
    assert (solo.sees()[-2], "I judged" in solo.sees()[-1].text) == (ending, True)


def test_a_judge_that_fails_is_logged_and_the_reader_is_told(bot, log, monkeypatch):
    party = hurried(bot.party(2).begin())
    monkeypatch.setattr(game.ai.review, "review", lambda decisions, ending: 1 / 0)
    ask(party, party.host)
    assert "could not review" in party.sees()[-1].text
    (bug,) = (line for line in log if "unexpected error" in line)
    log.remove(bug)


def test_a_review_does_not_name_someone_who_was_forgotten(bot, monkeypatch):
    def judge(decisions, ending):
        naming = Action(CREATURE, Verb.NAME, target=1)
        return Review(1, (Mistake(decisions[0], naming, 30, 45),), None)

    monkeypatch.setattr(game.ai.review, "review", judge)
    party = hurried(bot.party(2).begin())
    bob = party.users[1]
    ask(party, party.host)
    assert "Bob" in party.sees()[-1].text
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    ask(party, party.host)
    assert "Anonymous" in party.sees()[-1].text
