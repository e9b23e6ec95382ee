"""An import loses nothing and brings nobody back. The moves run the commands that the docs list."""

import asyncio
import re
import shlex
import zlib
from collections import Counter
from pathlib import Path

import pytest

from handlers.ports import Unavailable
from handlers.screens import taps
from handlers.service import statistics
from handlers.storage import accounts
from handlers.storage.accounts import ACCOUNTS
from handlers.storage.chats import GROUPS
from handlers.storage.games import GAMES
from handlers.storage.records import CLUBS, RECORDS
from handlers.table.people.club import AS_CREATURE, AS_HUNTED
from handlers.table.settings import Settings
from local.operator import deployed, restore
from local.operator.commands import export, import_
from local.operator.database import services_of
from local.poll.savefile import SaveFile
from tests.handlers.chat.test_matches import between_games, play, press, short_match
from tests.local.operator.conftest import contents, move_into, run, save

DAY = 86_400
DOCS = Path(__file__).parents[3] / "docs" / "operating.md"
TO_AWS, TO_A_COMPUTER = 0, 1


class Homes:
    """A `poll` file and a stack. The stack's table and queue are a file too, which the bot is moved into."""

    def __init__(self, bot, folder, monkeypatch):
        self.bot, self.file, self.table = bot, folder / "poll", folder / "table"
        monkeypatch.chdir(folder)
        monkeypatch.setattr(deployed, "Deployed", self)
        self.opened = []

    def __call__(self, table, queue=None):
        self.opened.append(SaveFile(self.table))
        return self.opened[-1]

    of_stack = __call__

    def leave(self, home):
        """Put what the bot has now into this home."""
        home.unlink(missing_ok=True)
        return save(self.bot.store.items, home)

    def step(self, direction, number):
        cells = re.search(
            rf"^\| {number}\. (.*) \| {number}\. (.*) \|$", DOCS.read_text(), re.MULTILINE
        ).groups()
        _, command, *arguments = shlex.split(cells[direction].strip("`").replace("PATH", str(self.file)))
        run({"export": export, "import": import_}[command], *arguments)
        while self.opened:
            self.opened.pop().close()

    def move_to_aws(self, meanwhile=lambda: None):
        self.leave(self.file)
        self.step(TO_AWS, 2)
        self.bot.store.items, self.bot.queue.pending = {}, []
        self.bot.wait(60)
        meanwhile()
        self.leave(self.table)
        self.step(TO_AWS, 4)
        move_into(self.bot, self.table)
        self.bot.wait(60)

    def move_back(self):
        self.leave(self.table)
        self.step(TO_A_COMPUTER, 2)
        self.step(TO_A_COMPUTER, 3)
        move_into(self.bot, self.file)

    def back_up(self):
        run(export, "backup.jsonl", "--file", self.leave(self.file))
        self.bot.wait(60)

    def restore(self, *flags, status=0):
        run(import_, "backup.jsonl", "--file", self.leave(self.file), *flags, status=status)
        move_into(self.bot, self.file)


@pytest.fixture
def homes(bot, tmp_path, monkeypatch):
    return Homes(bot, tmp_path, monkeypatch)


@pytest.fixture
def party(bot):
    """Bob has a result, a language and a request for the next game."""
    party = bot.party(2).begin(clock=0).play()
    party.say(party.users[1], "/nextgame")
    asyncio.run(accounts.choose_language(bot.services, party.users[1].id, "en"))
    assert traces(bot, party.users[1]) == {"club", "group", "record", "account"}
    return party


def forget(party, user):
    party.tap(user, party.say(user, "/forget"), "Yes")


def stored(bot, kind, name):
    return kind.decode(bot.store.items[kind.key(name)])


def traces(bot, user, items=None):
    """The kinds of lasting record that hold the person's name or language."""
    items = items or bot.store.items
    found = {
        key.sk
        for key, item in items.items()
        if key.sk not in ("table", "delivery") and user.name.encode() in zlib.decompress(item.body)
    }
    groups = (GROUPS.decode(item) for key, item in items.items() if key.sk == GROUPS.sk)
    found |= {"group" for group in groups if user.id in group.asked_at}
    account = items.get(ACCOUNTS.key(user.id))
    return found | ({"account"} if account and ACCOUNTS.decode(account).language else set())


def games_on_the_leaderboard(party):
    """Each of them has moved a rating once."""
    club, games = stored(party.bot, CLUBS, party.chat.id), Counter()
    for board, creature in ((AS_CREATURE, True), (AS_HUNTED, False)):
        for one in club.leaders(board, party.bot.time):
            rating = stored(party.bot, RECORDS, one.user).rating(party.chat.id, creature=creature)
            assert (rating.games, rating.points) == (one.games, one.points)
            games[one.name] += one.games
    return games


@pytest.mark.parametrize("days", [9, 399])
def test_someone_forgotten_on_aws_stays_so_when_the_bot_moves_back_into_its_old_file(bot, party, homes, days):
    homes.move_to_aws()
    forget(party, party.users[1])
    bot.wait(days * DAY)
    homes.move_back()
    assert traces(bot, party.users[1]) == set()
    assert games_on_the_leaderboard(party) == {"Ann": 1}


@pytest.mark.parametrize("flags", [["--overwrite"], []])
def test_an_older_backup_brings_back_nobody_and_spares_what_they_have_done_since(bot, party, homes, flags):
    bob = party.users[1]
    homes.back_up()
    forget(party, bob)
    bot.wait(9 * DAY)
    del bot.store.items[CLUBS.key(party.chat.id)]
    homes.restore(*flags, status=0 if flags else 1)
    assert (traces(bot, bob), games_on_the_leaderboard(party)) == (set(), {"Ann": 1})
    party.begin().play()
    homes.restore(*flags, status=0 if flags else 1)
    assert games_on_the_leaderboard(party) == {"Ann": 2, "Bob": 1}
    assert stored(bot, RECORDS, bob.id).total(computers=False)[1] == 1


def test_a_backup_that_knows_of_an_erasure_erases_even_without_overwrite(bot, party, homes):
    before = dict(bot.store.items)
    bot.wait(60)
    forget(party, party.users[1])
    homes.back_up()
    bot.store.items = before
    homes.restore(status=1)
    assert traces(bot, party.users[1]) == set()


def test_what_people_do_between_the_deploy_and_the_import_is_kept(bot, party, homes):
    ann, bob = party.users
    party.say(party.admin, "/timezone Asia/Taipei")
    old = party.begin(clock=43200).table.id
    party.users = [ann, party.admin]

    def meanwhile():
        forget(party, bob)
        party.begin().play()
        party.begin(side="B")
        party.say(party.admin, "/nextgame")
        asyncio.run(accounts.choose_language(bot.services, ann.id, "en"))

    homes.move_to_aws(meanwhile)
    assert traces(bot, bob) == set()
    assert games_on_the_leaderboard(party) == {"Ann": 2, "Admin": 1}
    group = stored(bot, GROUPS, party.chat.id)
    assert (group.settings.zone, group.settings.clock, group.settings.side) == ("Asia/Taipei", 43200, "B")
    assert [person.name for person in group.waiting] == ["Admin"]
    live = {table.id: table.mark for table in bot.tables() if table.live}
    assert sorted(live.values()) == ["A", "B"]
    account = stored(bot, ACCOUNTS, ann.id)
    assert (set(account.games), account.language) == (set(live), "en")
    party.tap(party.admin, party.say(party.admin, "/end"), "Yes")
    assert [table.id for table in bot.tables() if table.live] == [old]


def set_for_group(party, **values):
    for name, value in values.items():
        party.tap(party.admin, party.say(party.admin, "/settings"), taps.GroupSet(name, value))
        party.bot.wait(60)


def test_what_is_switched_off_between_the_deploy_and_the_import_stays_off(bot, homes):
    party = bot.party(2)
    for user, text in ((party.admin, "/quiet 23-8"), *((user, "/nextgame") for user in party.users)):
        party.say(user, text)
    set_for_group(party, admins_open="1", side="B", expert="1", clock="600")
    before = stored(bot, GROUPS, party.chat.id)
    assert (before.admins_open, before.settings.expert, before.settings.quiet) == (True, True, (1380, 480))

    def meanwhile():
        party.say(party.users[1], "/nextgame off")
        party.say(party.admin, "/quiet off")
        set_for_group(party, admins_open="0", expert="0")
        party.open(side="B")
        party.tap(party.host, party.lobby, taps.Set(party.table.id, "side", "A"))

    homes.move_to_aws(meanwhile)
    for _ in range(2):
        group = stored(bot, GROUPS, party.chat.id)
        assert (group.settings, group.admins_open) == (Settings(clock=600), False)
        assert [person.name for person in group.waiting] == ["Ann"]
        homes.restore("--overwrite")


def test_what_an_old_home_remembers_does_not_undo_the_backups_newer_choices(bot, homes):
    party = bot.party(2)
    ann, bob = party.users
    party.say(ann, "/nextgame")
    party.say(bob, "/nextgame off")
    set_for_group(party, side="A", expert="1")
    old_home = dict(bot.store.items)
    party.say(ann, "/nextgame off")
    party.say(bob, "/nextgame")
    set_for_group(party, side="B", expert="0")
    homes.back_up()
    bot.store.items = old_home
    set_for_group(party, clock="600")
    homes.restore("--overwrite")
    group = stored(bot, GROUPS, party.chat.id)
    assert group.settings == Settings(side="B", clock=600)
    assert [person.name for person in group.waiting] == ["Bob"]


def test_forgetting_erases_that_someone_switched_a_request_off(bot, homes):
    party = bot.party(2)
    party.say(party.host, "/nextgame off")
    assert traces(bot, party.host) == {"group"}
    homes.back_up()
    forget(party, party.host)
    assert traces(bot, party.host) == set()
    homes.restore("--overwrite")
    assert traces(bot, party.host) == set()


def test_moving_back_revives_nothing_that_was_changed_or_fulfilled_on_aws(bot, homes):
    party = bot.party(2).open(side="B")
    party.say(party.admin, "/nextgame")
    homes.move_to_aws()
    party.users.append(party.admin)
    party.tap(party.admin, party.lobby, taps.Lobby(party.table.id, "join"))
    party.tap(party.host, party.lobby, taps.Set(party.table.id, "side", "A"))
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "begin"))
    bot.wait(10)
    homes.move_back()
    group = stored(bot, GROUPS, party.chat.id)
    assert (group.settings.side, group.waiting) == ("A", ())


def test_an_erasure_during_the_import_stands(bot, party, homes, monkeypatch):
    bob, restore_item = party.users[1], restore._restore_item
    homes.back_up()

    async def with_an_erasure_first(database, *arguments):
        await statistics.forget(services_of(database), bob.id, bot.time)
        await restore_item(database, *arguments)

    monkeypatch.setattr(restore, "_restore_item", with_an_erasure_first)
    run(import_, "backup.jsonl", "--file", "new", "--overwrite")
    assert traces(bot, bob, contents(Path("new"))) == set()


@pytest.mark.slow
def test_an_import_that_is_cut_off_at_any_write_never_shows_the_forgotten_and_can_be_finished(
    bot, party, homes, monkeypatch
):
    bob, put_over = party.users[1], SaveFile.put_over
    homes.back_up()
    bot.store.items, bot.queue.pending = {}, []
    forget(party, bob)
    party.users = [party.host, party.admin]
    party.begin().play()
    meanwhile = dict(bot.store.items)
    for writes in range(9):
        allowed, bot.store.items = iter(range(writes)), meanwhile
        homes.leave(homes.file)

        async def fail_soon(*arguments, allowed=allowed):
            if next(allowed, None) is None:
                raise Unavailable("cut off")
            await put_over(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(SaveFile, "put_over", fail_soon)
            run(import_, "backup.jsonl", "--file", homes.file, "--overwrite", status=1)
        move_into(bot, homes.file)
        assert traces(bot, bob) == set()
        homes.restore("--overwrite")
        assert (traces(bot, bob), games_on_the_leaderboard(party)) == (set(), {"Ann": 2, "Admin": 1})


@pytest.mark.slow
def test_a_match_goes_on_from_a_game_that_the_backup_lacks(bot, homes):
    party = short_match(bot)
    first_ending = play(party)
    homes.back_up()
    press(party, party.host, first_ending, taps.Rematch)
    play(party)
    homes.restore("--overwrite")
    press(party, party.host, first_ending, taps.Rematch)
    assert [table.match.games for table in bot.tables() if table.live] == [2]


@pytest.mark.slow
def test_a_game_that_ended_while_a_table_was_being_exported_is_counted(bot, homes):
    """The scan read the records before the game's end, and the game after it."""
    party = bot.party(2).begin(clock=0).play().begin()
    early = {key: item for key, item in bot.store.items.items() if key.sk in (RECORDS.sk, CLUBS.sk)}
    party.play()
    bot.store.items |= early
    homes.move_to_aws()
    assert games_on_the_leaderboard(party) == {"Ann": 2, "Bob": 2}


@pytest.mark.slow
def test_a_game_that_is_finished_again_after_an_import_is_listed_once(bot, homes):
    party = bot.party(2).begin(clock=0)
    homes.back_up()
    party.play()
    homes.restore("--overwrite")
    party.say(party.host, "/board")
    for user in party.users:
        party.show_hand(user)
    party.play()
    assert [past.ended_at for past in stored(bot, CLUBS, party.chat.id).recent] == [int(party.table.ended_at)]
    assert games_on_the_leaderboard(party) == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize("first", [0, 1])
def test_a_match_does_not_go_on_at_a_lobby_that_lost_the_race_for_its_room(bot, homes, first):
    party, stopped = between_games(bot, 1)
    last = party.table.id
    homes.back_up()
    both = [party.tapping(user, stopped, taps.Rematch(last)) for user in party.users[:2]]
    bot.send_together([both[first], both[1 - first]])
    bot.wait(60)
    shown = stored(bot, GAMES, last).match.next_table
    assert sum(table.live for table in bot.tables()) == 2
    homes.restore("--overwrite")
    assert stored(bot, GAMES, last).match.next_table == shown
