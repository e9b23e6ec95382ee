"""The memory that listing and exporting take with few and many games, in a file and in moto. Linux only."""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from handlers import config, webhook
from handlers.logs import logger
from handlers.storage.games import GAMES
from local import driver
from local.aws import LocalAws
from local.lambda_events import function_url_event
from local.operator.deployed import Deployed
from local.poll.savefile import SaveFile
from local.standin import BotApi, BotApiServer, Json, People

TOKEN = "4242:scale"
MEASURED = """
import atexit, re, sys
peak = lambda: re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), file=sys.stderr))
from local.cli import main
main()
"""


def send(update: Json) -> None:
    webhook.handler(function_url_event(update, config.webhook_secret(TOKEN)), None)


def measure(games: int, *arguments: str) -> None:
    began = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, *arguments, "--json"], capture_output=True, check=True
    )
    result = json.loads(done.stdout)
    if (len(result) if isinstance(result, list) else result["items"]) < games:
        sys.exit(f"`{arguments[0]}` missed some games.")
    figures = f"{int(done.stderr.split()[-1]) / 1024:.0f} MB, {time.monotonic() - began:.1f} s"
    print(f"{games:>6,} games, {arguments[0]} {arguments[-2]}: {figures}", flush=True)


def main() -> None:
    logger.setLevel("ERROR")
    people = People(api := BotApi(TOKEN))
    with (
        LocalAws() as aws,
        BotApiServer(api) as server,
        aws.activated(BOT_TOKEN=TOKEN, TELEGRAM_API_URL=server.url, POWERTOOLS_METRICS_DISABLED="1"),
        tempfile.TemporaryDirectory() as folder,
        closing(SaveFile(Path(folder, "games"))) as saved,
        asyncio.Runner() as loop,
    ):
        users = [people.user(name) for name in ("Ann", "Bob", "Cho")]
        driver.begin_game(people, people.group(members=users), users, send)
        table = Deployed(aws.table_name, None)
        ((_, model),) = table.scan(GAMES.sk)
        stored = 0
        for games in (1_000, 10_000):
            for number in range(stored, games):
                for database in (saved, table):
                    loop.run(database.put_over(GAMES.key(number), model, 0))
            stored = games
            for where in (("--file", f"{folder}/games"), ("--table", aws.table_name)):
                measure(games, "games", "--limit", "0", *where)
                measure(games, "export", f"{folder}/backup", *where)


if __name__ == "__main__":
    main()
