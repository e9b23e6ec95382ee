"""Claims, as the players make and see them."""

import pytest
from msgspec.structs import replace

import game
import game.ai
from game import Phase, Place
from game.ai import Claim, Manner
from handlers.screens import taps
from handlers.screens.report.claims import records
from handlers.screens.story.ending import ending, photo
from handlers.table.people import lobby, seats
from handlers.table.refusal import Denial
from handlers.table.seat import Player
from handlers.table.turns import claims, play, unattended
from handlers.table.viewing import scene_for
from local import driver
from tests.game.scenario import Scenario
from tests.handlers.denials import denial


def on_board(party, user, kind):
    return party.tap(user, party.board, driver.carried(party.board, kind)[0][0])


def claim(party, user, place):
    on_board(party, user, taps.Talk)
    panel = party.panel(user)
    return party.tap(
        user, panel, next(b for b, tap in driver.carried(panel, taps.Claim) if tap.place == place)
    )


def hide(party, *places):
    for user, place in zip(party.users[1:], places, strict=True):
        party.lay(user, place)
    party.bot.wait(10)


@pytest.mark.parametrize("photos", [False, True])
def test_a_claim_takes_two_taps_shows_on_the_board_and_posts_nothing(bot, photos):
    party = bot.party(photos=photos).begin()
    bob, posts, state = party.users[1], len(party.posts()), party.table.state
    assert "④Beach" in claim(party, bob, 4).text
    bot.wait(30)
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)
    assert party.table.state == state
    assert "🦊\u2060④" in party.board.text
    assert len(party.posts()) == posts
    assert driver.carried(party.panel(bob), taps.Answer), "the question is back"
    claim(party, bob, 2)
    assert party.table.claims == (Claim(1, 1, Place.JUNGLE),)
    claim(party, bob, 0)
    assert party.table.claims == ()


def test_a_repeated_late_or_misplaced_claim_is_refused_privately(bot):
    party = bot.party().begin()
    bob = party.users[1]
    claim(party, bob, 4)
    assert denial(claim(party, bob, 4)) is Denial.CLAIM_REPEATED
    assert denial(on_board(party, party.host, taps.Talk)) is Denial.HUNTED_ONLY
    on_board(party, party.host, taps.Go)
    hide(party, 2, 4)
    assert party.view().phase is Phase.HUNTING
    assert denial(party.tap(bob, party.board, taps.Claim(party.table.id, 1, 2))) is Denial.CLAIM_LATE
    assert party.table.claims == (Claim(1, 1, Place.BEACH),)


def test_a_table_can_turn_claims_off(bot):
    party = bot.party().begin(computers=2, claims=0)
    assert not driver.carried(party.board, taps.Talk)
    assert (
        denial(party.tap(party.users[1], party.board, taps.Claim(party.table.id, 1, 2))) is Denial.CLAIMS_OFF
    )
    assert party.table.claims == ()


def test_computer_players_claim_and_stay_ready_when_a_teammate_claims_their_place(bot):
    party = bot.party().begin(computers=3, level="normal")
    table = party.table
    computers = [seat for seat, player in enumerate(table.players) if player.user is None]
    assert sorted(one.seat for one in table.claims) == computers
    place, moves = table.claims[0].place, len(table.log)
    claim(party, party.users[1], place)
    assert all(party.view().of(seat).ready for seat in computers)
    assert len(party.table.claims) == 4
    assert party.view().phase is Phase.EXPLORATION
    assert game.prompt(party.table.state, computers[0]).id > game.prompt(table.state, computers[0]).id
    assert len(party.table.log) <= moves + 2 * len(computers)


def test_switching_claims_off_withdraws_those_that_could_still_be_changed(bot):
    party = bot.party().begin()
    claim(party, party.users[1], 4)
    assert party.table.claims
    assert seats.change_setting(party.table, "claims", "false", bot.time).claims == ()


def test_giving_up_withdraws_the_claim_of_a_place_that_it_loses(bot):
    state = Scenario().seat(1, owns=Place.WRECK, will=1).seat(2, will=1).state
    table = replace(bot.party().begin().table, state=state)
    table = claims.make(claims.make(table, 1, 1, Place.WRECK), 2, 1, Place.BEACH)
    for seat in (1, 2):
        table = play.apply(table, game.Action(seat, game.Verb.GIVE_UP))
    assert table.claims == (Claim(1, 2, Place.BEACH),)


def fail(error):
    raise error


def with_computers(bot, *manners, **settings):
    """A game of a person's Creature, a person and these computer players, before anybody has moved."""
    table = bot.party(2).begin(computers=len(manners), **settings).table
    table = replace(table, state=lobby.opening(table), log=())
    for seat, manner in enumerate(manners, 2):
        table = table.with_player(seat, manner=manner).with_seat(seat, claims=())
    return table


@pytest.mark.parametrize(
    ("creature", "level", "talkers"),
    [("volunteer", "easy", 3), ("volunteer", "normal", 3), ("volunteer", "hard", 0), ("computer", "easy", 0)],
)
def test_computers_have_manners_only_for_a_person_to_read_and_else_open_in_silence(
    bot, creature, level, talkers
):
    table = bot.party().begin(computers=3, creature=creature, level=level).table
    assert sum(player.manner is not None for player in table.players) == len(table.claims) == talkers


def test_every_manner_turns_up_and_a_rematch_keeps_none(bot):
    table = with_computers(bot, Manner.SLY)
    drawn = {claims.with_manners(replace(table, seed=bytes([n]))).players[2].manner for n in range(30)}
    assert drawn == set(Manner)
    assert claims.with_manners(table.with_seat(0, player=Player())).players[2].manner is None


def test_a_computer_that_has_claimed_another_place_does_not_show_its_card_by_making_way(bot):
    table = unattended.advance(with_computers(bot, Manner.LYING), bot.time, {}, fail)
    after = claims.make(table, 1, 1, table.state.seats[2].laid[0])
    assert (after.state, after.seats[2]) == (table.state, table.seats[2])


def test_a_silent_computer_chooses_again_when_a_teammate_claims_its_place(bot):
    table = unattended.advance(with_computers(bot, None), bot.time, {}, fail)
    assert claims.make(table, 1, 1, table.state.seats[2].laid[0]).state.seats[2].laid == ()


@pytest.mark.parametrize(("presence", "said"), [("away", Place.BEACH), ("here", None)])
def test_the_computer_speaks_for_an_absent_person_only_when_it_helps(bot, presence, said):
    table = bot.party().begin().table.with_player(1, presence=presence)
    plain = Scenario().do(1, game.Verb.LAY, Place.BEACH).state
    river = Scenario().seat(1, lays_two=Place.RIVER).do(1, game.Verb.LAY, Place.BEACH)
    river = river.do(1, game.Verb.LAY, Place.LAIR).state
    spoken = [claims.claimed(claims.speak_for(replace(table, state=s), 1), 1) for s in (plain, river)]
    assert spoken == [None, said]


def played_out(table, now):
    while table.stage == "playing":
        assert {one.manner for one in scene_for(table, 0).seats} == {None}
        seat = game.waiting_for(table.state)[0]
        action = game.ai.choose(game.view(table.state, seat), "easy", play.dice(table, len(table.log)))
        table = unattended.advance(play.settle(play.apply(table, action), now), now, {}, fail)
    return table


@pytest.mark.slow
def test_the_ending_tells_how_each_computer_talked_and_nothing_tells_before(bot):
    table = with_computers(bot, Manner.HONEST, Manner.LYING, Manner.SLY, Manner.HONEST, clock=0)
    table = played_out(unattended.advance(table, bot.time, {}, fail), bot.time)
    scene = scene_for(table, None)
    for screen in (ending(scene), photo(scene)):
        assert "🐼Cog, 🐰Sprocket always told the truth." in screen.text
        assert "🐸Dynamo always lied." in screen.text
        assert "🐧Gizmo would lie only when it mattered" in screen.text
    kept = {seat: record.split("/") for seat, record in records(scene).items()}
    assert (kept[2][0], kept[3][0]) == (kept[2][1], "0")
    assert "💬" not in ending(replace(scene, claims=())).text
