"""The /nextgame list. A request is heard at every lobby, and lasts until a game begins."""

from msgspec.structs import replace

from handlers.ports import Services
from handlers.storage.chats import GROUPS, Group, edit_group
from handlers.storage.records import RECORDS
from handlers.table.model import DAY, Table
from handlers.table.refusal import Denial, Refused
from handlers.table.seat import Person

MOST_WAITING = 60
"""A message alerts five people, and a group takes about 20 messages a minute."""

KEPT_ENDED = 30 * DAY
"""How long an ended request is remembered, so that importing a backup does not bring it back."""


def require_space(group: Group, user: int) -> None:
    if len(_without(group.waiting, {user})) >= MOST_WAITING:
        raise Refused(Denial.LIST_FULL)


async def add(services: Services, chat: int, person: Person) -> None:
    def enlist(group: Group) -> Group:
        require_space(group, person.user)
        group = _asked_by(group, person.user, services.now())
        return replace(group, waiting=(*group.waiting, person))

    # The person's record lists the group first, so that /forget can always find the request.
    await RECORDS.edit(services, person.user, lambda old: replace(old.known_in(chat), name=person.name))
    await edit_group(services, chat, enlist)


async def withdraw(services: Services, chat: int, user: int) -> None:
    """This is noted even for someone who is not on the list, since a backup may have their request."""
    await RECORDS.edit(services, user, lambda old: old.known_in(chat))
    await edit_group(services, chat, lambda group: _asked_by(group, user, services.now()))


async def remove(services: Services, chat: int, user: int) -> None:
    await GROUPS.update(services, chat, lambda group: group and group.off_the_list({user}))


async def forget(services: Services, chat: int, user: int) -> None:
    await GROUPS.update(services, chat, lambda group: group and group.forgetting({user}))


async def call(services: Services, lobby: Table) -> tuple[Person, ...]:
    """The people to tell of this lobby: all who wait, except the one who opened it."""

    def note(group: Group | None) -> Group | None:
        if group is None or not group.waiting:
            return None
        return replace(group, calling=group.waiting, calling_for=lobby.id)

    group = await GROUPS.update(services, lobby.room.chat, note)
    return _without(group.waiting, {lobby.host}) if group else ()


async def end_requests(services: Services, begun: Table, untold: tuple[Person, ...]) -> None:
    """End the requests of those who play in this game, and of those who were told of its lobby."""

    def strike(group: Group | None) -> Group | None:
        if group is None:
            return None
        ours = group.calling_for == begun.id
        told = {person.user for person in group.calling if ours} - {person.user for person in untold}
        waiting = _without(group.waiting, told | {user for user, _ in begun.people})
        return replace(group, waiting=waiting, calling=() if ours else group.calling)

    await GROUPS.update(services, begun.room.chat, strike)


def _asked_by(group: Group, user: int, now: float) -> Group:
    """The group without the person's earlier request, and with the time of their new word."""
    waiting = {person.user for person in group.waiting}
    kept = {one: at for one, at in group.asked_at.items() if one in waiting or at > now - KEPT_ENDED}
    return replace(group.off_the_list({user}), asked_at=kept | {user: now})


def _without(people: tuple[Person, ...], users: set[int]) -> tuple[Person, ...]:
    return tuple(person for person in people if person.user not in users)
