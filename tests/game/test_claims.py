from game import Event, Happened
from game.claims import Claim
from tests.game.scenario import BEACH, WRECK


def test_a_claim_lapses_when_its_rounds_cards_come_back_or_its_speaker_gives_up_the_place():
    claim = Claim(3, 1, WRECK)
    assert claim.lapses_at(Event(Happened.LAID_CARDS_RETURNED, 3))
    assert claim.lapses_at(Event(Happened.GAVE_UP, 3, 1, places=(WRECK,)))
    assert not claim.lapses_at(Event(Happened.LAID_CARDS_RETURNED, 4))
    assert not claim.lapses_at(Event(Happened.GAVE_UP, 3, 2, places=(WRECK,)))
    assert not Claim(3, 1, BEACH).lapses_at(Event(Happened.GAVE_UP, 3, 1, places=(WRECK,)))
