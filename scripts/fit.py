"""Measures in Chromium how often a board, with its caption and keyboard, fits a small phone's screen."""

from pathlib import Path
from typing import get_args

import typer

from local.playground import inputs, stills
from local.playground.browser import chromium


def main(games: int = 2, width: int = stills.SMALL_PHONE[0], screenshots: Path | None = None) -> None:
    """With `screenshots`, each table's tallest board and its ending are saved in that folder."""
    size = (width, stills.SMALL_PHONE[1])
    tables = {
        (language, seats): [
            board for seed in range(games) for board in stills.positions(seats, language, seed)
        ]
        for language in get_args(inputs.Language)
        for seats in (2, 5, 7)
    }
    with chromium() as browser:
        for (language, seats), boards in tables.items():
            measured = stills.measure(browser, boards, language, size)
            fitting = sum(each.height <= each.room for each in measured) / len(measured)
            tallest = max(range(len(boards)), key=lambda n: measured[n].height)
            cut = {label for each in measured for label in each.cut_labels}
            print(
                f"{language:8} {seats} seats: {fitting:6.1%} of {len(boards)} fit {measured[0].room} px; "
                f"tallest {measured[tallest].height:.0f} px; labels cut off: {sorted(cut) or 'none'}"
            )
            for name, board in (("tallest", boards[tallest]), ("ending", boards[-1])) if screenshots else ():
                with stills.showing(browser, [board], language, size) as page:
                    page.get_by_test_id("photo").evaluate("photo => photo.decode()")
                    page.screenshot(path=f"{screenshots}/{language}-{seats}-{name}.png")


if __name__ == "__main__":
    typer.run(main)
