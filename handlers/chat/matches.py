"""Starting a match, and ending it early. Its next game opens as a rematch does, in `opening.py`."""

from handlers.chat import opening
from handlers.chat.authority import act_as_host, require_host, require_own_chat
from handlers.chat.finding import at_latest_of_match
from handlers.chat.incoming.context import Context
from handlers.chat.respond import answer, reply
from handlers.chat.routing import route
from handlers.screens import taps
from handlers.screens.lobby import asks
from handlers.table.model import Table
from handlers.table.people import matches
from handlers.table.refusal import Denial, Refused
from handlers.table.summary import summary_of


async def start(context: Context, tap: taps.StartMatch) -> None:
    require_own_chat(context)
    if context.stored.value.stage == "over":
        await opening.rematch_as_match(context)
    else:
        await act_as_host(context, matches.start, context.t("It is a match: everyone is the Creature once."))


async def ask_to_end(context: Context, tap: taps.EndMatch) -> None:
    """Nothing is lost before the first game has counted, or once everyone has been the Creature."""
    require_own_chat(context)
    latest = await at_latest_of_match(context)
    await require_host(latest)
    table = latest.stored.value
    matches.end(table, context.now())  # Whatever would be refused is refused before the question.
    if matches.so_far(table).games and matches.due(table):
        await reply(context, asks.really_end_match(summary_of(table), context.asker), urgent=True)
        await answer(context)
    else:
        await _end(latest)


async def end(context: Context, tap: taps.ReallyEndMatch) -> None:
    await _end(await at_latest_of_match(context))


async def _end(context: Context) -> None:
    seen = context.stored.value.match

    def edit(table: Table) -> Table:
        if seen and table.match and table.match.next_table != seen.next_table:
            raise Refused(Denial.REMATCH_OPEN)  # Someone's Next game came first.
        return matches.end(table, context.now())

    await act_as_host(context, edit, context.t("The match is over."))


TAPS = route(start) | route(ask_to_end) | route(end, ends_question=True)
