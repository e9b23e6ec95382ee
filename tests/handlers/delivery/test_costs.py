"""What a tap costs, and what its answer waits for."""

import asyncio
import subprocess
import sys
import threading

import pytest
from werkzeug import Request, Response

from handlers import wiring
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.delivery.load import LOADS
from handlers.delivery.rate import BUDGETS, FloodWait
from handlers.delivery.record import DELIVERIES, Lease
from handlers.screens import taps
from local.loopback import LoopbackServer
from tests.handlers.harness import TOKEN


@pytest.mark.parametrize("panels", ["group", "private"])
def test_no_tap_of_a_game_takes_more_than_five_reads_unless_it_ends_it(bot, monkeypatch, panels):
    party, reads, get = bot.party(3).begin(panels=panels), [], bot.store.get
    counts = []

    async def counted(key):
        reads.extend([key] if key.sk != LOADS.sk else [])
        return await get(key)

    monkeypatch.setattr(bot.store, "get", counted)
    while party.view().round < 4:
        for user in party.users:
            if update := party.tapper.next_update(user):
                reads.clear()
                bot.send(update)
                counts += [len(reads)] if "callback_query" in update else []
        bot.wait(10)
    assert len(counts) > 15
    assert max(counts) <= 5


@pytest.mark.slow
def test_a_cold_start_loads_only_what_a_moves_answer_needs():
    code = "import sys, handlers.webhook; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "handlers.chat.playing" in loaded
    later = {"handlers.delivery.wanted", "handlers.screens.play.panel", "handlers.chat.commands", "PIL"}
    later |= {"openskill", "game.ai.chances"}
    later |= {"game.ai.levels", "handlers.screens.report"}
    assert not later & set(loaded)


def test_a_private_hand_links_to_the_current_board(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.send(
        bot.people.say(
            bob, bot.people.private_chat(bob), "/start " + taps.to_payload(taps.Hand(party.table.id))
        )
    )
    party.play(until=lambda: party.view().round == 2)
    bot.wait(20)
    assert f"https://t.me/c/{str(party.chat.id)[4:]}/{party.board.message_id}" in party.panel(bob).html


def test_a_move_is_shown_although_the_lease_was_let_go_while_it_was_being_saved(bot, monkeypatch):
    party, put = bot.party().begin(), bot.store.put
    bob, key = party.users[1], DELIVERIES.key(party.table.id)
    bot.wait(60)

    async def set_lease(mark, until):
        delivery = DELIVERIES.decode(item := bot.store.items[key])
        delivery.lease = Lease(mark, until) if mark else None
        await DELIVERIES.write(bot.services, party.table.id, delivery, item.version)

    async def slow_save(where, item):
        if where.sk == "table":
            for _ in range(20):
                await asyncio.sleep(0)
            await set_lease(0, 0)
        await put(where, item)

    wiring.run(set_lease(1, bot.time + 15))
    monkeypatch.setattr(bot.store, "put", slow_save)
    before = party.panel(bob).html
    party.choose(bob, "lay.p2")
    assert party.panel(bob).html != before


def test_work_goes_on_between_a_calls_request_and_its_reply():
    arrived, replying = threading.Event(), threading.Event()

    @Request.application
    def respond(request):
        arrived.set()
        replying.wait(10)
        return Response(b'{"ok": true, "result": true}')

    async def answer(url):
        client = TelegramClient(make_bot(TOKEN, url))
        task = await client.start(client.answer("1"))
        assert arrived.wait(10)  # This blocks the loop, as drawing does.
        assert not task.done()
        replying.set()
        await task

    with LoopbackServer(respond) as server:
        asyncio.run(answer(server.url))


def test_the_tappers_panel_goes_out_before_the_others(bot):
    party = bot.party(4).begin()
    party.choose(party.host, "ready")
    *others, last = party.users[1:]
    for user in others:
        party.lay(user, 2)
    since = len(bot.api.calls)
    party.lay(last, 2)
    edited = [call.params["receiver_user_id"] for call in bot.calls("editEphemeralMessageText", since=since)]
    assert len(edited) > 1
    assert edited[0] == last.id


def test_a_tap_in_a_private_hand_obeys_the_groups_budget(bot):
    party = bot.party().begin()
    bob = party.users[1]
    hand = taps.to_payload(taps.Hand(party.table.id))
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), f"/start {hand}"))
    bot.wait(10)
    wiring.run(
        BUDGETS.update(bot.services, party.chat.id, lambda budget: budget.throttled(bot.time, FloodWait(30)))
    )
    since = len(bot.api.calls)
    party.choose(bob, "lay.p2")
    assert {call.params.get("chat_id") for call in bot.calls(since=since)} == {None, bob.id}
