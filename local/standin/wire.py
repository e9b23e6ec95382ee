"""Parameters as they arrive, and errors as they leave."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

Json = dict[str, Any]
T = TypeVar("T")

# A form carries only strings. These parameters hold JSON, which is decoded.
_TYPES: Mapping[str, type] = {
    **dict.fromkeys(("chat_id", "user_id", "receiver_user_id", "message_id", "ephemeral_message_id"), int),
    **dict.fromkeys(
        ("message_thread_id", "offset", "limit", "timeout", "cache_time", "max_connections"), int
    ),
    **dict.fromkeys(("show_alert", "drop_pending_updates", "disable_notification", "protect_content"), bool),
    **dict.fromkeys(("reply_markup", "reply_parameters", "link_preview_options", "scope", "media"), dict),
    "ephemeral_message_parameters": dict,
    "allowed_updates": list,
    "commands": list,
}


class ApiError(Exception):
    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.body: Json = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def bad_request(why: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {why}", **parameters)


def forbidden(why: str) -> ApiError:
    return ApiError(403, f"Forbidden: {why}")


def too_many_requests(retry_after: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {retry_after}", retry_after=retry_after)


def decode(params: Mapping[str, Any]) -> Json:
    """The same values whether they came as a form or as JSON. What cannot be read stays text."""
    decoded = {name: value for name, value in params.items() if value is not None}
    for name, value in decoded.items():
        if isinstance(value, str) and name in _TYPES:
            try:
                decoded[name] = json.loads(value)
            except (ValueError, RecursionError):
                continue
    return decoded


def optional(params: Mapping[str, Any], name: str, kind: type[T]) -> T | None:
    value = params.get(name)
    if value is None or (isinstance(value, kind) and (kind is bool or not isinstance(value, bool))):
        return value
    raise bad_request(f'field "{name}" must be of type {kind.__name__}')


def required(params: Mapping[str, Any], name: str, kind: type[T]) -> T:
    value = optional(params, name, kind)
    if value is None:
        raise bad_request(f"{name} is empty")
    return value


def utf16_length(text: str) -> int:
    try:
        return len(text.encode("utf-16-le")) // 2
    except UnicodeEncodeError:
        raise bad_request("strings must be encoded in UTF-8") from None
