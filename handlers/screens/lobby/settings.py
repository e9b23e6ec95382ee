"""The lists of settings: each with its present value, what that means, and a button."""

from collections.abc import Callable
from functools import partial

from handlers.i18n.translator import Translator
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.lobby import quiet_hours
from handlers.screens.words import at_table
from handlers.table.settings import CHOICES, DURING_PLAY, Choice, Settings, Trait, having, usual
from handlers.table.summary import TableSummary


def for_table(summary: TableSummary) -> Screen:
    t, values = Translator(summary.language), summary.settings
    names = [name for name in _offered(summary.solo) if not summary.begun or name in DURING_PLAY]
    listing = _listing(t, values, names, partial(taps.Set, summary.game))
    lines = [at_table(summary.mark, t("⚙️ <b>Settings</b> (host or admin: tap one)")), listing.text]
    lines += [quiet_hours.in_a_line(t, values)] if values.slow else []
    lines += [rules_line(t, values)] if summary.begun else []
    return Screen("\n".join(lines), listing.keyboard)


def on_request(summary: TableSummary) -> Screen:
    """The reply to /settings at a table."""
    t, screen = Translator(summary.language), for_table(summary)
    text = screen.text + "\n" + t("Game id: <code>{id}</code>", id=summary.game)
    group = button(t("Settings for this group's next games"), taps.GroupSet("", ""))
    return Screen(text, screen.keyboard if summary.solo else (*screen.keyboard, (group,)))


def for_next_games(t: Translator, values: Settings, admins_open: bool | None) -> Screen:
    """A private chat has no `admins_open`."""
    names = [name for name in _offered(admins_open is None) if name not in having(Trait.ONE_TABLE)]
    listing = _listing(t, values, names, taps.GroupSet)
    lines = [t("⚙️ <b>Settings for the next games here</b>"), listing.text, quiet_hours.in_a_line(t, values)]
    keyboard = listing.keyboard
    if admins_open is not None:
        label = t("Who opens games: admins") if admins_open else t("Who opens games: anyone")
        keyboard += ((button(label, taps.GroupSet("admins_open", str(int(not admins_open)))),),)
        lines.append(t("An admin taps one to change it."))
    return Screen("\n".join(lines), keyboard)


def explained(t: Translator, values: Settings, name: str) -> str:
    """The present value and what it means, as plain text."""
    choice = _present(values, name)
    return f"{t(choice.label)}\n{t(choice.meaning)}"


def unusual(t: Translator, summary: TableSummary) -> str:
    """Whoever joins should know of a 12-hour clock or another edition without opening the settings."""
    values, normal = summary.settings, usual(summary.language, solo=summary.solo)
    names = [
        name for name in ("clock", *having(Trait.RULE)) if getattr(values, name) != getattr(normal, name)
    ]
    return " · ".join(t(_present(values, name).label) for name in names)


def rules_line(t: Translator, values: Settings) -> str:
    """The rules of the game in one line, without those that are switched off."""
    return " · ".join(t(_present(values, name).label) for name in having(Trait.RULE) if getattr(values, name))


def _offered(solo: bool) -> list[str]:
    return [name for name in CHOICES if not (solo and name in having(Trait.GROUPS_ONLY))]


def _present(values: Settings, name: str) -> Choice:
    return next(choice for choice in CHOICES[name] if choice.value == getattr(values, name))


def _listing(
    t: Translator, values: Settings, names: list[str], tap: Callable[[str, str], taps.Tap]
) -> Screen:
    """A line and a button for each setting. `tap` takes its name and its next value."""
    lines, buttons = [], []
    for name in names:
        choices, present = CHOICES[name], _present(values, name)
        value = choices[(choices.index(present) + 1) % len(choices)].value
        lines.append(f"<b>{t(present.label)}</b> · {t(present.meaning)}")
        buttons.append(
            button(t(present.label), tap(name, str(int(value) if isinstance(value, bool) else value)))
        )
    return Screen("\n".join(lines), tuple(tuple(buttons[n : n + 2]) for n in range(0, len(buttons), 2)))
