"""One stack's life, by the commands in the docs, with the real SAM CLI and with IAM enforced.

The tests are its steps, and run in order and in real time. A game's clock runs while the operator works.
"""

import json
import random
import subprocess
import time
from functools import partial

import pytest

from handlers.adapters.aws import read_item
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.refusal import Denial
from handlers.table.viewing import scene_for
from local import driver
from local.standin import People
from tests.deploy.cloud import REGION, TOOLS, answers, eventually
from tests.handlers.denials import denial
from tests.handlers.storage.samples import STORED, items_of
from tests.infra.stack import source
from tests.support import TOKEN

EMAIL = "operator@example.com"
WRONG_TOKEN = "4242:Mistyped"
GAMES_PER_DAY = 8
DELETE = ("y", "y")
"""`sam delete` asks about the stack, and about its files in S3."""


class NotHandled(Exception):
    """Telegram would deliver the update again."""


class Players:
    """They reach the bot as Telegram does, with the address and the secret that the deploy registered."""

    def __init__(self, cloud, api):
        self.cloud, self.api, self.people = cloud, api, People(api)

    def send(self, update):
        webhook = self.api.world.webhook
        secret = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret_token}
        if (status := self.cloud.post(webhook.url, json=update, headers=secret)) != 200:
            raise NotHandled(status)

    def begin(self, *names, **settings):
        users = [self.people.user(name) for name in names]
        chat = self.people.group(members=users) if users[1:] else self.people.private_chat(users[0])
        driver.begin_game(self.people, chat, users, self.send, **settings)
        return Game(self, chat, users)

    def open_a_lobby(self):
        """Gives what a newcomer sees after /new."""
        user = self.people.user("Newcomer")
        self.send(self.people.say(user, self.people.private_chat(user), "/new"))
        return self.people.sees(user)[-1]


class Game:
    def __init__(self, players, chat, users):
        self.players, self.users = players, users
        self.tapper = driver.Tapper(players.people, chat, random.Random(1))
        self.id = driver.game_of(eventually(lambda: self.tapper.sees(users[0]), 20, "the board")[-1])
        self.dynamodb, self.table_name = players.cloud.client("dynamodb"), players.cloud.output("TableName")

    @property
    def table(self):
        return GAMES.decode(stored_game(self.dynamodb, self.table_name, self.id))

    def show_hands(self):
        """Everyone taps My hand, which also brings back whoever has missed several turns."""
        for user in self.users:
            # No message has buttons between a round's result and the next board.
            latest = eventually(partial(self.tapper.sees, user), 20, "the board")[-1]
            self.players.send(self.players.people.tap(user, latest, taps.encode(taps.Hand(self.id))))

    def play(self, until, seconds):
        give_up_at = time.monotonic() + seconds
        while not until():
            assert time.monotonic() < give_up_at, f"The game is still in round {self.table.state.round}."
            for user in self.users:
                if update := self.tapper.next_update(user):
                    self.players.send(update)
            time.sleep(0.1)

    def move(self):
        before = self.table.state
        self.play(lambda: self.table.state != before, 75)


def stored_game(dynamodb, table_name, game_id):
    key = {name: {"S": value} for name, value in GAMES.key(game_id)._asdict().items()}
    return read_item(dynamodb.get_item(TableName=table_name, Key=key, ConsistentRead=True)["Item"])


@pytest.fixture(scope="module")
def players(cloud, telegram):
    return Players(cloud, telegram.api)


@pytest.fixture(scope="module")
def solo(players):
    """This one is played to its end, because a game against the computer has no pause at each reveal."""
    return players.begin("Ann", clock=60)


@pytest.fixture(scope="module")
def group(players):
    return players.begin("Bob", "Cho", clock=600)


@pytest.fixture(scope="module")
def old_games(cloud):
    """Stores the samples of 0.1.0 and 0.2.0, and gives their games. Some share ids: the first wins."""
    dynamodb, table_name, items = cloud.client("dynamodb"), cloud.output("TableName"), {}
    for path in [*sorted(STORED.glob("format-*.json")), *sorted(STORED.glob("0.2.0/*.json"))]:
        taken = {key.pk for key in items}
        sample = items_of({"items": []} | json.loads(path.read_text()))
        items |= {key: item for key, item in sample.items() if key.pk not in taken}
    for key, item in items.items():
        # The samples have fixed dates, and must not have run out whenever this runs.
        numbers = {"version": item.version, "format": item.format, "expires": int(time.time()) + 86400}
        fields = {"pk": {"S": key.pk}, "sk": {"S": key.sk}, "body": {"B": item.body}}
        dynamodb.put_item(
            TableName=table_name, Item=fields | {name: {"N": str(n)} for name, n in numbers.items()}
        )
    games = {key.pk.partition("#")[2]: item for key, item in items.items() if key.sk == GAMES.sk}
    assert {item.format for item in games.values()} == {1, 2}
    return games


def test_the_template_refuses_exactly_the_regions_that_lack_function_urls():
    script = """
from cfnlint.helpers import REGIONS
from cfnlint.schema import PROVIDER_SCHEMA_MANAGER as schemas
print(*(region for region in REGIONS if "AWS::Lambda::Url" not in schemas.get_resource_types(region)))
"""
    lacking = subprocess.check_output([TOOLS / "sam" / "bin" / "python", "-c", script], text=True).split()
    (rule,) = source()["Rules"]["RegionHasFunctionUrls"]["Assertions"]
    assert sorted(rule["Assert"]["Fn::Not"][0]["Fn::Contains"][0]) == sorted(lacking)
    assert REGION not in lacking


def test_in_taipei_the_deploy_creates_nothing_and_names_a_region_that_works(cloud, terminal):
    said = terminal.run(
        "sam build && sam deploy --guided", typed=answers("ap-east-2", BotToken=TOKEN), status=1
    )
    assert "eu-central-1 (Frankfurt)" in said
    assert cloud.client("dynamodb", "ap-east-2").list_tables()["TableNames"] == []
    assert cloud.client("lambda", "ap-east-2").list_functions()["Functions"] == []


def test_a_first_deploy_with_a_wrong_token_says_so_and_leaves_no_table(cloud, terminal):
    said = terminal.run("sam deploy --guided", typed=answers(REGION, BotToken=WRONG_TOKEN), status=1)
    assert "@BotFather" in said
    assert cloud.stack()["StackStatus"] == "ROLLBACK_COMPLETE"
    terminal.run("sam delete", typed=DELETE)
    assert cloud.client("dynamodb").list_tables()["TableNames"] == []


def test_the_guided_deploy_registers_the_bot_and_saves_its_answers_outside_git(cloud, terminal, telegram):
    typed = answers(BotToken=f'"bot{TOKEN}" ', AlarmEmail=EMAIL, GamesPerDay=GAMES_PER_DAY)
    said = terminal.run("sam deploy --guided", typed=typed)
    assert "https://t.me/NotAloneBot?startgroup=true" in said
    assert telegram.api.world.webhook.url == cloud.output("WebhookUrl")
    assert telegram.api.world.commands
    assert cloud.post(cloud.output("WebhookUrl"), json={"update_id": 1}) == 401

    saved = (terminal.clone / "samconfig.toml").read_text()
    assert EMAIL in saved
    assert TOKEN not in saved
    assert terminal.git(terminal.clone, "status", "--porcelain") == ""


def test_games_begin_through_the_function_url(solo, group, telegram):
    group.play(lambda: group.table.state.round >= 2, 60)
    assert solo.table.stage == group.table.stage == "playing"
    assert any(call.method == "sendPhoto" and call.status == 200 for call in telegram.api.calls)
    assert [call.error for call in telegram.api.calls if call.error not in (None, "Unauthorized")] == []


def test_an_upgrade_in_mid_game_runs_the_new_code_on_the_same_data(cloud, terminal, group, old_games):
    before = cloud.resources()
    terminal.release("handlers/webhook.py", '"update handled"', '"update handled by the next release"')
    terminal.run("git pull --autostash && sam build && sam deploy")
    assert cloud.stack()["StackStatus"] == "UPDATE_COMPLETE"
    assert cloud.resources() == before

    group.play(lambda: group.table.state.round >= 3, 60)
    logs = terminal.run("sam logs --stack-name not-alone")
    assert "update handled by the next release" in logs
    assert TOKEN.partition(":")[2] not in logs


def test_a_deadline_passes_by_the_queue_and_the_game_is_played_to_its_end(solo):
    def timed_out():
        return any(note.kind == "timed_out" for note in scene_for(solo.table, None).notes)

    eventually(timed_out, 90, "the deadline")
    solo.show_hands()
    solo.play(lambda: solo.tapper.is_over(solo.users[0]), 150)
    assert solo.table.stage == "over"


def test_wake_ups_that_earlier_releases_queued_open_their_games(cloud, old_games):
    sqs, dynamodb, resources = cloud.client("sqs"), cloud.client("dynamodb"), cloud.resources()
    for game_id in old_games:
        sqs.send_message(QueueUrl=resources["WakeupQueue"], MessageBody=json.dumps({"game": game_id}))

    def converted():
        return {stored_game(dynamodb, resources["Table"], game).format for game in old_games} == {
            GAMES.format
        }

    eventually(converted, 30, "the old games to be converted")
    for game_id, old in old_games.items():
        now, then = GAMES.decode(stored_game(dynamodb, resources["Table"], game_id)), GAMES.decode(old)
        assert [player.name for player in now.players] == [player.name for player in then.players]


def test_the_operators_tools_find_the_stack(terminal, solo, group, old_games):
    listed = {
        game["id"]: game["stage"] for game in terminal.tool("not-alone games --stack not-alone", "--all")
    }
    assert listed.keys() == {solo.id, group.id, *old_games}
    assert (listed[solo.id], listed[group.id]) == ("over", "playing")
    assert not {"damaged", "newer"} & set(listed.values())

    total = terminal.tool("not-alone usage --days 7", "--stack not-alone")["total"]
    assert min(total["finished"], total["solo"], total["groups"]) >= 1
    assert "FIX" not in terminal.run("not-alone doctor", BOT_TOKEN=TOKEN)


def test_a_backup_brings_back_a_game_that_was_ended(terminal, players, group):
    assert terminal.tool("not-alone export backup.jsonl --stack not-alone")["items"] > 20
    assert terminal.tool("not-alone games --stack not-alone", f"{group.id} --end")["stage"] == "ended"
    assert terminal.tool("not-alone import backup.jsonl --stack not-alone --overwrite")["replaced"] >= 1
    players.send(players.people.say(group.users[0], group.tapper.chat, "/board"))
    group.show_hands()
    group.move()


def test_a_wrong_token_rolls_back_and_the_bot_plays_on(cloud, terminal, players):
    assert "@BotFather" in terminal.run("sam deploy --guided", typed=answers(BotToken=WRONG_TOKEN), status=1)
    assert cloud.stack()["StackStatus"] == "UPDATE_ROLLBACK_COMPLETE"
    secret = cloud.client("secretsmanager").get_secret_value(SecretId=cloud.resources()["TokenSecret"])
    assert TOKEN in secret["SecretString"]
    assert driver.game_of(players.open_a_lobby())


@pytest.mark.parametrize("action", ["dynamodb:GetItem", "dynamodb:PutItem", "sqs:SendMessage"])
def test_without_a_permission_no_game_begins(cloud, players, action):
    """So the steps above pass only because the template grants what the code needs."""
    iam, policy = cloud.client("iam"), {"PolicyArn": cloud.resources()["PlayPolicy"]}

    def version():
        return iam.get_policy(**policy)["Policy"]["DefaultVersionId"]

    def replace_with(document):
        old = version()
        iam.create_policy_version(**policy, PolicyDocument=document, SetAsDefault=True)
        iam.delete_policy_version(**policy, VersionId=old)

    whole = json.dumps(iam.get_policy_version(**policy, VersionId=version())["PolicyVersion"]["Document"])
    assert action in whole
    replace_with(whole.replace(action, "sts:GetCallerIdentity"))
    with pytest.raises(NotHandled, match="503"):
        players.begin("Dee")
    replace_with(whole)


def test_past_the_days_limit_no_game_opens_and_a_running_one_goes_on(terminal, players, group):
    refusals = [denial(players.open_a_lobby()) for _ in range(GAMES_PER_DAY + 1)]
    assert (refusals[0], refusals[-1]) == (None, Denial.BOT_DAILY_LIMIT)
    group.move()


def test_deleting_the_stack_removes_the_webhook_and_keeps_the_table(cloud, terminal, telegram):
    table_name = cloud.output("TableName")
    terminal.run("sam delete", typed=DELETE)
    assert telegram.api.world.webhook.url == ""
    assert cloud.client("lambda").list_functions()["Functions"] == []
    assert terminal.tool("not-alone export backup.jsonl --table", table_name)["items"] > 20
