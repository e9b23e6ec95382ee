"""People's records: the leaderboard, waiting for a lobby, and forgetting."""

from msgspec.structs import replace

from handlers.ports import Services
from handlers.storage import accounts
from handlers.storage.chats import GROUPS, KEPT_UNUSED, Group
from handlers.storage.repository import Repository
from handlers.table.model import DAY, Person
from handlers.table.record import COUNTABLE, Record

MOST_WAITING = 40


def _expires(record: Record, now: float) -> float:
    """What /forget leaves is needed only while an old game could still be counted."""
    return now + (KEPT_UNUSED if record.scores or record.chats else COUNTABLE + DAY)


RECORDS = Repository(Record, "user", "record", _expires)


async def of_group(services: Services, group: Group) -> list[Record]:
    return [record for user in group.roster if (record := await RECORDS.get(services, user))]


async def wait_for_lobby(services: Services, chat: int, person: Person) -> None:
    def add(group: Group | None) -> Group:
        group = group or Group(chat)
        others = (other for other in group.waiting if other.user != person.user)
        return replace(group, waiting=(*others, person)[-MOST_WAITING:])

    await RECORDS.update(services, person.user, lambda record: (record or Record()).known_in(chat))
    await GROUPS.update(services, chat, add)


async def forget(services: Services, user: int, asked_at: float) -> None:
    """Erase a person's statistics. Their record lists their groups, so it is erased last."""
    record = await RECORDS.get(services, user) or Record()
    if record.forgotten_at >= asked_at:
        return

    def strike(group: Group | None) -> Group | None:
        return group and replace(
            group,
            roster=tuple(other for other in group.roster if other != user),
            waiting=tuple(other for other in group.waiting if other.user != user),
            calling=tuple(other for other in group.calling if other.user != user),
        )

    for chat in record.chats:
        group = await GROUPS.update(services, chat, strike)
        if group and group.moved_to:
            await GROUPS.update(services, group.moved_to, strike)
    await accounts.erase(services, user)
    await RECORDS.update(services, user, lambda _: Record(forgotten_at=asked_at))
