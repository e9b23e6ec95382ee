"""What the clock and the computer do for a seat, and what the bot says of it."""

import random

import pytest

import game
import game.ai
from handlers.screens import taps
from handlers.table.scene import question
from handlers.table.turns import moves
from handlers.table.viewing import scene_for


def act(table, seat, verb, now):
    prompt = game.prompt(table.state, seat)
    action = next(option for option in prompt.options if option.verb is verb)
    return moves.answer(table, table.players[seat].user, seat, question(prompt), action.code, now)[0]


def play_without(party, absent, until):
    while not until() and party.table.live:
        for user in party.users:
            if user is not absent and (update := party.tapper.next_update(user)):
                party.bot.send(update)
        party.bot.wait(10)


def test_computer_seats_play_at_the_lobbys_level_and_on_dice_that_no_hint_uses(bot, monkeypatch):
    rolls, choose, hint = [], game.ai.choose, game.ai.hint

    def watch(function, label):
        def watched(view, *arguments):
            dice = next(argument for argument in arguments if isinstance(argument, random.Random))
            rolls.append((label, view.seat, arguments[:1], dice.getstate()))
            return function(view, *arguments)

        return watched

    monkeypatch.setattr(game.ai, "choose", watch(choose, "choose"))
    monkeypatch.setattr(game.ai, "hint", watch(hint, "hint"))
    party = bot.party(1).begin(computers=2, level="hard", clock=60)
    party.hint(party.host)
    bot.wait(70)
    assert {(seat, level) for label, seat, level, _ in rolls if label == "choose"} == {
        (0, ("normal",)),
        (1, ("hard",)),
        (2, ("hard",)),
    }
    hints = {state for label, *_, state in rolls if label == "hint"}
    moves = [state for label, *_, state in rolls if label == "choose"]
    assert (len(hints), len({*hints, *moves})) == (1, 1 + len(moves))


def test_a_decision_has_one_deadline_however_often_it_is_started_over(bot):
    table, now = bot.party(2).begin(clock=60).table, bot.time
    table = act(act(table, 0, game.Verb.READY, now), 1, game.Verb.LAY, now)
    public = scene_for(table, None)
    for step, verb in enumerate([game.Verb.PLACE, game.Verb.RESET] * 3):
        table = act(table, 0, verb, now + 9 * step)
        assert scene_for(table, None) == public


def test_picking_a_card_up_again_buys_no_time(bot):
    table, now = bot.party().begin(clock=60).table, bot.time
    again = act(act(table, 1, game.Verb.LAY, now + 20), 1, game.Verb.PICK_UP, now + 40)
    assert again.turns == table.turns


@pytest.mark.parametrize("board", ["text", "picture"])
def test_the_board_and_the_hand_say_that_time_ran_out(bot, board):
    party = bot.party(photos=board == "picture").begin(clock=60)
    party.lay(party.users[2], 2)
    party.choose(party.host, "ready")
    bot.wait(60)
    assert "Time ran out for 🦊Bob," in party.board.text
    assert "your time ran out" in party.panel(party.users[1]).text
    assert "ran out" not in party.panel(party.users[2]).text


def test_a_missed_card_window_is_told_only_to_its_player(bot):
    table = bot.party().begin().table.with_note(1, "window_missed")
    assert [bool(scene_for(table, seat).notes) for seat in (None, 0, 1, 2)] == [False, False, True, False]


@pytest.mark.parametrize("button", ["Places", "Story", "hint"])
def test_a_seat_lost_to_the_clock_is_announced_and_any_tap_takes_it_back(bot, button):
    party = bot.party().begin(clock=60)
    play_without(party, party.host, lambda: party.player(party.host).presence == "away")
    bot.wait(10)
    (line,) = [line for line in party.board.text.splitlines() if "Missed 3" in line]
    assert all(words in line for words in ("Ann", "Any button", "The host is 🦊Bob"))
    party.tap(party.host, party.board, taps.Hint(party.table.id) if button == "hint" else button)
    assert party.player(party.host).presence == "here"
    bot.wait(5)
    assert "Missed 3" not in party.board.text
