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
    ephemeral_error: str | None = None
    """Every ephemeral send is refused with this text, such as "BOT_NOT_ADMIN"."""
    ephemeral_edits_expire: bool = False
    """An ephemeral message can be edited only in its first 15 seconds."""
    ephemeral_edit_uploads: bool = True
    """An ephemeral edit may upload a photo. Before Bot API 10.3 it could only name an earlier one."""
    ephemeral_one_device: bool = True
    """Unless the bot is an admin, an ephemeral message reaches only the device that tapped."""
    answer_spends_tap: bool = False
    """Once a tap is answered, its id no longer allows an ephemeral send."""
    vanished_error: str | None = "Bad Request: message to edit not found"
    """The error for changing an ephemeral message that is gone; with None the call succeeds."""
    missing_message_error: str = "message to edit not found"
    """The error for editing any other message that is gone. Telegram may say "MESSAGE_ID_INVALID"."""
    muted_bot_can_edit: bool = False
    """Where the bot may not post, it may still edit its earlier messages."""
    old_buttons_die: bool = True
    """An upgrade to a supergroup takes the buttons off the earlier messages."""
    rate_limit: bool = False
    """A group takes 20 sends and edits in any minute, and then gives a flood wait."""
    overall_rate_limit: bool = False
    """All chats together take 30 sends and edits in any second, and then give a flood wait."""
    answer_within: float = 15
    """Seconds after which a tap is too old to answer."""
