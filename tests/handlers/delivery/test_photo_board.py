"""The board as one photo a round, and the text board that takes over."""

import itertools

import pytest

from handlers.delivery.rate import Budget, Urgency
from handlers.screens import picture, taps
from local import driver
from tests.handlers.delivery.records import delivery_of


def with_photos(bot, size=3, **settings):
    return bot.party(size, photos=True).begin(**settings)


def photos(party):
    return [message for message in party.posts() if message.photo]


def uploads(bot):
    return bot.calls("sendPhoto", "editMessageMedia")


def to_round(party, number):
    party.play(until=lambda: party.view().round == number)
    party.bot.wait(20)


def chatter(party):
    party.bot.people.chatter(party.admin, party.chat, 15)


@pytest.mark.parametrize("solo", [False, True])
def test_each_round_is_one_photo_and_so_is_the_ending(bot, monkeypatch, solo):
    drawn, draw = [], picture.draw
    monkeypatch.setattr(picture, "draw", lambda description: drawn.append(description) or draw(description))
    party = (bot.alone().begin() if solo else with_photos(bot, 2)).play()
    assert len(photos(party)) == len(bot.calls("sendPhoto")) == party.view().round + 1
    assert [bool(message.buttons) for message in photos(party)][-2:] == [False, True]
    assert len(drawn) == len(uploads(bot))
    assert all(one != other for one, other in itertools.pairwise(drawn))


def test_only_the_caption_is_edited_when_the_picture_stays(bot):
    party = with_photos(bot)
    before, since = party.board, len(bot.api.calls)
    party.tap(party.host, party.board, taps.Set(party.table.id, "clock", "60"))
    bot.wait(10)
    assert party.board.html != before.html
    assert (len(bot.calls("editMessageCaption", since=since)), len(uploads(bot))) == (1, 1)


def test_nothing_is_drawn_until_the_tap_is_answered(bot, monkeypatch):
    party, draw = with_photos(bot), picture.draw

    def watched(description):
        assert all(tap.answer for tap in bot.api.world.taps.values())
        return draw(description)

    monkeypatch.setattr(picture, "draw", watched)
    to_round(party, 3)
    assert len(uploads(bot)) > 4


def test_the_setting_swaps_the_board_in_mid_round(bot):
    party = with_photos(bot)
    for form in ("text", "picture"):
        party.tap(party.host, party.board, taps.Set(party.table.id, "board", form))
        bot.wait(10)
        (board,) = [message for message in party.posts() if driver.carried(message, taps.Lay)]
        assert bool(board.photo) == (form == "picture")


def test_text_takes_over_when_photos_are_forbidden_in_mid_game(bot):
    party = with_photos(bot)
    party.chat.can_send_photos = False
    to_round(party, 3)
    assert not party.board.photo
    assert [call.status for call in bot.calls("sendPhoto")].count(400) <= 1
    assert [message.key for message in party.posts() if driver.carried(message, taps.Lay)] == [
        party.board.key
    ]


@pytest.mark.parametrize("trouble", ["refused", "timed out", "not drawn"])
def test_a_picture_that_fails_costs_its_round_alone(bot, monkeypatch, log, trouble):
    with monkeypatch.context() as patch:
        if trouble == "not drawn":
            patch.setattr(picture, "draw", lambda _: 1 / 0)
        elif trouble == "refused":
            bot.api.fail_next("sendPhoto", 400, "Bad Request: IMAGE_PROCESS_FAILED")
        else:
            bot.api.fail_next("sendPhoto", 504, "Gateway Timeout", times=4)
        party = with_photos(bot)
    assert not party.board.photo
    assert delivery_of(party).last_error
    to_round(party, 2)
    assert party.board.photo
    log.clear()


def test_a_finished_round_whose_picture_was_refused_once_still_gets_it(bot):
    party = with_photos(bot)
    first, refused = party.board, []

    def is_result(params):
        found = params["message_id"] == first.message_id and party.view().round == 2
        refused.extend([params["media"]["caption"]] * found)
        return found

    bot.api.fail_next("editMessageMedia", 400, "Bad Request: SLOT_FROZEN", when=is_result)
    to_round(party, 2)
    bot.wait(60)
    last = [call for call in bot.calls("editMessageMedia") if call.params["message_id"] == first.message_id][
        -1
    ]
    assert (last.status, [last.html]) == (200, refused)


def test_a_refused_recheck_of_a_finished_rounds_picture_is_tried_again(bot):
    party = with_photos(bot)
    first = party.board

    def is_result(params):
        return params["message_id"] == first.message_id and party.view().round == 2

    def uploads():
        return [c.status for c in bot.calls("editMessageMedia") if c.params["message_id"] == first.message_id]

    def is_recheck(params):
        return is_result(params) and uploads()[-2:] == [502, 200]

    bot.api.fail_next("editMessageMedia", when=is_result)
    bot.api.fail_next("editMessageMedia", 400, "Bad Request: SLOT_FROZEN", when=is_recheck)
    to_round(party, 2)
    bot.wait(120)
    assert uploads()[-4:] == [502, 200, 400, 200]


def test_in_a_busy_chat_the_reveal_is_at_the_bottom_and_the_buried_board_goes(bot):
    party = with_photos(bot)
    for number in (1, 2, 3):
        buried = party.board
        chatter(party)
        to_round(party, number + 1)
        *_, result, board = [message for message in party.sees() if not message.ephemeral]
        assert result.text.startswith(f"Round {number}")
        assert (bool(result.photo), result.buttons, board.key) == (True, [], party.board.key)
        assert buried.key not in [message.key for message in party.posts()]
        assert len(photos(party)) == number + 1


def test_a_group_may_keep_only_the_last_two_boards_and_the_ending(bot):
    party = with_photos(bot, 2, keep="two")
    to_round(party, 4)
    assert [message.text[:7] for message in photos(party)] == ["Round 3", "Round 4"]
    assert len(photos(party.play())) == 3


@pytest.mark.parametrize("ephemeral_photos", [True, False])
def test_the_replay_pages_through_pictures_or_else_text(bot, ephemeral_photos):
    party = with_photos(bot, 2, board="text").play()
    if not ephemeral_photos:
        bot.api.fail_next("editEphemeralMessageMedia", 400, "Bad Request: MEDIA_INVALID", times=99)
    page, seen = party.posts()[-1], set()
    for number in (1, 2):
        party.tap(party.host, page, taps.Replay(party.table.id, number))
        page = party.sees()[-1]
        assert (page.ephemeral, bool(page.photo)) == (True, ephemeral_photos)
        seen.add(page.text)
    assert len(seen) == 2


def test_talk_however_much_leaves_room_for_the_next_prompts():
    budget, now = Budget(), 1000.0
    for _ in range(100):
        now = budget.next_free(now, Urgency.TALK)
        budget = burst = budget.spend(now)
        for _ in range(3):
            assert burst.next_free(now, Urgency.PROMPT) == now
            burst = burst.spend(now)


def test_tables_in_one_chat_share_its_budget():
    """The first table asks first every time, and would otherwise get every message."""
    budget, sent = Budget(), {"a": 0, "b": 0, "c": 0}
    for now in range(1000, 1600):
        for table in sent:
            if budget.next_free(now, Urgency.PROMPT, table) <= now:
                budget = budget.spend(now, table)
                sent[table] += 1
    assert min(sent.values()) >= 0.75 * max(sent.values())
