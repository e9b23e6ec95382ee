"""The pages of settings: each with its present value, what that means, and a button."""

from collections.abc import Callable
from functools import partial

from handlers.i18n.translator import Translator, later
from handlers.messages import Screen
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.layout import stack
from handlers.screens.lobby import quiet_hours
from handlers.screens.words import at_table
from handlers.table.settings import CHOICES, DURING_PLAY, PAGES, Choice, Page, Settings, Trait, having, usual
from handlers.table.summary import TableSummary

_FURTHER = {
    Page.RULES: (later("📖 Rules"), later("Variants, hints and claims.")),
    Page.DISPLAY: (later("🖼 Display"), later("How hands and boards are shown.")),
}
"""The name of each page that the main one leads to, and what it holds."""


def for_table(summary: TableSummary, page: Page) -> Screen:
    t, values, game = Translator(summary.language), summary.settings, summary.game
    names = [name for name in _offered(summary.solo, page) if not summary.begun or name in DURING_PLAY]
    listing = _listing(t, values, names, partial(taps.Set, game))
    ways = _other_pages(t, page, partial(taps.SettingsPage, game))
    title = at_table(summary.mark, t("⚙️ <b>Settings</b> (host or admin: tap one)"))
    lines = [title, listing.text, ways.text]
    lines += [quiet_hours.in_a_line(t, values)] if values.slow and page is Page.MAIN else []
    lines += [rules_line(t, values)] if summary.begun and page is not Page.DISPLAY else []
    return Screen(stack(lines), (*listing.keyboard, *ways.keyboard))


def on_request(summary: TableSummary, page: Page = Page.MAIN) -> Screen:
    """The reply to /settings at a table."""
    t, screen = Translator(summary.language), for_table(summary, page)
    if page is not Page.MAIN:
        return screen
    text = screen.text + "\n" + t("Game id: <code>{id}</code>", id=summary.game)
    group = button(t("Settings for this group's next games"), taps.GroupSet("", ""))
    return Screen(text, screen.keyboard if summary.solo else (*screen.keyboard, (group,)))


def for_next_games(t: Translator, values: Settings, admins_open: bool | None, page: Page) -> Screen:
    """A private chat has no `admins_open`."""
    names = [name for name in _offered(admins_open is None, page) if name not in having(Trait.ONE_TABLE)]
    listing = _listing(t, values, names, taps.GroupSet)
    ways = _other_pages(t, page, partial(taps.GroupSet, ""))
    lines = [t("⚙️ <b>Settings for the next games here</b>"), listing.text, ways.text]
    lines += [quiet_hours.in_a_line(t, values)] if page is Page.MAIN else []
    lines += [t("An admin taps one to change it.")] if admins_open is not None else []
    keyboard = listing.keyboard
    if admins_open is not None and page is Page.MAIN:
        label = t("Who opens games: admins") if admins_open else t("Who opens games: anyone")
        keyboard += ((button(label, taps.GroupSet("admins_open", str(int(not admins_open)))),),)
    return Screen(stack(lines), (*keyboard, *ways.keyboard))


def explained(t: Translator, values: Settings, name: str) -> str:
    """The present value and what it means, as plain text."""
    choice = _present(values, name)
    return f"{t(choice.label)}\n{t(choice.meaning)}"


def unusual(t: Translator, summary: TableSummary) -> str:
    """Whoever joins should know of a 12-hour clock or another edition without opening the settings."""
    values, normal = summary.settings, usual(summary.language, solo=summary.solo)
    # The head start has a sentence of its own.
    names = [name for name in ("clock", *having(Trait.RULE)) if name != "head_start"]
    changed = [name for name in names if getattr(values, name) != getattr(normal, name)]
    return " · ".join(t(_present(values, name).label) for name in changed)


def rules_line(t: Translator, values: Settings) -> str:
    """The rules of the game in one line, without those that are switched off."""
    return " · ".join(t(_present(values, name).label) for name in having(Trait.RULE) if getattr(values, name))


def _offered(solo: bool, page: Page) -> list[str]:
    hidden = having(Trait.GROUPS_ONLY) if solo else []
    return [name for name in CHOICES if PAGES[name] is page and name not in hidden]


def _other_pages(t: Translator, page: Page, tap: Callable[[Page], taps.Tap]) -> Screen:
    """The ways on from the main page, or the way back to it."""
    if page is not Page.MAIN:
        return Screen("", ((button(t("‹ Main settings"), tap(Page.MAIN)),),))
    lines = [f"<b>{t(name)}</b> · {t(holds)}" for name, holds in _FURTHER.values()]
    buttons = tuple(button(f"{t(name)} ›", tap(other)) for other, (name, _) in _FURTHER.items())
    return Screen(stack(lines), (buttons,))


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
