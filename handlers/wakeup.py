"""Lambda entry: a batch of wake-ups from SQS, for deadlines and retries."""

import asyncio
from collections.abc import Mapping
from typing import Any

import msgspec

from handlers import config, wiring
from handlers.catchup import wake
from handlers.logs import logger
from handlers.ports import Services, WakeUp


def handler(event: Mapping[str, Any], context: object) -> dict[str, object]:
    logger.clear_state()
    named = {record["messageId"]: _game_in(record.get("body", "")) for record in event["Records"]}
    failed = wiring.run(_wake_all(wiring.services(config.bot_token()), set(filter(None, named.values()))))
    return {"batchItemFailures": [{"itemIdentifier": id_} for id_, game in named.items() if game in failed]}


async def _wake_all(services: Services, game_ids: set[str]) -> set[str]:
    results = await asyncio.gather(*(wake(services, game_id) for game_id in game_ids))
    return {game_id for game_id, done in zip(game_ids, results, strict=True) if not done}


def _game_in(body: str) -> str | None:
    try:
        return msgspec.json.decode(body, type=WakeUp).game
    except (msgspec.DecodeError, RecursionError):
        logger.warning("unreadable wake-up ignored")
        return None
