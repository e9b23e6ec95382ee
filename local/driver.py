"""People who play through the chat alone: they tap only buttons that the stand-in shows them."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from game import CREATURE, Verb
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import taps
from handlers.screens.words import BADGES
from handlers.table.scene import ALWAYS, PASS, WAIT, YES
from local.standin import Button, Chat, Json, Message, People, User

T = TypeVar("T")

_WEIGHTS = {Verb.GIVE_UP: 0.1, Verb.RESIST: 0.1, YES.rstrip("."): 10}
"""People seldom give up or resist, and mostly say yes when they are asked whether they are sure."""

_PLANS = {WAIT: 0.02, ALWAYS: 0, PASS: 0}
"""The chance of making a plan at each look. It is higher for a card, which has no other way to be played."""

_CURIOSITY = 0.03
"""The chance, at each look, of opening the options that the hand has folded away."""


@lru_cache(maxsize=4096)
def _tap_of(button: Button) -> taps.Tap | None:
    return (
        taps.decode(button.data) if button.data else taps.from_payload((button.url or "").partition("=")[2])
    )


def carried(message: Message, kind: type[T]) -> list[tuple[Button, T]]:
    """The message's buttons that carry one kind of tap."""
    return [(b, tap) for b in message.buttons if b.data and isinstance(tap := _tap_of(b), kind)]


def link_to(message: Message, kind: type) -> str | None:
    """The address of the message's link that does this kind of tap in the bot's private chat."""
    return next((b.url for b in message.buttons if b.url and isinstance(_tap_of(b), kind)), None)


def game_of(message: Message) -> str | None:
    """The id of the game that the message's buttons belong to."""
    for row in message.keyboard:
        for button in row:
            if game := getattr(_tap_of(button), "game", None):
                return str(game)
    return None


def verb(tap: taps.Answer) -> str:
    """The `Verb` of the action that an option stands for."""
    return tap.code.partition(".")[0]


def latest(messages: list[Message], kind: type) -> Message | None:
    return next((message for message in reversed(messages) if carried(message, kind)), None)


def is_board(message: Message) -> bool:
    """Whether it is a group's live board, which has the places only while somebody can choose one."""
    return not message.ephemeral and bool(carried(message, taps.Hand) and carried(message, taps.Story))


def _board_button(board: Message, option: taps.Answer, is_first_pick: bool) -> Button | None:
    """The board's button that does what this option of a panel does, if it has one."""
    if place := re.fullmatch(rf"(?:{Verb.LAY}|{Verb.PLACE}\.\w+)\.p(\d+)", option.code):
        lays = (button for button, lay in carried(board, taps.Lay) if lay.place == int(place[1]))
        return next(lays, None) if is_first_pick else None
    goes = (button for button, go in carried(board, taps.Go) if go.code == option.code)
    return next(goes, None) if option.seat == CREATURE else None


@dataclass
class Tapper:
    """Decides what a person does next, from their screen."""

    people: People
    chat: Chat
    rng: random.Random
    game: str | None = None
    """Set it to ignore the messages of any other game."""
    recall: Callable[[User], list[str]] = lambda _: []
    """The codes of the options that a person knows of as a round begins, without opening their hand."""
    _asked: dict[int, Json] = field(default_factory=dict)
    """Each person's last tap on My hand."""
    _on_board: dict[int, Json] = field(default_factory=dict)
    """Each person's last move, if they made it on the board."""
    _meant: dict[int, tuple[int, str]] = field(default_factory=dict)
    """The board at which each person last chose without a hand, and what."""
    _seats: dict[int, int] = field(default_factory=dict)
    """The seat that each person's hand has shown to be theirs."""
    _passed: dict[int, Button] = field(default_factory=dict)
    """Each person's last Pass on the board."""
    _aimed: dict[int, tuple[Button, Json]] = field(default_factory=dict)
    """The Hunt! button that each Creature is working towards, and its last tap on a place."""
    _newest: int = 0
    """The key of the newest lobby, board or ending that `is_over` has seen."""

    def sees(self, user: User, chat: Chat | None = None) -> list[Message]:
        """The game's messages that have buttons, in the game's chat or in another."""
        seen = self.people.sees(user, chat or self.chat)
        return [message for message in seen if message.keyboard and self.game in (None, game_of(message))]

    def board(self, user: User) -> Message | None:
        return next(filter(is_board, reversed(self.sees(user))), None)

    def panel(self, user: User) -> Message | None:
        """The newest message with their hand, in the group or in their private chat."""
        if self.chat.private:
            seen = self.sees(user)
            return latest(seen[-1:], taps.Claim) or latest(seen, taps.Answer)
        private = latest(self.sees(user, self.people.private_chat(user)), taps.MovePanel)
        in_group = (
            m
            for m in reversed(self.sees(user))
            if m.ephemeral and (carried(m, taps.More) or link_to(m, taps.MovePanel))
        )
        return private or next(in_group, None)

    def needs_hand(self, user: User) -> bool:
        """Whether they have no hand, or only one that asks nothing and is older than the board."""
        panel = self.panel(user)
        if panel is None or not panel.ephemeral or any(carried(panel, k) for k in (taps.Answer, taps.Go)):
            return panel is None
        board = self.board(user)
        return bool(
            board and carried(board, taps.Lay) and panel.changed_at <= board.sent_at and panel.key < board.key
        )

    def options(self, user: User) -> list[tuple[Button, taps.Answer]]:
        panel = self.panel(user)
        offered = carried(panel, taps.Answer) if panel else []
        if offered:
            self._seats[user.id] = offered[0][1].seat
        return [(button, tap) for button, tap in offered if verb(tap) not in (Verb.PICK_UP, Verb.RESET)]

    def is_asked(self, user: User) -> bool:
        """Whether their hand or the board has something for them to do."""
        panel = self.panel(user)
        if panel is None or self.needs_hand(user) or self.options(user):
            return True
        return bool(carried(panel, taps.Go) or carried(panel, taps.Claim) or self._board_pass(user))

    def is_over(self, user: User) -> bool:
        """Whether the game's newest public message is its ending."""
        for message in reversed(self.sees(user)):
            kinds = {type(_tap_of(button)) for button in message.buttons if button.data}
            if is_board(message) or (
                not message.ephemeral and kinds & {taps.Rematch, taps.Answer, taps.Lobby}
            ):
                # While a reveal lingers with no buttons, the newest can be on an earlier game's ending.
                self._newest = max(self._newest, message.key)
                return taps.Rematch in kinds and message.key == self._newest
        return False

    def next_update(self, user: User) -> Json | None:
        panel, board = self.panel(user), self.board(user)
        if panel is None or self.needs_hand(user):
            return (self._hide(user, board) or self._fetch_panel(user, board)) if board else None
        self._asked.pop(user.id, None)
        options = self.options(user)
        hunt = carried(panel, taps.Go)
        if board and not options and (button := self._board_pass(user)):
            self._passed[user.id] = button
            return self.people.tap(user, board, button)
        if not (options or hunt):
            return self.claim(user) if carried(panel, taps.Claim) else None
        for button, plan in carried(panel, taps.Plan):
            if plan.on and self.rng.random() < _PLANS.get(plan.choice, 0.25):
                return self.people.tap(user, panel, button)
        for button, more in carried(panel, taps.More):
            if more.on and self.rng.random() < _CURIOSITY:
                return self.people.tap(user, panel, button)
        if hunt:
            return self._aim(user, panel, board, hunt[0][0])
        _, meant = self._meant.pop(user.id, (0, ""))
        choices = [(button, tap) for button, tap in options if tap.code == meant] or options
        button, tap = self.rng.choices(choices, [_WEIGHTS.get(verb(tap), 1) for _, tap in choices])[0]
        # After the board has refused a tap, people try their panel.
        answer = user.id in self._on_board and self.people.answer_to(self._on_board.pop(user.id))
        is_first_pick = len(carried(panel, taps.Answer)) == len(options)
        if (
            board
            and not (answer and answer.show_alert)
            and (twin := _board_button(board, tap, is_first_pick))
        ):
            self._on_board[user.id] = self.people.tap(user, board, twin)
            return self._on_board[user.id]
        return self.people.tap(user, panel, button)

    def claim(self, user: User) -> Json | None:
        """The next tap of making a claim: on a place if their panel lists them, or else on Claim."""
        panel = self.panel(user)
        buttons = panel and [b for kind in (taps.Claim, taps.Talk) for b, _ in carried(panel, kind)]
        return self.people.tap(user, panel, self.rng.choice(buttons)) if panel and buttons else None

    def _board_pass(self, user: User) -> Button | None:
        """The board's Pass, if the board may mean them. Its names can lag, so they tap it only once."""
        board, seat = self.board(user), self._seats.get(user.id)
        if board is None or not (passes := carried(board, taps.Pass)):
            return None
        waiting = board.text.partition("⏳")[2].partition("\n")[0]
        is_named = seat is None or BADGES[seat] in waiting
        return passes[0][0] if is_named and self._passed.get(user.id) != passes[0][0] else None

    def _aim(self, user: User, panel: Message, board: Message | None, hunt: Button) -> Json | None:
        """Play a card or put down a token, and then do what the answer to that tap says."""
        towards, tapped = self._aimed.pop(user.id, (None, {}))
        answer = self.people.answer_to(tapped) if towards == hunt else None
        # The answer names the board's button, which is in the table's language.
        labels = (Translator(language)("👾 Hunt!").partition(" ")[2] for language in LANGUAGES)
        if answer and any(label in (answer.text or "") for label in labels):
            return self.people.tap(user, panel, hunt)
        cards = [] if answer else [(panel, button) for button, _ in self.options(user)]
        places = [(board, button) for button, _ in carried(board, taps.Lay)] if board else []
        if not places:
            return None
        message, button = self.rng.choice(cards + places)
        update = self.people.tap(user, message, button)
        if message is board:
            self._aimed[user.id] = hunt, update
        return update

    def _hide(self, user: User, board: Message) -> Json | None:
        """Choose without a new hand. The board has places and Ready; all else needs a new hand."""
        codes = (
            self.recall(user)
            if user.id in self._seats and self._meant.get(user.id, (0, ""))[0] != board.key
            else []
        )
        if not codes:
            return None
        code = self.rng.choices(codes, [_WEIGHTS.get(code.partition(".")[0], 1) for code in codes])[0]
        self._meant[user.id] = board.key, code
        twins = [button for button, lay in carried(board, taps.Lay) if code == f"{Verb.LAY}.p{lay.place}"]
        twins += [button for button, go in carried(board, taps.Go) if code == go.code]
        return self.people.tap(user, board, twins[0]) if twins else None

    def _fetch_panel(self, user: User, board: Message) -> Json:
        """Tap My hand. If the last such tap showed nothing, follow the link to the private chat."""
        if asked := self._asked.pop(user.id, None):
            answer = self.people.answer_to(asked)
            if url := (answer and answer.url) or link_to(board, taps.MovePanel):
                return self.people.open_link(user, url)
        self._asked[user.id] = self.people.tap(user, board, carried(board, taps.Hand)[0][0])
        return self._asked[user.id]


def begin_game(
    people: People, chat: Chat, users: list[User], send: Callable[[Json], object], **settings: object
) -> None:
    """The first user opens a lobby and chooses these settings, the others join, and the game begins."""
    send(people.say(users[0], chat, "/new"))
    lobby = latest(people.sees(users[0], chat), taps.Lobby)
    if lobby is None:
        raise RuntimeError("/new showed no lobby.")
    buttons = {tap.verb: button for button, tap in carried(lobby, taps.Lobby)}
    for name, value in settings.items():
        send(people.tap(users[0], lobby, taps.encode(taps.Set(game_of(lobby) or "", name, str(value)))))
    for user in users[1:]:
        send(people.tap(user, lobby, buttons["join"]))
    send(people.tap(users[0], lobby, buttons["begin"]))


def play_out(
    tapper: Tapper, users: list[User], send: Callable[[Json], object], wait: Callable[[], object]
) -> int:
    """Play until the last message shows, and count the updates. `wait` runs after everyone has had a look."""
    sent = idle = 0
    while not tapper.is_over(users[0]):
        before = sent
        for user in users:
            if update := tapper.next_update(user):
                send(update)
                sent += 1
        idle = idle + 1 if sent == before else 0
        if idle > 300 or sent > 3000:
            raise RuntimeError("The game is stuck.")
        wait()
    return sent
