"""The whole bot on one computer: long polling in place of the webhook, and SQLite in place of AWS."""


class CannotPoll(Exception):
    """Its text tells the operator what to do."""


class Replaced(CannotPoll):
    """Another program, such as a `poll` on another computer, now fetches the bot's updates."""
