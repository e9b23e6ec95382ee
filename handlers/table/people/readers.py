"""Which language each player reads. Public messages stay in the table's."""

from msgspec.structs import replace

from handlers.i18n.languages import Language
from handlers.table.model import Table


def language_for(table: Table, seat: int | None) -> Language:
    """The language of a seat's own messages, or of the public ones. In a private chat there is only one."""
    own = None if seat is None or table.room.private else table.players[seat].language
    return own or table.settings.language


def choose(table: Table, user: int, language: Language) -> Table:
    """Returns the same table unless this changes what a player of a live game reads."""
    seat = table.seat_of(user)
    if seat is None or not table.live:
        return table
    if not table.room.private:
        return (
            table if table.players[seat].language == language else table.with_player(seat, language=language)
        )
    if table.settings.language == language:
        return table
    return replace(table, settings=replace(table.settings, language=language))
