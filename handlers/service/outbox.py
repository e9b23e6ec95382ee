"""Acts on a table's events: updates its group's settings and waiting list, and its people's records."""

from msgspec.structs import asdict

from handlers.i18n.languages import Language
from handlers.ports import Services
from handlers.service import games, matches, statistics, waiting
from handlers.storage import accounts, chats
from handlers.storage.records import RECORDS
from handlers.storage.repository import Damaged, Stored
from handlers.table import events
from handlers.table.model import Table
from handlers.table.people import readers
from handlers.table.seat import Person
from handlers.table.settings import Settings, lasting
from handlers.table.turns import guide


async def empty(services: Services, stored: Stored[Table], untold: tuple[Person, ...]) -> None:
    """Act on each event, and then take it out. Every step is safe to repeat.

    The caller holds the game's lease. `untold` are the people in `lobby.calling` who have not been called.
    """
    table, calling = stored.value, stored.value.lobby.calling
    languages: dict[int, Language] = {}
    newcomers: dict[int, tuple[str, ...]] = {}
    for event in table.bookkeeping.outbox:
        match event:
            case events.Opened():
                await _remember(services, table, table.settings, table.settings)
                await matches.link(services, stored)
                calling = untold = await waiting.call(services, table)
            case events.SettingsChanged():
                await _remember(services, table, event.before, event.after)
            case events.MemberChanged(user=user) if user in table.members:
                account = await accounts.add_game(services, user, table.id)
                if account.language:
                    languages[user] = account.language
                if await _is_new(services, user):
                    newcomers[user] = account.taught
            case events.MemberChanged(user=user):
                await accounts.drop_games(services, user, [table.id])
                await _keep_lessons(services, table, user)
            case events.LobbyClosed():
                if table.state:
                    await waiting.end_requests(services, table, untold)
                calling = ()
            case events.Won():
                await statistics.count_game(services, table)

    def conclude(latest: Table) -> Table:
        for user, language in languages.items():
            latest = readers.choose(latest, user, language)
        for user, taught in newcomers.items():
            latest = guide.enrol(latest, user, taught)
        left = tuple(event for event in latest.bookkeeping.outbox if event.version > stored.version)
        return latest.with_bookkeeping(outbox=left).with_lobby(calling=calling)

    if table.bookkeeping.outbox:
        await games.amend(services, stored, conclude)


async def _is_new(services: Services, user: int) -> bool:
    """Whether the person has yet to finish a game that counts. /forget does not make anyone new again."""
    try:
        record = await RECORDS.get_or_new(services, user)
    except Damaged:
        return False
    return not (record.scores or record.forgotten_at)


async def _keep_lessons(services: Services, table: Table, user: int) -> None:
    """After a guided or unfinished game the person is still new, and their next game goes on from here."""
    learner = next((player.learner for player in table.players if player.user == user), None)
    if learner and learner.taught and (table.guided or table.stage != "over"):
        await accounts.add_lessons(services, user, learner.taught)


async def _remember(services: Services, table: Table, before: Settings, after: Settings) -> None:
    """The group takes over what people changed at a table, and not what a rematch merely brought along."""
    before, after = lasting(before), lasting(after)
    changes = {name: value for name, value in asdict(after).items() if value != getattr(before, name)}
    if not table.guided:
        await chats.choose_settings(services, table.room.chat, after, **changes)
