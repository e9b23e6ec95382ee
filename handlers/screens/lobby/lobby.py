"""The lobby."""

from functools import partial

from handlers.i18n.translator import Translator
from handlers.messages import Button, Keyboard, Screen, Style, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.lobby import fair_start, settings
from handlers.screens.words import BADGES, at_table
from handlers.table.settings import Page
from handlers.table.summary import TableSummary


def lobby(summary: TableSummary, *, bot_is_full: bool = False) -> Screen:
    t = Translator(summary.language)
    title = at_table(summary.mark, t("🪐 <b>Not Alone</b>"))
    if summary.begun:
        return Screen("\n".join((title, t("The hunt begins!"), settings.rules_line(t, summary.settings))))
    if summary.stage == "expired":
        return Screen(title + "\n" + t("Nobody began, so this lobby has closed. /new opens another."))
    if summary.stage == "ended":
        return Screen(title + "\n" + t("This lobby is closed. /new opens another."))
    if summary.settings_page:
        return _lobby_settings(t, summary, summary.settings_page)
    if len(summary.players) < 2:
        advice = t("Waiting for friends to tap Join. Short of players? Add a computer.")
    else:
        advice = t("The host taps Begin when everyone is in. No need to know the rules: I explain as we go.")
    tilt, evening = fair_start.offered(t, summary)
    lines = [
        title,
        t("One Creature hunts the others across a planet, and they try to last until rescue comes."),
        "",
        t("<b>Players {n}/7</b>", n=len(summary.players)),
        *_players(t, summary),
        "",
        t("{badge} Creature: {name}", badge=BADGES[0], name=_creature(t, summary)),
        *_remarks(t, summary),
        *tilt,
        advice,
    ]
    if bot_is_full:
        lines.append(t("🐢 I am running so many games just now that this one will be slower than usual."))
    # The offer comes and goes. On top, it moves no other button of the chat's last message.
    return Screen("\n".join(lines), (*evening, *_lobby_keyboard(t, summary)))


def stopped(summary: TableSummary) -> Screen:
    t = Translator(summary.language)
    rematch = button(t("Rematch"), taps.Rematch(summary.game), "primary")
    return Screen(at_table(summary.mark, t("This game was stopped, with no winner.")), ((rematch,),))


def _remarks(t: Translator, summary: TableSummary) -> list[str]:
    lines = [unusual] if (unusual := settings.unusual(t, summary)) else []
    if summary.banned:
        # Only the latest are named here. /kick lists them all.
        names = t.join([escape(person.name) for person in summary.banned[-3:]])
        lines.append(t("Removed: {names}. The host can let them back, with /kick.", names=names))
    return lines


def _players(t: Translator, summary: TableSummary) -> list[str]:
    people = [
        t("• {name} (host)", name=escape(player.name))
        if player.user == summary.host
        else f"• {escape(player.name)}"
        for player in summary.players
        if player.user is not None
    ]
    computers = len(summary.players) - len(people)
    return people + ([t.plural("• 🤖 {n} computer", "• 🤖 {n} computers", computers)] if computers else [])


def _creature(t: Translator, summary: TableSummary) -> str:
    if summary.creature == "computer":
        return t("Computer")
    return next(
        (escape(player.name) for player in summary.players if player.user == summary.creature),
        t("picked at random"),
    )


def _lobby_keyboard(t: Translator, summary: TableSummary) -> Keyboard:
    act = partial(_button, summary)
    return (
        *(() if summary.solo else ((act(t("Join"), "join", "success"), act(t("Leave"), "leave")),)),
        (act(t("👾 Me"), "volunteer"), act(t("👾 Random"), "random"), act(t("👾 Computer"), "computer")),
        (act(t("+ Computer"), "add"), act(t("− Computer"), "remove")),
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
