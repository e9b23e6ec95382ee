"""Failures that users of other game bots have reported. Those that need real HTTP are in test_over_http."""

import itertools

import pytest
from msgspec.structs import replace

import game
from dev.simulation.leaks import taps_in
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.people import seats
from handlers.table.turns import play, unattended
from local import driver


def test_six_simultaneous_choices_are_all_kept_and_the_phase_advances_once(bot):
    party = bot.party(7).begin()
    party.choose(party.host, "ready")
    choices = dict(zip(party.users[1:], (1, 2, 3, 4, 5, 1), strict=True))
    answers = bot.send_together(
        [party.tapping(user, party.board, party.place(n)) for user, n in choices.items()]
    )
    assert bot.store.conflicts > 0
    assert all("You chose" in answer.text for answer in answers)
    assert {user: party.laid(user) for user in choices} == {user: (n,) for user, n in choices.items()}
    assert (party.view().round, party.view().phase, len(party.table.log)) == (1, game.Phase.HUNTING, 7)
    bot.wait(6)
    assert "Hunting" in party.board.text


def test_nine_joins_at_once_give_six_seats_and_three_refusals(bot):
    party = bot.party(10)
    party.say(party.host, "/new")
    answers = bot.send_together([party.tapping(user, party.lobby, "Join") for user in party.users[1:]])
    seated = [
        user for user, answer in zip(party.users[1:], answers, strict=True) if answer.text == "You are in."
    ]
    assert {user for user, _ in party.table.people} == {party.host.id, *(user.id for user in seated)}
    assert (len(seated), sum("full" in answer.text for answer in answers)) == (6, 3)


def test_a_join_racing_begin_is_fully_in_or_fully_out(bot):
    outcomes = set()
    for order, delay in itertools.product((1, -1), (0, 2, 4, 8, 40)):
        party = bot.party(2).open()
        late = bot.people.user("Late")
        join = party.tapping(late, party.lobby, "Join")
        bot.send_together([join, party.tapping(party.host, party.lobby, "Begin")][::order], delay)
        answer = bot.people.answer_to(join)
        seated = party.table.seat_of(late.id) is not None
        assert seated == (answer.text == "You are in.")
        assert len(party.view().hunted) == 1 + seated
        outcomes.add(seated)
    assert outcomes == {True, False}


def test_two_lobbies_at_once_leave_one(bot):
    party = bot.party(4)
    bot.send_together([bot.people.say(user, party.chat, "/new") for user in party.users])
    bot.wait(120)
    assert len([message for message in party.posts() if driver.carried(message, taps.Lobby)]) == 1
    assert sum("already a game" in message.text for message in party.posts()) == 3


@pytest.mark.parametrize("ids_reused", [False, True])
def test_a_lost_panel_comes_back_with_one_tap(bot, ids_reused):
    bot.api.quirks.ephemeral_ids_reused = ids_reused
    party = bot.party().begin()
    bob = party.users[1]
    bot.people.vanish(bob)
    assert party.panel(bob) is None
    party.show_hand(bob)
    assert party.option(bob, "lay")
    assert party.sees(bob)[-1] == party.panel(bob)


def test_an_old_doubled_or_redelivered_tap_changes_nothing_and_says_so(bot):
    party = bot.party().begin()
    bob = party.users[1]
    old_panel, old_board = party.panel(bob), party.board
    lay_2, lay_3 = party.option(bob, "lay.p2"), party.option(bob, "lay.p3")
    party.tap(bob, old_panel, lay_2)
    for button in (lay_2, lay_3):
        assert "out of date" in party.tap(bob, old_panel, button).text
    first = bot.send(party.tapping(bob, old_board, party.place(4)))
    assert "already chosen" in party.lay(bob, 4).text
    party.lay(bob, 5)
    log = party.table.log
    bot.send(first)
    assert (party.laid(bob), party.table.log) == ((5,), log)

    old_place = party.place(1)
    party.play(until=lambda: party.view().round == 2)
    log = party.table.log
    assert "nothing was played" in party.tap(bob, old_board, old_place).text
    assert party.table.log == log


def test_a_tap_whose_answer_was_lost_is_confirmed_when_it_comes_again(bot):
    party = bot.party().begin()
    bob = party.users[1]
    update = party.tapping(bob, party.board, party.place(2))
    bot.api.fail_next("answerCallbackQuery", times=2)
    bot.send(update)
    assert bot.people.answer_to(update) is None
    bot.send(update)
    assert "counts once" in bot.people.answer_to(update).text
    assert len(party.table.log) == 1


def test_every_post_stays_in_its_topic(bot):
    party = bot.party(forum=True)
    party.chat.can_send_photos = True
    party.topic = bot.people.topic(party.chat)
    party.begin(clock=60)
    party.say(party.host, "/help")
    bot.wait(300)
    sent = bot.calls("sendMessage", "sendPhoto")
    assert any("⏰" in call.params.get("text", "") for call in sent)
    assert any(call.method == "sendPhoto" for call in sent)
    assert {call.params.get("message_thread_id") for call in sent} == {party.topic}


def test_each_topic_has_its_own_game_and_a_reply_chain_is_no_topic(bot):
    party = bot.party(forum=True)
    for topic in (bot.people.topic(party.chat), bot.people.topic(party.chat)):
        party.topic = topic
        party.say(party.host, "/new")
    assert len({table.room for table in bot.tables()}) == 2

    plain = bot.party()
    plain.say(plain.host, "/new", reply_to=plain.say(plain.host, "shall we?"))
    assert (plain.table.room.topic, plain.lobby.thread_id) == (0, None)


def test_anonymous_admins_can_host_but_get_no_seat(bot):
    party = bot.party()
    party.say(party.admin, "/new", anonymous=True)
    assert "anonymously" in party.say(party.admin, "/join", anonymous=True).text
    assert party.table.players == ()
    for user in party.users:
        party.tap(user, party.lobby, "Join")
    assert party.table.host == party.host.id
    assert "Only the host" in party.say(party.users[1], "/begin", as_channel=True).text
    party.say(party.admin, "/begin", anonymous=True)
    assert party.table.stage == "playing"
    bot.wait(60)
    party.tap(party.admin, party.say(party.admin, "/end", anonymous=True), "Yes")
    assert party.table.stage == "ended"


@pytest.mark.parametrize(
    "told_by",
    ["both", *(pytest.param(by, marks=pytest.mark.slow) for by in ("old chat", "new chat", "error"))],
)
def test_a_game_moves_to_its_supergroup_in_mid_round(bot, told_by):
    party = bot.party(supergroup=False).begin(language="zh")
    party.lay(party.users[1], 3)
    bot.wait(10)
    party.chat, notices = bot.people.upgrade(party.admin, party.chat)
    party.tapper.chat = party.chat
    party.chat.can_send_photos = False
    for update in {"old chat": notices[:1], "new chat": notices[1:], "both": notices, "error": []}[told_by]:
        bot.send(update)
    bot.wait(200 if told_by == "error" else 5)
    assert party.board is not None
    assert party.laid(party.users[1]) == (3,)
    assert "已經有一局" in party.say(party.host, "/new").text
    assert party.play().table.stage == "over"


def test_time_out_leave_and_kick_work_at_every_kind_of_prompt(bot):
    """Random games, stopped once at each kind of question."""
    base, now, met = bot.party(4).begin().table, bot.time, set()
    awaited_kinds = set(game.Ask) - {game.Ask.LAID}
    for seed in range(600):
        if met == awaited_kinds:
            break
        edition = ("voyage", "rulebook")[seed % 2]
        table = replace(base.finished("playing", 0), state=game.new_game(4, seed=seed, edition=edition))
        while waiting := game.waiting_for(table.state):
            seat = bot.rng.choice(waiting)
            prompt = game.prompt(table.state, seat)
            if prompt.kind not in met:
                met.add(prompt.kind)
                asked, user = play.settle(table, now), table.players[seat].user
                for after in (
                    unattended.advance(asked, now + 200, {}, pytest.fail),
                    unattended.advance(seats.leave(asked, user, now), now, {}, pytest.fail),
                    unattended.advance(seats.kick(asked, user, now), now, {}, pytest.fail),
                ):
                    assert seat in {action.seat for action in after.log}, prompt.kind
                    assert after.stage == "over" or after.turns, prompt.kind
            weights = [_appeal(action) for action in prompt.options]
            state, _ = game.reduce(table.state, bot.rng.choices(prompt.options, weights)[0])
            table = replace(table, state=state)
    assert met == awaited_kinds


def _appeal(action):
    """The rarest questions need the Artefact's two visits, or Survival cards held back."""
    if {game.Place.ARTEFACT, game.Place.SHELTER} & {action.place, action.power}:
        return 20
    return 0.2 if action.verb is game.Verb.PLAY and action.seat else 1


def test_an_abandoned_lobby_expires(bot):
    party = bot.party().open()
    bot.wait(3500)
    assert party.lobby is not None
    bot.wait(200)
    assert party.lobby is None
    assert "closed" in party.posts()[0].text
    bot.wait(100)
    assert bot.queue.pending == []
    party.say(party.users[1], "/new")
    assert party.table.host == party.users[1].id


def test_new_racing_a_return_to_an_abandoned_game_leaves_one_game(bot):
    outcomes = set()
    for delay in range(0, 48, 8):
        party = bot.party(2).begin()
        old, hand = party.table.id, party.tapping(party.host, party.board, "My hand")
        for user in party.users:
            party.say(user, "/leave")
        bot.send_together([bot.people.say(party.admin, party.chat, "/new"), hand], delay)
        (live,) = [table for table in bot.tables() if table.live and table.room.chat == party.chat.id]
        outcomes.add(live.id == old)
    assert outcomes == {True, False}


def test_a_lobby_whose_wake_ups_were_lost_does_not_block_either(bot):
    party = bot.party().open()
    old = party.lobby
    bot.queue.pending.clear()
    bot.wait(4000)
    party.say(party.users[1], "/new")
    assert party.lobby.key != old.key
    assert "over" in party.tap(party.host, old, "Begin").text


@pytest.mark.parametrize("who", ["host", "admin"])
def test_an_admin_or_its_host_can_clear_a_lobby(bot, who):
    party = bot.party().open()
    user = getattr(party, who)
    party.tap(user, party.say(user, "/end"), "Yes")
    party.say(party.users[2], "/new")
    assert [table.stage for table in bot.tables()] == ["ended", "lobby"]


def test_fifty_refused_taps_cause_no_public_message(bot):
    party = bot.party().open()
    lobby, stranger = party.lobby, bot.people.user("Stranger")
    party.tap(party.host, lobby, "Begin")
    bot.wait(30)
    before, since = party.table, len(bot.api.calls)
    buttons = [button for button in (*lobby.buttons, *party.board.buttons[:11]) if button.data]
    for n in range(50):
        assert party.tap(stranger, lobby, buttons[n % len(buttons)]).text
    bot.wait(30)
    assert {call.method for call in bot.calls(since=since)} == {"answerCallbackQuery", "getChatMember"}
    assert party.table == before


def test_every_button_checks_who_pressed_it(bot):
    party = bot.party().open()
    member, game_id, before = party.users[1], party.table.id, party.table
    for button in party.lobby.buttons:
        if button.text not in ("Join", "Leave", "👾 Me"):
            assert "Only the host" in party.tap(member, party.lobby, button).text
    for tap in (taps.Kick(game_id, party.host.id), taps.End(game_id, "yes")):
        assert "Only the host" in party.tap(member, party.lobby, tap).text
    assert party.table == before
    party.tap(party.admin, party.lobby, "Begin")
    assert party.table.stage == "playing"


def test_a_button_works_only_in_its_own_chat(bot):
    ours, theirs = bot.party().open(), bot.party().open()
    assert "no longer here" in theirs.tap(theirs.host, theirs.lobby, taps.Lobby(ours.table.id, "join")).text


def test_an_update_that_can_never_work_gets_200_and_a_log_line(bot, log):
    party = bot.party().begin()
    key = GAMES.key(party.table.id)
    update = party.tapping(party.users[1], party.board, party.place(2))
    bot.store.items[key] = bot.store.items[key]._replace(body=b"damaged")
    bot.send(update, expect=200)
    assert "damaged" in bot.people.answer_to(update).text
    (line,) = [line for line in log if "unexpected error" in line]
    assert str(update["update_id"]) in line
    log.clear()


def test_a_deleted_board_is_posted_again(bot):
    party = bot.party().begin()
    place = party.place(2)
    board = party.board
    bot.people.delete(board)
    party.tap(party.users[1], board, place)
    bot.wait(25)
    assert party.board.key != board.key


def test_a_panel_goes_only_to_its_seats_player(bot):
    party = bot.party(4).begin()
    bob, cho = party.users[1:3]
    data = party.option(bob, "lay.p2").data
    assert "another player" in bot.people.answer_to(bot.send(bot.people.tap(cho, party.board, data))).text
    party.play(until=lambda: party.view().round == 3)
    seats = [
        (party.table.seat_of(call.params["receiver_user_id"]), tap.seat)
        for call in bot.calls("editEphemeralMessageText")
        for tap in taps_in(call)
        if isinstance(tap, taps.Answer)
    ]
    assert len(seats) > 20
    assert all(receiver == owner for receiver, owner in seats)
