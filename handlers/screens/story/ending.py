"""A game's last message: who won and how, the chances, their turning point, and the titles earned."""

from collections.abc import Iterator
from typing import NamedTuple

from game import CREATURE, Cause, Happened, Team
from game.ai import Manner
from game.ai.decisions.claiming import NEAR_THE_END
from handlers.i18n.translator import Translator, later
from handlers.messages import PANEL_LIMIT, TEXT_LIMIT, Button, Keyboard, Screen
from handlers.screens import ratings, taps, words
from handlers.screens.buttons import button, share_url
from handlers.screens.layout import Section, Surface, fewer, fit, stack
from handlers.screens.lobby import match
from handlers.screens.picture.description import Award, Chart, EndingPicture
from handlers.screens.report import claims
from handlers.screens.report.deeds import means
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import Report, reports
from handlers.screens.story import chances, titles
from handlers.table.scene import Scene

_CAPTION = Surface(PANEL_LIMIT, lines=10, optional=("winners", "move"), needed=("details",))
"""A small phone shows this many lines between the picture and the buttons."""

_ESCAPES = {
    Ending.EVADED: later("{who} met the Creature at {place} in round {n}, and dodged it."),
    Ending.LURED: later("{who} was found at {place} in round {n}, and lured the Creature away."),
    Ending.SWAPPED: later("{who} slipped out of {place} through the Vortex in round {n}."),
    Ending.MOVED: later("{who} was found at {place} in round {n}, and got away by the Artefact."),
    None: later("{who}, down to 1 Will, hid beside the Creature's {place} in round {n}."),
}
_MANNERS = {
    Manner.HONEST: later("💬 {who} always told the truth."),
    Manner.LYING: later("💬 {who} always lied."),
    Manner.SLY: later(
        "💬 {who} would lie only when it mattered: at 1 Will, or with 🚀 or 🌀 within {n} spaces of its end."
    ),
}


class Title(NamedTuple):
    symbol: str
    name: str
    seats: tuple[int, ...]
    why: str
    round: int
    """A round that its holders played, which tells who they were."""

    def line(self, t: Translator) -> str:
        return f"{self.symbol} {words.gloss(t, f'<b>{self.name}</b>', self.why)}"


def ending(scene: Scene) -> Screen:
    """The ending as text, for a table that has no pictures."""
    t, winner = Translator(scene.language), _winner(scene)
    rounds, odds = reports(scene.view), chances.of_game(scene.view)
    turn = chances.turning_line(t, chances.turning_point(odds))
    text = fit(
        Surface(TEXT_LIMIT),
        [*_opening(t, scene, rounds[-1], winner), ratings.changes(t, scene)],
        match.so_far(t, scene.match),
        [chances.chart(t, odds), turn, _margin(t, scene, winner)],
        [title.line(t) for title in _titles(t, scene, rounds)],
        _manners(t, scene),
    )
    return Screen(text, _keyboard(t, scene))


def photo(scene: Scene) -> Screen:
    """The ending as a picture. Its caption adds what the picture lacks, and folds the rest away."""
    t, winner = Translator(scene.language), _winner(scene)
    rounds, odds = reports(scene.view), chances.of_game(scene.view)
    point, earned = chances.turning_point(odds), list(_titles(t, scene, rounds))
    winners = _winners(scene, winner)
    picture = EndingPicture(
        mark=scene.chat.mark,
        winner=winner,
        title=words.victory(t, winner),
        winners=tuple(winners),
        name=scene.seats[winners[0]].name if len(winners) == 1 else "",
        duration=t.plural("in {n} round", "in {n} rounds", len(rounds)),
        chart=Chart(
            t("Chance of winning"), t("Hunted"), t("Creature"), odds, point.round, t("Turning point")
        ),
        awards=tuple(
            Award(one.name, one.seats, scene.seats[one.seats[0]].in_round(one.round).name) for one in earned
        ),
    )
    # A fold shows its first three lines, so the ratings take no room of their own.
    details = [ratings.changes(t, scene), *_manners(t, scene), *(title.line(t) for title in earned)]
    details = [*filter(None, details), chances.turning_line(t, point)]
    fold = "<blockquote expandable>{}</blockquote>".format
    title, names, move = _opening(t, scene, rounds[-1], winner)
    caption = fit(
        _CAPTION,
        [
            title,
            Section("winners", names),
            Section("move", move),
            *match.so_far(t, scene.match),
            Section("details", fold(stack(details)), map(fold, fewer(details))),
        ],
    )
    return Screen(caption, _keyboard(t, scene), picture)


def _keyboard(t: Translator, scene: Scene) -> Keyboard:
    invitation = t("Watch this game of Not Alone, with every secret shown.")
    share = Button(t("Share"), url=share_url(scene.chat.bot, taps.Shared(scene.game), invitation))
    return (
        match.ending_buttons(t, scene),
        (
            button(t("Replay"), taps.Replay(scene.game, 0)),
            button(t("My review"), taps.Review(scene.game)),
            share,
        ),
    )


def _winner(scene: Scene) -> Team:
    if scene.view.winner is None:
        raise ValueError("the game is not over")
    return scene.view.winner


def _winners(scene: Scene, winner: Team) -> list[int]:
    """The winning side's seats, without people who walked away or never made a move."""
    side = [CREATURE] if winner is Team.CREATURE else range(1, len(scene.seats))
    occupants = ((seat, scene.seats[seat]) for seat in side)
    return [seat for seat, one in occupants if one.user is None or (one.presence == "here" and not one.idle)]


def _opening(t: Translator, scene: Scene, last: Report, winner: Team) -> tuple[str, str, str]:
    """Which side won, who that is, and how."""
    title = words.at_table(scene.chat.mark, f"🏆 <b>{words.victory(t, winner)}</b>")
    return title, words.names(t, scene, _winners(scene, winner)), _deciding_move(t, scene, last, winner)


def _deciding_move(t: Translator, scene: Scene, last: Report, winner: Team) -> str:
    move = last.steps(winner)[-1]
    seats = [move.seat] if move.seat else [event.seat or 0 for event in last.all(Happened.COLLAPSED)]
    if move.cause is Cause.CAUGHT:
        seats = last.caught
    match move.cause:
        case Cause.ROUND_END:
            message = later("The Hunted held out to the end of round {n}, and the rescue ship landed.")
        case _ if winner is Team.HUNTED:
            message = later("In round {n}, {who} used the {means} to bring the rescue ship in.")
        case Cause.CAUGHT if len(seats) > 1:
            message = later("In round {n}, the Creature caught {who}, and Assimilation was complete.")
        case Cause.CAUGHT:
            message = later("In round {n}, {who} was caught at {place}, and Assimilation was complete.")
        case Cause.CARD:
            message = later("In round {n}, {who} was caught at {place}, and {means} added the last step.")
        case Cause.GIVE_UP:
            message = later("In round {n}, {who} gave up, and Assimilation was complete.")
        case _:
            message = later("In round {n}, {who} ran out of Will, and Assimilation was complete.")
    places = [catch.place for catch in last.all(Happened.CAUGHT, move.seat) if catch.place]
    place = words.place_labels(t, places[-1:])
    who = words.names(t, scene.in_round(last.number), seats)
    return t(message, n=last.number, who=who, means=words.means_name(t, means(move)), place=place)


def _margin(t: Translator, scene: Scene, winner: Team) -> str:
    view = scene.view
    track = t("Assimilation") if winner is Team.HUNTED else t("Rescue")
    left = view.assimilation_left if winner is Team.HUNTED else view.rescue_left
    return t.plural("{track} ended {n} space short.", "{track} ended {n} spaces short.", left, track=track)


def _manners(t: Translator, scene: Scene) -> Iterator[str]:
    """How the computer players talked. One that never made a claim has nothing to own up to."""
    start = scene.in_round(1)
    spoke = {claim.seat for claim in scene.claims if scene.seats[claim.seat].in_round(claim.round).manner}
    for manner, message in _MANNERS.items():
        if seats := [seat for seat in sorted(spoke) if start.seats[seat].manner is manner]:
            yield t(message, who=words.names(t, start, seats), n=NEAR_THE_END)


def _titles(t: Translator, scene: Scene, rounds: list[Report]) -> Iterator[Title]:
    def names(round: int, *seats: int) -> str:
        return words.names(t, scene.in_round(round), seats)

    if ghosts := titles.never_caught(scene, rounds):
        yield Title("👻", t("Never caught"), tuple(ghosts), names(len(rounds), *ghosts), len(rounds))
    if guess := titles.best_guess(rounds):
        if len(guess.seats) > 1:
            message = later("{creature} caught {who} all at once in round {n}.")
        else:
            message = later("{creature} found {who}, who held {choices} Place cards, in round {n}.")
        creature, who = names(guess.round, CREATURE), names(guess.round, *guess.seats)
        why = t(message, creature=creature, who=who, choices=guess.choices, n=guess.round)
        yield Title("🔮", t("Best guess"), (CREATURE,), why, guess.round)
    if bluff := claims.best_bluff(scene, rounds):
        yield bluff_title(t, scene, bluff)
    if escape := titles.closest_escape(rounds):
        who, place = names(escape.round, escape.seat), words.place_label(t, escape.place)
        why = t(_ESCAPES[escape.ending], who=who, place=place, n=escape.round)
        yield Title("💨", t("Closest escape"), (escape.seat,), why, escape.round)
    if signal := titles.best_signaller(scene, rounds):
        why = t(
            "{who} brought Rescue {n} spaces closer.", who=names(signal.round, signal.seat), n=signal.spaces
        )
        yield Title("🔦", t("Strongest signal"), (signal.seat,), why, signal.round)


def bluff_title(t: Translator, scene: Scene, bluff: claims.Bluff) -> Title:
    why = t(
        "{who} claimed {place} in round {n}, and was elsewhere when the Creature came.",
        who=words.names(t, scene.in_round(bluff.round), [bluff.seat]),
        place=words.place_label(t, bluff.place),
        n=bluff.round,
    )
    return Title("🎭", t("Best bluff"), (bluff.seat,), why, bluff.round)
