"""What a match adds to the lobby and the ending, and its podium."""

from handlers.i18n.translator import Translator
from handlers.messages import Button, Screen, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.layout import stack
from handlers.screens.picture.description import PodiumPicture, Ranked
from handlers.screens.ratings import signed
from handlers.screens.words import MATCH_SCORING, aside, at_table
from handlers.table.match import MatchScore, Placing
from handlers.table.scene import Scene
from handlers.table.summary import TableSummary

MOST_SHOWN = 8
"""Standings in a lobby or an ending, which have other things to say. The podium's text lists everyone."""
MOST_DRAWN = 14

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def in_lobby(t: Translator, score: MatchScore) -> list[str]:
    if not score.games:
        return [t("🏁 <b>Match</b> · everyone is the Creature once"), t(MATCH_SCORING)]
    if not score.due:
        return so_far(t, score)
    title = t("🏁 <b>Match</b> · game {n} of {all}", n=score.games + 1, all=score.games + score.games_left)
    due = t("Yet to be the Creature: {names}", names=t.join([escape(name) for name in score.due]))
    return [title, _standings(t, score), due]


def game_number(t: Translator, score: MatchScore | None) -> str:
    """For a game that has begun."""
    return t("🏁 <b>Match</b> · game {n}", n=score.games + 1) if score else ""


def so_far(t: Translator, score: MatchScore | None) -> list[str]:
    """The running score, between two games."""
    if score is None:
        return []
    if score.over:
        return [t("🏁 <b>Match</b> · final score"), _standings(t, score)]
    if not score.games:
        return [t("🏁 <b>Match</b> · no game has counted yet")]
    title = t("🏁 <b>Match</b> · after game {n} of {all}", n=score.games, all=score.games + score.games_left)
    return [title, _standings(t, score)]


def play_on(t: Translator, game: str, score: MatchScore | None) -> tuple[Button, ...]:
    """The row of buttons that leads on from a table that has finished."""
    if score is None:
        return (button(t("Rematch"), taps.Rematch(game), "primary"),)
    if score.over:
        return (button(t("🏁 New match"), taps.Rematch(game), "primary"),)
    return button(t("Next game"), taps.Rematch(game), "primary"), switch(t, game, score)


def ending_buttons(t: Translator, scene: Scene) -> tuple[Button, ...]:
    could_be_one = scene.match is None and sum(seat.presence == "here" for seat in scene.seats) > 1
    return (*play_on(t, scene.game, scene.match), *([switch(t, scene.game, None)] if could_be_one else []))


def switch(t: Translator, game: str, score: MatchScore | None) -> Button:
    """Starts a match, or ends the one that is on."""
    if score is None:
        return button(t("🏁 Make it a match"), taps.StartMatch(game))
    return button(t("End the match") if score.games else t("Just one game"), taps.EndMatch(game))


def podium(summary: TableSummary, *, as_photo: bool) -> Screen:
    t, score = Translator(summary.language), summary.match
    assert score is not None, "only a match has a podium"
    champions = [escape(one.name) for one in score.standings if one.place == 1]
    if len(champions) == 1:
        title = t("🏆 <b>{name} wins the match!</b>", name=champions[0])
    else:
        title = t("🏆 <b>{names} share the match!</b>", names=_first_few(t, champions))
    # A game's ending, just above, has this button already.
    keyboard = () if summary.begun else (play_on(t, summary.game, score),)
    title = at_table(summary.mark, title)
    games = t.plural("Final score after {n} game", "Final score after {n} games", score.games)
    if not as_photo:
        lines = [f"{_MEDALS.get(one.place, f'{one.place}.')} {_total(one)}" for one in score.standings]
        return Screen(stack([title, games, *lines]), keyboard)
    # The pictures' fonts have a hyphen, and no minus sign.
    ranked = [
        Ranked(one.place, one.name, signed(one.points).replace("−", "-"))
        for one in score.standings[:MOST_DRAWN]
    ]
    return Screen(title, keyboard, PodiumPicture(summary.mark, games, tuple(ranked)))


def _standings(t: Translator, score: MatchScore) -> str:
    """The best first. They run on in one paragraph, as a line each would not fit a phone."""
    totals = [
        aside(t, _total(one), signed(one.change)) if one.change and score.games > 1 else _total(one)
        for one in score.standings
    ]
    return _first_few(t, totals)


def _total(one: Placing) -> str:
    return f"{escape(one.name)}\N{NO-BREAK SPACE}<b>{signed(one.points)}</b>"


def _first_few(t: Translator, people: list[str]) -> str:
    others = len(people) - MOST_SHOWN
    return t.join([*people[:MOST_SHOWN], t("and {n} more", n=others)] if others > 0 else people)
