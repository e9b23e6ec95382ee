"""Every tap has one handler, and an answered question goes away."""

from pathlib import Path
from typing import get_args

import pytest

import handlers
from handlers.chat.commands import TAPS
from handlers.screens import taps


def test_every_tap_but_a_move_has_a_route():
    assert set(TAPS.handlers) == set(get_args(taps.Tap)) - set(get_args(taps.Move))


@pytest.mark.slow
def test_a_tap_without_a_route_fails_the_type_check(tmp_path):
    from mypy import api

    folder = Path(handlers.__file__).parent
    club = folder / "chat" / "club.py"
    unrouted = tmp_path / "club.py"
    unrouted.write_text(club.read_text().replace("tap: taps.Stats)", "tap: taps.Speak)"))
    dispatch = str(folder / "chat" / "dispatch.py")
    report, _, _ = api.run(
        ["--cache-dir", str(tmp_path), "--shadow-file", str(club), str(unrouted), dispatch]
    )
    assert any("dispatch.py" in line and "[arg-type]" in line for line in report.splitlines())


def test_the_answer_to_a_question_deletes_only_a_message_that_asked_it(bot):
    party = bot.party().begin()
    posts = party.posts()
    party.tap(party.host, party.say(party.host, "/kick"), taps.Dismiss(party.host.id))
    party.tap(party.host, party.board, taps.Dismiss(0))
    assert party.posts() == posts
