"""Why the table says no. The screens put each reason into words."""

import enum


class Denial(enum.Enum):
    GONE = enum.auto()
    NO_GAME = enum.auto()
    DAMAGED = enum.auto()
    NEWER_FORMAT = enum.auto()
    UNKNOWN_BUTTON = enum.auto()
    OVER = enum.auto()
    NOT_OVER = enum.auto()
    NOT_BEGUN = enum.auto()
    BEGUN = enum.auto()
    BUSY = enum.auto()
    HOST_ONLY = enum.auto()
    ANONYMOUS = enum.auto()
    FULL = enum.auto()
    SEATED = enum.auto()
    NOT_SEATED = enum.auto()
    NOT_YOURS = enum.auto()
    LEFT = enum.auto()
    KICKED = enum.auto()
    NO_SUCH_PLAYER = enum.auto()
    NO_COMPUTER = enum.auto()
    TOO_FEW = enum.auto()
    SAME = enum.auto()
    STALE = enum.auto()
    REPEATED = enum.auto()
    NOTHING_TO_DECIDE = enum.auto()
    HINTS_OFF = enum.auto()
    CLAIMS_OFF = enum.auto()
    CLAIM_LATE = enum.auto()
    CLAIM_REPEATED = enum.auto()
    HUNTED_ONLY = enum.auto()
    CREATURE_ONLY = enum.auto()
    GROUPS_ONLY = enum.auto()
    NOT_ALLOWED = enum.auto()
    ALREADY_LEFT = enum.auto()
    NOT_REMOVED = enum.auto()
    ON_HOLD = enum.auto()
    BROKEN = enum.auto()


class Refused(Exception):
    def __init__(self, why: Denial) -> None:
        super().__init__(why.name)
        self.why = why
