"""How a command or a tap is declared. Each module of handlers ends with its `COMMANDS` and its `TAPS`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args

from handlers.chat.finding import Clue
from handlers.chat.incoming.context import Context
from handlers.chat.respond import withdraw_question
from handlers.i18n.translator import later
from handlers.table.refusal import Denial, Refused

T = TypeVar("T")
U = TypeVar("U")

TO_START = later("Open a lobby, sit down and begin")
FOR_THE_HOST = later("For the host or an admin")


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[[Context], Awaitable[None]]
    description: str
    """Its entry in Telegram's menu."""
    help: str = ""
    """What /help says in place of the description. Commands with the same text share a line."""
    menu: Literal["group", "private", "both"] = "both"
    """The chats whose menu and /help list it."""
    table: tuple[Clue, ...] = ()
    """For a command that acts on one table: how to tell which, in order. If none tells, the bot asks.

    Such a command also takes a table's letter.
    """
    takes_text: bool = False
    """Its handler reads `context.argument`. Any other command is not run if words follow it."""
    ephemeral: bool = False
    """In a group only its sender sees the command and the reply, so it never interrupts a game.

    Telegram Desktop then keeps it from every other bot, so it needs a name that they do not use.
    """
    group_name: str = ""
    """Its name in a group's menu, if other bots use `name`. Both work everywhere."""
    read_only: bool = False
    """It changes no table, so it still runs when it arrives late."""
    personal: bool = False
    """It works in a private chat that the operator has not listed, as a listed group's players need it."""

    def listed_as(self, *, private: bool) -> str:
        return self.name if private else self.group_name or self.name


@dataclass(frozen=True)
class Routes(Generic[T]):
    """The handlers of the taps in the union `T`. Running any other tap fails the type check."""

    handlers: dict[type, tuple[Callable[[Context, Any], Awaitable[None]], bool]]

    def __or__(self, other: "Routes[U]") -> "Routes[T | U]":
        assert not self.handlers.keys() & other.handlers.keys(), "a tap has one handler"
        return Routes(self.handlers | other.handlers)

    async def run(self, context: Context, tap: T) -> None:
        handler, ends_question = self.handlers[type(tap)]
        if getattr(tap, "asker", 0) not in (0, context.sender.id):
            raise Refused(Denial.NOT_FOR_YOU)
        await handler(context, tap)
        # A client can send any data from any message, and that must not get a board deleted.
        if ends_question and tap in context.buttons():
            await withdraw_question(context)


def route(handler: Callable[[Context, T], Awaitable[None]], *, ends_question: bool = False) -> Routes[T]:
    """Give the handler the taps that its `tap` parameter names. An ended question is deleted."""
    kinds = handler.__annotations__["tap"]
    return Routes(dict.fromkeys(get_args(kinds) or [kinds], (handler, ends_question)))
