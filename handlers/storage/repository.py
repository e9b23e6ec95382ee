"""Typed records over the store: their encoding, their expiry, and read-change-write with retries."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from handlers.ports import Conflict, Item, Key, Services, Unavailable
from handlers.storage.migrations import Fields, Migration, fields_of

ATTEMPTS = 40
"""Tries of a conditional write. Each conflict means that another writer succeeded, so few are ever needed."""

T = TypeVar("T")


class NewerFormat(Exception):
    """A later release wrote this record. It must be left as it is."""


class Damaged(Exception):
    """The record is of a known format, yet does not decode. It is never overwritten."""


@dataclass(frozen=True)
class Stored(Generic[T]):
    value: T
    version: int


@dataclass(frozen=True)
class Repository(Generic[T]):
    """One kind of record."""

    kind: type[T]
    pk: str
    sk: str
    expires: Callable[[T, float], float]
    """When a record that is saved now runs out."""
    migrations: tuple[Migration, ...] = ()
    """The first turns format 1 into format 2, and so on."""

    @property
    def format(self) -> int:
        return 1 + len(self.migrations)

    def key(self, name: object) -> Key:
        return Key(f"{self.pk}#{name}", self.sk)

    def decode(self, item: Item) -> T:
        """The record, for looking at. Only `read` gives one of an older format that may be saved again."""
        with self._decoding(item):
            if item.format == self.format:
                return msgspec.msgpack.decode(zlib.decompress(item.body), type=self.kind)
            fields = fields_of(item)
            for step in self.migrations[item.format - 1 :]:
                fields = step.convert(fields)
            return self._typed(fields)

    async def read(self, services: Services, name: object) -> Stored[T | None]:
        item = await services.store.get(self.key(name))
        # DynamoDB may take days to remove an expired item.
        if item is None or 0 < item.expires <= services.now():
            return Stored(None, item.version if item else 0)
        steps = self.migrations[item.format - 1 :]
        if not any(step.prepare for step in steps):
            return Stored(self.decode(item), item.version)
        with self._decoding(item):
            fields = fields_of(item)
            for step in steps:
                fields = step.convert(await step.prepare(services, fields) if step.prepare else fields)
            value = self._typed(fields)
        try:
            # It is saved at once, because the other items that it drew on are about to be converted too.
            return Stored(value, (await self.write(services, name, value, item.version)).version)
        except Conflict:
            return await self.read(services, name)

    def _typed(self, fields: Fields) -> T:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(fields), type=self.kind)

    @contextmanager
    def _decoding(self, item: Item) -> Iterator[None]:
        if item.format > self.format:
            raise NewerFormat
        try:
            yield
        except (zlib.error, msgspec.DecodeError, LookupError, TypeError) as error:
            # A new setting has no format of its own. `Settings` refuses it instead.
            raise (NewerFormat if "unknown field" in str(error) else Damaged) from None

    async def get(self, services: Services, name: object) -> T | None:
        return (await self.read(services, name)).value

    async def write(self, services: Services, name: object, value: T, over: int) -> Stored[T]:
        """Replace version `over`, or raise `Conflict`."""
        body = zlib.compress(msgspec.msgpack.encode(value))
        expires = int(self.expires(value, services.now()))
        await services.store.put(self.key(name), Item(over + 1, self.format, body, expires))
        return Stored(value, over + 1)

    async def update(
        self, services: Services, name: object, change: Callable[[T | None], T | None]
    ) -> T | None:
        """Apply `change`, again if there is a conflict. It returns None to leave the record alone."""
        for _ in range(ATTEMPTS):
            stored = await self.read(services, name)
            value = change(stored.value)
            if value is None or value == stored.value:
                return stored.value
            try:
                return (await self.write(services, name, value, stored.version)).value
            except Conflict:
                continue
        raise Unavailable("contention")

    async def get_or_new(self, services: Services, name: object) -> T:
        """For a kind whose fields all have defaults, so that no record and an empty one are the same."""
        return await self.get(services, name) or self.kind()

    async def edit(self, services: Services, name: object, change: Callable[[T], T]) -> T:
        """`update` for such a kind. Nothing is written if `change` leaves the record as it is."""

        def changed(stored: T | None) -> T | None:
            old = stored or self.kind()
            return None if (new := change(old)) == old else new

        return await self.update(services, name, changed) or self.kind()


def joined(first: Iterable[T], second: Iterable[T]) -> tuple[T, ...]:
    """A record's list with more entries, each of them once, so that adding is safe to repeat."""
    return tuple(dict.fromkeys((*first, *second)))
