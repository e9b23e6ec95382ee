"""Nobody loses a turn that they could not see, and what is owed arrives once the chat can be reached."""

import pytest

from handlers.delivery.sync import Sync
from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.storage.records import RECORDS
from local import driver
from tests.handlers.delivery.records import delivery_of

REFUSALS = [
    (400, "Bad Request: CHAT_RESTRICTED"),
    (400, "Bad Request: have no rights to send a message"),
    (400, "Bad Request: SOMETHING_NOBODY_HAS_SEEN"),
    (400, "Bad Request: chat not found"),
    (400, "Bad Request: TOPIC_CLOSED"),
    (403, "Forbidden: bot was kicked from the supergroup chat"),
]


@pytest.fixture
def party(bot):
    return bot.party(photos=True).begin(clock=60)


def shut(party, status=400, text="Bad Request: CHAT_RESTRICTED"):
    """Fail every call to the party's chat, and return a function that ends this."""
    state = {"shut": True}
    party.bot.api.fail_next(
        None,
        status,
        text,
        times=10**6,
        when=lambda call: state["shut"] and call.get("chat_id") == party.chat.id,
    )
    return lambda: state.update(shut=False)


def misses(party):
    return sum(player.missed for player in party.table.players)


def ending(party):
    return driver.latest(party.posts(), taps.Rematch)


def games_counted(party):
    items = party.bot.store.items
    return sum(score.games for score in RECORDS.decode(items[RECORDS.key(party.host.id)]).scores)


@pytest.mark.parametrize(("status", "text"), REFUSALS)
def test_a_chat_that_refuses_posts_pauses_its_game_until_one_gets_through(bot, party, status, text):
    reopen = shut(party, status, text)
    party.lay(party.users[1], 2)
    bot.wait(212)
    assert party.table.pause
    assert delivery_of(party).last_error.reason.lower() == text.partition(": ")[2].lower()
    reopen()
    bot.wait(115)
    assert (party.table.pause, misses(party), len(party.table.log)) == (None, 0, 1)
    assert party.board.photo
    assert f'unix="{min(party.table.deadline(turn) for turn in party.table.turns)}"' in party.board.html


@pytest.mark.parametrize("act", ["/board", "/help", "/stats", "/games", "/resume", "/end", "hint", "Places"])
def test_a_chat_that_stays_shut_costs_nothing_until_someone_acts(bot, party, act):
    reopen = shut(party)
    bot.wait(3600)
    assert (bot.queue.pending, misses(party)) == ([], 0)
    reopen()
    if act.startswith("/"):
        party.say(party.admin, act)
    else:
        party.tap(party.host, party.board, taps.Hint(party.table.id) if act == "hint" else act)
    assert not party.table.pause


@pytest.mark.parametrize("moved", [False, True])
def test_no_clock_runs_through_half_an_hour_of_502(bot, party, moved):
    reopen = shut(party, 502, "Bad Gateway")
    if moved:
        party.lay(party.users[1], 2)
    bot.wait(1800)
    assert (len(party.table.log), misses(party)) == (moved, 0)
    reopen()
    bot.wait(400)
    assert misses(party), "the clock runs again"


@pytest.mark.parametrize("text", ["MESSAGE_ID_INVALID", "message can't be edited", "WHO_KNOWS"])
def test_a_board_that_cannot_be_edited_is_posted_again(bot, party, text):
    old = party.board
    bot.api.fail_next(
        None,
        400,
        f"Bad Request: {text}",
        times=9,
        when=lambda call: call.get("message_id") == old.message_id and "reply_markup" in call,
    )
    party.lay(party.users[1], 2)
    bot.wait(20)
    assert [board.key != old.key for board in party.posts() if driver.carried(board, taps.Lay)] == [True]
    assert party.board.photo
    assert not party.table.pause


@pytest.mark.parametrize("told_by", ["a command", "a failed post"])
def test_a_game_carries_on_in_the_main_chat_when_topics_are_switched_off(bot, told_by):
    party = bot.party(forum=True)
    party.topic = bot.people.topic(party.chat)
    party.begin(clock=0)
    party.topic = None
    bot.people.switch_topics_off(party.chat)
    if told_by == "a command":
        party.say(party.host, "/board")
    else:
        party.play(until=lambda: party.view().round == 2)
    bot.wait(10)
    assert (party.table.room.topic, party.board.thread_id) == (0, None)
    assert sum(bool(driver.carried(message, taps.Lay)) for message in party.posts()) == 1
    assert party.say(party.host, "/end").button("Yes")


def finish_unseen(party, monkeypatch):
    """Play to the end, with nothing delivered after the last save."""
    put = party.bot.store.put

    async def fail_after_the_end(key, item):
        if party.table.stage == "over":
            raise Unavailable("down")
        await put(key, item)

    with monkeypatch.context() as patch:
        patch.setattr(party.bot.store, "put", fail_after_the_end)
        with pytest.raises(AssertionError):
            party.play()
    assert (party.table.stage, ending(party)) == ("over", None)


@pytest.mark.parametrize("nudge", ["/board", "/help", "/new", "tap", "wake-up"])
def test_an_ending_that_is_owed_comes_with_any_tap_command_or_wake_up(bot, monkeypatch, nudge):
    party = bot.party(2).begin(board="text")
    finish_unseen(party, monkeypatch)
    bot.time += 360
    if nudge == "wake-up":
        bot.queue.pending.append((bot.time, party.table.id))
    else:
        bot.queue.pending.clear()
    if nudge == "tap":
        party.lay(party.users[1], 2)
    elif nudge != "wake-up":
        party.say(party.host, nudge)
    bot.wait(60)
    assert ending(party)
    assert not any(driver.carried(message, taps.Lay) for message in party.posts())
    party.say(party.host, "/board")
    assert games_counted(party) == 1


@pytest.mark.parametrize("muted_for", [60, 7200])
def test_the_ending_comes_although_the_bot_was_muted_at_the_last_move(bot, muted_for):
    party, muted = bot.party(2).begin(board="text"), [True]
    bot.api.fail_next(
        None,
        400,
        "Bad Request: CHAT_WRITE_FORBIDDEN",
        times=10**6,
        when=lambda call: muted[0] and "chat_id" in call and party.table.stage == "over",
    )
    party.play(until=lambda: party.table.stage == "over")
    bot.wait(muted_for)
    assert ending(party) is None
    muted[0] = False
    party.lay(party.users[1], 2)
    bot.wait(30)
    assert ending(party)
    assert games_counted(party) == 1


def test_a_question_saved_just_before_an_outage_of_the_store_keeps_its_whole_clock(bot, party, monkeypatch):
    async def die(*_, **__):
        raise SystemExit

    party.choose(party.host, "ready")
    party.lay(party.users[1], 2)
    with monkeypatch.context() as patch:
        patch.setattr("handlers.chat.respond.catch_up", die)
        with pytest.raises(SystemExit):
            party.lay(party.users[2], 2)
    done = len(party.table.log)
    bot.time += 360
    bot.wait(15)
    assert len(party.table.log) == done
    bot.wait(55)
    assert len(party.table.log) > done


def test_a_new_round_that_was_planned_but_never_sent_keeps_its_whole_clock(bot, party, monkeypatch):
    send = Sync.send

    async def die_in_round_two(sync, tapper):
        if party.view().round == 2:
            raise SystemExit
        return await send(sync, tapper)

    with monkeypatch.context() as patch:
        patch.setattr(Sync, "send", die_in_round_two)
        with pytest.raises(SystemExit):
            party.play()
    done = len(party.table.log)
    bot.time += 360
    bot.wait(15)
    assert len(party.table.log) == done
    bot.wait(55)
    assert misses(party), "the clock runs again"


def test_new_lets_a_game_whose_wake_ups_were_lost_catch_up_first(bot, party):
    bot.queue.pending.clear()
    bot.wait(3 * 86_400)
    party.say(party.host, "/new")
    assert [table.stage for table in bot.tables()][-1] == "lobby"


def test_a_pause_during_an_outage_keeps_the_time_that_a_late_question_is_owed(bot, party):
    party.choose(party.host, "ready")
    party.lay(party.users[1], 2)
    reopen = shut(party, 502, "Bad Gateway")
    party.lay(party.users[2], 2)
    bot.wait(90)
    party.say(party.host, "/pause")
    assert party.table.paused_by_host
    reopen()
    bot.wait(400.5)
    party.say(party.admin, "/resume")
    bot.wait(55)
    assert (party.table.paused_by_host, misses(party)) == (False, 0)
