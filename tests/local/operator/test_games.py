import json
import tracemalloc
from contextlib import closing, redirect_stdout

import pytest

from handlers.ports import Item
from handlers.storage.games import GAMES
from local.operator.commands import games, usage
from local.poll.savefile import SaveFile
from tests.handlers.parties import another
from tests.local.operator.conftest import contents, run, run_json, save


def ids(*arguments):
    return [each["id"] for each in run_json(games, *arguments)]


def test_games_are_listed_latest_first_and_found_as_people_would_type_them(parties, file):
    running, lobby = parties
    assert ids("--file", file) == [running.table.id, lobby.table.id]
    assert "latest 1" in run(games, "--file", file, "--limit", 1).stderr
    for chat in (lobby.chat.id, -lobby.chat.id, str(lobby.chat.id).removeprefix("-100")):
        assert ids("--file", file, "--chat", chat) == [lobby.table.id]
    for player in (" 怡君", "[BOLD]", running.host.id):
        assert ids("--file", file, "--player", player) == [running.table.id]
    assert run_json(games, f" {running.table.id.upper()}", "--file", file)["id"] == running.table.id
    assert "no game 'nonesuch'" in run(games, "nonesuch", "--file", file, status=1).stderr


def test_the_id_that_a_player_sees_finds_their_game(bot, parties, file):
    running, _ = parties
    seen = running.say(running.users[1], "/settings").text.partition("Game id: ")[2].split()[0]
    assert run_json(games, seen, "--file", file)["chat"] == running.chat.id


def test_a_chats_tables_are_found_by_its_name_and_told_apart(bot, tmp_path):
    first = bot.party(2, title="週五 Games").begin()
    another(first, "Dee", "Eve", begin=False)
    first.say(first.host, "/pause")
    bot.party(2, title="Elsewhere").open()
    file = save(bot.store.items, tmp_path / "games")
    for typed in ("週五", " ＧＡＭＥＳ", f"\N{MINUS SIGN}{-first.chat.id}"):
        found = run_json(games, "--file", file, "--chat", typed)
        assert sorted((each["table"], each["stage"], each["waiting_for"]) for each in found) == [
            ("A", "paused", ["Ann"]),
            ("B", "lobby", ["Dee"]),
        ]
    assert all(text in run(games, "--file", file).stdout for text in ("週五 Games", "table B"))
    assert run_json(usage, "--file", file)["total"]["groups"] == 1


def test_a_game_shows_whom_it_waits_for_and_its_last_error(bot, parties, tmp_path):
    running, _ = parties
    bot.api.fail_next(status=400, description="Bad Request: chat not found")
    running.say(running.host, "/board")
    file = save(bot.store.items, tmp_path / "games")
    shown = run_json(games, running.table.id, "--file", file)
    assert shown["waiting_for"] == ["Ann", "[bold]Bo"]
    assert "chat not found" in shown["last_error"]["reason"].lower()
    for arguments in ([running.table.id], []):
        assert "Ann, [bold]Bo" in run(games, *arguments, "--file", file).stdout


def test_what_is_shown_does_not_depend_on_the_card_that_was_laid(bot, parties, tmp_path):
    running, _ = parties
    before = run_json(games, "--file", save(bot.store.items, tmp_path / "before"))
    running.lay(running.users[2], 4)
    assert running.laid(running.users[2]) == (4,)
    assert run_json(games, "--file", save(bot.store.items, tmp_path / "after")) == before


def test_unreadable_games_are_listed_as_such(bot, tmp_path):
    items = {GAMES.key("damaged"): Item(1, 1, b"?", 0), GAMES.key("newer"): Item(1, 99, b"?", 0)}
    file = save(items | {GAMES.key("expired"): Item(1, 1, b"?", 1)}, tmp_path / "games")
    assert {each["stage"] for each in run_json(games, "--file", file)} == {"damaged", "newer"}
    run(games, "newer", "--end", "--file", file, status=1)
    assert contents(file).items() >= items.items()


def test_nudging_and_ending_reach_the_chat_through_a_wake_up(bot, parties, file):
    running, lobby = parties
    game_id, shown = running.table.id, running.sees()
    run(games, game_id, "--nudge", "--file", file)
    with closing(SaveFile(file)) as saved:
        assert [wakeup.game for wakeup in saved.due(9)] == [game_id]
    assert run_json(games, game_id, "--end", "--file", file)["stage"] == "ended"
    assert "not running" in run(games, game_id, "--end", "--file", file, status=1).stderr
    assert (ids("--file", file), len(ids("--file", file, "--all"))) == ([lobby.table.id], 2)
    bot.store.items.update(contents(file))
    bot.wait(30)
    assert running.sees() != shown
    assert running.board is None


@pytest.mark.slow
@pytest.mark.parametrize("limit", [5, 0])
def test_listing_more_games_takes_no_more_memory(parties, bot, tmp_path, limit):
    item = bot.store.items[GAMES.key(parties[0].table.id)]

    def peak(count):
        path = save({GAMES.key(f"{number:012}"): item for number in range(count)}, tmp_path / str(count))
        # Captured output would itself grow with the list.
        with (tmp_path / "listed").open("w") as listed, redirect_stdout(listed):
            tracemalloc.start()
            try:
                games(limit=limit, file=path, as_json=True)
                most = tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()
        assert len(json.loads((tmp_path / "listed").read_text())) == (limit or count)
        return most

    peak(10)  # The first run loads modules.
    assert peak(1000) < peak(100) + 300_000
