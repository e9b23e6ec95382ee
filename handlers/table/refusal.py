"""Why the bot says no."""

import enum

from handlers.i18n.translator import later


@enum.unique
class Denial(enum.StrEnum):
    """Each is the message that explains it, for a `Translator`.

    A command that may itself be refused is not named here: `handlers.chat.advice` adds it where it works.
    """

    GONE = later("That game is no longer here.")
    NO_GAME = later("There is no game here now.")
    NO_SUCH_TABLE = later("No table here has that letter.")
    NEWER_FORMAT = later(
        "This game was saved by a newer version of the bot. It is safe: "
        "ask whoever runs the bot to update it."
    )
    DAMAGED = later("This game's saved data is damaged, so it cannot go on.")
    UNKNOWN_BUTTON = later("I don't know that button. Nothing has changed.")
    OVER = later("That game is over.")
    NOT_OVER = later("That is for a game that has been played to its end.")
    NO_REPLAY = later("That link leads to no finished game. A replay lasts for 30 days after its game.")
    REVIEW_FOR_PLAYERS = later("A review is of your own moves, and you did not play in this game.")
    REVIEW_TOO_OLD = later(
        "An older version of the bot saved this game without noting which moves were your own, "
        "so I cannot review it. The replay still works."
    )
    REVIEW_CANNOT_REPLAY = later(
        "This game's saved moves do not lead to its ending in this version of the bot, "
        "so I cannot review it. The replay still works."
    )
    NOT_BEGUN = later("The game has not begun yet.")
    BEGUN = later("The game has already begun.")
    BUSY = later("There is already a game here. /board shows it, and its host or an admin can /end it.")
    HOST_ONLY = later("Only the host or a group admin can do that.")
    ANONYMOUS = later("I can't tell who you are while you post anonymously. Buttons still work for you.")
    FULL = later("The table is full: 7 players at most.")
    SEATED = later("You are already in.")
    NOT_SEATED = later("You are not playing in this game.")
    NOT_IN_REMATCH = later("Only the players of that game can open its rematch.")
    NOT_YOURS = later("That button belongs to another player.")
    LEFT = later("You have left this game. Tap ✋ on the board to take your seat back.")
    KICKED = later("You were removed from this game. Its host can let you back, with /kick.")
    NO_SUCH_PLAYER = later("That player is not in this game.")
    NO_COMPUTER = later("There is no computer player to remove.")
    TOO_FEW = later("It takes 2 players. Wait for a friend, or add a computer.")
    SAME = later("It is already set that way. The buttons will catch up in a moment.")
    STALE = later("That button is out of date, so nothing has changed. Use the newest ones.")
    REPEATED = later("I already have that tap. It counts once.")
    NO_CARD = later("You can play no card in this round, so there is nothing to wait for.")
    NOTHING_TO_DECIDE = later("You have nothing to decide right now.")
    CLAIMS_OFF = later("Claims are off at this table.")
    CLAIM_LATE = later("Too late: that Exploration is over, and claims stand as they were.")
    CLAIM_REPEATED = later("The table has already heard that.")
    HUNTED_ONLY = later("Only the Hunted make claims. You are the Creature, so listen.")
    CREATURE_ONLY = later("That button is the Creature's. You tap a place to hide there.")
    HINTS_OFF = later("Hints are off at this table.")
    GROUPS_ONLY = later("That works in a group.")
    NOT_ALLOWED = later("This bot plays only in chats that its owner has listed.")
    ALREADY_LEFT = later("You have already left, and the computer plays your seat.")
    NOT_REMOVED = later("That person is not barred from this game.")
    PAUSED = later("The game is paused. The host or an admin can /resume it.")
    LIST_FULL = later(
        "Too many people are already waiting for this group's next game, so I cannot promise to tell you."
    )
    HELD_A_SEAT = later(
        "Your seat went to someone else. You know its secrets, so you cannot take another in this game."
    )
    NO_FREE_SEAT = later("This game has begun, and has no free seat.")
    NOT_ASKING = later("That request is no longer open.")
    SEAT_TAKEN = later("That seat is no longer free.")
    NOT_PAUSED = later("The game is not paused.")
    NOBODY_HERE = later("Every player is away. The game goes on when one of them taps ✋ on the board.")
    NOT_A_MEMBER = later("Join this group first, and then you can play here.")
    ADMINS_ONLY = later("Only a group admin can do that.")
    ADMINS_OPEN = later("In this group only admins open games.")
    ROOM_FULL = later("This chat already has four tables, which is the most.")
    GROUP_FULL = later(
        "This group already has 26 tables in its topics, which is the most. Try again when one has ended."
    )
    BOT_DAILY_LIMIT = later(
        "This bot has opened as many games today as its owner allows. "
        "Running games go on, and new ones can open after midnight UTC."
    )
    OWN_DAILY_LIMIT = later(
        "You have opened as many games today as one person may. "
        "You can still join other people's, and open your own after midnight UTC."
    )
    TOO_MANY_TAPS = later(
        "This table has had 5,000 taps in a few minutes, which is the most. Try again in a few minutes."
    )
    TOO_MANY_ASKING = later(
        "Six people are already asking for a seat, which is the most. Ask again when the host has answered."
    )
    TOO_MANY_REMOVED = later(
        "This lobby already bars 20 people, which is the most. /kick can let one back, and /end closes it."
    )
    JUST_OPENED = later("A table has been opened since I asked.")
    REMATCH_OPEN = later("The rematch is already open. /board shows it.")
    MATCH_OVER = later("That match is over.")
    MATCH_IN_PLAY = later("A game of this match is under way. The match can be ended after it.")
    MATCH_OF_ONE = later("A match takes 2 people, and computers do not count.")
    HAD_A_TURN = later("You have already been the Creature in this match.")
    PEOPLE_TAKE_TURNS = later("In a match the people take turns as the Creature, so the computer cannot.")
    ALL_HAD_A_TURN = later("Everyone here has been the Creature. The podium is next, unless someone joins.")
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
