"""/stats: a person's record, their group's leaderboards, and its recent games."""

from typing import Literal

from handlers.i18n.translator import Translator, later
from handlers.messages import Keyboard, Screen, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.words import gloss
from handlers.table.people.club import Club, PastGame, local_time, month_of
from handlers.table.people.record import Record

LEADERS = 8

Page = Literal["all", "month", "recent"]

_SIDES = ((True, later("as the Creature {wins}/{games}")), (False, later("as a Hunted {wins}/{games}")))
_KINDS = ((False, later("People only")), (True, later("With computers")))
_PAGES: dict[Page, str] = {
    "all": later("All time"),
    "month": later("This month"),
    "recent": later("Recent games"),
}


def standings(t: Translator, own: Record, club: Club | None, page: Page, now: float, zone: str) -> Screen:
    """A private chat has no `club`. Days and months are those of the group's time zone."""
    if club is None:
        return Screen(_own(t, own))
    tabs = tuple(
        button(t(label), taps.Stats(name), "primary" if name == page else None)
        for name, label in _PAGES.items()
    )
    if page == "recent":
        return Screen(group_page(t, club, page, now, zone), (*_replays(t, club, now), tabs))
    post = button(t("📣 Post the leaderboard to the group"), taps.Stats(page, 1))
    return Screen(f"{_own(t, own)}\n\n{group_page(t, club, page, now, zone)}", (tabs, (post,)))


def group_page(t: Translator, club: Club, page: Page, now: float, zone: str) -> str:
    if page == "recent":
        games = [_past_game(t, number, past, zone) for number, past in enumerate(club.replays(now), 1)]
        return "\n".join(
            [f"🎞 <b>{t(_PAGES[page])}</b>", *(games or [t("No game has finished here in 30 days.")])]
        )
    month = month_of(now, zone) if page == "month" else ""
    period, sections = month or t(_PAGES["all"]), []
    for computers, kind in _KINDS:
        leaders = club.leaders(month, computers, now)[:LEADERS]
        results = [(one.wins, one.games) for one in leaders]
        lines = [
            f"{1 + results.index((one.wins, one.games))}. {escape(one.name)} {one.wins}/{one.games}"
            for one in leaders
        ]
        sections += ["\n".join([f"🏆 <b>{period}</b> · {t(kind)}", *lines])] if lines else []
    return "\n\n".join(sections) or f"🏆 <b>{period}</b>\n" + t("Nobody is on this leaderboard yet.")


def _own(t: Translator, own: Record) -> str:
    lines = [t("📊 <b>{name}</b>, wins / games", name=escape(own.name))]
    for computers, kind in _KINDS:
        sides = []
        for creature, side in _SIDES:
            wins, games = own.total(computers=computers, creature=creature)
            sides += [t(side, wins=wins, games=games)] if games else []
        if sides:
            lines.append(gloss(t, t(kind), t.join(sides)))
    return "\n".join(lines if own.scores else [*lines, t("No finished games yet.")])


def _past_game(t: Translator, number: int, past: PastGame, zone: str) -> str:
    day = local_time(past.ended_at, zone).date().isoformat()
    if past.creature_won:
        result = t(
            "the Creature won in round {round}, {players} players", round=past.rounds, players=past.players
        )
    else:
        result = t(
            "the Hunted won in round {round}, {players} players", round=past.rounds, players=past.players
        )
    return f"{number}. {gloss(t, day, result)}"


def _replays(t: Translator, club: Club, now: float) -> Keyboard:
    buttons = [
        button(t("Replay {n}", n=n), taps.Replay(past.id, 0)) for n, past in enumerate(club.replays(now), 1)
    ]
    return tuple(tuple(buttons[n : n + 4]) for n in range(0, len(buttons), 4))
