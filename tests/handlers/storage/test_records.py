"""A club of format 1, which ranked by wins."""

import zlib

import msgspec

from handlers.ports import Item
from handlers.storage.records import CLUBS
from handlers.table.people.club import UNRATED
from local.operator import merge

BOARDS = [
    ["", False, [[1, "Ann", 3, 4, 9], [2, "Bob", 1, 4, 9]]],
    ["", True, [[2, "Bob", 2, 2, 9]]],
    ["2027-01", True, [[2, "Bob", 1, 1, 9]]],
]
OLD = Item(
    1, 1, zlib.compress(msgspec.msgpack.encode({"leaderboards": BOARDS, "recent": [["g", 9, True, 2, 7]]})), 0
)


def totals(item, board):
    return {one.name: (one.wins, one.games) for one in CLUBS.decode(item).leaders(board, 10)}


def test_everyone_keeps_their_wins_and_games():
    assert totals(OLD, UNRATED) == {"Ann": (3, 4), "Bob": (3, 6)}
    assert totals(OLD, "2027-01") == {"Bob": (1, 1)}
    assert len(CLUBS.decode(OLD).recent) == 1


def test_an_import_takes_a_forgotten_person_out_of_it():
    item = merge.without({"2"}, CLUBS.key(-1), OLD)
    assert b"Bob" not in zlib.decompress(item.body)
    assert totals(item, UNRATED) == {"Ann": (3, 4)}
    assert merge.without({"3"}, CLUBS.key(-1), OLD) == OLD
