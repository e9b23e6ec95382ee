"""/stats, with its leaderboards and recent games."""

import json
import re
from datetime import datetime

import pytest
from msgspec.structs import replace

from handlers import wiring
from handlers.screens import taps
from handlers.service import ratings, statistics
from handlers.storage.records import RECORDS
from handlers.table.events import Won
from handlers.table.model import Bookkeeping
from handlers.table.refusal import Denial
from handlers.table.seat import Player, Seat
from tests.handlers.denials import denial
from tests.handlers.parties import another
from tests.handlers.storage.test_stored import SAMPLES, items_of

DAY = 86_400


@pytest.fixture
def finished(bot):
    bot.publish_menus()
    return bot.party(2).begin().play()


def count(party, name, winner, loser):
    """Count one more game like the party's last, between two other people."""
    table = party.table
    pair = [Player(user, f"P{user}", "here") for user in (winner, loser)]
    players = tuple(pair if party.view().winner == "creature" else reversed(pair))
    game = replace(
        table,
        id=f"{name:a>12}",
        seats=tuple(map(Seat, players)),
        ended_at=party.bot.time,
        bookkeeping=Bookkeeping(outbox=(Won(0),)),
    )
    rated = wiring.run(ratings._with_verdicts(party.bot.services, game))
    wiring.run(statistics.count_game(party.bot.services, rated))


def reads(bot, monkeypatch, action):
    keys, get = [], bot.store.get
    with monkeypatch.context() as patch:
        patch.setattr(bot.store, "get", lambda key: keys.append(key) or get(key))
        action()
    return len(keys)


@pytest.mark.parametrize("crowd", [120, pytest.param(2000, marks=pytest.mark.slow)])
def test_the_leader_stays_on_top_and_reads_stay_bounded_in_a_large_group(bot, finished, monkeypatch, crowd):
    few = reads(bot, monkeypatch, lambda: finished.say(finished.host, "/stats"))
    for n in range(50):
        count(finished, f"b{n}", 1, 2)
    for n in range(10, 10 + crowd, 2):
        count(finished, f"c{n}", n, n + 1)
    assert reads(bot, monkeypatch, lambda: finished.say(finished.host, "/stats")) <= few
    assert re.search(r"\n1\. P1 \d+ · 50/50", finished.sees()[-1].text)

    def cost_of_a_tap(party):
        bot.wait(70)
        party.tap(party.users[1], party.board, party.place(1))
        bot.wait(70)
        return reads(bot, monkeypatch, lambda: party.tap(party.users[1], party.board, party.place(2)))

    alone = cost_of_a_tap(bot.party(2).begin(clock=0))
    finished.begin(clock=0)
    finished.tapper.game = finished.table.id
    for name in ("Cat", "Dan", "Eve"):
        another(finished, name, begin=False)
    assert cost_of_a_tap(finished) <= alone


def test_this_month_has_a_leaderboard_of_its_own_which_can_be_posted(bot, finished):
    bot.wait(31 * DAY)
    count(finished, "b", 1, 2)
    assert "Bob" in finished.say(finished.host, "/stats").text
    finished.tap(finished.host, finished.sees()[-1], "This month")
    before = len(finished.posts())
    bot.send(bot.send(finished.tapping(finished.host, finished.sees()[-1], "Post")))
    (post,) = finished.posts()[before:]
    assert re.fullmatch(r"🏆 2027-02: points gained.*\n1\. P1 \+\d+ · 1/1\n2\. P2 −\d+ · 0/1", post.text)


@pytest.mark.slow
def test_months_and_days_are_those_of_the_groups_time_zone(bot, finished):
    finished.say(finished.admin, "/timezone Taipei")
    bot.wait(datetime.fromisoformat("2027-02-01 07:00+08:00").timestamp() - bot.time)
    finished.begin().play()
    finished.say(finished.host, "/stats")
    for page, expected in (("This month", "2027-02: points gained"), ("Recent games", "1. 2027-02-01")):
        finished.tap(finished.host, finished.sees()[-1], page)
        assert expected in finished.sees()[-1].text


def test_a_group_of_the_first_release_keeps_its_leaderboard(bot):
    sample, party = json.loads(SAMPLES[0].read_text()), bot.party(4)
    bot.time, bot.store.items = sample["time"], items_of(sample)
    records = [RECORDS.decode(item) for key, item in bot.store.items.items() if key.sk == RECORDS.sk]
    party.say(party.admin, "/stats")
    leaderboard = party.posts()[0].text.partition("Not rated here yet")[2]
    players = [record for record in records if record.scores]
    assert len(players) == 4
    for record in players:
        wins, games, _ = record.total()
        assert f"{record.name} {wins}/{games}" in leaderboard


@pytest.mark.slow
def test_recent_games_lead_to_their_replays_for_as_long_as_those_are_kept(bot, finished):
    watcher = finished.admin
    finished.tap(watcher, finished.say(watcher, "/stats"), "Recent games")
    page = finished.sees(watcher)[-1]
    assert f"won in round {finished.view().round}" in page.text
    finished.tap(watcher, page, "Replay 1")
    assert isinstance(taps.decode(finished.sees(watcher)[-1].buttons[0].data), taps.Replay)
    bot.wait(31 * DAY)
    finished.tap(watcher, finished.say(watcher, "/stats"), "Recent games")
    assert "No game has finished" in finished.sees(watcher)[-1].text


def test_nextgame_is_for_groups(bot):
    solo = bot.alone()
    assert denial(solo.say(solo.host, "/nextgame")) is Denial.GROUPS_ONLY
