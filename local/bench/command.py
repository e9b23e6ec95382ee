"""`not-alone bench`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from handlers.limits import FUNCTION_TIMEOUT

CHECKOUT = Path(__file__).parents[2]

# Each figure, its label, the figures that it is the ratio of, and what it must not exceed.
_ROWS = (
    ("tap_median_ratio", "Tap, median", ("tap_median_ms", "tap_median_floor_ms"), 1.1),
    ("tap_p95_ratio", "Tap, 95th percentile", ("tap_p95_ms", "tap_p95_floor_ms"), 1.3),
    ("panel_ratio", "Panel, median", ("panel_ms", "panel_floor_ms"), 1.5),
    ("reveal_ratio", "Reveal, median", ("reveal_ms", "reveal_floor_ms"), 1.5),
    ("cold_ratio", "Cold start", ("cold_ms", "cold_floor_ms"), 1.05),
    ("reads_per_tap", "Reads a tap, mean", (), 5),
    ("longest_invocation_s", "Longest invocation, s", (), FUNCTION_TIMEOUT / 2),
    ("memory_mb", "Memory, MB", (), 128),
    ("answers_behind_others", "Answers behind others' messages", (), 0),
    ("game_cost_usd", "A 5-player game, US$", (), 0.005),
)


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
    games: Annotated[int, typer.Option(min=1, help="How many times to play each of the two games.")] = 1,
    memory: Annotated[
        int,
        typer.Option(min=128, max=1769, help="Give the functions the processor share of this MemorySize."),
    ] = 1769,
) -> None:
    """Build the Lambda artifact and measure taps, cold starts, memory and cost against a minimal handler."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    from local.bench.measure import measure

    console = Console(stderr=True)
    built = _build()
    columns = ("Playing", BarColumn(), "{task.completed} updates", TimeElapsedColumn())
    # Drawing only between taps keeps the bar out of their timings.
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as progress:
        task = progress.add_task("", total=None)
        figures = measure(built, games, memory, lambda: progress.update(task, advance=1, refresh=True))
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
    else:
        _show(figures)


def _build() -> Path:
    if not (CHECKOUT / "infra" / "build.py").exists():
        sys.exit("The bench builds the Lambda artifact, so it needs a clone: run `make bench` there.")
    try:
        subprocess.run(["make", "--silent", "artifact"], cwd=CHECKOUT, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("`make artifact` failed, so there is nothing to measure.")
    return CHECKOUT / ".aws-sam" / "native"


def _show(figures: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("", "Bot, ms", "Floor, ms", "Result", "At most", "", box=None)
    for name, label, parts, most in _ROWS:
        times = [f"{figures[part]:.0f}" for part in parts] or ["", ""]
        verdict = "[green]met" if figures[name] <= most else "[red]missed"
        table.add_row(label, *times, f"{figures[name]:g}", f"{most:g}", verdict)
    Console().print(table)
    typer.echo(
        f"{figures['taps_opening_a_panel']} of {figures['taps']} taps opened a panel, which takes a round "
        "trip more. Beside a floor that opens none, the tap's ratios are "
        f"{figures['bare_median_ratio']:g} and {figures['bare_p95_ratio']:g}. "
        f"Up to {figures['most_calls_together']} Telegram calls went out together."
    )
