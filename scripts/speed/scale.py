"""What one move costs with few and with many games stored, against moto over HTTP."""

import time
from collections import Counter
from statistics import median

from handlers import config, webhook
from handlers.screens import taps
from local import driver
from local.aws import LocalAws
from local.lambda_events import function_url_event
from local.standin import BotApi, BotApiServer, Json, People

TOKEN = "4242:scale"
MOVES = 60


def send(update: Json) -> None:
    webhook.handler(function_url_event(update, config.webhook_secret(TOKEN)), None)


def add_copies(aws: LocalAws, first: int, last: int) -> None:
    client = aws.client("dynamodb")
    items = client.scan(TableName=aws.table_name, Limit=50)["Items"]
    model = next(item for item in items if item["sk"]["S"] == "table")
    for start in range(first, last, 25):
        batch = [
            {"PutRequest": {"Item": model | {"pk": {"S": f"game#{n}"}}}} for n in range(start, start + 25)
        ]
        client.batch_write_item(RequestItems={aws.table_name: batch})


def main() -> None:
    api = BotApi(TOKEN)
    people, calls = People(api), Counter[str]()
    with (
        LocalAws(observer=lambda call: calls.update([call.operation])) as aws,
        BotApiServer(api) as server,
        aws.activated(BOT_TOKEN=TOKEN, TELEGRAM_API_URL=server.url, POWERTOOLS_METRICS_DISABLED="1"),
    ):
        stored = 0
        for games in (25, 1_000, 10_000):
            users = [people.user(name) for name in ("Ann", "Bob", "Cho")]
            chat = people.group(members=users)
            driver.begin_game(people, chat, users, send)
            add_copies(aws, stored, games)
            stored = games
            board = driver.latest(people.sees(users[0], chat), taps.Lay)
            assert board is not None
            places = [button for button, _ in driver.carried(board, taps.Lay)]
            for user in users:
                send(update := people.tap(user, board, places[0]))
                if (answer := people.answer_to(update)) and not answer.show_alert:
                    hunted = user
            calls.clear()
            times = []
            for move in range(1, MOVES + 1):
                update, began = people.tap(hunted, board, places[move % 5]), time.process_time()
                send(update)
                times.append(time.process_time() - began)
            reads, writes = calls["GetItem"] / MOVES, calls["PutItem"] / MOVES
            print(f"{games:>6,} games: {reads:.1f} reads, {writes:.1f} writes, {1000 * median(times):.0f} ms")


if __name__ == "__main__":
    from handlers.logs import logger

    logger.setLevel("ERROR")
    main()
