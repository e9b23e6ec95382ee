"""`not-alone doctor`: ask Telegram how the bot is doing, and say what to do about each problem."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from local.bot_token import ask_for_token
from local.doctor.finding import Finding

if TYPE_CHECKING:
    from telegram import WebhookInfo

_REGISTER = "run `not-alone doctor --register URL` with the stack's WebhookUrl output"
_DEPLOY = f"If you have a stack, {_REGISTER}. If not, deploy one."
_LOGS = "`sam logs --stack-name not-alone`"
_REMEDIES = {
    "401": "The stack holds another token or secret. Run `sam deploy --guided` and paste this token; "
    f"if it has this one already, {_REGISTER}.",
    "403": f"The address is closed or its stack is gone. {_DEPLOY}",
    "404": f"No bot is at that address. {_DEPLOY}",
    "resolve": f"The address does not exist. {_DEPLOY}",
    "429": "Lambda is at its limit. Raise MaxConcurrency, or the account's quota of concurrent executions.",
    "503": f"The bot could not reach DynamoDB, SQS or Telegram, and asked for a retry. {_LOGS} says which.",
    "time": f"The function answered too slowly. Look for time-outs in {_LOGS}.",
}
_RECENT = timedelta(minutes=15)
_BUSY = 10
"""A working bot may have a few updates in flight at any moment."""


def doctor(
    register: Annotated[
        str | None,
        typer.Option(metavar="URL", help="First point the bot at this webhook again, as a deploy does."),
    ] = None,
    max_connections: Annotated[
        int | None,
        typer.Option(
            min=1, max=100, help="The cap for --register.", show_default="the webhook's present cap"
        ),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="The file of a `poll` that another user runs.")] = None,
    live: Annotated[
        bool, typer.Option("--live", help="Try ephemeral messages and photo edits, with you in a test group.")
    ] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Let --live pause the webhook, and then put it back.")
    ] = False,
) -> None:
    """Check the token, how updates arrive, and any backlog. Reads BOT_TOKEN, or asks for it."""
    import asyncio

    from local.doctor.live import check
    from local.doctor.session import CannotCheck
    from local.poll.locks import is_polling

    if live and register:
        raise typer.BadParameter("--live and --register are separate runs.")
    if max_connections and not register:
        raise typer.BadParameter("--max-connections goes with --register.")
    if take_over and not live:
        raise typer.BadParameter("--take-over goes with --live.")
    token = ask_for_token()
    polling = is_polling(token, file and file.expanduser())
    try:
        if not live:
            _report(asyncio.run(_examine(token, register, max_connections, polling)))
        elif polling:
            raise CannotCheck("`not-alone poll` is taking this bot's taps. Stop it for the check.")
        else:
            with closing(check(token, take_over)) as findings:
                _report(findings)
    except CannotCheck as reason:
        typer.echo(reason, err=True)
        raise typer.Exit(1) from None


def _report(findings: Iterable[Finding]) -> None:
    healthy = True
    for subject, fact, remedy in findings:
        mark = typer.style("FIX", fg="red", bold=True) if remedy else typer.style("ok ", fg="green")
        typer.echo(f"{mark} {subject}: {fact}" + (f"\n    {remedy}" if remedy else ""))
        healthy = healthy and not remedy
    if not healthy:
        raise typer.Exit(1)


async def _examine(token: str, register: str | None, cap: int | None, polling: bool) -> list[Finding]:
    from telegram import error

    from handlers.register import MENU_PATIENCE, connect, opened, publish_menus

    findings = []
    try:
        async with opened(token) as bot:
            findings.append(Finding("Token", f"belongs to @{bot.username}."))
            if bot.bot.can_join_groups is False:
                remedy = "Send /setjoingroups to @BotFather and choose Enable."
                findings.append(Finding("Groups", "the bot cannot be added to one.", remedy))
            if register:
                await connect(bot, register, cap or (await bot.get_webhook_info()).max_connections or 0)
                if not await publish_menus(bot, MENU_PATIENCE):
                    remedy = "The bot plays without them. Run this again in a few hours."
                    findings.append(Finding("Menus", "Telegram did not take them.", remedy))
            findings += _check_delivery(await bot.get_webhook_info(), polling)
    except error.InvalidToken:
        remedy = "It is mistyped or revoked. Copy it again from @BotFather (/mybots, API Token)."
        findings.append(Finding("Token", "Telegram refused it.", remedy))
    except error.BadRequest as refused:
        remedy = "Give the whole https:// address from the stack's WebhookUrl output."
        findings.append(Finding("Webhook", f"Telegram refused it: {refused.message}", remedy))
    except error.TelegramError as failed:
        remedy = "Check the network, and TELEGRAM_API_URL if you set it, then try again."
        findings.append(Finding("Telegram", f"did not answer ({type(failed).__name__}).", remedy))
    return findings


def _check_delivery(info: "WebhookInfo", polling: bool) -> Iterator[Finding]:
    from handlers.register import ALLOWED_UPDATES

    waiting = info.pending_update_count
    if polling and not info.url:
        yield Finding("Polling", "`not-alone poll` is running on this computer.")
    elif not info.url:
        remedy = f"Start `not-alone poll`, or run this where it runs. For a deployed bot, {_REGISTER}."
        yield Finding("Webhook", "none is set, and no `poll` is running here.", remedy)
    # An empty list means Telegram's default, which has all that the bot needs.
    elif missing := set(ALLOWED_UPDATES) - set(info.allowed_updates or ALLOWED_UPDATES):
        fact = f"{info.url} is not sent {', '.join(sorted(missing))}."
        yield Finding("Webhook", fact, f"Something else has changed it: {_REGISTER}.")
    else:
        yield Finding("Webhook", info.url)

    if info.url:
        yield _check_last_error(info)

    if waiting >= _BUSY or (waiting and not info.url and not polling):
        if info.url:
            cause = "Fix the last error, or raise MaxConcurrency"
        else:
            cause = "Read what `poll` prints" if polling else "Start polling or set the webhook"
        yield Finding("Backlog", f"{waiting} waiting.", f"{cause}. Telegram keeps updates for a day.")
    else:
        yield Finding("Backlog", f"{waiting} waiting.")


def _check_last_error(info: "WebhookInfo") -> Finding:
    if info.last_error_date is None:
        return Finding("Last error", "none.")
    age = max(datetime.now(UTC) - info.last_error_date, timedelta())
    text = info.last_error_message or "no reason given"
    fact = f"{text} ({age // timedelta(minutes=1)} min ago)."
    # Telegram goes on reporting an error long after it has passed.
    if age > _RECENT and not info.pending_update_count:
        return Finding("Last error", f"{fact} It has passed.")
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if sign in text.lower()), None)
    return Finding("Last error", fact, remedy or f"The function failed. {_LOGS} says where.")
