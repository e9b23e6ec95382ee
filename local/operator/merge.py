"""What becomes of an item that a backup and a database both hold, or that names someone who was forgotten.

Pure. A game is always taken whole from one side. Only the records of rooms, groups and people are combined.
"""

import zlib
from collections.abc import Set
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, replace

from handlers.ports import Item, Key
from handlers.service.daily_limit import OPENED, Opened
from handlers.storage.accounts import ACCOUNTS, Account
from handlers.storage.chats import GROUPS, POINTERS, Group, Pointer
from handlers.storage.migrations import fields_of
from handlers.storage.records import CLUBS, RECORDS
from handlers.storage.repository import joined
from handlers.table.people.club import Club
from handlers.table.people.record import Record
from handlers.table.settings import Settings, usual
from local.operator.kinds import KINDS, name_of, readable

T = TypeVar("T")

_COMBINED = {kind.sk for kind in (POINTERS, GROUPS, CLUBS, ACCOUNTS, RECORDS, OPENED)}


def without(users: Set[str], key: Key, item: Item) -> Item:
    """The item as /forget would have left it, had these people sent it. Their own records are not changed."""
    match old := _record(key, item) if users else None:
        case Account() if name_of(key) in users:
            return _revised(item, old, Account(games=old.games))
        case Group():
            named = {*old.asked_at, *(person.user for person in (*old.waiting, *old.calling))}
            return _revised(item, old, old.forgetting({user for user in named if str(user) in users}))
        case Club():
            boards = {
                name: tuple(one for one in standings if str(one.user) not in users)
                for name, standings in old.leaderboards.items()
            }
            if boards != old.leaderboards:
                # An older format has leaderboards of another shape, so the whole item is brought up to date.
                body = zlib.compress(msgspec.msgpack.encode(replace(old, leaderboards=boards)))
                return item._replace(format=CLUBS.format, body=body)
    return item


def combined(key: Key, backup: Item, there: Item, *, overwrite: bool) -> Item:
    """The backup's item if `overwrite`, or else the database's, with what must not be lost of the other.

    Lists of games and topics are joined, and the later erasure and the higher count of the day stand.
    What people have chosen in the database stays even with `overwrite`, unless the backup's item
    was written later.
    """
    main, other = (backup, there) if overwrite else (there, backup)
    # These records run out a fixed time after they were written.
    with_choices = overwrite and there.expires >= backup.expires
    old, theirs = _record(key, main), _record(key, other)
    new: msgspec.Struct
    match old, theirs:
        case Record(), Record() if old.forgotten_at != theirs.forgotten_at:
            return main if old.forgotten_at > theirs.forgotten_at else other
        case Record(), Record():
            chats, outdated = joined(old.chats, theirs.chats), joined(old.outdated, theirs.outdated)
            new = replace(old, chats=chats, outdated=outdated, name=old.name or theirs.name)
        case Opened(), Opened():
            mine, its = (old.day, old.games), (theirs.day, theirs.games)
            return there if mine == its else main if mine > its else other
        case Pointer(), Pointer():
            new = old.joined_by(theirs.games)
        case Account(), Account():
            language = (with_choices and theirs.language) or old.language
            new = Account(language, joined(old.games, theirs.games), joined(old.taught, theirs.taught))
        case Group(), Group() if theirs.moved_to and not old.moved_to:
            return other
        case Group(), Group():
            new = replace(
                _with_choices(old, theirs) if with_choices else old, topics=joined(old.topics, theirs.topics)
            )
        case _:
            return main
    return main if new == old else _revised(main, old, new)._replace(expires=max(main.expires, other.expires))


def _with_choices(group: Group, later: Group) -> Group:
    """Of each setting and each person's request, the one that was chosen last.

    Where neither side has a time, as before release 0.4.0, whatever differs from a new group counts.
    """

    def takes_setting(name: str, is_unusual: bool) -> bool:
        return _is_last(later.chosen_at.get(name, 0), group.chosen_at.get(name, 0), is_unusual)

    def takes_request(user: int) -> bool:
        is_waiting = any(person.user == user for person in later.waiting)
        return _is_last(later.asked_at.get(user, 0), group.asked_at.get(user, 0), is_waiting)

    settings: Settings | None = group.settings or later.settings
    if group.settings and later.settings:
        unchosen = asdict(usual(later.settings.language, solo=group.key > 0))
        values = asdict(later.settings).items()
        chosen = {name: value for name, value in values if takes_setting(name, value != unchosen[name])}
        settings = replace(group.settings, **chosen)
    return replace(
        group,
        settings=settings,
        admins_open=(later if takes_setting("admins_open", later.admins_open) else group).admins_open,
        waiting=(
            *(person for person in group.waiting if not takes_request(person.user)),
            *(person for person in later.waiting if takes_request(person.user)),
        ),
        chosen_at=_latest(group.chosen_at, later.chosen_at),
        asked_at=_latest(group.asked_at, later.asked_at),
    )


def _is_last(at: float, other_at: float, without_times: bool) -> bool:
    return at >= other_at if at or other_at else without_times


def _latest(first: dict[T, float], second: dict[T, float]) -> dict[T, float]:
    return first | {key: max(at, first.get(key, 0)) for key, at in second.items()}


def _record(key: Key, item: Item) -> msgspec.Struct | None:
    return readable(KINDS[key.sk], item) if key.sk in _COMBINED else None


def _revised(item: Item, old: msgspec.Struct, new: msgspec.Struct) -> Item:
    """Only the fields that differ are written, so an item of an older format still gets its migration."""
    changes = {name: value for name, value in asdict(new).items() if value != getattr(old, name)}
    return (
        item._replace(body=zlib.compress(msgspec.msgpack.encode(fields_of(item) | changes)))
        if changes
        else item
    )
