"""Lambda entry: a batch of wake-ups from SQS, for deadlines and retries."""

import asyncio
from collections.abc import Mapping
from typing import Any

import msgspec

from handlers import config, wiring
from handlers.adapters.aws import WakeUp
from handlers.catchup import catch_up
from handlers.logs import count, log_bug, logger
from handlers.ports import Services, Unavailable
from handlers.service import games
from handlers.storage.repository import NewerFormat
from handlers.table.refusal import Refused


def handler(event: Mapping[str, Any], context: object) -> dict[str, object]:
    logger.clear_state()
    named = {record["messageId"]: _game_in(record.get("body", "")) for record in event["Records"]}
    failed = wiring.run(_wake_all(wiring.services(config.bot_token()), set(filter(None, named.values()))))
    return {"batchItemFailures": [{"itemIdentifier": id_} for id_, game in named.items() if game in failed]}


async def wake(services: Services, game_id: str) -> bool:
    """False if the wake-up should come again. In the end it goes to the dead-letter queue."""
    began = services.now()
    try:
        await catch_up(services, await games.load(services, game_id), began, woken=True)
    except (Refused, NewerFormat) as error:
        logger.info("wake-up dropped", game_id=game_id, why=type(error).__name__)
    except Unavailable as fault:
        logger.warning("wake-up failed", game_id=game_id, fault=str(fault))
        count("Faults")
        return False
    except Exception as error:
        log_bug(error, game_id=game_id)
        return False
    return True


async def _wake_all(services: Services, game_ids: set[str]) -> set[str]:
    results = await asyncio.gather(*(wake(services, game_id) for game_id in game_ids))
    return {game_id for game_id, done in zip(game_ids, results, strict=True) if not done}


def _game_in(body: str) -> str | None:
    try:
        return msgspec.json.decode(body, type=WakeUp).game
    except (msgspec.DecodeError, RecursionError):
        logger.warning("unreadable wake-up ignored")
        return None
