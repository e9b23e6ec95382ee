"""Measure the engine on seeded random games over all player counts and options.

Usage: python scripts/speed/engine_speed.py [GAMES]

Times are process CPU time, so other work on the machine does not count.
"""

import random
import sys
import time
import zlib

import msgspec

import game


def play(seed: int, players: int) -> tuple[list[game.State], list[game.Action]]:
    rng = random.Random(seed)
    edition, side, pace = (rng.choice(list(option)) for option in (game.Edition, game.Side, game.Pace))
    states = [game.new_game(players, seed=seed, edition=edition, side=side, pace=pace)]
    log = []
    while seats := game.waiting_for(states[-1]):
        options = game.legal_actions(states[-1], rng.choice(seats))
        # Giving Up at random ends games within a few rounds, long before the journal has its real size.
        log.append(rng.choice([one for one in options if one.verb is not game.Verb.GIVE_UP] or options))
        states.append(game.reduce(states[-1], log[-1])[0])
    return states, log


def main(games: int) -> None:
    actions = largest = 0
    playing = viewing = 0.0
    for seed in range(games):
        start = time.process_time()
        states, log = play(seed, game.MIN_PLAYERS + seed % 6)
        played = time.process_time()
        for state, action in zip(states, log, strict=False):
            game.view(state, action.seat)
        viewing += time.process_time() - played
        playing += played - start
        actions += len(log)
        largest = max(largest, len(zlib.compress(msgspec.msgpack.encode((states[-1], log)))))
    print(f"{games} games, {actions} actions")
    print(f"{actions / playing:,.0f} actions a second (waiting_for, legal_actions, reduce)")
    print(f"{actions / viewing:,.0f} views a second")
    print(f"{largest:,} bytes for the largest finished game and its log, as compressed MessagePack")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 600)
