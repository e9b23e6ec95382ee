"""Checks that no call to Telegram told anyone a secret.

The check holds no wording of its own. It asks the screens what each card is called and what it does, in
every language, and looks for those words in all that was sent: texts, captions, pictures, buttons
and notices.
"""

import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache

from babel.messages.pofile import read_po

import game
from dev.simulation.group import Group, require
from dev.simulation.runner import described
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import CATALOGUES, Translator
from handlers.messages import plain
from handlers.screens import taps, words
from local.standin import Call, Json

_decode = lru_cache(maxsize=4096)(taps.decode)


def check(group: Group) -> int:
    """Options go only to their seat's player, and a card's words only to those who may know the card.

    Returns how often a card that the public did not know was named to someone who did.
    """
    cards = _cards_by_wording()
    # Longer wordings come first, and a Latin one counts only as whole words.
    choices = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
    wording = re.compile(f"(?<![A-Za-z])(?:{choices})(?![A-Za-z])")
    saves, secrets_seen = group.saves, 0
    for call in group.cloud.api.calls:
        table = saves[max(0, bisect_right(saves, call.time, key=lambda save: save.at) - 1)].table
        seat, state = table.seat_of(_reader(group, call)), table.state
        for tap in taps_in(call):
            if isinstance(tap, taps.Answer) and tap.game == group.game:
                require(tap.seat == seat, "options go only to their player")
        if not state or state.winner or _is_about_something_else(group, call):
            continue
        if named := {cards[found] for found in wording.findall(_all_text(call))}:
            unknown = named - _known(state, seat)
            require(not unknown, "a card is named only to those who know it", unknown, call.method, call.html)
            secrets_seen += len(named - _known(state, None))
    return secrets_seen


def taps_in(call: Call) -> Iterator[taps.Tap | None]:
    """What the buttons that a call sends would do."""
    return (_decode(button.get("callback_data", "")) for button in _buttons(call))


def _is_about_something_else(group: Group, call: Call) -> bool:
    """Whether the call sends a page of the manual, which names any card, or belongs to another game."""
    offered = [tap for tap in taps_in(call) if tap]
    is_manual = bool(offered) and all(isinstance(tap, taps.Manual | taps.Back) for tap in offered)
    return is_manual or group.cloud.game_behind.get(id(call), group.game) != group.game


def _cards_by_wording() -> dict[str, game.Card]:
    """An effect such as "Get 2 discards back" is left out where it is also part of another sentence."""
    cards = {}
    for language, card in itertools.product(LANGUAGES, game.Card):
        t = Translator(language)
        cards[words.card_name(t, card)] = card
        if _sentences().count(effect := words.card_effect(t, card)) <= _sentences().count(f"\n{effect}\n"):
            cards[effect] = card
    return cards


@cache
def _sentences() -> str:
    """Everything that the bot can say, in every language, a message to a line."""
    lines = set[str]()
    for path in CATALOGUES.rglob("*.po"):
        with path.open("rb") as file:
            lines |= {str(text) for message in read_po(file) for text in (message.id, message.string)}
    return "\n".join(["", *lines, ""])


def _reader(group: Group, call: Call) -> int:
    """The only user who can see what the call sends, or 0. Any send to a group may come out public."""
    if tap := group.cloud.api.world.taps.get(call.params.get("callback_query_id", "")):
        return tap.user_id
    return max(int(call.params.get("chat_id", 0)), int(call.params.get("receiver_user_id", 0)))


def _buttons(call: Call) -> list[Json]:
    return [
        button for row in call.params.get("reply_markup", {}).get("inline_keyboard", ()) for button in row
    ]


def _all_text(call: Call) -> str:
    pictures = (described(value) for value in call.params.values() if isinstance(value, bytes))
    labels = (button["text"] for button in _buttons(call))
    return "\n".join([plain(call.html), *labels, *pictures])


def _known(state: game.State, seat: int | None) -> set[game.Card | None]:
    return {card for event in game.view(state, seat).journal for card in (event.card, *event.cards)}
