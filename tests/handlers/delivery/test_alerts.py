"""Games over days: one alert a turn, quiet hours, and passing card windows in advance."""

from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

import game
from game import Ask, Card
from handlers.delivery.alerts import JUST_ACTED
from handlers.screens import taps
from local import driver
from tests.handlers.test_pauses_tell_nothing import answer_without_a_card, deal_cards

HOUR = 3600
BERLIN = ZoneInfo("Europe/Berlin")


class Phones:
    """Notes each message that rings, with the time, although the bot deletes it later."""

    def __init__(self, party):
        self.users, self.bot, self.rang = {user.id: user for user in party.users}, party.bot, []
        self.heard = len(self.bot.api.world.alerts)

    def listen(self):
        alerts = self.bot.api.world.alerts
        new = [(self.users[a.user_id], a.message) for a in alerts[self.heard :] if a.user_id in self.users]
        self.heard = len(alerts)
        self.rang += [(self.bot.time, user, message) for user, message in new]
        return new

    def wait(self, seconds):
        """Gives the alerts, noticing each at the moment when it is sent."""
        until, new = self.bot.time + seconds, self.listen()
        while self.bot.queue.pending and self.bot.queue.pending[0][0] <= until:
            self.bot.wait(self.bot.queue.pending[0][0] - self.bot.time)
            new += self.listen()
        self.bot.wait(until - self.bot.time)
        return new


def slow_party(bot, size=3, reachable=(), clock=7200, commands=(), **settings):
    party = bot.party(size).open(clock=clock, **settings)
    for seat in reachable:
        user = party.users[seat]
        bot.send(bot.people.say(user, bot.people.private_chat(user), "/start"))
    for command in commands:
        party.say(party.host, command)
    phones = Phones(party)
    for verb in ("volunteer", "begin"):
        party.tap(party.host, party.lobby, taps.Lobby(party.table.id, verb))
    return party, phones


def take_turn(party, turn):
    """Answer as the computer would, with the buttons' own data, until the decision is made."""
    user = party.users[turn.seat]
    for _ in range(40):
        # A card such as Force Field restarts the clock of a turn that is still to be taken.
        if turn.key not in [one.key for one in party.table.turns]:
            return
        party.bot.time += 4
        party.bot.send(
            party.tapper.next_update(user) or party.tapping(user, party.board, taps.Hand(party.table.id))
        )
    raise AssertionError("the turn never ends")


def test_a_private_alert_holds_the_question_and_its_buttons_work(bot):
    party, phones = slow_party(bot, reachable=[1])
    ann, bob, cho = party.users
    rang = {user.id: message for user, message in phones.wait(20)}
    assert set(rang) == {bob.id, cho.id}, "Ann has just begun the game"
    assert (rang[bob.id].chat_id, rang[cho.id].chat_id) == (bob.id, party.chat.id)
    assert f"id={bob.id}" not in rang[cho.id].html
    button = next(b for b, tap in driver.carried(rang[bob.id], taps.Answer) if tap.code.startswith("lay"))
    party.tap(bob, rang[bob.id], button)
    assert len(party.laid(bob)) == 1
    assert [user for user, _ in phones.wait(HOUR)] == [ann]


def test_whoever_goes_on_at_once_gets_no_alert(bot):
    party, phones = slow_party(bot, size=2, reachable=[0, 1])
    phones.wait(HOUR)
    for _ in range(6):
        take_turn(party, party.table.turns[0])
        bot.wait(5)
    phones.listen()
    assert Counter(user.name for _, user, _ in phones.rang) == {"Ann": 1, "Bob": 1}


@pytest.mark.slow
@pytest.mark.parametrize("start", ["2027-03-27 15:00", "2027-10-30 15:00"])
def test_a_game_across_quiet_hours_and_summer_time_has_exactly_one_alert_a_turn(bot, start):
    bot.time = datetime.fromisoformat(start).replace(tzinfo=BERLIN).timestamp()
    commands = ["/timezone berlin", "/quiet 23-8"]
    party, phones = slow_party(bot, reachable=[0, 1], clock=43200, commands=commands, board="text")
    unreachable, turns = party.users[2], 0
    while party.table.live:
        # Whoever is alerted late in the evening answers at night, and so begins a turn in the quiet hours.
        table = party.table
        due, at_night = table.turns, not 8 <= local_hour(bot.time) < 22.9
        rang = phones.wait(1.2 * HOUR)
        while at_night and not 8.2 <= local_hour(bot.time) < 22.9:
            rang += phones.wait(HOUR / 4)
        assert all(8 <= local_hour(table.deadline(turn)) < 23 for turn in due)
        if not party.table.live:
            break
        expected = [party.users[turn.seat] for turn in due]
        # Only before the reveal is it a secret who is asked.
        if party.view().window is Ask.VORTEX_WINDOW and unreachable not in expected:
            expected.append(unreachable)
        assert sorted(user.id for user, _ in rang) == sorted(user.id for user in expected)
        assert all((message.chat_id == party.chat.id) == (user is unreachable) for user, message in rang)
        turns += len(due)
        for turn in due:
            take_turn(party, turn)
    assert turns > 15
    assert {player.missed for player in party.table.players} == {0}
    began, ended = (datetime.fromtimestamp(phones.rang[n][0], BERLIN) for n in (0, -1))
    assert began.utcoffset() != ended.utcoffset()
    hours = [local_hour(at) for at, _, _ in phones.rang]
    assert 8 <= min(hours) < 8.01
    assert max(hours) < 23


def local_hour(at):
    local = datetime.fromtimestamp(at, BERLIN)
    return local.hour + local.minute / 60


@pytest.mark.slow
@pytest.mark.parametrize("holder", [1, 5])
@pytest.mark.parametrize(
    ("window", "card", "mentioned"), [(Ask.REACTIONS, Card.HOLOGRAM, 6), (Ask.VORTEX_WINDOW, Card.VORTEX, 7)]
)
def test_a_window_mentions_the_same_people_whoever_holds_the_card(bot, window, card, mentioned, holder):
    """All can see that the last seat has no card. It is mentioned only where who is asked is a secret."""
    party, phones = slow_party(bot, size=7, board="text")
    hands = [(Card.DESPAIR,), *[(Card.SMOKESCREEN,)] * 5, ()]
    hands[holder] = (card,)
    deal_cards(party, hands)
    while party.view().window is not window:
        assert party.table.live
        bot.wait(10)
        answer_without_a_card(party, party.users[party.table.turns[0].seat], seed=0)
    assert 0 < len(game.waiting_for(party.table.state)) < 7
    phones.listen()
    rang = phones.wait(JUST_ACTED + 30)
    assert Counter(user for user, _ in rang) == Counter(party.users[:mentioned])


def test_a_turn_that_a_pause_interrupted_is_announced_again_when_the_game_goes_on(bot):
    party, phones = slow_party(bot, reachable=[0, 1], board="text")
    phones.wait(HOUR)
    party.say(party.admin, "/pause")
    assert phones.wait(72 * HOUR) == []
    party.say(party.admin, "/resume")
    assert sorted(user.name for user, _ in phones.wait(HOUR / 2)) == ["Ann", "Bob", "Cho"]


def test_a_latecomer_wakes_nobody_in_the_quiet_hours(bot):
    party, phones = slow_party(bot, commands=["/quiet 9-15"], board="text")
    phones.wait(60)
    party.say(party.users[2], "/leave")
    phones.wait(1.5 * HOUR)
    zed = bot.people.user("Zed")
    party.tap(party.host, party.say(zed, "/join"), "Cho")
    assert party.table.has_player(zed.id)
    assert (phones.wait(HOUR), bot.people.alerts(zed)) == ([], [])


def test_a_slow_lobby_calls_the_waiting_list_when_the_quiet_hours_end(bot):
    party = bot.party(1)
    party.tap(party.admin, party.say(party.admin, "/settings"), taps.GroupSet("clock", "43200"))
    for command in ("/quiet 7-10", "/nextgame"):
        party.say(party.admin, command)
    party.open()
    bot.wait(1.9 * HOUR)
    assert bot.people.alerts(party.admin) == []
    bot.wait(0.2 * HOUR)
    assert ["a lobby is open" in alert.text for alert in bot.people.alerts(party.admin)] == [True]


def test_the_longest_clock_outlasts_the_longest_nights(bot):
    party, _ = slow_party(bot, clock=86400, commands=["/quiet 8-20"], board="text")
    bot.wait(59 * HOUR)
    assert party.table.log == ()
    bot.wait(2 * HOUR)
    assert [player.missed for player in party.table.players] == [1, 1, 1]


def test_quiet_hours_set_in_mid_game_move_the_deadlines_and_lifting_them_moves_them_back(bot):
    party, _ = slow_party(bot, clock=43200)

    def deadlines():
        return [party.table.deadline(turn) for turn in party.table.turns]

    before = deadlines()
    assert "Only the host" in party.say(party.users[1], "/quiet 10-12").text
    assert "10:00–12:00" in party.say(party.host, "/quiet 10-12").text
    assert [deadline - 2 * HOUR for deadline in deadlines()] == before
    party.say(party.admin, "/quiet OFF")
    assert deadlines() == before


def test_the_group_keeps_its_zone_and_quiet_hours_for_later_games(bot):
    party = bot.party().begin()
    party.tap(party.host, party.say(party.host, "/end"), "Yes")
    bot.wait(60)
    party.say(party.admin, "/timezone taipei")
    party.say(party.admin, "/quiet 1-9")
    party.tap(party.host, driver.latest(party.sees(), taps.Rematch), "Rematch")
    assert (party.table.stage, party.table.settings.zone, party.table.settings.quiet) == (
        "lobby",
        "Asia/Taipei",
        (60, 540),
    )


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("/timezone Taipie", "/timezone Asia/Taipei"),
        ("/timezone <b>qqq", "“<b>qqq”"),
        ("/quiet 8-23", "08:00–23:00 is more than 12 hours"),
        ("/quiet late", "/quiet 23-8"),
    ],
)
def test_a_mistyped_zone_or_span_changes_nothing_and_is_answered_with_what_to_type(bot, command, answer):
    party = bot.party().open()
    before = party.table.settings
    assert answer in party.say(party.host, command).text
    assert party.table.settings == before


def pass_buttons(party, user):
    return [button for button, plan in driver.carried(party.panel(user), taps.Plan) if plan.choice == "pass"]


def test_whoever_passes_in_advance_is_not_asked_in_that_rounds_windows_but_is_in_the_next(bot):
    party = bot.party().begin(clock=7200, pace="strict", board="text")
    bob, asked = party.users[1], set()
    party.tap(bob, party.panel(bob), *pass_buttons(party, bob))
    held = party.view(bob).cards

    def note():
        asked.update((party.view().round, turn.seat) for turn in party.table.turns if turn.window)
        return party.view().round == 3

    party.play(until=note)
    assert held
    assert (1, 1) not in asked
    assert {(1, 2), (2, 1)} <= asked


def test_passing_in_advance_can_be_undone_and_is_not_offered_at_a_quick_table(bot):
    party = bot.party().begin(clock=7200, pace="strict")
    bob = party.users[1]
    for expected in (("pass",), ()):
        party.tap(bob, party.panel(bob), *pass_buttons(party, bob))
        assert party.table.seats[party.table.seat_of(bob.id)].plan.choices == expected
    quick = bot.party().begin(pace="strict")
    assert pass_buttons(quick, quick.users[1]) == []
    quick.tap(quick.users[1], quick.board, taps.Plan(quick.table.id, 1, 1))
    assert quick.table.seats[1].plan.choices == ()


@pytest.mark.parametrize("hour", [12, 23])
@pytest.mark.parametrize("how", ["won", "stopped"])
def test_each_player_is_told_of_the_ending_once_and_after_the_quiet_hours(bot, hour, how):
    bot.time = datetime(2027, 1, 15, hour, 5, tzinfo=UTC).timestamp()
    party, phones = slow_party(bot, reachable=(0, 1), commands=["/quiet 23-8"])
    if how == "won":
        while party.table.live:
            phones.listen()
            take_turn(party, party.table.turns[0])
    else:
        phones.listen()
        party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    ended, before = bot.time, len(phones.rang)
    told = phones.wait(3 * 24 * HOUR)
    assert Counter(user for user, _ in told) == Counter(party.users)
    morning = datetime(2027, 1, 16, 8, tzinfo=UTC).timestamp()
    assert all(0 <= at - (morning if hour == 23 else ended) < 120 for at, *_ in phones.rang[before:])
    for user, message in told:
        assert ("Victory" if how == "won" else "stopped") in message.text
        assert (party.chat.title in message.text) == (user in party.users[:2])
