"""A short way to the end of a game, for tests whose subject is not the rounds in between."""

from game import Verb
from local import driver


class HurriedTapper(driver.Tapper):
    """Has each Hunted Give Up whenever they can, which brings the Creature's win a step nearer."""

    def options(self, user):
        offered = super().options(user)
        return [(button, tap) for button, tap in offered if tap.code.endswith(Verb.GIVE_UP)] or offered


def hurried(party):
    """Play the party's game to its end in this way."""
    party.tapper = HurriedTapper(party.bot.people, party.chat, party.tapper.rng)
    return party.play()
