"""Games that differ only in cards that are never played look the same from the group, to the second."""

import random

import pytest
from msgspec.structs import replace

import game
from game import Card
from handlers import wiring
from handlers.screens import taps
from handlers.storage.games import GAMES
from local import driver
from tests.handlers.harness import Bot

# The Creature's cards, and then each Hunted's.
DEALS = (
    ((Card.DESPAIR, Card.MIRAGE, Card.SCREAM), (Card.SMOKESCREEN,), (Card.SACRIFICE,), (Card.ADRENALINE,)),
    ((Card.DETOUR, Card.STASIS, Card.CATACLYSM), (Card.WRONG_TRACK,), (Card.VORTEX,), (Card.DOUBLE_BACK,)),
    ((Card.TRACKING, Card.FLASHBACK, Card.VIRUS), (Card.DODGE,), (Card.GATE,), (Card.AMPLIFIER,)),
)
ROUNDS = 4


def deal_cards(party, deal):
    stored = wiring.run(GAMES.read(party.bot.services, party.table.id))
    state = stored.value.state
    seats = tuple(replace(seat, cards=cards) for seat, cards in zip(state.seats, deal, strict=True))
    dealt = replace(stored.value, state=replace(state, seats=seats))
    wiring.run(GAMES.write(party.bot.services, dealt.id, dealt, stored.version))


def what_the_group_sees(monkeypatch, deal, clock, seed):
    bot = Bot()
    monkeypatch.setattr(wiring, "services", lambda token: bot.services)
    party = bot.party(4).begin(clock=clock)
    deal_cards(party, deal)
    since = len(bot.api.calls)
    for user in party.users:
        party.show_hand(user)
    while party.table.live and party.table.state.round <= ROUNDS:
        for user in party.users:
            answer_without_a_card(party, user, seed)
        bot.wait(400 if clock > 3600 else 3)
    public = (call for call in bot.calls(since=since) if call.params.get("chat_id") == party.chat.id)
    return [
        (call.time, call.method, call.params) for call in public if "receiver_user_id" not in str(call.params)
    ]


def answer_without_a_card(party, user, seed):
    """The choice depends on the round and on the options that no card brings."""
    table, panel = party.table, party.panel(user)
    if table.seat_of(user.id) not in game.waiting_for(table.state):
        return
    if not panel:
        party.show_hand(user)
        panel = party.panel(user)
    if passes := driver.carried(party.board, taps.Pass):
        party.tap(user, party.board, passes[0][0])
        return
    if taps.More(table.id, 1) in [tap for _, tap in driver.carried(panel, taps.More)]:
        # This also replaces the last round's hand, and must itself show the group nothing.
        party.tap(user, panel, taps.More(table.id, 1))
        panel = party.panel(user)
    offered = {tap.code: button for button, tap in driver.carried(panel, taps.Answer)}
    codes = sorted(code for code in offered if not code.startswith(("play", "reset", "give_up", "resist")))
    if codes:
        code = random.Random(f"{seed} {user.name} {table.state.round}").choice(codes)
        party.tap(user, panel, offered[code])


@pytest.mark.parametrize("clock", [180, 43200])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_the_group_gets_the_same_calls_at_the_same_times(bot, monkeypatch, clock, seed):
    first, *others = (what_the_group_sees(monkeypatch, deal, clock, seed) for deal in DEALS)
    assert len(first) > 4 * ROUNDS
    assert others == [first, first]


def test_it_would_not_if_only_those_who_can_play_were_asked(bot, monkeypatch):
    new_game = game.new_game
    monkeypatch.setattr(
        game, "new_game", lambda players, **rules: new_game(players, **rules | {"pace": "quick"})
    )
    assert what_the_group_sees(monkeypatch, DEALS[0], 180, 0) != what_the_group_sees(
        monkeypatch, DEALS[1], 180, 0
    )
