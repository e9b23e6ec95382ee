"""Each side's chance of winning through a finished game, and the round that changed it most."""

from itertools import pairwise

from msgspec import Struct

from game import Team, View
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.layout import expandable, stack

_CELLS = 8
_DIGIT_SPACE = "\N{FIGURE SPACE}"
_RISES = {
    Team.HUNTED: later("round {n}, when the Hunted's chance of winning rose from {before}% to {after}%."),
    Team.CREATURE: later("round {n}, when the Creature's chance of winning rose from {before}% to {after}%."),
}
_WINS = {
    Team.HUNTED: later("round {n}, when the Hunted won the game from a chance of {before}%."),
    Team.CREATURE: later("round {n}, when the Creature won the game from a chance of {before}%."),
}

Chances = tuple[int, ...]
"""The Hunted's chance in percent, as the game began and after each round. The Creature has the rest."""


class Swing(Struct, frozen=True):
    """What a round did to the chance of the side that it helped."""

    round: int
    team: Team
    before: int
    after: int


def of_game(view: View) -> Chances:
    # The model is loaded here, so that a cold start for a move does without it.
    from game.ai.chances import chances_by_round

    *open_game, end = (round(100 * chance) for chance in chances_by_round(view, Team.HUNTED))
    return (*map(uncertain, open_game), end)


def uncertain(percent: int) -> int:
    """A chance in a game that was not over, which is never shown as 0% or 100%."""
    return max(1, min(percent, 99))


def turning_point(chances: Chances) -> Swing:
    """The largest swing, to either side. Among equals it is the latest."""
    swings = (
        Swing(number, Team.HUNTED, before, after)
        if after > before
        else Swing(number, Team.CREATURE, 100 - before, 100 - after)
        for number, (before, after) in enumerate(pairwise(chances), 1)
    )
    return max(swings, key=lambda swing: (swing.after - swing.before, swing.round))


def turning_line(t: Translator, point: Swing) -> str:
    message = (_WINS if point.after == 100 else _RISES)[point.team]
    why = t(message, n=point.round, before=point.before, after=point.after)
    return "⚡ " + words.gloss(t, f"<b>{t('Turning point')}</b>", why)


def chart(t: Translator, chances: Chances) -> str:
    """The chart as text, with a row for the start and for each round. A long one opens on a tap."""
    title = f"📈 <b>{t('Chance of winning, by round')}</b>"
    rows, turn = [], turning_point(chances).round
    for number, chance in enumerate(chances):
        when = str(number).rjust(len(str(len(chances) - 1)), _DIGIT_SPACE)
        bar = ("▰" * round(chance * _CELLS / 100)).ljust(_CELLS, "▱")
        row = f"{when} {words.RESCUE}{chance:{_DIGIT_SPACE}>2}% {bar} {words.ASSIMILATION}{100 - chance}%"
        rows.append(f"<b>{row}</b>" if number == turn else row)
    return stack([title, t("🚀 Hunted, 🌀 Creature"), expandable(stack(rows))])
