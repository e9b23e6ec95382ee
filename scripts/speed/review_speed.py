"""Measure the work of opening a review, from the stored game to the finished text, at 2 to 7 players.

Usage: python -m scripts.speed.review_speed [GAMES]

Every seat is a person who plays as `easy` does, and each game is reviewed for the Creature and one Hunted.
Every review starts with empty caches, as in a warm Lambda that has not seen the game. Times are process CPU
time, so other work on the machine does not count. A Lambda with 512 MB gets 512/1769 of a core.
"""

import sys
import time
import zlib
from random import Random
from statistics import median

import msgspec

import game
import game.ai
from game.ai.review import review
from handlers.messages import Room
from handlers.screens.story import review as screens
from handlers.table import decisions
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import play
from handlers.table.viewing import scene_for
from scripts.speed.ai_speed import forget

CORE_SHARE = 512 / 1769


def finished_table(players: int, seed: int) -> Table:
    settings = Settings(edition="rulebook" if seed % 2 else "voyage")
    table = Table(id="abcdefgh2345", room=Room(-1), bot="NotAloneBot", host=0, settings=settings)
    for user in range(1, players + 1):
        table = lobby.join(table, Person(user, f"Player {user}"))
    table, rng = lobby.begin(table, seed, 0), Random(seed)
    while waiting := game.waiting_for(table.begun()):
        action = game.ai.choose(game.view(table.begun(), waiting[0]), "easy", rng)
        table = play.settle(play.apply(table, action, in_person=True), 0)
    return table


def timed(body: bytes, user: int) -> tuple[float, float]:
    """Milliseconds until the decisions are found and the tap can be answered, and until the text is ready."""
    forget()
    began = time.process_time()
    table = msgspec.msgpack.decode(zlib.decompress(body), type=Table)
    played = decisions.of_person(table, user)
    found = time.process_time()
    scene = scene_for(table, None)
    screens.page(scene, review(played.decisions, scene.view))
    return 1000 * (found - began), 1000 * (time.process_time() - began)


def main() -> None:
    games, times = int(sys.argv[1]) if len(sys.argv) > 1 else 24, []
    for seed in range(games):
        table = finished_table(2 + seed // 2 % 6, seed)
        body = zlib.compress(msgspec.msgpack.encode(table))
        times += [timed(body, user) for user, _ in table.people[:2]]
    for part, spans in zip(
        ("Finding the decisions", "The whole review"), zip(*times, strict=True), strict=True
    ):
        print(f"{part}: median {median(spans):.0f} ms, longest {max(spans):.0f} ms of one core,", end=" ")
        print(f"which is {max(spans) / CORE_SHARE:.0f} ms at 512 MB ({len(spans)} reviews)")


if __name__ == "__main__":
    main()
