"""Measure the reveal picture on seven-player games: CPU time when first and when warm, bytes and memory.

Each game is drawn in a fresh process that has bytecode, as in Lambda. The first picture pays for importing
Pillow, opening the font and drawing the art.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import game
from handlers.screens.story.ending import ending
from handlers.screens.story.rounds import was_revealed
from handlers.table.scene import Occupant, Scene
from handlers.table.settings import Settings

GAMES = 10
NAMES = ("Morgan", "Alexandria Ma…", "陳怡君", "Дмитрий", "林志豪", "Zoë 🌸", "محمد")


def finished_game(seed: int) -> Scene:
    state, rng = game.new_game(len(NAMES), seed=seed), random.Random(seed)
    while waiting := game.waiting_for(state):
        options = game.legal_actions(state, waiting[0])
        onward = [action for action in options if action.verb is not game.Verb.GIVE_UP]
        state, _ = game.reduce(state, rng.choice(onward or options))
    seats = tuple(Occupant(name, user, "here") for user, name in enumerate(NAMES, 1))
    settings = Settings(language="zh" if seed % 2 else "en")
    return Scene(
        game="a" * 12,
        bot="bot",
        language=settings.language,
        settings=settings,
        seats=seats,
        view=game.view(state, None),
    )


def _peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(seed: int) -> dict[str, list[float]]:
    scene = finished_game(seed)
    ending(scene)  # Loads the catalogue, as any board would have.
    before = _peak_mb()
    times, sizes = [], []
    for round in range(1, scene.view.round + 1):
        if was_revealed(scene.view, round):
            start = time.process_time()
            from handlers.screens import picture

            sizes.append(len(picture.reveal(scene, round)) / 1000)
            picture.caption(scene, round)
            times.append((time.process_time() - start) * 1000)
    return {
        "first, ms": times[:1],
        "warm, ms": times[1:],
        "size, KB": sizes,
        "memory, MB": [_peak_mb() - before],
    }


def main() -> None:
    figures: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as bytecode:
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        for seed in range(GAMES + 1):
            command = [sys.executable, __file__, str(seed)]
            output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
            # The first run only compiles.
            for name, values in json.loads(output).items() if seed else ():
                figures.setdefault(name, []).extend(values)
    print(f"{'':12}{'median':>8}{'most':>8}{'count':>8}")
    for name, values in figures.items():
        print(f"{name:12}{statistics.median(values):8.1f}{max(values):8.1f}{len(values):8}")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(int(sys.argv[1]))))
    else:
        main()
