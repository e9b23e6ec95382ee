"""Many groups play at once against Telegram's 30 messages a second, on a virtual clock."""

import typer

from dev.simulation.crowd import run_crowd


def main(groups: int = 100, seed: int = 0) -> None:
    report = run_crowd(groups, seed)
    print(f"games finished: {report.finished} of {groups}, the longest in {report.longest_game / 60:.0f} min")
    print(f"turns missed: {report.missed_turns}")
    print(f"groups told that they are crowded: {report.told_crowded}")
    print(f"held or refused: {report.throttled_calls:,} in {report.calls:,} calls")


if __name__ == "__main__":
    typer.run(main)
