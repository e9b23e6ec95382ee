"""Each kind of record moves from format to format by itself."""

import zlib

import msgspec
import pytest

from game.storage import FORMAT as ENGINE_FORMAT
from handlers.ports import Item
from handlers.storage.games import GAMES
from handlers.storage.migrations import MIGRATIONS
from handlers.storage.repository import Damaged, NewerFormat, Repository


class Note(msgspec.Struct):
    text: str
    stars: int


NOTES = Repository(Note, "user", "note", lambda _, now: now)


@pytest.fixture(autouse=True)
def _steps(monkeypatch):
    steps = (lambda old: {"text": old["words"]}, lambda old: old | {"stars": 3})
    monkeypatch.setitem(MIGRATIONS, "note", steps)


def item(format_, **fields):
    return Item(1, format_, zlib.compress(msgspec.msgpack.encode(fields)), 0)


def test_an_item_takes_only_the_steps_after_its_own_format():
    assert NOTES.format == 3
    assert NOTES.decode(item(1, words="a")) == Note("a", 3)
    assert NOTES.decode(item(2, text="b")) == Note("b", 3)
    assert NOTES.decode(item(3, text="c", stars=1)) == Note("c", 1)


def test_an_item_that_is_too_new_or_that_a_step_cannot_read_is_refused():
    with pytest.raises(NewerFormat):
        NOTES.decode(item(4, text="c", stars=1))
    with pytest.raises(Damaged):
        NOTES.decode(item(1, text="a"))


def test_the_tables_format_is_raised_whenever_the_engines_is():
    first_table_format_by_engine_format = {1: 1}
    assert GAMES.format >= first_table_format_by_engine_format[ENGINE_FORMAT]
