"""Many groups play at once against Telegram's 30 messages a second, on a virtual clock."""

from statistics import mean

import typer

from dev.simulation.crowd import run_crowd
from dev.simulation.flood import percentile


def main(groups: int = 100, players: int | None = None, seed: int = 0) -> None:
    report = run_crowd(groups, seed, players)
    print(f"games finished: {report.finished} of {groups}, the longest in {report.longest_game / 60:.0f} min")
    print(f"turns missed: {report.missed_turns}; groups told that they are crowded: {report.told_crowded}")
    rounds = report.round_lengths
    print(f"a round: {mean(rounds):.0f} s; in the slowest game {max(rounds):.0f} s")
    for title, spell in (("whole run", report.whole), ("until a tenth have ended", report.at_peak)):
        delays = spell.prompt_delays
        print(f"{title}: {spell.slowed / spell.messages:.1%} of {spell.messages:,} messages held or refused")
        print(f"  questions within 3 s: {mean(delay <= 3 for delay in delays):.1%} of {len(delays):,}")
        print(f"  95th percentile {percentile(delays, 0.95):.1f} s, most {max(delays):.1f} s")


if __name__ == "__main__":
    typer.run(main)
