from handlers.screens import taps
from handlers.screens.report import claims
from handlers.table.viewing import scene_for
from local import driver


def test_a_latecomer_who_sits_down_in_a_pause_has_a_fresh_clock_and_record(bot):
    party = bot.party().begin()
    ann, bob, _ = party.users
    seat = party.table.seat_of(bob.id)
    party.tap(bob, party.board, taps.Claim(party.table.id, 1, 2))
    party.play(until=lambda: party.view().round == 2)
    party.tap(bob, party.board, taps.Claim(party.table.id, party.view().exploration, 3))
    assert claims.records(scene_for(party.table, None))[seat].endswith("/1")
    bot.wait(170)
    party.say(ann, "/pause")
    party.say(bob, "/leave")
    zed = bot.people.user("Zed", "en")
    bot.send(bot.people.join(zed, party.chat))
    party.say(zed, "/join")
    party.tap(ann, driver.latest(party.sees(), taps.Admit), taps.Admit(party.table.id, zed.id, seat))
    party.say(ann, "/resume")

    scene = scene_for(party.table, seat)
    assert scene.deadline - bot.time >= 180
    assert (scene.own_claim, claims.records(scene).get(seat)) == (None, None)
    assert [scene.in_round(n).seats[seat].name for n in (1, 2)] == ["Bob", "Zed"]
    assert claims.of_round(scene, 1) == {seat: 2}, "the story keeps what Bob said"
    assert [(one.player.name, one.last_round) for one in party.table.seats[seat].former] == [("Bob", 1)]
