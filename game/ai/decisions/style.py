"""What sets one computer player apart from another."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from game.actions import Action
from game.ai.forecasts.payoffs import Forecast
from game.ai.mixing import draw
from game.ai.values.judge import Judge
from game.ai.values.weights import Values
from game.options import Options


class Style(Struct, frozen=True, kw_only=True):
    values: Callable[[Options], Values]
    forecast: Callable[[Judge], Forecast]
    """How it works out where everyone will go."""
    weighs_cards: bool = False
    """It works out what each Hunt card would do this round, and lets a held escape make it bolder."""
    sees_the_end: bool = False
    """It works out whether a choice wins or loses the game in this round."""
    patience: float = 0.0
    """The share of a card's usual worth that playing it now must beat."""
    reluctance: float = 0.0
    """What Giving Up must gain beyond its step of Assimilation. Resisting must gain a third of that."""
    slips: float = 0.0
    """The chance of overlooking its cards and Resisting, or of taking the second best."""
    pick: Callable[[Sequence[Action], Sequence[float], Random], Action] = draw
