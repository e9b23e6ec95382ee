"""What a tap costs, and what its answer waits for."""

import subprocess
import sys

from handlers.screens import taps


def test_no_tap_of_a_game_takes_more_than_five_reads_unless_it_ends_it(bot, monkeypatch):
    party, reads, get = bot.party(3).begin(), [], bot.store.get
    counts = []

    async def counted(key):
        reads.append(key)
        return await get(key)

    monkeypatch.setattr(bot.store, "get", counted)
    while party.view().round < 4:
        for user in party.users:
            if update := party.tapper.next_update(user):
                reads.clear()
                bot.send(update)
                counts.append(len(reads))
        bot.wait(10)
    assert len(counts) > 15
    assert max(counts) <= 5


def test_a_cold_start_loads_delivery_and_pillow_only_after_its_answer():
    code = "import sys, handlers.webhook; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "handlers.chat.playing" in loaded
    assert not {"handlers.delivery.plan", "handlers.screens.play.photo", "PIL"} & set(loaded)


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
