"""Seven players who think 2-10 s a decision, against 20 messages a minute, on a virtual clock."""

import math
from statistics import mean

import typer

from dev.simulation.flood import measure, percentile

RUNS = (
    ("Ephemeral messages are free", False, 0),
    ("Every Hunted changes their claim once a second for five rounds", False, 5),
    ("Ephemeral messages share the budget", True, 0),
)


def main(games: int = 20) -> None:
    for title, shared, claim_rounds in RUNS:
        timings = measure(range(games), shared_budget=shared, claim_rounds=claim_rounds)
        delays, rounds = timings.prompt_delays, timings.round_lengths
        print(f"{title}:")
        print(f"  claims: {timings.claims:,}")
        print(f"  calls held: {timings.held}, refused: {timings.refused}; doubled boards: {timings.doubled}")
        print(f"  prompts within 3 s: {mean(delay <= 3 for delay in delays):.1%} of {len(delays)}")
        print(f"  prompt delay: 99th percentile {percentile(delays, 0.99):.1f} s, most {max(delays):.1f} s")
        if not shared:
            lags = timings.board_lags
            print(f"  board lag: median {percentile(lags, 0.5):.1f} s, most {max(lags):.1f} s")
            reveals = timings.reveal_delays
            print(f"  reveals within 2 s: {mean(delay <= 2 for delay in reveals):.1%} of {len(reveals)}")
            print(f"  reveals never shown: {reveals.count(math.inf)}")
        print(f"  round: {mean(rounds):.0f} s")


if __name__ == "__main__":
    typer.run(main)
