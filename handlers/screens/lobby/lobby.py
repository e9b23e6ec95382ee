"""The lobby, and the table's settings."""

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator, later
from handlers.messages import Button, Keyboard, Screen, Style, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.words import BADGES, edition_name
from handlers.table.settings import DURING_PLAY, Settings
from handlers.table.summary import TableSummary

_CHOICES: dict[str, tuple[object, ...]] = {
    "edition": ("voyage", "rulebook"),
    "side": ("A", "B"),
    "expert": (False, True),
    "pace": ("quick", "strict"),
    "clock": (180, 60, 43200, 0),
    "level": ("normal", "hard", "easy"),
    "language": tuple(LANGUAGES),
    "hints": (True, False),
    "panels": ("group", "private"),
}

_LABELS: dict[tuple[str, object], str] = {
    ("side", "A"): later("Side A"),
    ("side", "B"): later("Side B"),
    ("expert", False): later("Expert: off"),
    ("expert", True): later("Expert: on"),
    ("pace", "quick"): later("Pace: quick"),
    ("pace", "strict"): later("Pace: strict"),
    ("clock", 0): later("⏱ No clock"),
    ("clock", 60): later("⏱ 1 min"),
    ("clock", 180): later("⏱ 3 min"),
    ("clock", 43200): later("⏱ 12 h"),
    ("level", "easy"): later("🤖 Easy"),
    ("level", "normal"): later("🤖 Normal"),
    ("level", "hard"): later("🤖 Hard"),
    ("hints", True): later("Hints: on"),
    ("hints", False): later("Hints: off"),
    ("panels", "group"): later("Hands: in group"),
    ("panels", "private"): later("Hands: in private"),
}

_MEANINGS: dict[object, str] = {
    ("edition", "voyage"): later("The rules of the Chinese edition."),
    ("edition", "rulebook"): later(
        "The 2016 English rules. Three places, the reserve, collapses and the order of Reckoning differ."
    ),
    ("side", "A"): later("The Creature gets the Artemia token in the last 6 spaces of Rescue."),
    ("side", "B"): later("The Creature gets the Artemia token when Rescue is 1, 3, 5, 7, 9 or 11 away."),
    "expert": later("With it on, a collapse returns 2 Will and not 3."),
    ("pace", "quick"): later("Only those who can play a card are asked."),
    ("pace", "strict"): later("Everyone with a card is asked, so waiting gives nothing away."),
    "clock": later("When time is up, the computer makes that one decision."),
    "level": later("How well the computer players play."),
    "language": later("The whole table reads this language."),
    "hints": later("A Hint button suggests a move, and says why."),
    ("panels", "group"): later("Your hand shows in the group, to you alone."),
    ("panels", "private"): later("Your hand shows in your private chat with me."),
}

_DONE = {
    "join": later("You are in."),
    "leave": later("You have left the lobby."),
    "volunteer": later("You will be the Creature."),
    "random": later("The Creature will be picked at random."),
    "computer": later("The computer will be the Creature."),
    "add": later("A computer player has joined."),
    "remove": later("A computer player has left."),
    "begin": later("The hunt begins!"),
}


def lobby(summary: TableSummary) -> Screen:
    t = Translator(summary.language)
    title = t("🪐 <b>Not Alone</b>")
    if summary.begun:
        return Screen("\n".join((title, t("The hunt begins!"), _rules(t, summary.settings))))
    if summary.stage == "expired":
        return Screen(title + "\n" + t("Nobody began, so this lobby has closed. /new opens another."))
    if summary.stage == "ended":
        return Screen(title + "\n" + t("This lobby is closed. /new opens another."))
    if len(summary.players) < 2:
        advice = t("Waiting for friends to tap Join. Short of players? Add a computer.")
    else:
        advice = t("The host taps Begin when everyone is in. No need to know the rules: I explain as we go.")
    lines = [
        title,
        t("One Creature hunts the others across a planet, and they try to last until rescue comes."),
        "",
        t("<b>Players {n}/7</b>", n=len(summary.players)),
        *_players(t, summary),
        "",
        t("{badge} Creature: {name}", badge=BADGES[0], name=_creature(t, summary)),
        advice,
    ]
    return Screen("\n".join(lines), _lobby_keyboard(t, summary))


def settings(summary: TableSummary) -> Screen:
    t = Translator(summary.language)
    names = [name for name in _CHOICES if not summary.begun or name in DURING_PLAY]
    buttons = [_setting(t, summary, name) for name in names if name != "panels" or not summary.solo]
    text = t(
        "<b>Settings</b>\n{rules}\nThe host or an admin taps one to change it.",
        rules=_rules(t, summary.settings),
    )
    return Screen(text, tuple(tuple(buttons[n : n + 2]) for n in range(0, len(buttons), 2)))


def stopped(summary: TableSummary) -> Screen:
    t = Translator(summary.language)
    rematch = button(t("Rematch"), taps.Rematch(summary.game), "primary")
    return Screen(t("This game was stopped, with no winner."), ((rematch,),))


def done(t: Translator, tap: taps.TableTap, now: Settings) -> str:
    """The notice for a tap that was carried out."""
    match tap:
        case taps.Lobby():
            return t(_DONE[tap.verb])
        case taps.Set():
            meaning = _MEANINGS.get((tap.name, getattr(now, tap.name))) or _MEANINGS[tap.name]
            return f"{_label(t, now, tap.name)}\n{t(meaning)}"
        case taps.Kick():
            return t("That player is out.")
        case taps.End():
            return t("The game is stopped.") if tap.sure == "yes" else t("The game goes on.")
    return t("A new lobby is open.")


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
    def act(label: str, verb: taps.LobbyVerb, style: Style | None = None) -> Button:
        return button(label, taps.Lobby(summary.game, verb), style)

    def row(*names: str) -> tuple[Button, ...]:
        return tuple(_setting(t, summary, name) for name in names)

    return (
        *(() if summary.solo else ((act(t("Join"), "join", "success"), act(t("Leave"), "leave")),)),
        (act(t("👾 Me"), "volunteer"), act(t("👾 Random"), "random"), act(t("👾 Computer"), "computer")),
        (act(t("+ Computer"), "add"), act(t("− Computer"), "remove"), *row("level")),
        row("edition", "side", "expert"),
        row("pace", "clock", "hints"),
        row("language") if summary.solo else row("language", "panels"),
        (act(t("Begin"), "begin", "primary"),),
    )


def _setting(t: Translator, summary: TableSummary, name: str) -> Button:
    """Shows the present value, and sets the next."""
    choices = _CHOICES[name]
    following = choices[(choices.index(getattr(summary.settings, name)) + 1) % len(choices)]
    value = str(int(following) if isinstance(following, bool) else following)
    return button(_label(t, summary.settings, name), taps.Set(summary.game, name, value))


def _label(t: Translator, values: Settings, name: str) -> str:
    if name == "language":
        return f"🌐 {LANGUAGES[values.language].name}"
    if name == "edition":
        return f"📖 {edition_name(t, values.edition)}"
    return t(_LABELS[name, getattr(values, name)])


def _rules(t: Translator, values: Settings) -> str:
    names = ("edition", "side", *(("expert",) if values.expert else ()), "pace")
    return " · ".join(_label(t, values, name) for name in names)
