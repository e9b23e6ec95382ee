"""What a release stored, and the buttons that it left in chats, must keep working. Never regenerate them."""

import json
import zlib

import msgspec
import pytest

from handlers import wiring
from handlers.screens import taps
from local.operator.kinds import KINDS
from tests.handlers.storage.samples import STORED, items_of

SAMPLES = sorted(STORED.glob("format-*.json"))
WITH_ITEMS = [path for path in sorted(STORED.glob("**/*.json")) if "items" in json.loads(path.read_text())]


@pytest.fixture(params=SAMPLES, ids=lambda path: path.stem)
def sample(request):
    return json.loads(request.param.read_text())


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
        for path in WITH_ITEMS
        for key, item in items_of(json.loads(path.read_text())).items()
    }
    assert {(kind.pk, kind.sk, kind.format) for kind in KINDS.values()} <= stored


@pytest.mark.parametrize("path", WITH_ITEMS, ids=lambda path: path.stem)
def test_every_record_opens_and_loses_no_field_without_a_new_format(bot, path):
    """What a migration must keep is for `test_upgrade.py` to say."""
    sample = json.loads(path.read_text())
    bot.time, bot.store.items = 0, items_of(sample)
    for key, item in list(bot.store.items.items()):
        kind = KINDS[key.sk]
        value = wiring.run(kind.get(bot.services, key.pk.partition("#")[2]))
        assert value is not None, key
        if item.format == kind.format:
            again = msgspec.msgpack.decode(msgspec.msgpack.encode(value))
            assert holds_all_of(again, msgspec.msgpack.decode(zlib.decompress(item.body))), key


def test_a_button_already_in_the_chat_still_makes_its_move(bot, sample):
    party = bot.party(4)
    bot.time, bot.store.items = sample["time"], items_of(sample)
    user = next(user for user in party.users if user.name == sample["open_button"]["user"])
    before = party.view(user).prompt
    assert sample["open_button"]["data"].rpartition(":")[2] in [option.code for option in before.options]
    bot.send(bot.people.tap(user, party.say(party.host, "/stats"), sample["open_button"]["data"]))
    assert party.view(user).prompt != before


def test_old_buttons_are_understood(sample):
    """`tests/surface/` pins what each of their fields means."""
    assert len(sample["buttons"]) == 14
    for data in sample["buttons"]:
        assert taps.encode(taps.decode(data)).startswith(data)
