"""Short messages around the game: refusals, replies to commands, reminders."""

from handlers.i18n.languages import Language
from handlers.i18n.translator import Translator, later
from handlers.messages import Button, Screen, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.words import at_table, gloss, mention
from handlers.table.refusal import Denial
from handlers.table.scene import Scene
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.summary import TableSummary

_REFUSALS = {
    Denial.GONE: later("That game is no longer here. /new opens another."),
    Denial.NO_GAME: later("There is no game here now. /new opens one."),
    Denial.NEWER_FORMAT: later(
        "This game was saved by a newer version of the bot. It is safe: "
        "ask whoever runs the bot to update it."
    ),
    Denial.DAMAGED: later("This game's saved data is damaged, so it cannot go on. /new opens another."),
    Denial.UNKNOWN_BUTTON: later("I don't know that button. Nothing has changed."),
    Denial.OVER: later("That game is over. /new opens another."),
    Denial.NOT_OVER: later("That is for a game that has been played to its end."),
    Denial.NOT_BEGUN: later("The game has not begun yet."),
    Denial.BEGUN: later("The game has already begun. /nextgame tells you when the next one opens."),
    Denial.BUSY: later(
        "There is already a game here. /board shows it, and its host or an admin can /end it."
    ),
    Denial.HOST_ONLY: later("Only the host or a group admin can do that."),
    Denial.ANONYMOUS: later(
        "I can't tell who you are while you post anonymously. Buttons still work for you."
    ),
    Denial.FULL: later("The table is full: 7 players at most. /new can open another."),
    Denial.SEATED: later("You are already in."),
    Denial.NOT_SEATED: later("You are not playing in this game. /join asks for a seat."),
    Denial.NOT_YOURS: later("That button belongs to another player."),
    Denial.LEFT: later("You have left this game. Tap My hand to take your seat back."),
    Denial.KICKED: later("You were removed from this game. Its host can let you back, with /kick."),
    Denial.NO_SUCH_PLAYER: later("That player is not in this game."),
    Denial.NO_COMPUTER: later("There is no computer player to remove."),
    Denial.TOO_FEW: later("It takes 2 players. Wait for a friend, or add a computer."),
    Denial.SAME: later("It is already set that way. The buttons will catch up in a moment."),
    Denial.STALE: later("That button is out of date, so nothing has changed. Use the newest ones."),
    Denial.REPEATED: later("I already have that tap. It counts once."),
    Denial.NOTHING_TO_DECIDE: later("You have nothing to decide right now."),
    Denial.CLAIMS_OFF: later("Claims are off at this table."),
    Denial.CLAIM_LATE: later("Too late: that Exploration is over, and claims stand as they were."),
    Denial.CLAIM_REPEATED: later("The table has already heard that."),
    Denial.HUNTED_ONLY: later("Only the Hunted make claims. You are the Creature, so listen."),
    Denial.CREATURE_ONLY: later("That button is the Creature's. You tap a place to hide there."),
    Denial.HINTS_OFF: later("Hints are off at this table."),
    Denial.GROUPS_ONLY: later("That works in a group. Here, /new starts a game against the computer."),
    Denial.NOT_ALLOWED: later("This bot plays only in chats that its owner has listed."),
    Denial.ALREADY_LEFT: later(
        "You have already left, and the computer plays your seat. /join takes it back."
    ),
    Denial.NOT_REMOVED: later("That person is not barred from this game."),
    Denial.PAUSED: later("The game is paused. The host or an admin can /resume it."),
    Denial.LIST_FULL: later(
        "Too many people are already waiting for this group's next game, so I cannot promise to tell you."
    ),
    Denial.HELD_A_SEAT: later("You have already held a seat in this game, so you cannot take another."),
    Denial.NO_FREE_SEAT: later(
        "This game has begun, and has no free seat. /new can open another table, "
        "and /nextgame tells you when one opens."
    ),
    Denial.NOT_ASKING: later("That request is no longer open."),
    Denial.SEAT_TAKEN: later("That seat is no longer free."),
    Denial.NOT_PAUSED: later("The game is not paused."),
    Denial.NOT_A_MEMBER: later("Join this group first, and then you can play here."),
    Denial.ADMINS_ONLY: later("Only a group admin can do that."),
    Denial.ADMINS_OPEN: later("In this group only admins open games. /nextgame tells you when they do."),
    Denial.ROOM_FULL: later(
        "This chat already has four tables, which is the most. /nextgame tells you when another opens."
    ),
    Denial.JUST_OPENED: later("A table has been opened since I asked. Send /new if you want one more."),
    Denial.REMATCH_OPEN: later("The rematch is already open. /board shows it."),
    Denial.OLD_BOARD: later("That board is out of date, so nothing was played. Use the newest one."),
    Denial.LATE_COMMAND: later(
        "That command reached me late, so I have not acted on it. Send it again if you still want it."
    ),
    Denial.NOT_FOR_YOU: later("That question was for someone else."),
    Denial.BROKEN: later("Something went wrong on my side. The game is saved: /board shows where it stands."),
}


def refusal(t: Translator, why: Denial) -> str:
    return t(_REFUSALS[why])


def not_allowed(t: Translator, chat: int) -> Screen:
    return Screen(f"{refusal(t, Denial.NOT_ALLOWED)}\n" + t("This chat's id is <code>{id}</code>.", id=chat))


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


def help_text(t: Translator, meanings: dict[str, str], settings: Settings) -> Screen:
    """`meanings` are by command. Commands with the same meaning share a line."""
    lines = [t("<b>Not Alone</b> is played with buttons. These commands help:")]
    for meaning in dict.fromkeys(meanings.values()):
        lines.append(
            gloss(t, t.join([f"/{name}" for name in meanings if meanings[name] == meaning]), t(meaning))
        )
    manual = button(t("📖 How to play"), taps.Manual(t.language, settings.edition, ""))
    return Screen("\n".join(lines), ((manual,),))


def seat_handed_over(summary: TableSummary, user: int) -> Screen:
    t = Translator(summary.language)
    names = {player.user: escape(player.name) for player in summary.players}
    lines = [t("The computer now plays for {name}.", name=names[user])]
    if any(player.user == user and player.presence == "left" for player in summary.players):
        lines.append(t("/join takes the seat back."))
    if summary.host != user:
        lines.append(t("The host is {name}.", name=names[summary.host]))
    return Screen(at_table(summary.mark, "\n".join(lines)))


def reminder(scene: Scene, seats: tuple[int, ...], *, window: bool) -> Screen:
    t = Translator(scene.language)
    names = t.join([mention(t, scene, seat) for seat in seats])
    if not window:
        text = t("⏰ {names}: your move. If time runs out, the computer decides for you.", names=names)
    else:
        text = t("⏰ {names}: cards may be played now. Look at your hand.", names=names)
    return Screen(at_table(scene.mark, text), ((button(t("My hand"), taps.Hand(scene.game), "primary"),),))


def call(summary: TableSummary, people: tuple[Person, ...]) -> Screen:
    t = Translator(summary.language)
    names = t.join([f'<a href="tg://user?id={person.user}">{escape(person.name)}</a>' for person in people])
    return Screen(at_table(summary.mark, t("🔔 {names}: a lobby is open.", names=names)))


def will_call(t: Translator, lobby_open: bool) -> Screen:
    promise = t("🔔 I will mention you when a lobby opens here, until a game begins.")
    return Screen(
        t("A lobby is open right now: /join takes a seat.") + "\n" + promise if lobby_open else promise
    )


def placeholder(t: Translator, game_id: str) -> Screen:
    """The message that becomes a panel. It holds no secret, as it may come out public."""
    text = t("Fetching your hand… If it does not appear, tap below.")
    return Screen(text, ((button(t("✋ My hand"), taps.Hand(game_id), "primary"),),))


def closed_panel(language: Language) -> Screen:
    t = Translator(language)
    return Screen(t("This game is over. The group has the result."))
