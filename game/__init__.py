"""The rules of Not Alone, as a pure reducer."""

from game.actions import Action, IllegalAction, Refusal, Verb
from game.cards import Card, Phase, Played
from game.cards.decks import HUNT_CARDS, REACTIONS, SURVIVAL_CARDS
from game.engine import legal_actions, new_game, prompt, reduce, waiting_for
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
from game.secrecy import secrets, view
from game.shortcuts import ahead, lay
from game.state import State
from game.storage import NewerFormat, dumps, loads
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
    "NewerFormat",
    "Options",
    "Pace",
    "Phase",
    "Place",
    "Played",
    "Prompt",
    "Refusal",
    "Side",
    "State",
    "Summary",
    "Team",
    "Token",
    "Tokens",
    "Verb",
    "View",
    "Visit",
    "ahead",
    "dumps",
    "lay",
    "legal_actions",
    "loads",
    "new_game",
    "prompt",
    "reduce",
    "secrets",
    "view",
    "waiting_for",
]
