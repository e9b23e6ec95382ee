"""What is not known about Telegram, as switches. The bot must work with each of them either way."""

from dataclasses import dataclass


@dataclass
class Quirks:
    """May be changed at any time: every call reads the current values."""

    ephemeral_ignored: bool = False
    """A server without ephemeral messages: they come out public, and their methods get 404."""
    ephemeral_invisible: bool = False
    """Ephemeral sends and edits succeed, and the receiver sees nothing of them."""
    ephemeral_edit_limit: bool = True
    """An ephemeral edit fails above 1,024 characters."""
    ephemeral_shares_rate: bool = False
    """Ephemeral sends and edits count against the group's rate."""
    ephemeral_ids_reused: bool = False
    """A new ephemeral message takes the lowest id that its receiver has free."""
    vanished_error: str | None = "Bad Request: message to edit not found"
    """The error for changing an ephemeral message that is gone; with None the call succeeds."""
    old_buttons_die: bool = True
    """An upgrade to a supergroup takes the buttons off the earlier messages."""
    rate_limit: bool = False
    """A group takes 20 sends and edits in any minute, and then answers 429."""
    answer_within: float = 15
    """Seconds after which a tap is too old to answer."""
