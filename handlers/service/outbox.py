"""Acts on a table's events: updates its group's settings and waiting list, and its people's records."""

from msgspec.structs import asdict, replace

from handlers.i18n.languages import Language
from handlers.ports import Services
from handlers.service import games, statistics, waiting
from handlers.storage import accounts, chats
from handlers.storage.repository import Stored
from handlers.table import events
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.seat import Person
from handlers.table.settings import Settings


async def empty(services: Services, stored: Stored[Table], untold: tuple[Person, ...]) -> None:
    """Act on each event, and then take it out. Every step is safe to repeat.

    The caller holds the game's lease. `untold` are the people in `lobby.calling` who have not been called.
    """
    table, calling = stored.value, stored.value.lobby.calling
    languages: dict[int, Language] = {}
    for event in table.outbox:
        match event:
            case events.Opened():
                await _remember(services, table, table.settings, table.settings)
                calling = untold = await waiting.call(services, table)
            case events.SettingsChanged():
                await _remember(services, table, event.before, event.after)
            case events.MemberChanged(user=user) if user in table.members:
                if language := (await accounts.add_game(services, user, table.id)).language:
                    languages[user] = language
            case events.MemberChanged(user=user):
                await accounts.drop_games(services, user, [table.id])
            case events.LobbyClosed():
                if table.state:
                    await waiting.fulfil(services, table, untold)
                calling = ()
            case events.Won():
                await statistics.count_game(services, table)

    def conclude(latest: Table) -> Table:
        for user, language in languages.items():
            latest = readers.choose(latest, user, language)
        left = tuple(event for event in latest.outbox if event.version > stored.version)
        return replace(latest, outbox=left).with_lobby(calling=calling)

    if table.outbox:
        await games.amend(services, stored, conclude)


async def _remember(services: Services, table: Table, before: Settings, after: Settings) -> None:
    """The group takes over what people changed at a table, and not what a rematch merely brought along."""
    changes = {name: value for name, value in asdict(after).items() if value != getattr(before, name)}

    def edit(group: chats.Group) -> chats.Group:
        return replace(group, settings=replace(group.settings or after, **changes))

    if table.taught is None:
        await chats.edit_group(services, table.room.chat, edit)
