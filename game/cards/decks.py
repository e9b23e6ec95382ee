"""The decks, derived from the declarations."""

from game.cards import hunt, survival
from game.cards.declaration import HuntCard, SurvivalCard
from game.cards.names import DECLARATIONS, Card, Cards

DECLARATIONS.update({rules.card: rules for rules in (*hunt.CARDS, *survival.CARDS)})

# A deck is shuffled from the order of the names, so reordering them would change every seeded game.
HUNT_CARDS: Cards = tuple(card for card in Card if isinstance(card.rules, HuntCard))
SURVIVAL_CARDS: Cards = tuple(card for card in Card if isinstance(card.rules, SurvivalCard))

REACTIONS = frozenset(card for card in Card if card.rules.is_reaction)
"""The Phase 3 cards of the window after the reveal. The others of that phase are played at a visit."""
