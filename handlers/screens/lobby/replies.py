"""Short messages around the game: refusals, replies to commands, reminders."""

from handlers.i18n.languages import Language
from handlers.i18n.translator import Translator
from handlers.messages import Button, Keyboard, Screen, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.words import at_table, gloss, mention, result
from handlers.table.people.names import display_name
from handlers.table.refusal import Denial
from handlers.table.scene import Scene
from handlers.table.seat import Person
from handlers.table.summary import TableSummary


def not_allowed(t: Translator, chat: int) -> Screen:
    return Screen(f"{t(Denial.NOT_ALLOWED)}\n" + t("This chat's id is <code>{id}</code>.", id=chat))


def greeting(t: Translator, bot: str) -> Screen:
    return Screen(
        t(
            "🪐 I run <b>Not Alone</b>, a bluffing game for 2 to 7.\n"
            "Send /new@{bot} to open a lobby; the rest is buttons.",
            bot=bot,
        )
    )


def welcome(t: Translator, bot: str) -> Screen:
    text = t(
        "🪐 <b>Not Alone</b>\nA ship has crashed, and something lives on this planet. One player is the "
        "Creature and guesses where the others hide. The others, the Hunted, bluff until rescue comes.\n\n"
        "New to it? Learn in a five-minute game against me."
    )
    return Screen(
        text,
        (
            (button(t("🎓 Learn as a Hunted"), taps.Solo("hunted"), "primary"),),
            (button(t("🎓 Learn as the Creature"), taps.Solo("creature")),),
            (button(t("Play against the computer"), taps.Solo("lobby")),),
            (Button(t("Add me to a group"), url=f"https://t.me/{bot}?startgroup=play"),),
        ),
    )


def help_text(t: Translator, meanings: dict[str, str], manual: taps.Manual) -> Screen:
    """`meanings` are by command. Commands with the same meaning share a line."""
    lines = [t("<b>Not Alone</b> is played with buttons. These commands help:")]
    for meaning in dict.fromkeys(meanings.values()):
        lines.append(
            gloss(t, t.join([f"/{name}" for name in meanings if meanings[name] == meaning]), t(meaning))
        )
    return Screen("\n".join(lines), ((button(t("📖 How to play"), manual),),))


def not_understood(t: Translator, command: str, typed: str, takes_letter: bool = False) -> Screen:
    lines = [
        t(
            "I don't know what “{typed}” means here, so I have done nothing. Send /{command} by itself.",
            typed=escape(display_name(typed)),
            command=command,
        )
    ]
    if takes_letter:
        lines.append(t("Or add a table's letter: <code>/{command} B</code>", command=command))
    return Screen("\n".join(lines))


def seat_handed_over(summary: TableSummary, user: int) -> Screen:
    t = Translator(summary.language)
    names = {player.user: escape(player.name) for player in summary.players}
    lines = [t("The computer now plays for {name}.", name=names[user])]
    if any(player.user == user and player.presence == "left" for player in summary.players):
        lines.append(t("/join takes the seat back, unless a latecomer has it by then."))
    if summary.host != user:
        lines.append(t("The host is {name}.", name=names[summary.host]))
    return Screen(at_table(summary.mark, "\n".join(lines)))


def reminder(scene: Scene, seats: tuple[int, ...], *, window: bool, over: bool = False) -> Screen:
    t = Translator(scene.language)
    names = t.join([mention(t, scene, seat) for seat in seats])
    if over:
        return Screen(at_table(scene.chat.mark, f"{names}\n{result(t, scene.view.winner)}"))
    if not window:
        text = t("⏰ {names}: your move. If time runs out, the computer decides for you.", names=names)
    else:
        text = t("⏰ {names}: cards may be played now. Look at your hand.", names=names)
    return Screen(
        at_table(scene.chat.mark, text), ((button(t("My hand"), taps.Hand(scene.game), "primary"),),)
    )


def call(summary: TableSummary, people: tuple[Person, ...]) -> Screen:
    t = Translator(summary.language)
    names = t.join([f'<a href="tg://user?id={person.user}">{escape(person.name)}</a>' for person in people])
    return Screen(at_table(summary.mark, t("🔔 {names}: a lobby is open.", names=names)), _stop_waiting(t))


def will_call(t: Translator, lobby_open: bool) -> Screen:
    promise = t("🔔 I will mention you when a lobby opens here, until a game begins.")
    return Screen(
        t("A lobby is open right now: /join takes a seat.") + "\n" + promise if lobby_open else promise,
        _stop_waiting(t),
    )


def _stop_waiting(t: Translator) -> Keyboard:
    return ((button(t("🔕 Stop telling me"), taps.StopWaiting()),),)


def placeholder(t: Translator, game_id: str) -> Screen:
    """The message that becomes a panel. It holds no secret, as it may come out public."""
    text = t("Fetching your hand… If it does not appear, tap below.")
    return Screen(text, ((button(t("✋ My hand"), taps.Hand(game_id), "primary"),),))


def closed(language: Language) -> Screen:
    """What becomes of a message that is too old to delete."""
    t = Translator(language)
    return Screen(t("This message is out of date."))
