"""The guarantees, checked from what was saved and from what the stand-in received."""

import itertools
import re
from collections.abc import Iterator

import game
from handlers.delivery.plan import Planner
from handlers.delivery.rate import BUDGETS
from handlers.delivery.record import DELIVERIES, Delivery
from handlers.delivery.slots import current_page
from handlers.i18n.translator import Translator
from handlers.screens import taps
from handlers.screens.lobby import replies
from handlers.screens.play import board
from handlers.screens.screen import plain
from handlers.screens.words import card_name
from handlers.storage.records import RECORDS
from handlers.table import drafts
from handlers.table.lobby import opening
from handlers.table.model import Table
from handlers.table.refusal import Refusal
from handlers.table.viewing import scene_for
from local.driver import carried
from local.simulation.cloud import Save
from local.simulation.evening import Broken, Evening
from local.simulation.virtual_time import now

_ENGLISH = Translator("en")
_REFUSALS = {replies.refusal(_ENGLISH, why) for why in Refusal if why is not Refusal.REPEATED}
_CARDS = {card_name(_ENGLISH, card): card for card in game.Card}
_CARD_NAME = re.compile(f"[🃏🆕]({'|'.join(_CARDS)})")


def require(holds: object, guarantee: str) -> None:
    if not holds:
        raise Broken(guarantee)


def saves_of(evening: Evening) -> list[Save]:
    game_id = evening.table.id
    return [save for save in evening.cloud.saves if save.table.id == game_id]


def check_log(evening: Evening) -> None:
    table = evening.table
    require(table.stage == "over", "the game ends")
    state = opening(table)
    for action in table.log:
        state, _ = game.reduce(state, action)
    require(state == table.state, "the log replays to the state")


def check_taps(evening: Evening) -> int:
    """Returns how many taps were confirmed."""
    final, counted = evening.table.log, dict[str, int]()
    for before, save in itertools.pairwise(saves_of(evening)):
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
    for update in evening.taps:
        query, answer = update["callback_query"], evening.cloud.people.answer_to(update)
        if answer is None or answer.show_alert or answer.text in _REFUSALS:
            continue
        tap = taps.decode(query["data"])
        # A tap on the place that is laid already is confirmed as such, and changes nothing.
        if isinstance(tap, taps.Answer) or (isinstance(tap, taps.Lay) and "already" not in answer.text):
            require(query["id"] in counted, "a confirmed tap is in the log")
            confirmed += 1
    return confirmed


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


def differences(evening: Evening) -> Iterator[str]:
    """Where the chat does not show the saved game."""
    table, chats, items = evening.table, evening.cloud.api.world.chats, evening.cloud.store.items
    delivery = DELIVERIES.decode(items[DELIVERIES.key(table.id)])
    budget = BUDGETS.decode(items[BUDGETS.key(evening.chat.id)])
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
    yield from _leftovers(evening, delivery)


def _leftovers(evening: Evening, delivery: Delivery) -> Iterator[str]:
    for message in evening.chat.messages.values():
        if message.ephemeral and carried(message, taps.Answer):
            panel = delivery.panels.get(message.only_for.id if message.only_for else 0)
            if panel is None or panel.message != message.ephemeral_id:
                yield "an old panel is left"
    if any(not evening.cloud.posted_by[evening.chat.id, double].troubled for double in doubles(evening)):
        yield "a board is doubled without a fault"


def doubles(evening: Evening) -> list[int]:
    """Boards and lobbies with live buttons that the bot does not know it has posted."""
    table = evening.table
    delivery = DELIVERIES.decode(evening.cloud.store.items[DELIVERIES.key(table.id)])
    known = {slot.message for slot in delivery.boards.values()}
    return [
        message.message_id
        for message in evening.chat.messages.values()
        if message.message_id not in known and any(carried(message, kind) for kind in (taps.Lay, taps.Lobby))
    ]


def check_history(evening: Evening) -> None:
    """Each finished round's message tells that round to its end."""
    scene = scene_for(evening.table, None)
    told = {plain(board.finished_round(scene, n).text) for n in range(1, scene.view.round + 1)}
    boards = [m for m in evening.chat.messages.values() if re.match(r"Round \d+", m.text) and not m.photo]
    require(
        boards and all(m.text in told for m in boards if not m.buttons), "finished rounds are told in full"
    )


def check_secrets(evening: Evening) -> None:
    """Options go only to their seat's player, and a card's name only to those who may know it."""
    table = evening.table
    versions = [save for save in saves_of(evening) if save.table.state is not None]
    for call in evening.cloud.api.calls:
        chat = int(call.params.get("chat_id", 0))
        if not chat:
            continue
        # A send to a group may come out public, whatever it asks for.
        reader = chat if chat > 0 else int(call.params.get("receiver_user_id", 0))
        seat = table.seat_of(reader)
        for row in call.params.get("reply_markup", {}).get("inline_keyboard", ()):
            for button in row:
                tap = taps.decode(button.get("callback_data", ""))
                require(
                    not isinstance(tap, taps.Answer) or tap.seat == seat, "options go only to their player"
                )
        if named := set(_CARD_NAME.findall(plain(call.params.get("text", "")))):
            state = next(save for save in reversed(versions) if save.at <= call.time).table.begun()
            known = {card for event in game.view(state, seat).journal for card in (event.card, *event.cards)}
            require({_CARDS[name] for name in named} <= known, "a card is named only to those who know it")


def check_records(evening: Evening) -> None:
    for user in evening.users:
        record = RECORDS.decode(evening.cloud.store.items[RECORDS.key(user.id)])
        require(sum(score.games for score in record.scores) == 1, "a game is counted once")
