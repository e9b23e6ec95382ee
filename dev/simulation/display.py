"""Checks that the chat shows the saved game."""

from collections.abc import Iterator

from dev.simulation.checks import ended_before_upgrade
from dev.simulation.group import Group, require
from dev.simulation.leaks import taps_in
from dev.simulation.runner import sketch
from dev.simulation.virtual_time import now
from handlers.delivery.record import DELIVERIES, Delivery, current_board
from handlers.delivery.render import Renderer
from handlers.delivery.wanted import changes
from handlers.messages import Screen, plain
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.screens.play import board, photo
from handlers.table.viewing import scene_for
from local.driver import carried, game_of, is_board
from local.standin import Message


def differences(group: Group) -> list[str]:
    """Where the chat does not show the saved game."""
    if ended_before_upgrade(group):
        return []
    return list(dict.fromkeys([*_outdated(group), *_leftovers(group)]))


def doubles(group: Group) -> list[Message]:
    """Boards and lobbies with live buttons that the bot does not know it has posted."""
    known = {shown.message for shown in delivery_of(group).boards.values()}
    return [
        message
        for message in group.chat.messages.values()
        if game_of(message) == group.game
        and not (message.ephemeral or message.message_id in known)
        and (is_board(message) or carried(message, taps.Lobby))
    ]


def check_history(group: Group) -> None:
    """Each board that has lost its buttons tells a round to its end."""
    were_boards = {
        call.body["result"]["message_id"]
        for call in group.cloud.api.calls
        if call.status == 200 and call.params.get("chat_id") == group.chat.id
        if any(isinstance(tap, taps.Lay) and tap.game == group.game for tap in taps_in(call))
    }
    for message in group.chat.messages.values():
        if message.message_id in were_boards and not is_board(message):
            told = _finished_rounds(group, message)
            require(
                message.text == replies.closed(group.table.settings.language).text
                or any(_shows(message, screen) for screen in told),
                "finished rounds are told in full",
                message.text,
            )


def delivery_of(group: Group) -> Delivery:
    return DELIVERIES.decode(group.cloud.store.items[DELIVERIES.key(group.game)])


def _outdated(group: Group) -> Iterator[str]:
    table, delivery, world = group.table, delivery_of(group), group.cloud.api.world
    if current_board(table) not in delivery.boards or table.room.chat != group.chat.id:
        yield "the board is missing"
        return
    for shown in delivery.kept_up:
        shown.digest = shown.digest and -1  # Every message then counts as outdated, but as known.
    for wanted, shown in changes(Renderer(table), delivery, False, now()):
        chat = world.chats[shown.chat]
        message = (
            chat.ephemeral(shown.receiver, shown.message) if shown.receiver else chat.public(shown.message)
        )
        # Telegram does not tell the bot that an ephemeral message has vanished, or was never shown.
        unseen = shown.receiver and not (message and message.shown)
        # The id of one that has vanished can go to a hand in the next game.
        unseen = unseen or bool(shown.receiver and message and 0 < table.ended_at < message.sent_at)
        if (
            wanted.what in ("board", "panel")
            and not unseen
            and not (message and _shows(message, wanted.screen))
        ):
            yield f"a {wanted.what} shows an older state"


def _leftovers(group: Group) -> Iterator[str]:
    cloud, panels = group.cloud, delivery_of(group).panels
    for message in group.chat.messages.values():
        if message.only_for and game_of(message) == group.game and carried(message, taps.Answer):
            panel = panels.get(message.only_for.id)
            if not (panel and panel.message == message.ephemeral_id) and message.key not in cloud.refused:
                yield "an old panel is left"
    known = {shown.message for shown in delivery_of(group).notices.values()}
    for message in group.chat.messages.values():
        is_notice = not message.ephemeral and any(carried(message, k) for k in (taps.Admit, taps.Resume))
        if is_notice and game_of(message) == group.game and not carried(message, taps.Hand):
            is_true = group.table.live and (group.table.asking or group.table.paused_by_host)
            is_excused = (
                cloud.posted_by[message.chat_id, message.message_id].faulted or message.key in cloud.refused
            )
            if not ((is_true and message.message_id in known) or is_excused):
                yield "a notice is no longer true"
    for double in doubles(group):
        if not (cloud.posted_by[double.chat_id, double.message_id].faulted or double.key in cloud.refused):
            yield "a board is doubled without a fault"


def _finished_rounds(group: Group, message: Message) -> Iterator[Screen]:
    """Each round as the versions of the game before the message's last edit would tell it, newest first."""
    render = photo.finished_round if message.photo else board.finished_round
    for save in [save for save in group.saves if save.at <= message.changed_at and save.table.state][:-9:-1]:
        scene = scene_for(save.table, None)
        finished = scene.view.round - save.table.live
        yield from (render(scene, number) for number in range(finished, 0, -1))


def _shows(message: Message, screen: Screen) -> bool:
    """A text may be cut short: that is how the bot retries one that Telegram refused."""
    buttons = [button.data for row in screen.keyboard for button in row]
    return (
        plain(screen.text).startswith(message.text.removesuffix("…"))
        and (message.text.endswith("…") or message.text == plain(screen.text))
        and [button.data for button in message.buttons] == buttons
        and message.photo in (None, screen.picture and sketch(screen.picture))
    )
