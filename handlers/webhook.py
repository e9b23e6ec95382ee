"""Lambda entry: one Telegram update, through a Function URL."""

import base64
import binascii
import hmac
from collections.abc import Mapping
from typing import Any

from handlers import config, wiring
from handlers.chat import dispatch
from handlers.chat.incoming import updates
from handlers.logs import logger
from handlers.ports import Services

LARGEST_BODY = 1_000_000


def handler(event: Mapping[str, Any], context: object) -> dict[str, object]:
    logger.clear_state()
    offered = (event.get("headers") or {}).get("x-telegram-bot-api-secret-token")
    if not offered:
        return _status(401)
    token = config.bot_token()
    if not hmac.compare_digest(offered.encode(errors="replace"), config.webhook_secret(token).encode()):
        return _status(401)
    update = updates.parse(_body(event))
    if update is None:
        # Any other status would have Telegram send it again for a day.
        logger.warning("unreadable update ignored")
        return _status(200)
    return _status(200 if wiring.run(_handle(wiring.services(token), update)) else 503)


async def _handle(services: Services, update: updates.Update) -> bool:
    done = await dispatch.handle(services, update)
    # The chat, the game and the round are on this line only because it is logged by the same task.
    logger.info("update handled" if done else "update left for a retry")
    return done


def _body(event: Mapping[str, Any]) -> bytes:
    """Empty if it is too large or not what it claims to be."""
    text: str = event.get("body") or ""
    if len(text) > 2 * LARGEST_BODY:
        return b""
    try:
        body = base64.b64decode(text) if event.get("isBase64Encoded") else text.encode()
    except (binascii.Error, ValueError):
        return b""
    return body if len(body) <= LARGEST_BODY else b""


def _status(code: int) -> dict[str, object]:
    return {"statusCode": code, "body": ""}
