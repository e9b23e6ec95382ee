"""Plays a whole game under each combination of the stand-in's switches on ephemeral messages."""

import typer
from rich.progress import track

from dev.simulation.group import Broken
from dev.simulation.switches import combinations, play_with


def main() -> None:
    everything, broken = combinations(), 0
    for seed, quirks in enumerate(track(everything, transient=True)):
        try:
            play_with(quirks, seed)
        except Broken as error:
            print(f"combination {seed}: {error}: {quirks}", flush=True)
            broken += 1
    print(f"{broken} of {len(everything)} combinations broken")
    raise typer.Exit(broken > 0)


if __name__ == "__main__":
    typer.run(main)
