"""Measure the board's pictures over whole seven-player games: CPU time, bytes and memory.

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
from collections.abc import Iterator

import game
from handlers.i18n.languages import LANGUAGES
from handlers.screens import picture
from handlers.screens.play import photo
from handlers.screens.story import ending
from handlers.table.scene import Chat, Occupant, Scene
from handlers.table.settings import Settings

GAMES = 6
NAMES = ("𝐑𝐨𝐛𝐢𝐧 🌸", "Alexandria Ma…", "陳家瑋", "Олексій", "김민준", "Łukasz", "محمد")


def scenes(seed: int) -> Iterator[Scene]:
    """The public scene after each move of a random game."""
    state, rng = game.new_game(len(NAMES), seed=seed), random.Random(seed)
    seats = tuple(Occupant(name, user, "here") for user, name in enumerate(NAMES, 1))
    language = list(LANGUAGES)[seed % len(LANGUAGES)]
    while waiting := game.waiting_for(state):
        options = game.legal_actions(state, waiting[0])
        onward = [action for action in options if action.verb is not game.Verb.GIVE_UP]
        state, _ = game.reduce(state, rng.choice(onward or options))
        view = game.view(state, None)
        yield Scene(
            game="a" * 12, chat=Chat("bot"), language=language, settings=Settings(), seats=seats, view=view
        )


def _peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(seed: int) -> dict[str, list[float]]:
    before, shown = _peak_mb(), None
    times, sizes = [], []
    for scene in scenes(seed):
        start = time.process_time()
        screen = (ending.photo if scene.view.winner else photo.board)(scene)
        if screen.picture != shown:
            sizes.append(len(picture.draw(shown := screen.picture)) / 1000)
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
    print(f"{'':12}{'median':>8}{'95%':>8}{'most':>8}{'count':>8}")
    for name, values in figures.items():
        high = sorted(values)[len(values) * 95 // 100]
        print(f"{name:12}{statistics.median(values):8.1f}{high:8.1f}{max(values):8.1f}{len(values):8}")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(int(sys.argv[1]))))
    else:
        main()
