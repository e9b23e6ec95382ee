"""A game set up for one test, and played in the game's own words.

table = Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR).finish_round()
assert table.will == [1, 3]

Nobody starts with a Hunt or Survival card, so a test meets only the cards that it gives out. Set things up
during Exploration. Every move goes through `game.reduce`, and every method that acts returns the scenario.
"""

from contextlib import contextmanager

import game
from game import CREATURE, HUNT_CARDS, Ask, Phase, Place, Token, Verb
from game.effects import joined, without
from game.engine import settle
from game.state import freeze, thaw

LAIR, JUNGLE, RIVER, BEACH, ROVER, SWAMP, SHELTER, WRECK, SOURCE, ARTEFACT = Place


def _several(places):
    return places if isinstance(places, tuple) else (places,)


def in_effect(position, card):
    """Whether the card, or a Flashback of it, has been played in this round of a state or a view."""
    return any(played.effect is card for played in position.played)


class Scenario:
    def __init__(self, hunted=2, *, seed=0, **options):
        self.state = game.new_game(hunted + 1, seed=seed, **options)
        self.log = []
        with self._editing() as table:
            table.hunt_deck += table.creature.cards
            table.survival_deck += tuple(card for seat in table.hunted for card in seat.cards)
            for seat in table.seats:
                seat.cards = ()

    # Setting up

    @contextmanager
    def _editing(self):
        table = thaw(self.state)
        yield table
        if table.phase is Phase.EXPLORATION:
            table.creature.ready = False
        settle(table)
        self.state = freeze(table, self.state.journal)

    @staticmethod
    def _withdraw(table, cards):
        for owner, pile in [(seat, "cards") for seat in table.seats] + [
            (table, name) for name in ("hunt_deck", "hunt_discards", "survival_deck", "survival_discards")
        ]:
            setattr(owner, pile, tuple(card for card in getattr(owner, pile) if card not in cards))

    def give(self, seat, *cards):
        """Add Hunt or Survival cards to a seat's hand."""
        with self._editing() as table:
            self._withdraw(table, cards)
            table.seats[seat].cards += cards
        return self

    def stack(self, *cards):
        """Put cards on top of their deck, the first on top."""
        with self._editing() as table:
            self._withdraw(table, cards)
            deck = "hunt_deck" if cards[0] in HUNT_CARDS else "survival_deck"
            setattr(table, deck, cards + getattr(table, deck))
        return self

    def spent(self, *cards):
        """Put cards on their deck's discards, the last on top."""
        with self._editing() as table:
            self._withdraw(table, cards)
            pile = "hunt_discards" if cards[0] in HUNT_CARDS else "survival_discards"
            setattr(table, pile, getattr(table, pile) + cards)
        return self

    def seat(self, number, *, owns=(), discards=(), **fields):
        """Give a Hunted places from the reserve, discard some, and set `will` or `lays_two`."""
        with self._editing() as table:
            seat = table.seats[number]
            table.reserve = without(table.reserve, _several(owns))
            seat.hand = without(joined(seat.hand, _several(owns)), _several(discards))
            seat.discards = joined(seat.discards, _several(discards))
            for name, value in fields.items():
                setattr(seat, name, value)
            seat.question = None
        return self

    def board(self, **fields):
        """Set `rescue_left`, `assimilation_left`, `marker`, or `hunt_limit` (2 after Tracking)."""
        with self._editing() as table:
            for name, value in fields.items():
                setattr(table, name, value)
        return self

    # Playing

    def act(self, action):
        self.state, _ = game.reduce(self.state, action)
        self.log.append(action)
        return self

    def do(self, seat, verb, place=None, **fields):
        return self.act(game.Action(seat, verb, place, **fields))

    def pick(self, seat, *picks):
        """Answer follow-ups in turn, each with the only option that has this place or card."""
        for pick in picks:
            (action,) = [one for one in self.options(seat) if pick in (one.place, one.card)]
            self.act(action)
        return self

    def play(self, *cards):
        """Each card is played by whoever holds it."""
        for card in cards:
            (holder,) = [seat.number for seat in self.state.seats if card in seat.cards]
            self.do(holder, Verb.PLAY, card=card)
        return self

    def power(self, seat, power, place=None, **fields):
        return self.do(seat, Verb.POWER, place, power=power, **fields)

    def move(self, seat, target, card, to):
        """`seat` moves the visit that `target` made with `card`."""
        return self.do(seat, Verb.MOVE_VISIT, to, other=card, target=target)

    def place(self, token, places):
        first, *second = _several(places)
        return self.do(CREATURE, Verb.PLACE, first, token=token, other=second[0] if second else None)

    def explore(self, *choices):
        """From seat 1 on, each lays a place or a tuple of two; the Creature is ready."""
        if self.asked(CREATURE) is Ask.PREPARE:
            self.do(CREATURE, Verb.READY)
        for seat, choice in enumerate(choices, 1):
            for place in _several(choice):
                self.do(seat, Verb.LAY, place)
        return self

    def hunt(self, creature=None, *, artemia=None, target=None):
        """Place the tokens, each on a place or a pair, and confirm them."""
        for token, places in zip(Token, (creature, artemia, target), strict=True):
            if places:
                self.place(token, places)
        return self.do(CREATURE, Verb.CONFIRM)

    def passes(self, *seats):
        for seat in seats:
            self.do(seat, Verb.PASS)
        return self

    def until(self, stop):
        """Pass wherever possible, and else take the first option, until `stop(self)` or the game ends."""
        while not stop(self) and self.waiting:
            options = self.options(self.waiting[0])
            self.act(next((one for one in options if one.verb is Verb.PASS), options[0]))
        return self

    def until_asked(self, seat, kind):
        self.until(lambda _: self.asked(seat) is kind)
        assert self.asked(seat) is kind
        return self

    def finish_round(self, number=1):
        """Play on passively until round `number` is over."""
        return self.until(lambda _: self.state.round > number)

    # Looking

    def view(self, seat=None):
        return game.view(self.state, seat)

    def prompt(self, seat):
        return game.prompt(self.state, seat)

    def asked(self, seat):
        prompt = self.prompt(seat)
        return prompt and prompt.kind

    def options(self, seat, verb=None):
        return [one for one in game.legal_actions(self.state, seat) if verb in (None, one.verb)]

    def places(self, seat, verb):
        """The places of the seat's options with this verb."""
        return [one.place for one in self.options(seat, verb)]

    def powers(self, seat):
        return {one.power for one in self.options(seat, Verb.POWER)}

    def playable(self, seat):
        return [one.card for one in self.options(seat, Verb.PLAY)]

    def hand(self, seat):
        return self.state.seats[seat].hand

    def pile(self, seat):
        return self.state.seats[seat].discards

    def cards(self, seat):
        return self.state.seats[seat].cards

    def events(self, kind, seat=None):
        """The events of one kind that a seat, or the public, may know."""
        return [event for event in self.view(seat).journal if event.kind is kind]

    @property
    def waiting(self):
        return game.waiting_for(self.state)

    @property
    def will(self):
        return [seat.will for seat in self.state.hunted]

    @property
    def rescue_moved(self):
        return len(self.events(game.Happened.RESCUE_MOVED))

    @property
    def assimilation_moved(self):
        return len(self.events(game.Happened.ASSIMILATION_MOVED))
