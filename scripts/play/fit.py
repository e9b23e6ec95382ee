"""Measures in Chromium how often what a player needs is on one screen of a phone."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, get_args

import typer

from dev import stills
from dev.browser import PHONE, chromium
from local.playground import inputs
from local.standin import Message


class Subject(StrEnum):
    HANDS = "hands"
    """A group's picture with the hand under it, at each move that is made in the hand."""
    BOARDS = "boards"
    """A group's board alone, on a smaller phone."""
    SOLO = "solo"
    """The one message of a game against the computer, on that phone."""


def main(
    subject: Annotated[Subject, typer.Argument()] = Subject.HANDS,
    games: int = 1,
    first_seed: int = 100,
    experienced: bool = False,
    seats: Annotated[list[int] | None, typer.Option()] = None,
    language: Annotated[list[str] | None, typer.Option()] = None,
    screenshots: Path | None = None,
) -> None:
    """Without `experienced`, it is everyone's first game, with its lessons.

    With `screenshots`, a typical and a tall screen of each table are saved in that folder.
    """
    hands, solo = subject is Subject.HANDS, subject is Subject.SOLO

    def screens(size: int, code: str, seed: int) -> list[tuple[Message, ...]]:
        if hands:
            return [*stills.decisions(size, code, seed, experienced=experienced)]
        return [(one,) for one in stills.positions(size, code, seed, solo=solo, experienced=experienced)]

    tables = {
        (code, size): [one for n in range(games) for one in screens(size, code, first_seed + n)]
        for code in get_args(inputs.Language)
        if not language or code in language
        for size in seats or (2, 5, 7)
    }
    with chromium() as browser:
        for (code, size), shown in tables.items():
            if hands:
                measured = stills.spans(browser, [(one[0], one[1]) for one in shown], code)
            else:
                measured = stills.measure(browser, [one[0] for one in shown], code, solo=solo)
            fitting = sum(each.height <= each.room for each in measured) / len(measured)
            ranked = sorted(range(len(shown)), key=lambda n: measured[n].height)
            middle, tall = ranked[len(ranked) // 2], ranked[len(ranked) * 9 // 10]
            cut = {label for each in measured for label in each.cut_labels}
            print(
                f"{code:8} {size} seats: {fitting:6.1%} of {len(shown)} fit {measured[0].room} px; "
                f"median {measured[middle].height:.0f} px, nine in ten {measured[tall].height:.0f} px; "
                f"labels cut off at {stills.NARROW_PHONE[0]} px: {sorted(cut) or 'none'}"
            )
            for name, n in (("typical", middle), ("tall", tall)) if screenshots else ():
                phone = PHONE if hands else stills.SMALL_PHONE
                with stills.showing(browser, list(shown[n]), code, phone, solo=solo) as page:
                    page.get_by_test_id("photo").evaluate("photo => photo.decode()")
                    page.screenshot(path=f"{screenshots}/{subject}-{code}-{size}-{name}.png")


if __name__ == "__main__":
    typer.run(main)
