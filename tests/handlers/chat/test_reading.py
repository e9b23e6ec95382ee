"""The manual, the story, the replay and shared links."""

import dataclasses
from urllib.parse import parse_qs, urlsplit

import pytest

from game import Card
from handlers.screens import taps
from handlers.screens.buttons import start_url
from handlers.storage.records import RECORDS
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial
from tests.handlers.hurry import hurried

DAY = 86_400


@pytest.fixture
def finished(bot):
    return bot.party().begin().play()


def press(party, user, message, kind, **fields):
    """Tap the first button of a kind, and give what the user then sees last."""
    carried = driver.carried(message, kind)
    button = next(b for b, tap in carried if all(getattr(tap, name) == fields[name] for name in fields))
    party.tap(user, message, button)
    party.bot.wait(5)
    return party.sees(user)[-1]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("叢林", "Jungle"),
        ("丛林", "Jungle"),
        ("JUNGLE", "Jungle"),
        ("２", "Jungle"),
        ("wrong-track", "Wrong Track"),
    ],
)
def test_rules_finds_an_entry(bot, query, found):
    party = bot.party()
    assert found in party.say(party.host, f"/rules {query}").text.splitlines()[0]


def test_rules_suggests_a_near_miss_and_follows_the_tables_edition(bot):
    party = bot.party().open(edition="rulebook")
    assert party.say(party.host, "/rules jungel").button("Jungle")
    assert "visit both" in party.say(party.host, "/rules artefact").text


@pytest.mark.parametrize("ephemeral_command", [True, False])
def test_browsing_the_manual_does_not_spam_the_group(bot, ephemeral_command):
    if ephemeral_command:
        bot.publish_menus()
    party = bot.party()
    pages = {party.say(party.host, "/manual").text}
    for n in range(12):
        page = party.sees()[-1]
        party.tap(party.host, page, page.buttons[n % len(page.buttons)])
        pages.add(party.sees()[-1].text)
    assert len(pages) > 4
    assert len(party.posts()) == (0 if ephemeral_command else 1)
    assert len([m for m in party.sees() if m.ephemeral and m.from_bot]) == 1


def test_a_page_does_not_replace_a_solo_board(bot):
    solo = bot.alone().begin()
    board = solo.sees()[-1]
    solo.tap(solo.host, board, taps.Manual("en", "voyage", "places", solo.table.id))
    assert solo.sees()[-2] == board
    assert "Wreck" in solo.sees()[-1].text


def test_a_finished_game_can_be_stepped_through_privately_for_30_days(bot, finished):
    ending, watcher, public = finished.posts()[-1], finished.admin, finished.posts()
    bot.wait(29 * DAY)
    finished.tap(watcher, ending, taps.Replay(finished.table.id, 0))
    pages = [finished.sees(watcher)[-1]]
    while len(pages) < 2 or pages[-1].text != pages[-2].text:
        finished.tap(watcher, pages[-1], driver.carried(pages[-1], taps.Replay)[1][0])
        pages.append(finished.sees(watcher)[-1])
    assert len({page.key for page in pages}) == 1
    assert len(pages) == finished.view().round + 1
    assert "🃏" in pages[0].text
    assert finished.posts() == public
    bot.wait(2 * DAY)
    assert denial(finished.tap(watcher, ending, taps.Replay(finished.table.id, 0))) is Denial.GONE


def test_a_running_game_has_no_replay(bot):
    party = bot.party().begin()
    assert denial(party.tap(party.host, party.board, taps.Replay(party.table.id, 0))) is Denial.NOT_OVER


def test_the_story_is_private_turns_in_place_and_leads_back_to_the_hand(bot):
    party = bot.party(photos=True).begin()
    party.play(until=lambda: party.view().round == 3)
    bot.wait(60)
    reader, posts = party.users[1], len(party.posts())
    page = press(party, reader, party.board, taps.Story)
    seen = len(party.sees(reader))
    assert page.ephemeral
    assert page.text.startswith("📜 Round")
    party.tap(reader, page, taps.Story(party.table.id, "story", 1))
    assert "📜 Round 1" in party.sees(reader)[-1].text
    assert "Rescue:" in press(party, reader, page, taps.Story, part="board").text
    assert (len(party.sees(reader)), len(party.posts())) == (seen, posts)
    assert driver.carried(press(party, reader, page, taps.Back), taps.Answer)


def test_a_story_that_is_sent_into_the_group_holds_no_secret(bot):
    party = bot.party(photos=True).begin()
    party.play(until=lambda: party.view().round == 3)
    bot.wait(60)
    told = {press(party, user, party.board, taps.Story).text for user in (*party.users, party.admin)}
    assert len(told) == 1


def test_the_manual_leads_a_player_back_to_the_game(bot):
    party = bot.party(photos=True).begin()
    reader = party.users[1]
    page = party.say(reader, f"/rules {Card.CLONE.value}")
    assert driver.carried(press(party, reader, page, taps.Back), taps.Answer)


@pytest.mark.slow
@pytest.mark.parametrize("photos", [True, False])
def test_the_replay_pages_through_pictures_where_they_are_allowed(bot, photos):
    party = bot.party(2, photos=photos).begin().play()
    first = press(party, party.host, party.posts()[-1], taps.Replay)
    before = first.photo
    last = press(party, party.host, first, taps.Replay, page=driver.carried(first, taps.Replay)[-1][1].page)
    assert f"round {party.view().round} of" in last.text
    assert (bool(before), last.photo != before) == (photos, photos)


def test_rules_in_private_follow_the_senders_table_and_lead_back_to_it(bot):
    party = bot.party().begin(edition="rulebook")
    bob = party.users[1]

    def asked(user, text):
        bot.send(bot.people.say(user, bot.people.private_chat(user), text))
        return bot.people.sees(user)[-1]

    assert asked(party.admin, "/rules 10").text.splitlines()[0].endswith("Voyage")
    assert "·" not in asked(bob, "/rules 2").text.splitlines()[0], "the editions agree on this one"
    page = asked(bob, "/rules 10")
    assert page.text.splitlines()[0].endswith("Rulebook")
    assert "visit both" in page.text
    party.tap(bob, page, "Back to the game")
    assert driver.carried(bot.people.sees(bob)[-1], taps.Answer)


def shared_link(party):
    """What Telegram's share sheet would put into the chosen chat."""
    ending = driver.latest(party.sees(), taps.Replay)
    (url,) = (urlsplit(button.url) for button in ending.buttons if button.url)
    assert (url.netloc, url.path) == ("t.me", "/share/url")
    return parse_qs(url.query)["url"][0]


def follow(bot, user, link):
    bot.send(bot.people.open_link(user, link))
    return bot.people.sees(user)[-1]


def test_a_shared_link_gives_a_stranger_the_replay_and_nothing_else_for_30_days(bot):
    party = hurried(bot.party().begin())
    bot.services = dataclasses.replace(bot.services, allowed_chats=frozenset([party.chat.id]))
    stranger, link, posts = bot.people.user("Zed"), shared_link(party), party.posts()
    bot.wait(29 * DAY)
    cover = follow(bot, stranger, link)
    assert cover.photo
    assert all(word in cover.text for word in ("Ann", "Bob", "Cho", "Victory for", "Turning point"))
    party.tap(stranger, cover, taps.Replay(party.table.id, 1))
    page = bot.people.sees(stranger)[-1]
    assert (page.key, "round 2 of" in page.text) == (cover.key, True)
    for message in (cover, page):
        assert len(driver.carried(message, taps.Replay)) == len(message.buttons)
        assert not any(
            secret in repr(message.text) + link for secret in (party.chat.title, str(party.chat.id))
        )
    assert denial(party.tap(stranger, page, taps.Rematch(party.table.id))) is Denial.GONE
    assert party.posts() == posts
    bot.wait(2 * DAY)
    assert follow(bot, stranger, link).text == Denial.NO_REPLAY


def test_a_link_to_a_lobby_or_a_running_stopped_or_unknown_game_gets_one_answer(bot):
    party, stranger = bot.party().open(), bot.people.user("Zed")
    link = start_url(party.table.bot, taps.Shared(party.table.id))
    answers = [follow(bot, stranger, one) for one in (link, link.replace(party.table.id, "a" * 12))]
    party.say(party.host, "/begin")
    answers.append(follow(bot, stranger, link))
    party.tap(party.host, party.say(party.host, "/end"), taps.End(party.table.id, "yes", party.host.id))
    assert party.table.stage == "ended"
    answers.append(follow(bot, stranger, link))
    assert [(one.text, one.keyboard) for one in answers] == [(Denial.NO_REPLAY, ())] * 4


def test_a_shared_solo_game_is_read_in_the_strangers_language(bot):
    solo = hurried(bot.alone().begin(creature="computer"))
    assert "轉捩點" in follow(bot, bot.people.user("Zed", "zh-TW"), shared_link(solo)).text


def test_a_finished_game_stops_naming_someone_who_asks_to_be_forgotten(bot):
    party, stranger = hurried(bot.party().begin()), bot.people.user("Zed")
    game_id, link, bob = party.table.id, shared_link(party), party.users[1]
    question = party.say(bob, "/forget")
    party.tap(bob, question, driver.carried(question, taps.Forget)[0][0])
    others = (
        start_url(party.table.bot, tap) for tap in (taps.Replay(game_id, 0), taps.Story(game_id, "board"))
    )
    for text in (follow(bot, stranger, one).text for one in (link, *others)):
        assert ("Bob" in text, "Anonymous" in text, "Cho" in text) == (False, True, True)


@pytest.mark.parametrize("spoilt", [{"body": b"?"}, {"format": 99}])
def test_a_record_that_cannot_be_read_hides_its_name_and_keeps_nobody_from_the_replay(bot, spoilt):
    party = hurried(bot.party().begin())
    key = RECORDS.key(party.users[1].id)
    bot.store.items[key] = bot.store.items[key]._replace(**spoilt)
    text = follow(bot, bot.people.user("Zed"), shared_link(party)).text
    assert ("Bob" in text, "Anonymous" in text, "Cho" in text) == (False, True, True)
