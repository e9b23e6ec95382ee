"""The files in events/ are the first minutes of one game, in order."""

import json
from pathlib import Path

import game
from handlers import wakeup, webhook
from local.standin.world import CallbackQuery

EVENTS = sorted((Path(__file__).parents[2] / "events").glob("*.json"))


def test_the_sample_events_open_a_game_and_time_out_its_first_decision(bot):
    party = bot.party(2, photos=True)
    *requests, wake_up = (json.loads(path.read_text()) for path in EVENTS)
    for request in requests:
        if query := json.loads(request["body"]).get("callback_query"):
            bot.api.world.taps[query["id"]] = CallbackQuery(query["from"]["id"], party.chat.id, bot.time)
        assert webhook.handler(request, None)["statusCode"] == 200
    assert "/new" in party.posts()[0].text
    assert party.laid(party.users[1]) == (game.Place.JUNGLE,)

    for _ in range(4):
        bot.time += 61
        assert wakeup.handler(wake_up, None) == {"batchItemFailures": []}
    assert party.player(party.host).missed == 1
    assert {call.status for call in bot.api.calls} == {200}
