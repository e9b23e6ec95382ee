"""One seeded game under faults, and the checks afterwards."""

import asyncio
import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from handlers.logs import logger
from local.simulation import checks, leaks, virtual_time
from local.simulation.cloud import Cloud
from local.simulation.group import Broken, Group, require
from local.simulation.memory import MemoryStore
from local.standin import Quirks

CATCH_UP_WITHIN = 600
"""Seconds that the chat gets to catch up: twice the bot's longest wait between retries."""


@dataclass(frozen=True)
class Report:
    confirmed_taps: int
    faults: dict[str, int]
    posts: int
    doubled_boards: int
    secret_cards_seen: int
    """How often the leak check saw a secret card named to its holder. Zero would mean that it is blind."""


def run_game(seed: int, store: MemoryStore | None = None) -> Report:
    """Raises `Broken`, with the seed, if a guarantee fails."""
    try:
        with only_errors_logged():
            return virtual_time.run(_run(random.Random(seed), store or MemoryStore()))
    except Broken as broken:
        raise Broken(f"seed {seed}: {broken}") from broken


@contextmanager
def only_errors_logged() -> Iterator[None]:
    """The handlers survive their own bugs by logging them, so here a logged error is a failure."""
    errors: list[logging.LogRecord] = []

    def intercept(record: logging.LogRecord) -> bool:
        errors.append(record)
        return False

    underlying, level = logging.getLogger(logger.name), logger.log_level
    underlying.addFilter(intercept)
    underlying.setLevel(logging.ERROR)
    try:
        yield
    finally:
        underlying.removeFilter(intercept)
        underlying.setLevel(level)
        if errors:
            raise Broken(f"{errors[0].msg}: {vars(errors[0]).get('error')} {vars(errors[0]).get('frames')}")


async def _run(rng: random.Random, store: MemoryStore) -> Report:
    quirks = Quirks(
        rate_limit=True,
        ephemeral_ignored=rng.random() < 0.1,
        ephemeral_shares_rate=rng.random() < 0.15,
        ephemeral_ids_reused=rng.random() < 0.5,
    )
    cloud = Cloud(rng, store, quirks)
    players = rng.randint(2, 7)
    people = rng.randint(1, players)
    settings = {
        "clock": rng.choice(("0", "0", "60", "180")),
        "edition": rng.choice(("voyage", "rulebook")),
        "pace": rng.choice(("quick", "quick", "strict")),
    }
    group = Group(
        cloud, people, players - people, settings, (0.2, 8), sloppiness=0.1, photos=rng.random() < 0.1
    )
    playing = asyncio.create_task(group.play())
    for _ in range(4):
        cloud.fault_rate = rng.choice((0.003, 0.01, 0.03))
        await asyncio.wait([playing], timeout=rng.uniform(60, 500))
        cloud.fault_rate = 0
        await _expect_to_catch_up(group)
    await playing
    await asyncio.sleep(2 * 3600)
    require(cloud.idle, "a finished game stops waking up")
    await _expect_to_catch_up(group)
    checks.check_log(group)
    confirmed = checks.check_taps(group)
    checks.check_history(group)
    cards_named = leaks.check(group)
    checks.check_records(group)
    return Report(confirmed, cloud.faults, len(cloud.posted_by), len(checks.doubles(group)), cards_named)


async def _expect_to_catch_up(group: Group) -> None:
    """Stop everyone tapping, and require that the chat comes to show the saved game by itself."""
    group.resting = True
    await asyncio.sleep(50)
    for _ in range(CATCH_UP_WITHIN // 10):
        if not (found := list(checks.differences(group))):
            group.resting = False
            return
        await asyncio.sleep(10)
    raise Broken(found[0])
