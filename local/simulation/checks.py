"""The guarantees, checked from what was saved and from what the stand-in received."""

import itertools
from collections.abc import Iterator

import game
from handlers.delivery.plan import Planner
from handlers.delivery.rate import BUDGETS
from handlers.delivery.record import DELIVERIES, Delivery
from handlers.delivery.slots import current_page
from handlers.i18n.translator import Translator
from handlers.messages import plain
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.screens.play import board
from handlers.storage.records import RECORDS
from handlers.table import drafts
from handlers.table.lobby import opening
from handlers.table.model import Table
from handlers.table.refusal import Denial
from handlers.table.viewing import scene_for
from local.driver import carried
from local.simulation import leaks
from local.simulation.group import Group, require
from local.simulation.virtual_time import now

_ENGLISH = Translator("en")
_REFUSALS = {replies.refusal(_ENGLISH, why) for why in Denial if why is not Denial.REPEATED}


def check_log(group: Group) -> None:
    table = group.table
    require(table.stage == "over", "the game ends")
    state = opening(table)
    for action in table.log:
        state, _ = game.reduce(state, action)
    require(state == table.state, "the log replays to the state")


def check_taps(group: Group) -> int:
    """Returns how many taps were confirmed."""
    final, counted = group.table.log, dict[str, int]()
    for before, save in itertools.pairwise(group.saves):
        require(save.table.log == final[: len(save.table.log)], "no saved action is lost")
        query = (save.by.update or {}).get("callback_query")
        moved = len(save.table.log) > len(before.table.log) or len(save.table.drafts) > len(
            before.table.drafts
        )
        if query and moved and save.table.touched_at != before.table.touched_at:
            counted[query["id"]] = counted.get(query["id"], 0) + 1
            _check_move(taps.decode(query["data"]), before.table, save.table)
    require(set(counted.values()) <= {1}, "no tap counts twice")
    confirmed = 0
    for update in group.taps:
        query, answer = update["callback_query"], group.cloud.people.answer_to(update)
        if answer is None or answer.show_alert or answer.text in _REFUSALS:
            continue
        tap = taps.decode(query["data"])
        if query["id"] not in counted and isinstance(tap, taps.Lay):
            # A tap on the place that is laid already is confirmed, and changes nothing.
            require(_was_laid(group, query["from"]["id"], tap), "a confirmed tap is in the log")
        elif isinstance(tap, taps.Answer | taps.Lay):
            require(query["id"] in counted, "a confirmed tap is in the log")
            confirmed += 1
    return confirmed


def _was_laid(group: Group, user: int, tap: taps.Lay) -> bool:
    seat = group.table.seat_of(user)
    states = (save.table.state for save in group.saves if save.table.state)
    views = (game.view(state, seat) for state in states if state.exploration == tap.exploration)
    return any(tap.place in view.laid for view in views)


def _check_move(tap: taps.Tap | None, before: Table, after: Table) -> None:
    if isinstance(tap, taps.Answer):
        prompt, ahead = drafts.question_for(before, tap.seat)
        require(
            prompt and tap.question.startswith(f"{prompt.id}_"),
            "a tap answers only the question that it was for",
        )
        action = after.drafts[-1].action if ahead else after.log[len(before.log)]
        require((action.seat, action.code) == (tap.seat, tap.code), "a tap does what its button said")
    elif isinstance(tap, taps.Lay):
        require(game.view(before.begun(), None).exploration == tap.exploration, "an old board lays no card")


def differences(group: Group) -> Iterator[str]:
    """Where the chat does not show the saved game."""
    table, chats, items = group.table, group.cloud.api.world.chats, group.cloud.store.items
    delivery = DELIVERIES.decode(items[DELIVERIES.key(table.id)])
    budget = BUDGETS.decode(items[BUDGETS.key(group.chat.id)])
    if current_page(table) not in delivery.boards:
        yield "the board is missing"
    for slot in (*delivery.boards.values(), *delivery.panels.values()):
        slot.digest = 0
    for job in Planner(table).jobs(delivery, budget, now()):
        chat, slot = chats[job.slot.chat], job.slot
        message = chat.ephemeral(slot.receiver, slot.message) if slot.receiver else chat.public(slot.message)
        if job.kind in ("board", "panel"):
            wanted = (plain(job.screen.text), [button.data for row in job.screen.keyboard for button in row])
            if message is None or (message.text, [button.data for button in message.buttons]) != wanted:
                yield f"a {job.kind} shows an older state"
    yield from _leftovers(group, delivery)


def _leftovers(group: Group, delivery: Delivery) -> Iterator[str]:
    for message in group.chat.messages.values():
        if message.ephemeral and carried(message, taps.Answer):
            panel = delivery.panels.get(message.only_for.id if message.only_for else 0)
            if panel is None or panel.message != message.ephemeral_id:
                yield "an old panel is left"
    if any(not group.cloud.posted_by[group.chat.id, double].faulted for double in doubles(group)):
        yield "a board is doubled without a fault"


def doubles(group: Group) -> list[int]:
    """Boards and lobbies with live buttons that the bot does not know it has posted."""
    table = group.table
    delivery = DELIVERIES.decode(group.cloud.store.items[DELIVERIES.key(table.id)])
    known = {slot.message for slot in delivery.boards.values()}
    return [
        message.message_id
        for message in group.chat.messages.values()
        if message.message_id not in known and any(carried(message, kind) for kind in (taps.Lay, taps.Lobby))
    ]


def check_history(group: Group) -> None:
    """Each finished round's message tells that round to its end."""
    scene = scene_for(group.table, None)
    told = {plain(board.finished_round(scene, n).text) for n in range(1, scene.view.round + 1)}
    were_boards = {
        call.body["result"]["message_id"]
        for call in group.cloud.api.calls
        if call.status == 200 and any(isinstance(tap, taps.Lay) for tap in leaks.taps_in(call))
    }
    closed = [m for m in group.chat.messages.values() if m.message_id in were_boards and not m.buttons]
    require(closed and all(m.text in told for m in closed), "finished rounds are told in full")


def check_records(group: Group) -> None:
    for user in group.users:
        record = RECORDS.decode(group.cloud.store.items[RECORDS.key(user.id)])
        require(sum(score.games for score in record.scores) == 1, "a game is counted once")
