"""Whom a table waits for when cards may be played."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from game import Ask, Card, Happened, Phase
from handlers import wiring
from handlers.delivery.wanted import LINGER
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.refusal import Denial
from handlers.table.turns.windows import BEAT, WITHOUT_CLOCK
from local import driver
from tests.handlers.denials import denial

LAIR, JUNGLE, RIVER, BEACH, ROVER = range(1, 6)
USELESS = (Card.SMOKESCREEN,)


def dealt(bot, creature=(Card.MIRAGE,), bob=USELESS, cho=USELESS, **settings):
    party = bot.party().begin(**settings)
    stored = wiring.run(GAMES.read(bot.services, party.table.id))
    state = stored.value.state
    seats = tuple(
        replace(seat, cards=cards) for seat, cards in zip(state.seats, (creature, bob, cho), strict=True)
    )
    table = replace(stored.value, state=replace(state, seats=seats))
    wiring.run(GAMES.write(bot.services, table.id, table, stored.version))
    for user in party.users:
        party.show_hand(user)
    return party


def hunt(party, place, bob=JUNGLE):
    """Bob hides in the Jungle, unless told otherwise, and Cho on the Beach."""
    game, exploration = party.table.id, party.view().exploration
    party.tap(party.host, party.board, taps.Go(game, exploration, "ready"))
    party.lay(party.users[1], bob)
    party.lay(party.users[2], BEACH)
    party.lay(party.host, place)
    party.bot.wait(60)
    party.tap(party.host, party.board, taps.Go(game, exploration, "confirm"))


def plan(party, user, choice, message=None):
    offered = driver.carried(message or party.panel(user), taps.Plan)
    return party.tap(
        user, message or party.panel(user), next(b for b, tap in offered if tap.choice == choice)
    )


def outright(party):
    return [turn.seat for turn in party.table.turns if turn.window and not turn.beat]


@pytest.mark.parametrize("clock", [0, 60, 600])
def test_r3_a_plain_round_has_one_beat_and_no_pass(bot, clock):
    party = dealt(bot, bob=(Card.WRONG_TRACK,), cho=(Card.DOUBLE_BACK,), clock=clock)
    hunt(party, ROVER)
    assert [tap.code for _, tap in party.tapper.options(party.users[1])] == ["play.wrong_track"]
    assert party.tapper.options(party.users[2]) == []
    bot.wait(BEAT - 0.1)
    assert party.view().window is Ask.REACTIONS
    bot.wait(10 - BEAT)
    for user in party.users[1:]:
        party.choose(user, "power")
    assert party.view().round == 2
    assert not any(seat.notes for seat in party.table.seats)


def test_r3_the_beat_runs_from_when_telegram_accepts_the_reveal(bot):
    party = dealt(bot)
    bot.api.fail_next("editMessageText", retry_after=8, when=lambda call: "Reckoning" in call["text"])
    hunt(party, ROVER)
    bot.wait(party.board.changed_at + BEAT - 0.1 - bot.time)
    assert party.view().window is Ask.REACTIONS
    bot.wait(3)
    assert party.view().window is None


def test_r3_whoever_is_under_a_token_is_asked_unnamed_and_then_everyone_with_a_card(bot):
    party = dealt(bot, cho=())
    hunt(party, JUNGLE)
    assert (party.view().window, outright(party)) == (Ask.VORTEX_WINDOW, [1])
    assert "Waiting for" not in party.board.text
    party.choose(party.users[1], "pass")
    assert (party.view().window, outright(party)) == (Ask.REACTIONS, [0, 1])


def test_r3_anyone_with_a_card_can_have_the_table_wait_with_one_tap_if_only_as_a_bluff(bot):
    party = dealt(bot, cho=())
    hunt(party, ROVER)
    assert denial(plan(party, party.users[2], "wait", party.board)) is Denial.NO_CARD
    bot.wait(BEAT - 1)
    plan(party, party.users[1], "wait", party.board)
    bot.wait(25)
    assert outright(party) == [1]
    party.choose(party.users[1], "pass")
    party.tap(party.users[1], party.board, taps.Plan(party.table.id, 1, 0, "wait"))  # He switches it off.
    for user in party.users[1:]:
        party.choose(user, "power")
    assert party.view().round == 2


def test_r3_a_slow_phone_can_be_waited_for_in_every_round(bot):
    party = dealt(bot, creature=(Card.DETOUR,))
    plan(party, party.host, "wait")
    plan(party, party.host, "always")
    asked = set()

    def note():
        asked.update((party.view().round, party.view().window) for seat in outright(party) if seat == 0)
        return party.view().round == 5

    party.play(until=note)
    # In a round in which it has played its card, the Creature has nothing to be asked.
    assert {in_round for in_round, _ in asked} > {1}


def test_r3_being_asked_whether_one_is_sure_stops_the_beat(bot):
    party = dealt(bot, creature=(Card.DETOUR,))
    hunt(party, ROVER)
    table = party.table.with_seat(0, panel=replace(party.table.seats[0].panel, tapped_at=bot.time))
    wiring.run(GAMES.update(bot.services, table.id, lambda _: table))
    party.choose(party.host, "play")
    bot.wait(20)
    party.choose(party.host, "yes")
    assert [played.card for played in party.view().played] == [Card.DETOUR]


@pytest.mark.parametrize("taps_made", [0, 1, 2])
def test_r4_a_card_for_the_end_of_the_round_is_played_only_if_it_was_planned(bot, taps_made):
    party = dealt(bot, creature=(Card.STASIS,))
    for _ in range(taps_made):
        plan(party, party.host, "stasis")
    hunt(party, ROVER)
    bot.wait(10)
    for user in party.users[1:]:
        party.choose(user, "power")
    assert party.view().round == 2
    assert any(event.kind is Happened.RESCUE_HELD for event in party.view().journal) == (taps_made == 1)


@pytest.mark.parametrize("pace", ["quick", "strict"])
def test_no_window_waits_for_ever_when_the_clock_is_off(bot, pace):
    party = dealt(bot, clock=0, pace=pace)
    hunt(party, JUNGLE)
    bot.wait(2 * WITHOUT_CLOCK + 10)
    assert (party.view().phase, party.view().window) == (Phase.RECKONING, None)


def test_a_slow_table_asks_everyone_with_a_card_once_a_round(bot):
    party = dealt(bot, clock=43200)
    hunt(party, ROVER)
    assert outright(party) == [0, 1, 2]
    for user in party.users:
        party.choose(user, "pass")
    for user in party.users[1:]:
        party.choose(user, "power")
    assert party.view().round == 2


def test_a_reveal_that_ends_its_round_at_once_is_seen_before_the_next_board(bot):
    party = bot.alone().open()
    for verb in ("computer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    party.play()
    posts = party.posts()
    assert party.table.state.options.pace == "quick"
    gaps = [later.sent_at - board.changed_at for board, later in pairwise(posts[1:])]
    caught = {event.round for event in party.view().journal if event.kind is Happened.CAUGHT}
    assert caught
    assert any(gaps[in_round - 1] >= LINGER for in_round in caught)


def test_a_bare_pass_is_given_on_the_board_and_costs_the_hand_no_edit(bot):
    party = dealt(bot, cho=(Card.WRONG_TRACK,))
    _, bob, cho = party.users
    party.tap(bob, party.panel(bob), taps.StopLessons(party.table.id))
    hunt(party, BEACH)
    party.choose(cho, "pass")  # She stands under the token, so she is asked before the reveal too.
    bot.wait(5)
    ((button, tap),) = driver.carried(party.board, taps.Pass)
    assert (party.tapper.options(bob), outright(party)) == ([], [0, 1, 2])
    assert denial(party.tap(bob, party.board, taps.Pass(tap.game, tap.events - 1))) is Denial.STALE
    hand = party.panel(bob)
    party.tap(bob, party.board, button)
    assert (party.panel(bob), outright(party)) == (hand, [0, 2])


def test_the_boards_pass_cannot_cut_a_beat_short(bot):
    party = dealt(bot)
    hunt(party, LAIR)
    assert not driver.carried(party.board, taps.Pass)
    forged = taps.Pass(party.table.id, len(party.view().journal))
    assert denial(party.tap(party.users[1], party.board, forged)) is Denial.NOTHING_TO_DECIDE


def test_a_creatures_hand_follows_no_token_and_still_plays_a_card(bot):
    party = dealt(bot, creature=(Card.FIERCENESS,))
    party.tap(party.host, party.board, taps.Go(party.table.id, 1, "ready"))
    party.lay(party.users[1], JUNGLE)
    party.lay(party.users[2], BEACH)
    party.tap(party.host, party.panel(party.host), taps.StopLessons(party.table.id))
    bot.wait(10)
    hand = party.panel(party.host)
    party.lay(party.host, LAIR)
    assert party.panel(party.host) == hand
    party.choose(party.host, "play")
    assert [one.effect for one in party.view().played] == [Card.FIERCENESS]


def test_r3_wait_for_me_lasts_until_the_round_ends(bot):
    party = dealt(bot, creature=(Card.STASIS,))
    assert "All this round" in plan(party, party.host, "wait").text
    hunt(party, ROVER)
    bot.wait(10)
    party.tap(party.host, party.board, driver.carried(party.board, taps.Pass)[0][0])
    for user in party.users[1:]:
        party.choose(user, "power")
    assert (party.view().window, outright(party)) == (Ask.END_WINDOW, [0])


@pytest.mark.parametrize("others_wait", [False, True])
def test_wait_for_me_says_when_it_is_too_late_for_the_reveal(bot, others_wait):
    party = dealt(bot)
    hunt(party, ROVER)
    wait = taps.Plan(party.table.id, 1, 1, "wait")
    if others_wait:
        assert "Too late" not in party.tap(party.host, party.board, wait).text
    bot.wait(10)
    assert "Too late" in party.tap(party.users[1], party.board, wait).text


def test_a_gate_that_the_beach_could_lose_is_warned_of_and_kept_by_waiting(bot):
    party = dealt(bot, cho=(Card.GATE,))
    _, bob, cho = party.users
    assert "To be sure of" not in party.panel(cho).text
    party.lay(cho, BEACH)
    bot.wait(5)
    assert "To be sure of Gate, tap Wait for me." in party.panel(cho).text
    plan(party, cho, "wait")
    hunt(party, ROVER, bob=BEACH)
    party.choose(cho, "pass")
    bot.wait(10)
    party.tap(cho, party.board, driver.carried(party.board, taps.Pass)[0][0])
    party.choose(bob, "power")
    bot.wait(5)
    assert "play.gate" in [tap.code for _, tap in party.tapper.options(cho)]


def answer_to_pass(party, user):
    button = next(button for button, tap in party.tapper.options(user) if tap.code == "pass")
    return button.text, party.tap(user, party.panel(user), button).text


def test_a_pass_before_the_reveal_tells_of_the_one_after_it(bot):
    party = dealt(bot)
    hunt(party, JUNGLE)
    assert "Under a token or waited for?" in party.board.text
    assert "tap Pass on the board" in answer_to_pass(party, party.users[1])[1]


def test_doing_nothing_at_a_visit_is_confirmed_in_its_buttons_words(bot):
    party = dealt(bot)
    hunt(party, ROVER)
    bot.wait(10)
    bob = party.users[1]
    party.tap(bob, party.panel(bob), taps.More(party.table.id, 1))
    bot.wait(5)
    assert answer_to_pass(party, bob) == ("Do nothing", "✅ Do nothing")


def test_a_planned_card_that_could_not_be_played_is_told_of(bot):
    party = dealt(bot, bob=(Card.AMPLIFIER,))
    _, bob, cho = party.users
    plan(party, bob, "amplifier")
    party.lay(cho, RIVER)
    party.lay(bob, JUNGLE)
    party.tap(party.host, party.board, taps.Go(party.table.id, 1, "ready"))
    party.lay(party.host, ROVER)
    party.tap(party.host, party.board, taps.Go(party.table.id, 1, "confirm"))
    bot.wait(20)
    for user in (bob, cho):
        party.choose(user, "power")
    bot.wait(20)
    party.show_hand(bob)
    assert "Amplifier could not be played as planned." in party.panel(bob).text
