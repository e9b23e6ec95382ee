"""Each setting's declaration is whole, and a stored setting is never dropped."""

import zlib
from typing import get_args

import msgspec
import pytest

from handlers.i18n.languages import LANGUAGES
from handlers.ports import Item
from handlers.storage.chats import GROUPS
from handlers.storage.repository import NewerFormat
from handlers.table.settings import CHOICES, Settings


@pytest.mark.parametrize("name", CHOICES)
def test_a_button_offers_each_value_of_its_setting_once(name):
    kind = get_args(Settings.__annotations__[name])[0]
    values = {bool: (False, True), str: LANGUAGES}.get(kind) or get_args(kind)
    assert sorted(choice.value for choice in CHOICES[name]) == sorted(values)


def test_a_record_with_a_later_releases_setting_is_refused():
    body = zlib.compress(msgspec.msgpack.encode({"key": -1, "settings": {"side": "B", "unheard_of": 1}}))
    with pytest.raises(NewerFormat):
        GROUPS.decode(Item(1, GROUPS.format, body, 0))
