"""What simulated people make of their screens."""

from types import SimpleNamespace

from handlers.screens import taps
from local.driver import Tapper
from local.standin import Button

GAME = "abcdefgh2345"


def message(key, *carried):
    buttons = [Button("a", taps.encode(tap)) for tap in carried]
    return SimpleNamespace(key=key, ephemeral=False, buttons=buttons, keyboard=[buttons])


def test_an_earlier_ending_is_not_this_games_while_a_reveal_has_no_buttons():
    chat = [message(1, taps.Rematch(GAME)), message(2, taps.Hand(GAME), taps.Story(GAME))]
    tapper = Tapper(SimpleNamespace(sees=lambda *_: chat), None, None)
    assert not tapper.is_over(None)
    chat[1] = message(2)
    assert not tapper.is_over(None)
    chat.append(message(3, taps.Rematch(GAME)))
    assert tapper.is_over(None)
