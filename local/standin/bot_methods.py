"""The methods about the bot itself: who it is, its menus, and how it gets its updates."""

import itertools
import re
from collections.abc import Callable

from local.standin.wire import ApiError, Json, bad_request, optional, required, utf16_length
from local.standin.world import World

_SCOPES = {
    **dict.fromkeys(("default", "all_private_chats", "all_group_chats"), ()),
    "chat": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


def get_me(world: World, params: Json) -> Json:
    abilities = {
        "can_join_groups": True,
        "can_read_all_group_messages": False,
        "supports_inline_queries": False,
    }
    return world.bot.to_json() | abilities


def set_webhook(world: World, params: Json) -> bool:
    url, secret = optional(params, "url", str) or "", optional(params, "secret_token", str)
    connections = optional(params, "max_connections", int)
    if url and not url.startswith("https://"):
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if secret is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
        raise bad_request("secret token contains unallowed characters")
    if connections is not None and not 1 <= connections <= 100:
        raise bad_request("max_connections must be between 1 and 100")
    _allow_updates(world, params)
    if optional(params, "drop_pending_updates", bool):
        world.updates.clear()
    webhook = world.webhook
    webhook.url, webhook.secret_token, webhook.max_connections = url, secret, connections or 40
    webhook.last_error = None
    return True


def delete_webhook(world: World, params: Json) -> bool:
    return set_webhook(world, {"drop_pending_updates": params.get("drop_pending_updates")})


def get_webhook_info(world: World, params: Json) -> Json:
    webhook = world.webhook
    info: Json = {
        "url": webhook.url,
        "has_custom_certificate": False,
        "pending_update_count": len(world.updates),
    }
    if webhook.url:
        info["max_connections"] = webhook.max_connections
    if webhook.allowed_updates:
        info["allowed_updates"] = list(webhook.allowed_updates)
    if webhook.last_error:
        info["last_error_date"], info["last_error_message"] = webhook.last_error
    return info


def get_updates(world: World, params: Json) -> list[Json]:
    """A long poll waits in real seconds, whatever the stand-in's clock says."""
    offset, updates = optional(params, "offset", int) or 0, world.updates
    if not world.webhook.url:
        _allow_updates(world, params)
        while updates and updates[0]["update_id"] < offset:
            updates.popleft()
        world.lock.wait_for(lambda: updates or world.webhook.url, optional(params, "timeout", int) or 0)
    if world.webhook.url:
        raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
    return list(itertools.islice(updates, max(1, min(100, optional(params, "limit", int) or 100))))


def set_my_commands(world: World, params: Json) -> bool:
    commands = required(params, "commands", list)
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not isinstance(command, dict) or not re.fullmatch(
            "[a-z0-9_]{1,32}", required(command, "command", str)
        ):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= utf16_length(required(command, "description", str).strip()) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        optional(command, "is_ephemeral", bool)
    world.commands[_menu_key(params)] = commands
    return True


def get_my_commands(world: World, params: Json) -> list[Json]:
    """The list of exactly this scope and language, with no fallback to a wider one."""
    return world.commands.get(_menu_key(params), [])


def delete_my_commands(world: World, params: Json) -> bool:
    world.commands.pop(_menu_key(params), None)
    return True


def _menu_key(params: Json) -> tuple[str, str]:
    scope = optional(params, "scope", dict) or {"type": "default"}
    kind = required(scope, "type", str)
    if kind not in _SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    name = " ".join([kind, *(str(required(scope, field, int)) for field in _SCOPES[kind])])
    return name, _language(params)


def set_my_description(world: World, params: Json) -> bool:
    world.descriptions[_language(params)] = _description(params, "description", 512)
    return True


def set_my_short_description(world: World, params: Json) -> bool:
    world.short_descriptions[_language(params)] = _description(params, "short_description", 120)
    return True


def _allow_updates(world: World, params: Json) -> None:
    allowed = optional(params, "allowed_updates", list)
    if allowed is not None:
        world.webhook.allowed_updates = allowed


def _language(params: Json) -> str:
    code = optional(params, "language_code", str) or ""
    if not re.fullmatch("([a-z]{2})?", code):
        raise bad_request("invalid language code specified")
    return code


def _description(params: Json, name: str, limit: int) -> str:
    text = optional(params, name, str) or ""
    if utf16_length(text) > limit:
        raise bad_request(f"{name} is too long")
    return text


BOT_METHODS: dict[str, Callable[[World, Json], object]] = {
    "getMe": get_me,
    "setWebhook": set_webhook,
    "deleteWebhook": delete_webhook,
    "getWebhookInfo": get_webhook_info,
    "getUpdates": get_updates,
    "setMyCommands": set_my_commands,
    "getMyCommands": get_my_commands,
    "deleteMyCommands": delete_my_commands,
    "setMyDescription": set_my_description,
    "setMyShortDescription": set_my_short_description,
}
