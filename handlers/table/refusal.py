"""Why the bot says no."""

import enum

from handlers.i18n.translator import later


@enum.unique
class Denial(enum.StrEnum):
    """Each is the message that explains it, for a `Translator`."""

    GONE = later("That game is no longer here. /new opens another.")
    NO_GAME = later("There is no game here now. /new opens one.")
    NEWER_FORMAT = later(
        "This game was saved by a newer version of the bot. It is safe: "
        "ask whoever runs the bot to update it."
    )
    DAMAGED = later("This game's saved data is damaged, so it cannot go on. /new opens another.")
    UNKNOWN_BUTTON = later("I don't know that button. Nothing has changed.")
    OVER = later("That game is over. /new opens another.")
    NOT_OVER = later("That is for a game that has been played to its end.")
    NOT_BEGUN = later("The game has not begun yet.")
    BEGUN = later("The game has already begun. /nextgame tells you when the next one opens.")
    BUSY = later("There is already a game here. /board shows it, and its host or an admin can /end it.")
    HOST_ONLY = later("Only the host or a group admin can do that.")
    ANONYMOUS = later("I can't tell who you are while you post anonymously. Buttons still work for you.")
    FULL = later("The table is full: 7 players at most. /new can open another.")
    SEATED = later("You are already in.")
    NOT_SEATED = later("You are not playing in this game. /join asks for a seat.")
    NOT_YOURS = later("That button belongs to another player.")
    LEFT = later("You have left this game. Tap My hand to take your seat back.")
    KICKED = later("You were removed from this game. Its host can let you back, with /kick.")
    NO_SUCH_PLAYER = later("That player is not in this game.")
    NO_COMPUTER = later("There is no computer player to remove.")
    TOO_FEW = later("It takes 2 players. Wait for a friend, or add a computer.")
    SAME = later("It is already set that way. The buttons will catch up in a moment.")
    STALE = later("That button is out of date, so nothing has changed. Use the newest ones.")
    REPEATED = later("I already have that tap. It counts once.")
    NOTHING_TO_DECIDE = later("You have nothing to decide right now.")
    CLAIMS_OFF = later("Claims are off at this table.")
    CLAIM_LATE = later("Too late: that Exploration is over, and claims stand as they were.")
    CLAIM_REPEATED = later("The table has already heard that.")
    HUNTED_ONLY = later("Only the Hunted make claims. You are the Creature, so listen.")
    CREATURE_ONLY = later("That button is the Creature's. You tap a place to hide there.")
    HINTS_OFF = later("Hints are off at this table.")
    GROUPS_ONLY = later("That works in a group. Here, /new starts a game against the computer.")
    NOT_ALLOWED = later("This bot plays only in chats that its owner has listed.")
    ALREADY_LEFT = later("You have already left, and the computer plays your seat. /join takes it back.")
    NOT_REMOVED = later("That person is not barred from this game.")
    PAUSED = later("The game is paused. The host or an admin can /resume it.")
    LIST_FULL = later(
        "Too many people are already waiting for this group's next game, so I cannot promise to tell you."
    )
    HELD_A_SEAT = later("You have already held a seat in this game, so you cannot take another.")
    NO_FREE_SEAT = later(
        "This game has begun, and has no free seat. /new can open another table, "
        "and /nextgame tells you when one opens."
    )
    NOT_ASKING = later("That request is no longer open.")
    SEAT_TAKEN = later("That seat is no longer free.")
    NOT_PAUSED = later("The game is not paused.")
    NOT_A_MEMBER = later("Join this group first, and then you can play here.")
    ADMINS_ONLY = later("Only a group admin can do that.")
    ADMINS_OPEN = later("In this group only admins open games. /nextgame tells you when they do.")
    ROOM_FULL = later(
        "This chat already has four tables, which is the most. /nextgame tells you when another opens."
    )
    JUST_OPENED = later("A table has been opened since I asked. Send /new if you want one more.")
    REMATCH_OPEN = later("The rematch is already open. /board shows it.")
    OLD_BOARD = later("That board is out of date, so nothing was played. Use the newest one.")
    LATE_COMMAND = later(
        "That command reached me late, so I have not acted on it. Send it again if you still want it."
    )
    NOT_FOR_YOU = later("That question was for someone else.")
    BROKEN = later("Something went wrong on my side. The game is saved: /board shows where it stands.")


class Refused(Exception):
    def __init__(self, why: Denial) -> None:
        super().__init__(why.name)
        self.why = why
