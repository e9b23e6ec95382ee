"""The form in which a card is declared."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from game.actions import Action
from game.cards.modifiers import NO_MODIFIERS, Modifiers
from game.cards.names import Card, Phase
from game.places import Place, Token
from game.prompts import Ask
from game.state import Game, Handler, Question, Seat, Why

Effect = Callable[[Game, Seat, Why], None]
"""Something that a card does to, or for, a seat. `Why` names the card in events and questions."""


class Declaration(Struct, frozen=True):
    """All that one card does. Declare it as a `HuntCard` or a `SurvivalCard`, which decides its deck."""

    card: Card
    phase: Phase | None
    """When it is played; None for a card that takes the phase of the card that it copies."""
    token: Token | None = None
    """The token that it grants for the round."""
    covers: int = 1
    """How many adjacent places that token covers."""
    useful: Callable[[Game, Seat], bool] | None = None
    """Whether it would do anything now. If not, it is not offered (ruling 2)."""
    play: Effect | None = None
    """What happens when it is played."""
    questions: Mapping[Ask, Handler] = {}
    """The rules of the questions that are this card's own."""
    lasting: Modifiers = NO_MODIFIERS
    """What it changes for everyone until the round ends."""
    personal: Modifiers = NO_MODIFIERS
    """What it changes only for the Hunted whom it names, or else for the Hunted who played it."""
    under_target: Effect | None = None
    """What a Hunted under the Target token suffers, once a round."""
    borrows: Callable[[Game, Seat, Place], list[Action]] | None = None
    """For a card played at a visit: the powers that it offers to a visit on this place."""
    copies: Callable[[Game], Card | None] | None = None
    """For a card that acts as another: the card that it would act as now, if any."""

    @property
    def is_reaction(self) -> bool:
        """Whether it is played in the window after the reveal (ruling 12)."""
        return self.phase is Phase.RECKONING and not self.borrows

    @property
    def lasts(self) -> bool:
        """Whether it still matters after it has been played, until the round ends."""
        return bool(self.token) or self.lasting + self.personal != NO_MODIFIERS


class HuntCard(Declaration, frozen=True):
    """A card of the Creature's deck."""


class SurvivalCard(Declaration, frozen=True):
    """A card of the deck that the Hunted share."""


def asks(kind: Ask, left: int = 1) -> Effect:
    """The effect of asking the seat a question, which takes `left` picks to answer."""
    return lambda game, seat, why: seat.ask(Question(kind, why, left))
