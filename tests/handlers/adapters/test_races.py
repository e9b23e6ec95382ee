"""Seven processes tap at the same instant. RACES sets how many times."""

import asyncio
import contextlib
import multiprocessing
import os

import pytest

import game
from handlers.adapters.aws import DynamoStore
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.scene import question
from local import driver
from local.lambda_events import function_url_event
from local.standin import People
from tests.handlers.adapters.conftest import SECRET, dynamodb_at

pytestmark = pytest.mark.slow

RACES = int(os.environ.get("RACES", "8"))


def function(environment, pipe, start_line):
    os.environ.clear()
    os.environ.update(environment)
    from handlers import webhook
    from handlers.adapters import aws

    puts, put = [], aws.DynamoStore.put

    async def counting_put(store, key, item):
        puts.append(key.sk)
        await put(store, key, item)

    aws.DynamoStore.put = counting_put
    while True:
        update, racing = pipe.recv()
        puts.clear()
        if racing:
            start_line.wait(60)
        status = webhook.handler(function_url_event(update, SECRET), None)["statusCode"]
        pipe.send((status, puts.count(GAMES.sk)))


@contextlib.contextmanager
def seven_functions(environment):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "boto3", "telegram"])
    start_line, pipes, processes = context.Barrier(7), [], []
    for _ in range(7):
        ours, theirs = context.Pipe()
        pipes.append(ours)
        processes.append(context.Process(target=function, args=(environment, theirs, start_line)))
        processes[-1].start()
        theirs.close()
    try:
        yield pipes
    finally:
        for process in processes:
            process.terminate()
            process.join()


@pytest.mark.parametrize("database", ["moto", "dynalite"])
def test_seven_simultaneous_taps_are_all_kept(database, request, aws, api, variables):
    url = aws.url if database == "moto" else request.getfixturevalue("dynalite")
    store = DynamoStore(dynamodb_at(url), aws.table_name)
    api.quirks.answer_within = 120
    people = People(api)
    users = [people.user(f"P{n}") for n in range(7)]
    chat = people.group(members=users)
    environment = aws.environ(**variables, AWS_ENDPOINT_URL_DYNAMODB=url, POWERTOOLS_LOG_LEVEL="ERROR")
    with seven_functions(environment) as pipes:

        def send(update):
            pipes[0].send((update, False))
            assert pipes[0].recv()[0] == 200

        driver.begin_game(people, chat, users, send)
        message = next(m for m in people.sees(users[0], chat) if m.from_bot)
        (item,) = [
            item
            for item in dynamodb_at(url).scan(TableName=aws.table_name)["Items"]
            if item["sk"]["S"] == GAMES.sk
        ]
        key = GAMES.key(item["pk"]["S"].removeprefix("game#"))
        # With the clock off, a long run cannot reach a deadline.
        send(people.tap(users[0], message, taps.encode(taps.Set(key.pk.removeprefix("game#"), "clock", "0"))))
        start = asyncio.run(store.get(key))
        table, lost_races = GAMES.decode(start), 0
        seated = sorted(users, key=lambda user: table.seat_of(user.id))
        ready = taps.Answer(table.id, 0, question(game.prompt(table.state, 0)), "ready")
        for race in range(RACES):
            places = [1 + (race + seat) % 5 for seat in range(1, 7)]
            carried = [
                ready,
                *(taps.Lay(table.id, game.view(table.state, None).exploration, n) for n in places),
            ]
            batch = [
                people.tap(user, message, taps.encode(tap)) for user, tap in zip(seated, carried, strict=True)
            ]
            for pipe, update in zip(pipes, batch, strict=True):
                pipe.send((update, True))
            statuses, writes = zip(*(pipe.recv() for pipe in pipes), strict=True)
            lost_races += sum(writes) - 7

            saved = asyncio.run(store.get(key))
            after = GAMES.decode(saved)
            assert set(statuses) == {200}
            assert not any(people.answer_to(update).show_alert for update in batch)
            assert (len(after.log), after.state.phase) == (7, game.Phase.HUNTING)
            assert [game.view(after.state, seat).laid for seat in range(1, 7)] == [(n,) for n in places]
            asyncio.run(store.put(key, start._replace(version=saved.version + 1)))
    print(f"{database}: {RACES} races, {lost_races} writes lost a race and started over")
    assert lost_races > 0, "the taps did not overlap, so this proved nothing"
