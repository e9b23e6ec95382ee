"""The rules of Not Alone, as a pure reducer."""

from game.actions import Action, IllegalAction, Refusal, Verb
from game.cards import HUNT_CARDS, REACTIONS, SURVIVAL_CARDS, Card, Phase, Played
from game.events import Cause, Event, Happened, Summary
from game.options import (
    CREATURE,
    MAX_PLAYERS,
    MAX_WILL,
    MIN_PLAYERS,
    Edition,
    EditionRules,
    Options,
    Pace,
    Side,
    Team,
)
from game.places import ADJACENT, PAIRS, PLACES, Place, Token, Tokens, Visit
from game.prompts import Ask, Prompt
from game.views import HuntedView, View

__all__ = [
    "ADJACENT",
    "CREATURE",
    "HUNT_CARDS",
    "MAX_PLAYERS",
    "MAX_WILL",
    "MIN_PLAYERS",
    "PAIRS",
    "PLACES",
    "REACTIONS",
    "SURVIVAL_CARDS",
    "Action",
    "Ask",
    "Card",
    "Cause",
    "Edition",
    "EditionRules",
    "Event",
    "Happened",
    "HuntedView",
    "IllegalAction",
    "Options",
    "Pace",
    "Phase",
    "Place",
    "Played",
    "Prompt",
    "Refusal",
    "Side",
    "Summary",
    "Team",
    "Token",
    "Tokens",
    "Verb",
    "View",
    "Visit",
]
