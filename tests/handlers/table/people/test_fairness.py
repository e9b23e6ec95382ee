"""The offer of a head start, on a made-up table of chances."""

import pytest
from msgspec.structs import replace

import game
from handlers import wiring
from handlers.screens import taps
from handlers.storage.records import RECORDS
from handlers.table.people import fairness
from handlers.table.people.fairness import Lineup, Offer
from handlers.table.people.rating import LEVELS, Rating
from handlers.table.people.record import OWN, Rated, Record
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial

WITHOUT_A_START = {2: 0.50, 3: 0.66, 4: 0.31, 5: 0.55, 6: 0.85, 7: 0.45}


@pytest.fixture(autouse=True)
def chances(monkeypatch):
    def opening_chance(options, team):
        assert team is game.Team.CREATURE
        return WITHOUT_A_START[options.players] - 0.07 * options.head_start

    monkeypatch.setattr("game.ai.chances.opening_chance", opening_chance)


def offered(party):
    party.bot.wait(10)
    return [int(tap.value) for _, tap in driver.carried(party.lobby, taps.Set) if tap.name == "head_start"]


def rate(bot, user, group, **points):
    rated = tuple(Rated(group, side == "creature", Rating(value, 60, 30)) for side, value in points.items())
    wiring.run(RECORDS.write(bot.services, user.id, Record(user.name, ratings=rated), 0))


@pytest.mark.parametrize(("players", "start"), [(2, 0), (3, 2), (4, -3), (5, 1), (6, 3), (7, -1)])
def test_between_equals_the_fairest_start_is_the_one_nearest_to_even(players, start):
    hard = [Lineup(LEVELS["hard"], [LEVELS["hard"]] * (players - 1))]
    assert fairness.fairest_start(game.Options(players)) == start
    assert fairness.fairest_start(game.Options(players, head_start=-2), hard) == start


def test_there_is_an_offer_only_far_from_even_and_only_if_it_helps():
    offers = {players: fairness.offer(game.Options(players)) for players in WITHOUT_A_START}
    assert offers == {2: None, 3: Offer(66, 2), 4: Offer(31, -3), 5: None, 6: Offer(85, 3), 7: None}
    assert fairness.offer(game.Options(6, head_start=3)) is None
    assert fairness.offer(game.Options(2, head_start=3)) == Offer(29, 0)


def test_the_host_takes_the_offer_in_one_tap_and_nobody_else_can(bot):
    party = bot.party(3).open()
    assert "favours the Creature, with a chance of about 66%" in party.lobby.text
    assert (offered(party), party.table.settings.head_start) == ([2], 0)
    assert denial(party.tap(party.users[1], party.lobby, "Fairer")) is Denial.HOST_ONLY
    party.tap(party.host, party.lobby, "Fairer")
    assert (offered(party), "favours" in party.lobby.text) == ([], False)
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "add"))
    assert offered(party) == [-3]
    assert "favours the Hunted, with a chance of about 83%" in party.lobby.text
    assert "The Hunted start 2 spaces ahead" in party.lobby.text
    assert party.lobby.buttons[0].text == "⚖️ Fairer: the Creature starts 3 ahead"
    party.tap(party.host, party.lobby, "Fairer")
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "begin"))
    assert party.table.state.options == replace(party.table.state.options, players=4, head_start=-3)


def test_the_offer_follows_the_groups_ratings_and_who_is_the_creature(bot):
    party = bot.party(2)
    ann, bob = party.users
    rate(bot, ann, OWN, creature=900, hunted=900)
    rate(bot, bob, party.chat.id, creature=1650, hunted=1650)
    party.say(ann, "/new")
    bot.wait(10)
    calls = len(bot.api.calls)
    party.tap(bob, party.lobby, taps.Lobby(party.table.id, "join"))
    assert offered(party) == []
    assert len(bot.calls("editMessageText", since=calls)) == 1
    for creature, start in ((bob, 2), (ann, -2)):
        party.tap(creature, party.lobby, taps.Lobby(party.table.id, "volunteer"))
        assert offered(party) == [start]


def test_alone_the_offer_follows_ones_own_rating_and_the_computers_level(bot):
    party = bot.alone()
    rate(bot, party.host, OWN, creature=LEVELS["hard"].points)
    party.open()
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "volunteer"))
    assert offered(party) == [3]
    party.tap(party.host, party.lobby, taps.Set(party.table.id, "level", "hard"))
    assert offered(party) == []
