"""What one seat, or the public, may know. Screens and computer players get nothing else."""

from itertools import takewhile

from msgspec import Struct

from game.cards import Cards, Phase, Played
from game.events import Event, Happened
from game.options import CREATURE, Options, Team
from game.places import Place, Places, Tokens, Visit
from game.prompts import Ask, Prompt


class HuntedView(Struct, frozen=True):
    """The open facts about one Hunted. Lists of places are in rising order."""

    seat: int
    will: int
    owned: Places
    discards: Places | None
    """None for the Creature and the public under Smokescreen."""
    pile_size: int
    hand_size: int
    """Place cards in hand. A laid card counts as in hand until its owner is ready."""
    laid_size: int
    """Place cards face down on the table, once ready."""
    survival_size: int
    ready: bool
    """Has finished laying. It stays true for the rest of the round."""
    resisted: int
    """Times this round."""
    lays_two: Place | None
    """The River or the `rulebook` Artefact, if its power is in force this round."""
    pending: Place | None
    """The same, used this round for the next."""
    visits: tuple[Visit, ...]
    """Empty until the reveal."""
    finished: bool
    """Has been through all the steps of this Reckoning."""

    @property
    def unseen(self) -> Places | None:
        """The cards in hand or face down: what they could have laid. None if the pile is hidden."""
        if self.discards is None:
            return None
        on_table = [visit.card for visit in self.visits if not visit.returned]
        return tuple(place for place in self.owned if place not in self.discards and place not in on_table)


class View(Struct, frozen=True):
    seat: int | None
    """Whose view it is; None for the public."""
    options: Options
    """Players, edition, side, expert and pace, with `rescue_start` and `assimilation_start`."""
    round: int
    """From 1."""
    phase: Phase
    exploration: int
    """Goes up with each round, and whenever Despair or Force Field returns the laid cards."""
    rescue_left: int
    assimilation_left: int
    winner: Team | None
    """Equal to "creature" or "hunted" once the game is over."""
    artemia_free: bool
    """Whether the Rescue track, as it stands, grants the Artemia token."""
    marker: bool
    """Whether the Marker is on the Beach."""
    reserve: Places
    """One entry per card, in rising order; count with `reserve.count(place)`."""
    tokens: Tokens
    """The confirmed tokens."""
    hunted: tuple[HuntedView, ...]
    """From seat 1 on; see `of`."""

    played: tuple[Played, ...]
    """The Hunt and Survival cards of this round, in order."""
    blocked: Places
    """The places that Force Field keeps from being played."""
    ineffective: Places
    used: Places
    """The Beach and the Wreck, once they have had their use this round."""
    hunt_size: int
    """Cards in the Creature's hand."""
    hunt_plays_left: int
    """How many more Hunt cards may be played this round."""
    hunt_deck_size: int
    survival_deck_size: int
    hunt_discards: Cards
    """The top card, which Flashback copies, is the last."""
    survival_discards: Cards

    waiting: tuple[int, ...]
    """The awaited seats that everyone may know. Empty in a window at `quick` pace."""
    window: Ask | None
    """The open window: VORTEX_WINDOW, AFTER_VORTEX, REACTIONS, DRAWN_REACTION, END_WINDOW or VISIT.
    None while a card played in it is being completed."""
    journal: tuple[Event, ...]
    """The events that this seat may know, from the start of the game."""

    prompt: Prompt | None = None
    hand: Places = ()
    """A Hunted's own Place cards in hand, without those laid."""
    laid: Places = ()
    """A Hunted's own face-down cards, the older first."""
    cards: Cards = ()
    """Own Hunt or Survival cards."""
    draft: Tokens | None = None
    """For the Creature while it has unconfirmed tokens: all tokens as they would stand."""

    def of(self, seat: int) -> HuntedView:
        if seat < 1:
            raise IndexError("the Creature is not one of the Hunted")
        return self.hunted[seat - 1]

    def possible_places(self, seat: int) -> Places:
        """Where a Hunted could be going, before the reveal, for all that the viewer knows.

        A hidden pile rules nothing out.
        """
        hunted = self.of(seat)
        if seat == self.seat and hunted.ready:
            return tuple(sorted(self.laid))
        ruled_out = set(self.blocked)
        # Once the Creature is done, a single card may be what the River's choice has left of two.
        laid_one = hunted.laid_size == 1 and (not hunted.lays_two or CREATURE in self.waiting)
        for event in takewhile(lambda event: event.round == self.round, reversed(self.journal)):
            if event.seat == seat and event.kind is Happened.HAND_SHOWN:
                ruled_out.update(event.places)
            elif event.seat == seat and event.kind is Happened.SWAPPED and event.places and laid_one:
                return event.places[1:]
        held = hunted.owned if hunted.unseen is None else hunted.unseen
        return tuple(place for place in held if place not in ruled_out)
