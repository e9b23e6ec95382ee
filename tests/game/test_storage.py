"""Saved games, the shuffle and whole transcripts stay as they are from one version to the next.

After a deliberate change of the rules, rewrite the transcripts with `python -m tests.game.test_storage`.
The stored games are never rewritten: they stand for the games that players have open.
"""

import hashlib
import json
import zlib
from pathlib import Path

import msgspec
import pytest

import game
from game import Card, Verb, storage

GOLDEN = Path(__file__).parent / "golden"
TRANSCRIPTS = {
    "voyage.txt": {"players": 3, "seed": 11},
    "rulebook.txt": {
        "players": 3,
        "seed": 12,
        "edition": "rulebook",
        "side": "B",
        "expert": True,
        "pace": "strict",
    },
}
UNRECORDED = ("audience", "summary", "forced")
Record = tuple[game.State, tuple[game.Action, ...]]


def scripted(state):
    """Play to the end without `random`, whose choices may change with Python."""
    while seats := game.waiting_for(state):
        options = [one for one in game.legal_actions(state, seats[0]) if not one.undoes]
        options = [one for one in options if one.verb not in (Verb.GIVE_UP, Verb.RESIST)] or options
        salt = f"{len(state.journal)} {seats[0]}"
        action = min(options, key=lambda one: hashlib.sha256(f"{salt} {one.code}".encode()).digest())
        state, events = game.reduce(state, action)
        yield action, state, events


def described(event):
    fields = [field for field in msgspec.structs.fields(event)[2:] if field.name not in UNRECORDED]
    details = [
        f"{field.name}={json.dumps(value).replace(chr(34), '')}"
        for field in fields
        if (value := getattr(event, field.name)) != field.default
    ]
    return " ".join(["   ", event.kind, *details, *([] if event.public else ["(secret)"])])


def transcript(settings):
    lines = []
    for action, _, events in scripted(game.new_game(**settings)):
        lines += [str(action), *(described(event) for event in events if not event.twin)]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_whole_game_goes_as_recorded(name):
    assert transcript(TRANSCRIPTS[name]) == (GOLDEN / name).read_text(encoding="utf-8")


def test_the_shuffle_is_pinned():
    state = game.new_game(2, seed=1)
    assert state.creature.cards == (Card.FLASHBACK, Card.CLONE, Card.PHOBIA)
    assert state.hunted[0].cards + state.survival_deck[:2] == (Card.STRIKE_BACK, Card.DRONE, Card.DODGE)


def test_every_bit_of_the_seed_counts():
    seeds = (0, 1, 2**64, 2**127, 2**128 - 1)
    assert len({game.new_game(2, seed=seed).hunt_deck for seed in seeds}) == len(seeds)


def test_a_game_stored_in_format_1_opens_and_plays_to_its_end():
    state = game.loads((GOLDEN / "format-1.json").read_bytes())
    packed, log = msgspec.msgpack.decode(
        zlib.decompress((GOLDEN / "format-1.msgpack.z").read_bytes()), type=Record
    )
    assert packed == state
    assert str(log[0]) == "0: ready"
    view = game.view(state, 1)
    assert (view.round, view.rescue_left, view.assimilation_left, view.waiting) == (3, 13, 8, (1,))
    assert (view.hand, view.of(1).discards, view.of(1).will) == ((1, 4, 9), (2, 5), 3)
    *_, (_, end, _) = scripted(state)
    assert end.winner


def test_an_older_format_is_migrated_whether_it_was_text_or_embedded(monkeypatch):
    state = game.new_game(2, seed=1)
    text, embedded = game.dumps(state), msgspec.msgpack.decode(msgspec.msgpack.encode(state))
    monkeypatch.setattr(storage, "MIGRATIONS", (lambda fields: [*fields[:3], 99, *fields[4:]],))
    monkeypatch.setattr(storage, "FORMAT", 2)
    assert game.loads(text) == storage.decode(embedded, 1) == msgspec.structs.replace(state, rescue_left=99)
    assert game.loads(game.dumps(state)) == state


def test_a_newer_format_is_refused_as_such():
    with pytest.raises(game.NewerFormat, match="format 2"):
        game.loads('{"format": 2, "something": "else"}')


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1}', '{"format": 1, "state": [1]}', b"\xff"])
def test_anything_else_is_not_a_saved_game(text):
    with pytest.raises(ValueError, match="not a saved game"):
        game.loads(text)


@pytest.mark.parametrize("edition", game.Edition)
def test_a_finished_game_of_seven_is_small(edition):
    log, states, _ = zip(
        *scripted(game.new_game(7, seed=2**128 - 1, edition=edition, pace="strict")), strict=True
    )
    packed = zlib.compress(msgspec.msgpack.encode((states[-1], log)))
    assert msgspec.msgpack.decode(zlib.decompress(packed), type=Record) == (states[-1], log)
    assert len(packed) < 8000


if __name__ == "__main__":
    for name, settings in TRANSCRIPTS.items():
        (GOLDEN / name).write_text(transcript(settings), encoding="utf-8")
