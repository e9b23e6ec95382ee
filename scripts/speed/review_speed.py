"""How long a review takes to open on a warm function that has only a share of a core. Linux only.

It runs the bench's build, so `make artifact` comes first. Every seat is a person who plays as `easy` does,
and each game is reviewed for its first two seats. The time runs until Telegram has the review.
"""

from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase

import typer

import game
import game.ai
from handlers import wiring
from handlers.messages import Room
from handlers.screens import taps
from handlers.screens.buttons import start_url
from handlers.storage.games import GAMES
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import play
from local.bench import cost, measure, waits
from local.bench.rig import TOKEN, Rig
from local.standin import User

BOT = "NotAloneBot"


def finished_table(users: list[User], seed: int, now: float) -> Table:
    settings = Settings(edition="rulebook" if seed % 2 else "voyage")
    name = "".join(Random(seed).choices(ascii_lowercase, k=12))
    table = Table(id=name, room=Room(-1), bot=BOT, host=users[0].id, settings=settings)
    for user in users:
        table = lobby.join(table, Person(user.id, user.name))
    table, rng = lobby.begin(table, seed, now), Random(seed)
    while waiting := game.waiting_for(table.begun()):
        action = game.ai.choose(game.view(table.begun(), waiting[0]), "easy", rng)
        table = play.settle(play.apply(table, action, in_person=True), now)
    return table


def seconds_to_open(rig: Rig, user: User, table: Table) -> float:
    invocation = rig.send(rig.people.open_link(user, start_url(BOT, taps.Review(table.id))))
    for call in invocation.telegram:
        if "Your review" in call.params.get("text", ""):
            return call.time - invocation.began
    raise RuntimeError("No review was sent.")


def main(games: int = 36, memory: int = 512, build: Path = Path(".aws-sam/native")) -> None:
    times = []
    with (
        Rig(build, waits.TELEGRAM_LATENCY, measure.AWS_LATENCY, cpu_share=memory / cost.MEMORY_MB) as rig,
        rig.aws.activated(BOT_TOKEN=TOKEN, TELEGRAM_API_URL=rig.telegram.url),
    ):
        # A warm function has answered something already.
        visitor = rig.people.user("Visitor")
        rig.send(rig.people.say(visitor, rig.people.private_chat(visitor), "/help"))
        for seed in range(games):
            users = [rig.people.user(f"Player {number}") for number in range(2 + seed // 2 % 6)]
            table = finished_table(users, seed, rig.now())
            wiring.run(GAMES.write(wiring.services(TOKEN), table.id, table, 0))
            times += [seconds_to_open(rig, user, table) for user in users[:2]]
    first, *rest = times
    print(f"The first review, which also loads the computer players: {first:.2f} s")
    print(f"The other {len(rest)}: median {median(rest):.2f} s, longest {max(rest):.2f} s")


if __name__ == "__main__":
    typer.run(main)
