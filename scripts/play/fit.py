"""Measures in Chromium how often a board, with its caption and keyboard, fits a small phone's screen."""

from pathlib import Path
from typing import get_args

import typer

from dev import stills
from dev.browser import chromium
from handlers.screens import taps
from local.driver import carried
from local.playground import inputs


def main(games: int = 2, solo: bool = False, screenshots: Path | None = None) -> None:
    """With `solo`, one person plays the computer in a private chat.

    With `screenshots`, each table's tallest board and its ending are saved in that folder.
    """
    tables = {
        (language, seats): [
            board for seed in range(games) for board in stills.positions(seats, language, seed, solo=solo)
        ]
        for language in get_args(inputs.Language)
        for seats in (2, 5, 7)
    }
    with chromium() as browser:
        for (language, seats), boards in tables.items():
            measured = stills.measure(browser, boards, language, solo=solo)
            fitting = sum(each.height <= each.room for each in measured) / len(measured)
            tallest = max(range(len(boards)), key=lambda n: measured[n].height)
            narrow = stills.measure(browser, boards, language, stills.NARROW_PHONE, solo=solo)
            cut = {label for each in narrow for label in each.cut_labels}
            endings = [
                one for board, one in zip(boards, measured, strict=True) if carried(board, taps.Rematch)
            ]
            print(
                f"{language:8} {seats} seats: {fitting:6.1%} of {len(boards)} fit {measured[0].room} px; "
                f"tallest {measured[tallest].height:.0f} px; "
                f"tallest ending {max(one.height for one in endings):.0f} px; "
                f"labels cut off at {stills.NARROW_PHONE[0]} px: {sorted(cut) or 'none'}"
            )
            for name, board in (("tallest", boards[tallest]), ("ending", boards[-1])) if screenshots else ():
                with stills.showing(browser, [board], language, solo=solo) as page:
                    page.get_by_test_id("photo").evaluate("photo => photo.decode()")
                    page.screenshot(path=f"{screenshots}/{language}-{seats}-{name}.png")


if __name__ == "__main__":
    typer.run(main)
