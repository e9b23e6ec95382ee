"""Which hands are left alone, or deleted, when a round ends."""

from handlers.screens import taps
from local import driver
from tests.handlers.table.turns.test_windows import LAIR, dealt, hunt


def test_the_hand_that_ends_a_round_goes_and_one_that_chose_ahead_stays(bot):
    party = dealt(bot)
    _, bob, cho = party.users
    hunt(party, LAIR)
    bot.wait(15)
    party.choose(cho, "power")
    ahead = party.panel(cho)
    party.choose(bob, "power")
    bot.wait(30)
    assert (party.view().round, party.panel(bob), party.panel(cho)) == (2, None, ahead)
    party.lay(cho, LAIR)
    assert "Last round" in party.panel(cho).text


def test_an_old_hand_that_asks_this_rounds_question_stays(bot):
    party = dealt(bot)
    bob = party.users[1]
    hunt(party, LAIR)
    bot.wait(15)
    party.choose(party.users[2], "power")
    bot.wait(200)  # Bob misses his deadline, which his hand tells him.
    assert party.view().round == 2
    party.lay(party.users[2], LAIR)
    bot.wait(30)
    assert driver.carried(party.panel(bob), taps.Answer)
