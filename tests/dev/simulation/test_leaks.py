"""The leak check catches leaks that are planted in a real game, however they are worded."""

import asyncio
import random

import pytest

import game
from dev.simulation import leaks, virtual_time
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Broken, Group, gather
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate, sketch
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import words
from local.standin import Quirks


@pytest.fixture
def group():
    """Two people, a few seconds into their game."""

    async def begin():
        cloud = Cloud(random.Random(1), MemoryStore(), Quirks())
        group = Group(cloud, *gather(cloud, NAMES[:2]))
        playing = asyncio.create_task(group.play())
        while not all(group.tapper.panel(user) for user in group.users):
            await asyncio.sleep(1)
        playing.cancel()
        stopped_at = virtual_time.now()
        group.cloud.api.world.clock = lambda: stopped_at
        return group

    return simulate(begin())


def hunt_card(group):
    return game.view(group.table.state, game.CREATURE).cards[0]


def test_it_sees_the_cards_that_go_to_their_holders(group):
    assert leaks.check(group) >= 4


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("describe", [words.card_name, words.card_effect])
def test_it_catches_a_card_in_any_language_by_name_or_by_effect(group, language, describe):
    secret = describe(Translator(language), hunt_card(group))
    group.cloud.api.call("sendMessage", {"chat_id": group.chat.id, "text": f"Psst: {secret}"})
    with pytest.raises(Broken, match="only to those who know it"):
        leaks.check(group)


@pytest.mark.parametrize(
    "route", ["caption", "picture", "button", "notice", "private chat", "ephemeral send"]
)
def test_it_catches_a_reworded_card_on_every_route(group, monkeypatch, route):
    monkeypatch.setattr(words, "card_name", lambda t, card: f"No. {list(game.Card).index(card)}!")
    secret = words.card_name(None, hunt_card(group))
    creature, hunted = (player.user for player in group.table.players)
    tap = next(key for key, tap in group.cloud.api.world.taps.items() if tap.user_id == hunted)
    public = {"chat_id": group.chat.id, "text": "Hello"}
    keyboard = {"inline_keyboard": [[{"text": secret, "callback_data": "x"}]]}
    only_creature = {"ephemeral_message_parameters": {"receiver_user_id": creature}}
    method, params = {
        "caption": ("sendPhoto", {"chat_id": group.chat.id, "caption": secret}),
        "picture": ("sendPhoto", {"chat_id": group.chat.id, "photo": sketch({"cards": [secret]})}),
        "button": ("sendMessage", public | {"reply_markup": keyboard}),
        "notice": ("answerCallbackQuery", {"callback_query_id": tap, "text": secret}),
        "private chat": ("sendMessage", {"chat_id": hunted, "text": secret}),
        "ephemeral send": ("sendMessage", public | only_creature | {"text": secret}),
    }[route]
    leaks.check(group)
    group.cloud.api.call(method, params)
    with pytest.raises(Broken, match="only to those who know it"):
        leaks.check(group)
