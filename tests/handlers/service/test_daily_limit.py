import json
import zlib

import pytest

from handlers import config, wiring
from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.service import daily_limit
from handlers.service.daily_limit import LEAST_FOR_A_PERSON, OPENED, Opened
from handlers.table.model import DAY
from handlers.table.refusal import Denial, Refused
from local import driver
from local.operator import merge
from tests.handlers.denials import denial


def allow(bot, games):
    object.__setattr__(bot.services, "games_per_day", games)


def counts(bot):
    return {key: item for key, item in bot.store.items.items() if key.sk == OPENED.sk}


def opened(bot):
    return OPENED.decode(bot.store.items[OPENED.key("bot")]).games


def new(bot):
    party = bot.party()
    return party, bot.people.say(party.host, party.chat, "/new")


def solo(bot, kind="lobby"):
    party = bot.alone()
    return party, party.tapping(party.host, party.say(party.host, "/start"), taps.Solo(kind))


def guided(bot):
    return solo(bot, "hunted")


def rematch(bot):
    party = bot.party().begin()
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    return party, party.tapping(party.host, party.posts()[-1], taps.Rematch(party.table.id))


def answering(party, kind):
    question = party.say(party.host, "/new")
    return party, party.tapping(party.host, question, driver.carried(question, kind)[0][0])


def another_table(bot):
    return answering(bot.party().open(), taps.Another)


def instead_of_a_lesson(bot):
    party, update = guided(bot)
    bot.send(update)
    bot.wait(30)
    return answering(party, taps.DropLesson)


WAYS = [new, solo, guided, rematch, another_table, instead_of_a_lesson]


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_opening_a_game_counts_once_however_often_it_is_delivered(bot, way):
    allow(bot, 10)
    _, update = way(bot)
    before = len(bot.tables())
    bot.send_together([update, update])
    bot.send(update)
    assert opened(bot) == len(bot.tables()) == before + 1


@pytest.mark.parametrize("way", WAYS)
def test_past_the_limit_every_way_is_refused_ends_nothing_and_alarms_the_operator(bot, way, log, capsys):
    party, update = way(bot)
    allow(bot, 1)
    bot.send(new(bot)[1])
    before = {table.id: table.stage for table in bot.tables()}
    assert "GamesRefused" not in capsys.readouterr().out
    bot.send(update)
    said = bot.people.answer_to(update) if "callback_query" in update else party.sees()[-1]
    assert denial(said) is Denial.BOT_DAILY_LIMIT
    assert {table.id: table.stage for table in bot.tables()} == before
    assert "GamesRefused" in capsys.readouterr().out
    assert [json.loads(line)["limit"] for line in log if '"ERROR"' in line] == ["BOT_DAILY_LIMIT"]


def test_the_days_last_game_opens_when_its_update_comes_again_after_a_fault(bot, monkeypatch):
    async def fail(*_):
        raise Unavailable("queue")

    allow(bot, 1)
    party, update = new(bot)
    with monkeypatch.context() as broken:
        broken.setattr(
            bot.store,
            "put",
            lambda key, item, put=bot.store.put: (fail if key.sk == "table" else put)(key, item),
        )
        bot.send(update, expect=503)
    bot.send(update)
    assert (party.table.stage, opened(bot)) == ("lobby", 1)


def test_groups_that_race_for_the_last_games_open_no_more_than_the_limit(bot):
    allow(bot, 3)
    bot.send_together([new(bot)[1] for _ in range(8)])
    assert len(bot.tables()) == opened(bot) == 3


def test_a_running_game_goes_on_without_reading_the_counts_and_tomorrow_another_opens(bot, monkeypatch):
    allow(bot, 1)
    party, late = bot.party(2).begin(clock=0), bot.party(language="zh-hant")
    assert "上限" in late.say(late.host, "/new").text
    assert "/new" not in late.say(late.host, "/board").text
    assert denial(party.say(party.host, "/new")) is Denial.BOT_DAILY_LIMIT

    read, get = set(), bot.store.get
    monkeypatch.setattr(bot.store, "get", lambda key: read.add(key.sk) or get(key))
    party.lay(party.admin, 1)
    party.play(until=lambda: party.view().round == 3)
    assert party.view().round == 3
    assert OPENED.sk not in read

    bot.time += DAY - bot.time % DAY
    assert "/new" in late.say(late.host, "/board").text
    late.say(late.host, "/new")
    assert (late.table.stage, opened(bot)) == ("lobby", 1)


@pytest.mark.parametrize(("most", "own"), [(30, LEAST_FOR_A_PERSON), (config.GAMES_PER_DAY, 100)])
def test_one_person_gets_a_share_which_forget_does_not_renew_and_others_play_on(bot, most, own):
    allow(bot, most)
    party = bot.alone()
    for receipt in range(own - 1):
        wiring.run(daily_limit.count_game(bot.services, party.host.id, receipt))
    party.say(party.host, "/new")
    party.tap(party.host, party.lobby, taps.End(party.table.id, "yes"))
    question = party.say(party.host, "/forget")
    party.tap(party.host, question, driver.carried(question, taps.Forget)[0][0])
    assert denial(party.say(party.host, "/new")) is Denial.OWN_DAILY_LIMIT
    assert bot.party().open().table.stage == "lobby"
    assert opened(bot) == own + 1
    for key, item in counts(bot).items():
        assert str(party.host.id) not in key.pk + repr(OPENED.decode(item))
        assert item.expires <= bot.time + DAY + 3600


def test_the_anonymous_admins_of_different_groups_do_not_share_a_count(bot):
    allow(bot, 100)
    for party in (bot.party(), bot.party()):
        party.say(party.admin, "/new", anonymous=True)
    assert sorted(OPENED.decode(item).games for item in counts(bot).values()) == [1, 1, 2]


def test_a_whole_days_games_leave_a_small_item(bot):
    allow(bot, 400)
    for number in range(400):
        bot.time += 30
        wiring.run(daily_limit.count_game(bot.services, number, number * 10_000_019))
    with pytest.raises(Refused):
        wiring.run(daily_limit.count_game(bot.services, 1, 1))
    assert len(zlib.decompress(bot.store.items[OPENED.key("bot")].body)) < 1000


def test_a_limit_of_0_counts_nothing(bot):
    allow(bot, 0)
    assert bot.party().open().table.stage == "lobby"
    assert counts(bot) == {}


@pytest.mark.parametrize("overwrite", [False, True])
def test_an_import_keeps_the_later_and_higher_count(bot, overwrite):
    for name, count in enumerate([Opened(1, 9), Opened(2, 1), Opened(2, 5)]):
        wiring.run(OPENED.write(bot.services, name, count, 0))
    *lower, highest = counts(bot).values()
    for item in lower:
        assert merge.combined(OPENED.key("bot"), item, highest, overwrite=overwrite) == highest
        assert merge.combined(OPENED.key("bot"), highest, item, overwrite=overwrite) == highest


def test_the_variable_is_a_whole_number_and_there_is_a_limit_without_it(monkeypatch):
    for given, read in (("", 1000), (" 50 ", 50), ("５０", 50), ("0", 0)):
        monkeypatch.setenv("GAMES_PER_DAY", given)
        assert config.games_per_day() == read
    for given in ("-1", "many", "1.5", "9" * 5000):
        monkeypatch.setenv("GAMES_PER_DAY", given)
        with pytest.raises(config.ConfigError, match="GAMES_PER_DAY"):
            config.games_per_day()
