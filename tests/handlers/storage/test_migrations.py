"""Each kind of record moves from format to format by itself."""

import zlib

import msgspec
import pytest

from game.storage import FORMAT as ENGINE_FORMAT
from handlers import wiring
from handlers.ports import Item
from handlers.storage.games import GAMES
from handlers.storage.migrations import Migration
from handlers.storage.repository import Damaged, NewerFormat, Repository


class Note(msgspec.Struct):
    text: str
    stars: int


STEPS = (Migration(lambda old: {"text": old["words"]}), Migration(lambda old: old | {"stars": 3}))
NOTES = Repository(Note, "user", "note", lambda _, now: now + 60, STEPS)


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


def test_an_item_whose_step_reads_others_is_saved_at_once_and_converted_only_once(bot):
    answers = iter([5, 1])

    async def count_stars(services, old):
        return old | {"stars": next(answers)}

    notes = Repository(Note, "user", "note", NOTES.expires, (Migration(lambda old: old, count_stars),))
    bot.store.items[notes.key(7)] = item(1, text="a")
    for _ in range(2):
        stored = wiring.run(notes.read(bot.services, 7))
        assert (stored.value, stored.version) == (Note("a", 5), 2)


def test_the_tables_format_is_raised_whenever_the_engines_is():
    first_table_format_by_engine_format = {1: 1}
    assert GAMES.format >= first_table_format_by_engine_format[ENGINE_FORMAT]
