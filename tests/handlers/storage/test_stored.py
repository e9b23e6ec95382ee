"""What a release stored, and the buttons that it left in chats, must keep working. Never regenerate them."""

import base64
import json
import zlib
from pathlib import Path

import msgspec
import pytest

from handlers.delivery.rate import BUDGETS
from handlers.delivery.record import DELIVERIES
from handlers.ports import Item, Key
from handlers.screens import taps
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.chats import CLUBS, GROUPS, HANDLED, POINTERS
from handlers.storage.games import GAMES
from handlers.storage.migrations import MIGRATIONS
from handlers.storage.records import RECORDS

SAMPLES = sorted((Path(__file__).parent / "stored").glob("format-*.json"))
KINDS = {
    (kind.pk, kind.sk): kind
    for kind in (GAMES, DELIVERIES, POINTERS, GROUPS, CLUBS, HANDLED, BUDGETS, ACCOUNTS, RECORDS)
}


@pytest.fixture(params=SAMPLES, ids=lambda path: path.stem)
def sample(request):
    return json.loads(request.param.read_text())


def items_of(sample):
    return {
        Key(item["pk"], item["sk"]): Item(
            item["version"], item["format"], base64.b64decode(item["body"]), item["expires"]
        )
        for item in sample["items"]
    }


def holds_all_of(new, old):
    """Fields may have been added, but none lost or changed."""
    if isinstance(old, dict):
        return all(name in new and holds_all_of(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_there_is_a_sample_of_every_kind_of_record_in_its_present_format():
    stored = {
        (key.pk.partition("#")[0], key.sk, item.format)
        for path in SAMPLES
        for key, item in items_of(json.loads(path.read_text())).items()
    }
    assert {sk for _, sk in KINDS} == MIGRATIONS.keys()
    assert {(*name, kind.format) for name, kind in KINDS.items()} <= stored


def test_every_record_opens_whole(sample):
    for key, item in items_of(sample).items():
        value = KINDS[key.pk.partition("#")[0], key.sk].decode(item)
        again = msgspec.msgpack.decode(msgspec.msgpack.encode(value))
        assert holds_all_of(again, msgspec.msgpack.decode(zlib.decompress(item.body))), key


def test_a_game_in_progress_plays_on_from_a_button_already_in_the_chat(bot, sample):
    party = bot.party(4)
    bot.time, bot.store.items = sample["time"], items_of(sample)
    before = party.table
    assert before.stage == "playing"
    assert before.drafts
    party.say(party.host, "/stats")
    assert "People only: as" in party.posts()[0].text
    user = next(user for user in party.users if user.name == sample["open_button"]["user"])
    bot.send(bot.people.tap(user, party.posts()[-1], sample["open_button"]["data"]))
    assert party.table.log[len(before.log)].code == sample["open_button"]["data"].rpartition(":")[2]
    bot.wait(10)
    assert party.play().table.stage == "over"


def test_old_buttons_mean_what_they_meant(sample):
    assert {data: repr(taps.decode(data)) for data in sample["buttons"]} == sample["buttons"]
    assert len(sample["buttons"]) == 14
