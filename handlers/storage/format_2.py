"""Converts what release 0.2.0 stored. Each function takes the plain fields of one item."""

import msgspec

import game.storage
from handlers.ports import Key, Services
from handlers.storage.fields import Fields, fields_of
from handlers.table import quiet
from handlers.table.settings import Settings

_PLAYER = ("user", "name", "presence", "missed", "panel", "idle", "language", "acted_at")


async def prepare_table(services: Services, old: Fields) -> Fields:
    """Some of what a table now holds was in its delivery record."""
    delivery = fields_of(await services.store.get(Key(f"game#{old['id']}", "delivery")))
    return old | {"delivery": delivery, "now": services.now()}


def table(old: Fields) -> Fields:
    delivery, paused_at = old.get("delivery", {}), old.get("paused_at")
    new = old | {
        "seats": [_seat(old, number, player) for number, player in enumerate(old["players"])],
        "lobby": _some(old, "creature", "settings_shown", "banned", "rematch_of"),
    }
    if paused_at:
        halted = paused_at == delivery.get("halted_at")
        new["pause"] = (
            "asked" if old.get("on_hold") else "unreachable" if halted else "nobody_here",
            paused_at,
        )
    return new


def _seat(old: Fields, number: int, player: Fields) -> Fields:
    notes = [note for note in old.get("notes", ()) if note[1] == number]
    # Format 2 knew only when the seat last changed hands.
    last_round = max((in_round for in_round, _, kind in notes if kind == "took_over"), default=1) - 1
    former: list[Fields] = [{}] if player.get("latecomer") else []
    former += [_some(one, *_PLAYER) for seat, one in old.get("replaced", ()) if seat == number]
    return {
        "player": _some(player, *_PLAYER),
        "turn": _turn(old, number),
        "drafts": [draft for draft in old.get("drafts", ()) if draft[0][0] == number],
        "passes_in": player.get("passes_in", 0),
        "panel": old.get("panel_states", {}).get(number, {}),
        "notes": notes,
        "claims": [claim for claim in old.get("claims", ()) if claim[1] == number],
        "former": [(one, last_round) for one in former],
    }


def _turn(old: Fields, number: int) -> tuple[object, ...] | None:
    """A deadline becomes a clock: one that stands if the game is paused, or else one that runs out then."""
    turns = (turn for name in ("turns", "answered", "held_turns") for turn in old.get(name, ()))
    turn = next((turn for turn in turns if turn[0] == number), None)
    if turn is None:
        return None
    _, prompt, deadline, window, *_ = turn
    state = game.storage.decode(old["state"], 1)
    since = old.get("paused_at") or min(old.get("now", deadline), deadline)
    moment = f"window {prompt}" if window else f"{state.exploration} {state.phase.value}"
    left = quiet.remaining(msgspec.convert(old["settings"], Settings), since, deadline)
    return number, prompt, window, moment, (left, None if old.get("paused_at") else since)


def delivery(old: Fields) -> Fields:
    for slot in old.get("panels", {}).values():
        slot["alert"] = slot.get("alert") and (*slot["alert"][:2], slot["alert"][3], "", (0,))
    return old


def _some(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names if name in fields}
