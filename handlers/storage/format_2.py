"""Converts the tables, groups and delivery records that release 0.2.0 stored."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

import game.storage
from game import Cause, Happened
from handlers.messages import clip
from handlers.ports import Key, Services
from handlers.storage.migrations import Fields, Migration, fields_of
from handlers.storage.records import CLUBS, RECORDS
from handlers.table import quiet
from handlers.table.people.club import Club
from handlers.table.settings import Settings

_PLAYER = ("user", "name", "presence", "missed", "panel", "idle", "language", "acted_at")
_FORCED = {
    "had_to_give_up": (Happened.GAVE_UP, (None,)),
    "had_to_discard": (Happened.DISCARDED, (Cause.ARTEMIA,)),
    "had_to_take_back": (Happened.TOOK_BACK, (Cause.RESIST, Cause.CARD)),
    "had_to_lose_card": (Happened.SURVIVAL_DISCARDED, (Cause.CARD,)),
    "had_to_lose_will": (Happened.WILL_LOST, (Cause.CARD,)),
}
"""The notes that stood for a forced move, each with the kind and the causes of that move's event."""


async def _prepare_table(services: Services, old: Fields) -> Fields:
    """Some of what a table now holds was in its delivery record."""
    return old | {"delivery": await _of_game(services, old["id"], "delivery"), "now": services.now()}


def _table(old: Fields) -> Fields:
    old["state"] = old["state"] and _with_marks(game.storage.decode(old["state"], 1), old.get("notes", ()))
    delivery, paused_at = old.get("delivery", {}), old.get("paused_at")
    halted = paused_at == delivery.get("halted_at")
    reason = "asked" if old.get("on_hold") else "unreachable" if halted else "nobody_here"
    return old | {
        "seats": [_seat(old, number, player) for number, player in enumerate(old["players"])],
        "lobby": _some(old | delivery, "creature", "settings_shown", "banned", "rematch_of", "calling"),
        # Release 0.1.0 did not keep the group's name, so the players' names stand in for it.
        "title": old.get("title") or clip(", ".join(filter(None, (p["name"] for p in old["players"]))), 28),
        "pause": (reason, paused_at) if paused_at else None,
        "outbox": list(_outbox(old, delivery)),
        "guided": old.get("taught") is not None,
    }


def _with_marks(state: game.State, notes: list[tuple[int, int, str]]) -> game.State:
    forced = {
        (in_round, seat, _FORCED[note][0], cause)
        for in_round, seat, note in notes
        if note in _FORCED
        for cause in _FORCED[note][1]
    }
    journal = (
        replace(event, forced=not event.twin)
        if (event.round, event.seat, event.kind, event.cause) in forced
        else event
        for event in state.journal
    )
    return replace(state, journal=tuple(journal))


def _outbox(old: Fields, done: Fields) -> Iterator[tuple[object, ...]]:
    """The delivery record noted what had been done. The outbox lists what has not."""
    if not done.get("called"):
        yield "opened", 0
    if done.get("remembered", old["settings"]) != old["settings"]:
        yield "settings", 0, done["remembered"], old["settings"]
    playing = {player["user"] for player in old["players"] if player["presence"] in ("here", "away")}
    for user in (playing if old["stage"] in ("lobby", "playing") else set()) ^ set(done.get("listed", ())):
        yield "member", 0, user
    if old["stage"] != "lobby" and not done.get("fulfilled"):
        yield "lobby_closed", 0
    if old["stage"] == "over" and not done.get("counted"):
        yield "won", 0


def _seat(old: Fields, number: int, player: Fields) -> Fields:
    notes = [note for note in old.get("notes", ()) if note[1] == number]
    # Format 2 knew only when the seat last changed hands.
    last_round = max((in_round for in_round, _, kind in notes if kind == "took_over"), default=1) - 1
    former: list[Fields] = [{}] if player.get("latecomer") else []
    former += [_some(one, *_PLAYER) for seat, one in old.get("replaced", ()) if seat == number]
    learns = old.get("taught") is not None and player.get("user") is not None
    return {
        "player": _some(player, *_PLAYER) | {"learner": (old["taught"],) if learns else None},
        "turn": _turn(old, number),
        "drafts": [draft for draft in old.get("drafts", ()) if draft[0][0] == number],
        "plan": (player.get("passes_in", 0), ("pass",)),
        "panel": old.get("panel_states", {}).get(number, {}),
        "notes": [note for note in notes if note[2] not in _FORCED],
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
    # A deadline that has passed unnoticed shows that the bot was stopped, at some time after the last move.
    ran_until = old["now"] if old.get("now", deadline) < deadline else max(old["touched_at"], deadline - 900)
    state, since = old["state"], old.get("paused_at") or min(ran_until, deadline)
    moment = f"window {prompt}" if window else f"{state.exploration} {state.phase.value}"
    left = quiet.remaining(msgspec.convert(old["settings"], Settings), since, deadline)
    return number, prompt, window, moment, (left, None if old.get("paused_at") else since)


async def _prepare_group(services: Services, old: Fields) -> Fields:
    """Two traces of release 0.1.0 lasted through format 2: a roster in place of a club, and calls owed."""
    if old.get("roster"):
        club = Club()
        for user in old["roster"]:
            record = await RECORDS.get_or_new(services, user)
            club = club.with_record(user, record, old["key"], services.now())
        await CLUBS.update(services, old["key"], lambda there: there or club)
    # It took people off the waiting list as a lobby opened. Those who have not been told go back on.
    delivery, table = [await _of_game(services, old.get("calling_for"), sk) for sk in ("delivery", "table")]
    untold = delivery.get("calling") or table.get("lobby", {}).get("calling", ())
    owed = [person for person in old.get("calling", ()) if person["user"] in {one["user"] for one in untold}]
    return old | {"waiting": list({person["user"]: person for person in (*owed, *old["waiting"])}.values())}


async def _prepare_delivery(services: Services, old: Fields) -> Fields:
    return old | {"now": services.now()}


def _delivery(old: Fields) -> Fields:
    chat, current = (old.get("room") or [0])[0], max(old.get("boards", ()), default=None)
    boards = {number: _shown(slot) for number, slot in old.get("boards", {}).items()}
    if old.get("halted") and current is not None:
        boards[current]["refused_at"] = old["halted_at"]
    refused = old.get("undelivered", {}).items()
    alerts = {
        seat: (prompt, False, "refused" if (seat, prompt) in refused else "sent")
        for seat, prompt in old.get("alerted", {}).items()
    }
    for slot in old.get("panels", {}).values():
        if slot.get("alert"):
            seat, prompt, _, window, *_ = slot["alert"]
            alerts[seat] = (prompt, window, "due")
    return old | {
        "lease": (old["lease"], old["lease_until"]) if old.get("lease") else None,
        "boards": boards,
        "panels": {user: _shown(slot) for user, slot in old.get("panels", {}).items()},
        "reminders": [
            (
                turns,
                seats[0] if seats else (),
                {"chat": chat, "message": message, "failures": int(not message)},
            )
            for turns, message, *seats in old.get("reminders", ())
        ],
        "notices": {("call", 0): old["failed_call"]} if old.get("failed_call") else {},
        "wake_ups": {"due": old.get("wake_at", 0), "hops": old.get("hops", 0)},
        "history": _some(old, "posted", "round_post", "busy"),
        "credits": {
            (seat, prompt): (total + (old.get("now", since) - since if since else 0),)
            for seat, prompt, total, since in old.get("holds", ())
        },
        "alerts": alerts,
    }


def _shown(slot: Fields) -> Fields:
    return slot | {
        "replaces": slot.get("replaces") and _shown(slot["replaces"]),
        "gist": (slot.get("cue", 0), slot.get("progress", 0), slot.get("revealed", False)),
        "refused_at": int(slot.get("unreachable", False)),
        "elsewhere": slot.get("visiting", False),
    }


def _some(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names if name in fields}


async def _of_game(services: Services, game_id: str | None, sk: str) -> Fields:
    """Nothing if the item is damaged, which must not spread to the record that is being converted."""
    try:
        return fields_of(await services.store.get(Key(f"game#{game_id}", sk))) if game_id else {}
    except (zlib.error, msgspec.DecodeError):
        return {}


TABLE = Migration(_table, _prepare_table)
GROUP = Migration(lambda fields: fields, _prepare_group)
DELIVERY = Migration(_delivery, _prepare_delivery)
