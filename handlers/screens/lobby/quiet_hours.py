"""The replies to /timezone and /quiet."""

from datetime import datetime

from handlers.i18n.translator import Translator
from handlers.messages import Button, Keyboard, Screen, clip, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.table import quiet
from handlers.table.settings import Settings

_STARTS = (22 * 60, 23 * 60, 0, 60)
_ENDS = (6 * 60, 7 * 60, 8 * 60, 9 * 60)
_USUAL = (23 * 60, 8 * 60)


def status(t: Translator, settings: Settings, now: float) -> Screen:
    local = datetime.fromtimestamp(now, quiet.zone_of(settings.zone))
    zone = t("🕰 Time zone: <b>{zone}</b>, where it is now {time}.", zone=settings.zone, time=f"{local:%H:%M}")
    hours = t(
        "🌙 Quiet hours: <b>{hours}</b>", hours=_span(settings.quiet) if settings.quiet else t("none set")
    )
    meaning = t("In quiet hours, clocks of 2 hours or more stop, and their games alert nobody.")
    how = t(
        "The host or an admin changes them: <code>/timezone London</code>, <code>/quiet 23-8</code>, "
        "<code>/quiet off</code>"
    )
    return Screen("\n".join((zone, hours, meaning, how)), _choices(t, settings.quiet))


def _choices(t: Translator, present: tuple[int, int] | None = None) -> Keyboard:
    """A row of starts and a row of ends. Each keeps the other half of the present hours, if it can."""

    def choice(sign: str, shown: int, hours: tuple[int, int], usual: tuple[int, int]) -> Button:
        hours = usual if hours[0] == hours[1] or is_too_long(hours) else hours
        return button(sign + _time(shown), taps.Quiet(*hours), "primary" if hours == present else None)

    begins, ends = present or _USUAL
    return (
        tuple(choice("🌙", at, (at, ends), (at, _USUAL[1])) for at in _STARTS),
        tuple(choice("☀️", at, (begins, at), (_USUAL[0], at)) for at in _ENDS),
        (button(t("No quiet hours"), taps.Quiet(0, 0)),),
    )


def is_too_long(hours: tuple[int, int]) -> bool:
    return (hours[1] - hours[0]) % (24 * 60) > quiet.LONGEST


def in_a_line(t: Translator, settings: Settings) -> str:
    """For the list of settings."""
    if settings.quiet is None:
        return t("🌙 /quiet stops slow clocks at night.")
    return t(
        "🌙 <b>{hours}</b>, {zone} · Slow clocks stop (/quiet).",
        hours=_span(settings.quiet),
        zone=settings.zone,
    )


def unknown_zone(t: Translator, typed: str, similar: list[str]) -> Screen:
    lines = [
        t("I know no time zone called “{typed}”, so nothing has changed.", typed=escape(clip(typed, 40)))
    ]
    if similar:
        lines += [t("Did you mean one of these?"), *(f"<code>/timezone {zone}</code>" for zone in similar)]
    else:
        lines.append(
            t(
                "Try a large city near you, as in <code>/timezone London</code>, "
                "or <code>/timezone UTC+8</code>."
            )
        )
    return Screen("\n".join(lines))


def unreadable_hours(t: Translator, typed: str) -> Screen:
    text = t(
        "I can't read “{typed}” as a start and a later end, so nothing has changed. "
        "Try <code>/quiet 23-8</code>, <code>/quiet 22:30-7:00</code> or <code>/quiet off</code>.",
        typed=escape(clip(typed, 40)),
    )
    return Screen(text, _choices(t))


def too_long(t: Translator, hours: tuple[int, int]) -> Screen:
    text = t(
        "{hours} is more than {most} hours, so nothing has changed. "
        "Give the start first, on the 24-hour clock: <code>/quiet 23-8</code>",
        hours=_span(hours),
        most=quiet.LONGEST // 60,
    )
    return Screen(text, _choices(t))


def _span(hours: tuple[int, int]) -> str:
    return "–".join(map(_time, hours))


def _time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
