"""What a move reads does not grow with the number of games."""

from handlers.delivery.load import LOADS
from handlers.ports import Key
from handlers.storage.games import GAMES


def test_a_move_touches_only_its_own_games_items(bot, monkeypatch):
    party, touched = bot.party().begin(), set()
    bot.wait(60)
    get = bot.store.get

    async def watched(key):
        touched.add(key)
        return await get(key)

    monkeypatch.setattr(bot.store, "get", watched)
    party.lay(party.users[1], 2)
    pk = GAMES.key(party.table.id).pk
    assert touched - {LOADS.key("all")} == {
        Key(pk, "table"),
        Key(pk, "delivery"),
        Key(f"chat#{party.chat.id}", "budget"),
    }
