"""The lobby."""

from functools import partial

from handlers.i18n.translator import Translator
from handlers.messages import Button, Keyboard, Screen, Style, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.layout import stack
from handlers.screens.lobby import fair_start, match, settings
from handlers.screens.words import BADGES, at_table, gloss
from handlers.table.people.matches import FEWEST_GAMES
from handlers.table.refusal import Denial
from handlers.table.settings import Page
from handlers.table.summary import TableSummary


def lobby(summary: TableSummary, *, bot_is_full: bool = False) -> Screen:
    t = Translator(summary.language)
    title = at_table(summary.mark, t("🪐 <b>Not Alone</b>"))
    if summary.begun:
        rules = settings.rules_line(t, summary.settings)
        return Screen(stack((title, t("The hunt begins!"), match.game_number(t, summary.match), rules)))
    if summary.stage != "lobby":
        return _closed(t, summary, title)
    if summary.settings_page:
        return _lobby_settings(t, summary, summary.settings_page)
    pitch = t("One Creature hunts the others, who try to last until rescue comes.")
    tilt, evening = fair_start.offered(t, summary)
    lines = [
        title,
        *([] if summary.match else [pitch, ""]),  # A match needs the room, to fit one screen of a phone.
        gloss(t, t("<b>Players {n}/7</b>", n=len(summary.players)), t.join(_players(t, summary))),
        "",
        *([*match.in_lobby(t, summary.match), ""] if summary.match else []),
        *([] if _podium_is_next(summary) else [_creature_line(t, summary)]),
        *_remarks(t, summary),
        *tilt,
        _advice(t, summary),
    ]
    if bot_is_full:
        lines.append(t("🐢 I am running so many games just now that this one will be slower than usual."))
    # The offer comes and goes. On top, it moves no other button of the chat's last message.
    return Screen("\n".join(lines), (*evening, *_lobby_keyboard(t, summary)))


def stopped(summary: TableSummary) -> Screen:
    t = Translator(summary.language)
    title = at_table(
        summary.mark, t("This game was stopped, with no winner. It counts for no rating or score.")
    )
    text = stack((title, stack(match.so_far(t, summary.match))), "\n\n")
    return Screen(text, (match.play_on(t, summary.game, summary.match),))


def _closed(t: Translator, summary: TableSummary, title: str) -> Screen:
    """A match outlasts its lobby."""
    score = summary.match
    if score and score.over:
        return Screen(stack((title, t("The match is over."))))
    if score and score.games:
        lines = [title, t("This lobby is closed, but the match can go on."), "", *match.so_far(t, score)]
        return Screen("\n".join(lines), (match.play_on(t, summary.game, score),))
    if summary.stage == "expired":
        return Screen(stack((title, t("Nobody began, so this lobby has closed. /new opens another."))))
    return Screen(stack((title, t("This lobby is closed. /new opens another."))))


def _advice(t: Translator, summary: TableSummary) -> str:
    if _podium_is_next(summary):
        return t(Denial.ALL_HAD_A_TURN)
    if summary.match and sum(player.user is not None for player in summary.players) < 2:
        return t("Waiting for friends to tap Join. A match takes 2 people.")
    if len(summary.players) < 2:
        return t("Waiting for friends to tap Join. Short of players? Add a computer.")
    if summary.match and summary.match.games:
        return t("Anyone may join or leave before the host taps Begin.")
    return t("The host taps Begin when all are in. New to the game? I explain as we go.")


def _podium_is_next(summary: TableSummary) -> bool:
    """Whether all who were still to be the Creature in a match have left."""
    return summary.match is not None and not summary.match.due and summary.match.games >= FEWEST_GAMES


def _remarks(t: Translator, summary: TableSummary) -> list[str]:
    lines = [*filter(None, (settings.unusual(t, summary), fair_start.given(t, summary.settings.head_start)))]
    if summary.banned:
        # Only the latest are named here. /kick lists them all.
        names = t.join([escape(person.name) for person in summary.banned[-3:]])
        lines.append(t("Removed: {names}. The host can let them back, with /kick.", names=names))
    return lines


def _players(t: Translator, summary: TableSummary) -> list[str]:
    people = [
        t("{name} (host)", name=escape(player.name)) if player.user == summary.host else escape(player.name)
        for player in summary.players
        if player.user is not None
    ]
    computers = len(summary.players) - len(people)
    return people + ([t.plural("🤖 {n} computer", "🤖 {n} computers", computers)] if computers else [])


def _creature_line(t: Translator, summary: TableSummary) -> str:
    names = {player.user: escape(player.name) for player in summary.players}
    if isinstance(summary.creature, int) and summary.creature in names:
        name = names[summary.creature]
    else:
        name = t("Computer") if summary.creature == "computer" else t("picked at random")
    return t("{badge} Creature: {name}", badge=BADGES[0], name=name)


def _lobby_keyboard(t: Translator, summary: TableSummary) -> Keyboard:
    act, game = partial(_button, summary), summary.game
    seating = () if summary.solo else ((act(t("Join"), "join", "success"), act(t("Leave"), "leave")),)
    if _podium_is_next(summary):
        return (*seating, (button(t("🏆 Show the podium"), taps.EndMatch(game), "primary"),))
    people = (act(t("👾 Me"), "volunteer"), act(t("👾 Random"), "random"))
    return (
        *seating,
        people if summary.match else (*people, act(t("👾 Computer"), "computer")),
        (act(t("+ Computer"), "add"), act(t("− Computer"), "remove")),
        *(() if summary.solo else ((match.switch(t, game, summary.match),),)),
        (act(t("⚙️ Settings"), "settings"), act(t("Begin"), "begin", "primary")),
    )


def _lobby_settings(t: Translator, summary: TableSummary, page: Page) -> Screen:
    """The whole chat sees this in place of the lobby, so Join stays within reach."""
    screen = settings.for_table(summary, page)
    join = _button(summary, t("Join ({n}/7)", n=len(summary.players)), "join", "success")
    # Back stands where Settings does, so that a second tap on it cannot land on Begin.
    back = _button(summary, t("‹ Back to the lobby"), "done", "primary")
    return Screen(screen.text, (*screen.keyboard, (back,) if summary.solo else (back, join)))


def _button(summary: TableSummary, label: str, verb: taps.LobbyVerb, style: Style | None = None) -> Button:
    return button(label, taps.Lobby(summary.game, verb), style)
