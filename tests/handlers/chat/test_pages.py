"""The story, the manual and the replay, opened from a game's own buttons."""

import pytest

from game import Card
from handlers.screens import taps
from local import driver


def press(party, user, message, kind, **fields):
    """Tap the first button of a kind, and give what the user then sees last."""
    carried = driver.carried(message, kind)
    button = next(b for b, tap in carried if all(getattr(tap, name) == fields[name] for name in fields))
    party.tap(user, message, button)
    party.bot.wait(5)
    return party.sees(user)[-1]


def test_the_story_is_private_turns_in_place_and_leads_back_to_the_hand(bot):
    party = bot.party(photos=True).begin()
    party.play(until=lambda: party.view().round == 3)
    bot.wait(60)
    reader, posts = party.users[1], len(party.posts())
    page = press(party, reader, party.board, taps.Story)
    seen = len(party.sees(reader))
    assert page.ephemeral
    assert page.text.startswith("📜 Round")
    assert "📜 Round 1" in press(party, reader, page, taps.Story, page=1).text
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
