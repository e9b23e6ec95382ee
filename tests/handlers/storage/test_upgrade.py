"""After an upgrade, people find every stored game as they left it, and can play it to its end.

Never regenerate a sample, or edit its facts to fit the code.
"""

import json
import random
import re
import time
import zlib
from collections import Counter
from copy import deepcopy

import msgspec
import pytest

from game.ai import choose
from handlers import wiring
from handlers.screens import taps
from handlers.storage.chats import GROUPS
from handlers.storage.games import GAMES
from handlers.storage.migrations import fields_of
from handlers.table import decisions, events
from handlers.table.model import Bookkeeping
from handlers.table.people import matches
from handlers.table.people.names import computer_name
from handlers.table.people.rating import Ratings
from handlers.table.refusal import Denial
from local import driver
from tests.handlers.denials import denial
from tests.handlers.hurry import HurriedTapper
from tests.handlers.storage.samples import STORED, Restored, items_of

SAMPLES = sorted(STORED.glob("*/*.json"))


def choose_as_then(view, *_):
    """Some facts follow from the moves that the computer of their release made for a late Creature."""
    made = ("play.despair", "play.flashback", "place.creature.p8", "place.artemia.p4.o5")
    options = {option.code: option for option in view.prompt.options if not option.undoes}
    return options[next(code for code in (*made, *options) if code in options)]


def totals(lines):
    """The leaderboards no longer rank by wins or keep computers apart, but they show the same results."""
    found = Counter(line for line in lines if ": as " in line)
    for name, wins, games in re.findall(r"(\w+) (?:±0 · )?(\d+)/(\d+)", "\n".join(lines)):
        found.update({(name, "wins"): int(wins), (name, "games"): int(games)})
    return found


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_goes_on_as_it_did_under_its_own_release_and_plays_to_its_end(
    bot, path, monkeypatch, tmp_path
):
    # Importing a backup reads the real clock and the user's settings folder.
    monkeypatch.setattr(time, "time", lambda: bot.time)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    sample = as_intended_today(path.stem, json.loads(path.read_text()))
    restored = Restored(bot, sample, tmp_path)
    expected = {}
    monkeypatch.setattr("game.ai.choose", choose_as_then)
    for step in sample["steps"]:
        observed = restored.step(step["do"])
        # A step lists only the facts that differ from the step before, and null for one that chance decides.
        expected |= step["then"]
        # A release may redraw more messages than its predecessor did, but never fewer.
        observed["edited"] = [key for key in observed["edited"] if key in (expected["edited"] or ())]
        if expected.get("scores"):
            assert totals(observed["scores"]) == totals(expected["scores"])
            observed["scores"] = expected["scores"]
        for name, fact in expected.items():
            assert fact is None or observed[name] == fact, f"{name} after {step['do']}"
    monkeypatch.setattr("game.ai.choose", choose)
    for game, names in sample["players"].items():
        play_to_the_end(restored, game, [restored.users[name] for name in names])


def test_the_notes_of_forced_moves_become_marks_on_their_events(bot):
    checked = 0
    for sample in (json.loads(path.read_text()) for path in SAMPLES if path.parent.name == "0.2.0"):
        for game, facts in sample["steps"][0]["then"]["games"].items() if "items" in sample else ():
            notes = [note for seat in facts["seats"] for note in seat["notes"]]
            bot.time, bot.store.items = sample["time"], items_of(sample)
            journal = wiring.run(GAMES.get(bot.services, game)).state.journal
            marked = {(event.round, event.seat) for event in journal if event.forced}
            assert marked == {(in_round, seat) for in_round, seat, kind in notes if kind.startswith("had_to")}
            checked += len(marked)
    assert checked


def test_an_older_releases_log_still_replays_but_does_not_say_who_moved(bot):
    for sample in (json.loads(path.read_text()) for path in SAMPLES if path.parent.name == "0.2.0"):
        for game_id in sample["steps"][0]["then"]["games"] if "items" in sample else ():
            bot.time, bot.store.items = sample["time"], items_of(sample)
            table = wiring.run(GAMES.get(bot.services, game_id))
            if table.state:
                assert len(list(decisions._actions_of(table, 0))) == decisions._unnoted(table, 0)


def restore(bot, name):
    sample = json.loads((STORED / name).read_text())
    restored = Restored(bot, sample, None)
    ((game, names),) = sample["players"].items()
    return restored, game, [restored.users[name] for name in names]


def test_a_match_of_format_4_opens_whole_and_is_scored_and_reviewed_to_its_end(bot):
    restored, game, users = restore(bot, "0.4.0/match.json")
    first, second = bot.tables()
    assert [(one.settings.head_start, one.stage) for one in (first, second)] == [(-2, "over"), (1, "playing")]
    assert (first.match.next_table, second.match.games, second.lobby.settings_page) == (game, 1, "rules")
    assert [seat.player.name for seat in first.seats if seat.player.quit] == ["Dee"]
    assert all(seat.verdict and any(seat.answers) for seat in first.seats)
    assert [seat.player.name for seat in second.seats if seat.hinted] == ["Cho"]
    assert [seat.player.name for seat in second.seats if seat.warned_at] == ["Cho", "Ann"]
    assert any(draft.events for seat in second.seats for draft in seat.drafts)
    assert any(player.ratings != Ratings() for player in second.players)

    play_to_the_end(restored, game, users)
    bot.wait(60)
    finished = wiring.run(GAMES.get(bot.services, game))
    assert matches.so_far(finished).games == 2
    assert all(seat.verdict for seat in finished.seats)
    for name in ("Ann", "Dee", "Eve"):  # Eve took over Dee's seat.
        played = decisions.of_person(finished, restored.users[name].id)
        assert (bool(played.decisions), played.unnoted_until) == (True, 0)


def test_a_review_says_which_moves_release_0_3_0_saved(bot):
    restored, game, users = restore(bot, "0.3.0/club.json")

    def review(game):
        seen = bot.people.sees(users[1], restored.chat)
        update = bot.send(bot.people.tap(users[1], seen[-1], taps.encode(taps.Review(game))))
        return bot.people.answer_to(update), bot.people.sees(users[1], restored.chat)[-1].text

    play_to_the_end(restored, game, users)
    assert denial(review(restored.games[0])[0]) is Denial.REVIEW_TOO_OLD
    last_saved = decisions.of_person(wiring.run(GAMES.get(bot.services, game)), users[1].id).unnoted_until
    assert last_saved in (2, 3)
    assert f"Some moves up to round {last_saved} were saved by an older version" in review(game)[1]


@pytest.mark.parametrize(("lobby", "page"), [({}, None), ({"settings_shown": True}, "main")])
def test_a_table_of_format_3_keeps_its_bookkeeping_and_its_open_settings(lobby, page):
    items = items_of(json.loads((STORED / "0.3.0/club.json").read_text()))
    item = next(item for key, item in items.items() if key.sk == GAMES.sk)
    old = fields_of(item) | {"lobby": lobby, "outbox": [events.Won(7)]}
    table = GAMES.decode(item._replace(body=zlib.compress(msgspec.msgpack.encode(old))))
    assert table.bookkeeping == Bookkeeping(tuple(old["receipts"]), old["guard_at"], (events.Won(7),))
    assert table.lobby.settings_page == page


def test_a_damaged_game_does_not_keep_its_group_from_being_converted(bot):
    sample = json.loads(next(path for path in SAMPLES if path.stem == "nextgame-half-called").read_text())
    bot.time, items = sample["time"], items_of(sample)
    bot.store.items = {k: v._replace(body=b"?") if k.pk.startswith("game#") else v for k, v in items.items()}
    chat = next(key.pk for key in items if key.sk == GROUPS.sk).partition("#")[2]
    assert wiring.run(GROUPS.get(bot.services, chat)).waiting


def as_intended_today(name, sample):
    """Apply the changes of behaviour that were made on purpose since the sample was taken."""
    for step in sample["steps"]:
        if step["do"][-1] == "/stats":
            step["do"][-1] = "/scores"  # Only under this name is it ephemeral now.
        for game in (step["then"].get("games") or {}).values():
            game["claims"].sort()
            # Forced moves are marked in the journal now, which the next test checks.
            for holder in (game, *game["seats"]):
                holder["notes"] = [note for note in holder["notes"] if not note[2].startswith("had_to")]
            if name == "latecomer-asking" and step["do"][0] == "tap":
                game["claims"].pop()  # A latecomer does not inherit this round's claim.
                game["seats"][2]["lessons"] = ["hunted_goal", "hide"]  # It is their first game.
    # Computer players have names now, and in a game that began without manners they seldom claim.
    stored = deepcopy(sample["steps"][0]["then"].get("games") or {})
    for step in sample["steps"]:
        for key, game in (step["then"].get("games") or {}).items():
            for number, seat in enumerate(game["seats"]):
                if not seat["name"]:
                    seat["name"] = computer_name(number, "en", ())
                    made = stored[key]["claims"]
                    game["claims"] = [
                        claim for claim in game["claims"] if claim[1] != number or claim in made
                    ]
    if name in ("latecomer-asking", "slow-paused"):
        # The request and the pause notice are posted again, so that they can be removed when they are over.
        woken, after = sample["steps"][1:3]
        after["then"] = {"rang": [], "posted": []} | after["then"]
        woken["then"] |= {"posted": ["to the group"], "rang": [] if "paused" in name else None}
        if name == "latecomer-asking":
            # With that message spent, the board's edit waits a few seconds for the group's budget.
            admitted, later = sample["steps"][3:]
            later["then"]["edited"], admitted["then"]["edited"] = admitted["then"]["edited"], []
            admitted["then"]["deleted"] = []  # The host taps the new request, which is the one that goes.
    if name == "missed-deadlines":
        # The board, message 152, now waits a few seconds before it says that Bob is no longer ready.
        picked_up = next(step["then"] for step in sample["steps"] if "pick_up" in str(step["do"]))
        picked_up["edited"].remove(152)
    if name == "everyone-away":
        # The round ends with its reveal, which now stays on screen for a moment before the next board.
        back, later = (step["then"] for step in sample["steps"][3:])
        later |= {"posted": [back["posted"].pop()], "times_shown": back["times_shown"]}
        back["times_shown"] = None
    if name == "slow-alert-failed":
        # The hand that waits for its replacement now shows the time that the failure has earned.
        sample["steps"][1]["then"]["times_shown"] = None
    return sample


def play_to_the_end(restored, game, users):
    bot = restored.bot
    tapper = HurriedTapper(bot.people, restored.chat, random.Random(2), game)
    for user in users:
        bot.wait(10)
        # This also gives their seat back to whoever is away.
        bot.send(bot.people.tap(user, tapper.sees(user)[-1], taps.encode(taps.Hand(game))))
    driver.play_out(tapper, users, bot.send, lambda: bot.wait(5))
    assert restored.game(game)["winner"]
