"""Reads from an invocation's calls what its player waited for: the answer, their panel, and the reveal."""

import base64
import json
from collections.abc import Iterable

import game
from handlers.ports import Item
from handlers.storage.games import GAMES
from handlers.table.model import Table
from local.aws import AwsCall
from local.bench.rig import Invocation
from local.standin import Call

TELEGRAM_LATENCY = 0.050


def answer(invocation: Invocation) -> Call:
    for call in invocation.telegram:
        if call.method == "answerCallbackQuery" and call.status == 200:
            return call
    raise RuntimeError(f"{invocation.handler} left a tap unanswered.")


def panel_edit(invocation: Invocation, tapper: int) -> Call | None:
    """The edit of a panel that the tapper had already. Opening a new one takes a call more."""
    theirs = [call for call in invocation.telegram if _receiver(call) == tapper]
    return theirs[0] if theirs and theirs[0].method.startswith("edit") else None


def next_picture(calls: Iterable[Call], chat: int) -> Call:
    """The first call that redraws a board in this chat."""
    for call in calls:
        if call.method == "editMessageMedia" and call.params["chat_id"] == chat and call.status == 200:
            return call
    raise RuntimeError("A round was never revealed.")


def upload(call: Call) -> bytes:
    return next((value for value in call.params.values() if isinstance(value, bytes)), b"")


def saved_game(invocation: Invocation) -> Table | None:
    """The game as the invocation last saved it."""
    for call in filter(_saves_game, reversed(invocation.aws)):
        item = json.loads(call.request)["Item"]
        return GAMES.decode(Item(1, int(item["format"]["N"]), base64.b64decode(item["body"]["B"]), 0))
    return None


def rounds_revealed(table: Table) -> int:
    return table.state.round - (table.state.phase < game.Phase.RECKONING) if table.state else 0


def unavoidable(invocation: Invocation, tapper: int) -> set[str]:
    """Which calls the tap's answer had to wait for, beyond one read, in the words that the floor takes.

    Saves that are close together share one safety wake-up. A new panel is opened before the answer, because
    answering may spend the tap's id.
    """
    first_save = next((n for n, call in enumerate(invocation.aws) if _saves_game(call)), 0)
    before_answer = invocation.telegram[: invocation.telegram.index(answer(invocation))]
    needed = {
        "wake": any(call.service == "sqs" for call in invocation.aws[:first_save]),
        "save": any(map(_saves_game, invocation.aws)),
        "open": any(call.method == "sendMessage" and _receiver(call) == tapper for call in before_answer),
    }
    return {word for word, is_needed in needed.items() if is_needed}


def round_trips(calls: list[Call]) -> list[list[Call]]:
    """Groups of calls that were under way together: one sent after another's reply comes a latency later."""
    trips: list[list[Call]] = []
    for call in calls:
        if trips and call.time - trips[-1][0].time < TELEGRAM_LATENCY:
            trips[-1].append(call)
        else:
            trips.append([call])
    return trips


def waited_for_others(invocation: Invocation, tapper: int) -> bool:
    """Whether a message that is not the tapper's own had gone and come back before the answer went."""
    sent_by = answer(invocation).time - TELEGRAM_LATENCY
    return any(
        call.time <= sent_by and not call.method.startswith("get") and _receiver(call) != tapper
        for call in invocation.telegram
    )


def _saves_game(call: AwsCall) -> bool:
    return call.operation == "PutItem" and json.loads(call.request)["Item"]["sk"]["S"] == GAMES.sk


def _receiver(call: Call) -> object:
    return call.params.get("ephemeral_message_parameters", call.params).get("receiver_user_id")
