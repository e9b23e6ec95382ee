"""What the user docs have promised is still there. Additions are welcome; nothing here may change.

Stored items and the file that `poll` wrote have samples of their own, beside the tests of their readers.
"""

from pathlib import Path
from typing import get_args

import pytest

from handlers import config, wakeup
from handlers.screens import taps
from handlers.table.settings import Page
from local.lambda_events import LambdaContext, sqs_event
from tests.handlers.conftest import bot, log  # noqa: F401
from tests.surface.facts import facts

COMMANDS = """
    new join begin board leave kick pause resume end settings start help rules stats nextgame language games
    timezone quiet forget manual scores mylanguage
"""
GAME = "abcdefghijkl"
LOBBY_VERBS = "join leave volunteer random computer add remove begin settings done"
# The data on the left never changes. The right side follows the code when a type or a field is renamed.
BUTTONS = {
    f"l:{GAME}:3:10": taps.Lay(game=GAME, exploration=3, place=10),
    f"a:{GAME}:2:q1:ready": taps.Answer(game=GAME, seat=2, question="q1", code="ready"),
    **{f"y:{GAME}:3:{code}": taps.Go(game=GAME, exploration=3, code=code) for code in ("ready", "confirm")},
    f"t:{GAME}:3": taps.Talk(game=GAME, exploration=3),
    f"c:{GAME}:3:7": taps.Claim(game=GAME, exploration=3, place=7),
    f"c:{GAME}:3:0": taps.Claim(game=GAME, exploration=3, place=0),
    f"h:{GAME}": taps.Hand(game=GAME),
    f"i:{GAME}": taps.Hint(game=GAME),
    f"u:{GAME}:4": taps.Redraft(game=GAME, round=4),
    **{f"pa:{GAME}:4:{on}": taps.Plan(game=GAME, round=4, on=on, choice="pass") for on in (0, 1)},
    f"sl:{GAME}": taps.StopLessons(game=GAME),
    f"pa:{GAME}:4:1:wait": taps.Plan(game=GAME, round=4, on=1, choice="wait"),
    f"mo:{GAME}:1": taps.More(game=GAME, on=1),
    f"ps:{GAME}:40": taps.Pass(game=GAME, events=40),
    **{f"p:{GAME}:{to}": taps.MovePanel(game=GAME, to=to) for to in ("private", "group")},
    **{f"o:{GAME}:{verb}": taps.Lobby(game=GAME, verb=verb) for verb in LOBBY_VERBS.split()},
    f"s:{GAME}:clock:60": taps.Set(game=GAME, name="clock", value="60"),
    **{f"sg:{GAME}:{page}": taps.SettingsPage(GAME, Page(page)) for page in ("main", "rules", "display")},
    "gs::rules": taps.GroupSet(name="", value="rules"),
    f"s:{GAME}:head_start:-2": taps.Set(game=GAME, name="head_start", value="-2"),
    f"k:{GAME}:123456789": taps.Kick(game=GAME, user=123456789),
    f"kb:{GAME}:123456789": taps.Readmit(game=GAME, user=123456789),
    **{f"e:{GAME}:{sure}": taps.End(game=GAME, sure=sure) for sure in ("yes", "no")},
    f"n:{GAME}": taps.Rematch(game=GAME),
    **{f"ad:{GAME}:123456789:{seat}": taps.Admit(game=GAME, user=123456789, seat=seat) for seat in (-1, 6)},
    f"ms:{GAME}": taps.StartMatch(game=GAME),
    f"me:{GAME}": taps.EndMatch(game=GAME),
    f"my:{GAME}:12": taps.ReallyEndMatch(game=GAME, asker=12),
    f"re:{GAME}": taps.Resume(game=GAME),
    f"at:{GAME}:board": taps.AtTable(game=GAME, command="board"),
    f"an:{GAME}:mnopqrstuvwx": taps.Another(game=GAME, rematch_of="mnopqrstuvwx"),
    f"an:{GAME}:": taps.Another(game=GAME, rematch_of=""),
    **{f"dl:{GAME}:{k}": taps.DropLesson(game=GAME, kind=k) for k in ("hunted", "creature", "lobby")},
    "fo:123456789:1800000000": taps.Forget(user=123456789, asked_at=1800000000),
    "no:123456789": taps.Dismiss(asker=123456789),
    "q:1380:480": taps.Quiet(begins=1380, ends=480),
    "sw": taps.StopWaiting(),
    f"at:{GAME}:kick:12:34": taps.AtTable(game=GAME, command="kick", asker=12, player=34),
    f"k:{GAME}:12:12:1": taps.Kick(game=GAME, user=12, asker=12, sure=1),
    **{f"st:{page}:0": taps.Stats(page=page, post=0) for page in ("all", "month", "recent")},
    "st:all:1": taps.Stats(page="all", post=1),
    "gs:clock:60": taps.GroupSet(name="clock", value="60"),
    "gs::": taps.GroupSet(name="", value=""),
    f"r:{GAME}:2": taps.Replay(game=GAME, page=2),
    **{f"w:{GAME}:{part}:2": taps.Story(game=GAME, part=part, page=2) for part in ("story", "board")},
    f"sha:{GAME}": taps.Shared(game=GAME),
    f"rev:{GAME}": taps.Review(game=GAME),
    f"see:{GAME}:3": taps.SeeRound(game=GAME, round=3),
    f"b:{GAME}": taps.Back(game=GAME),
    "m:en:voyage:places": taps.Manual(language="en", edition="voyage", page="places"),
    "m:zh:rulebook:places": taps.Manual(language="zh", edition="rulebook", page="places"),
    f"m:en:voyage:places:{GAME}": taps.Manual(language="en", edition="voyage", page="places", game=GAME),
    **{f"g:{kind}": taps.Solo(kind=kind) for kind in ("hunted", "creature", "lobby")},
    **{f"la:{language}": taps.Speak(language=language) for language in ("en", "zh", "zh_CN")},
}


def test_every_promised_fact_still_holds():
    pinned = Path(__file__).with_name("promised.txt").read_text().splitlines()
    assert sorted(set(pinned) - facts()) == []


def test_buttons_and_links_that_are_already_in_chats_mean_what_they_meant():
    for data, tap in BUTTONS.items():
        assert taps.decode(data) == tap, data
        assert taps.encode(tap).startswith(data)
        # A link writes each colon as a hyphen, so it never carries a negative number.
        assert "-" in data or taps.from_payload(data.replace(":", "-")) == tap


def test_every_kind_of_button_is_pinned():
    assert {type(tap) for tap in BUTTONS.values()} == set(get_args(taps.Tap))


@pytest.mark.parametrize("command", COMMANDS.split())
def test_a_chat_command_gets_a_reply_that_an_unknown_one_does_not(bot, command):  # noqa: F811
    party = bot.party(size=1)
    replies = []
    for text in ("/unheardof", f"/{command}"):
        party.say(party.host, text)
        replies.append({message.text for message in party.sees() if message.from_bot})
    assert replies[1] - replies[0]


def test_a_wake_up_that_is_already_in_the_queue_applies_its_games_deadline(bot):  # noqa: F811
    party = bot.party().begin(clock=60)
    before = party.table
    bot.time += 600
    wakeup.handler(sqs_event([f'{{"game":"{before.id}"}}']), LambdaContext())
    assert party.table != before


def test_the_variables_keep_their_names(monkeypatch):
    variables = {"TABLE_NAME": "t", "QUEUE_URL": "q", "TELEGRAM_API_URL": "u", "ALLOWED_CHATS": "-1,2"}
    for name, value in (variables | {"BOT_TOKEN": "1:a", "WEBHOOK_SECRET": "s"}).items():
        monkeypatch.setenv(name, value)
    read = config.read_config()
    assert (read.table_name, read.queue_url, read.api_url, read.allowed_chats) == ("t", "q", "u", {-1, 2})
    assert (config.bot_token(), config.webhook_secret("1:a")) == ("1:a", "s")
