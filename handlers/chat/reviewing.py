"""A player's private review of a finished game. Judging takes a moment, so the tap is answered first."""

from handlers.chat import reading
from handlers.chat.incoming.context import Context
from handlers.chat.panels import whisper_page
from handlers.chat.respond import answer, reply, revise
from handlers.chat.routing import route
from handlers.delivery.record import Shown
from handlers.logs import log_bug
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.buttons import start_url


async def show_review(context: Context, tap: taps.Review) -> None:
    """It comes as a whisper, or else in the private chat, to which the answer then leads."""
    from game.ai.review import review
    from handlers.screens.story import review as screens
    from handlers.table import decisions

    table, room, user = context.stored.value, context.room, context.sender.id
    played = decisions.of_person(table, user)
    scene = await reading.past_scene(context)
    placeholder = screens.placeholder(context.t, table.bot, table.id)
    whisper = None if room.private else await whisper_page(context, room, placeholder)
    if whisper is None and not room.private:
        await answer(context, url=start_url(table.bot, tap))
        return
    await answer(context)
    try:
        screen = screens.page(scene, review(played.decisions, scene.view), played.unnoted_until)
    except Exception as error:
        # The tap has had its answer, so nothing else would tell the reader.
        log_bug(error)
        screen = Screen(context.t("Something went wrong on my side, so I could not review this game."))
    await (revise(context, screen, Shown(room.chat, whisper, user)) if whisper else reply(context, screen))


async def see_round(context: Context, tap: taps.SeeRound) -> None:
    await reading.show_replay(context, taps.Replay(tap.game, tap.round - 1))


TAPS = route(show_review) | route(see_round)
