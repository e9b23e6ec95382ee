"""/stats: a person's ratings and record, their group's leaderboards, and its recent games."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from handlers.i18n.translator import Translator, later
from handlers.messages import Keyboard, Screen, escape
from handlers.screens import taps
from handlers.screens.buttons import button
from handlers.screens.layout import stack
from handlers.screens.ratings import signed
from handlers.screens.words import BADGES, aside, gloss
from handlers.table.people.club import (
    AS_CREATURE,
    AS_HUNTED,
    RANKED,
    UNRATED,
    Club,
    PastGame,
    Standing,
    local_time,
    month_of,
)
from handlers.table.people.rating import LEVELS, SURE_AFTER
from handlers.table.people.record import OWN, Record

LEADERS = 8

Page = Literal["all", "month", "recent"]

_SIDES = ((True, later("as the Creature {wins}/{games}")), (False, later("as a Hunted {wins}/{games}")))
_KINDS = ((False, later("People only")), (True, later("With computers")))
_PAGES: dict[Page, str] = {
    "all": later("All time"),
    "month": later("This month"),
    "recent": later("Recent games"),
}


def own_page(t: Translator, own: Record) -> Screen:
    """For a private chat."""
    return Screen(_explained(t, [_own(t, own)]))


def standings(
    t: Translator, own: Record, mine: Mapping[str, Standing], club: Club, page: Page, now: float, zone: str
) -> Screen:
    """`mine` is the reader's line on each leaderboard. Days and months are those of the group's time zone."""
    tabs = tuple(
        button(t(label), taps.Stats(name), "primary" if name == page else None)
        for name, label in _PAGES.items()
    )
    if page == "recent":
        return Screen(group_page(t, club, page, now, zone), (*_replays(t, club, now), tabs))
    post = button(t("📣 Post the leaderboard to the group"), taps.Stats(page, 1))
    boards = _leaderboards(t, club, mine, page, now, zone)
    return Screen(_explained(t, [_own(t, own), *boards]), (tabs, (post,)))


def group_page(t: Translator, club: Club, page: Page, now: float, zone: str) -> str:
    if page == "recent":
        games = [_past_game(t, number, past, zone) for number, past in enumerate(club.replays(now), 1)]
        return "\n".join(
            [f"🎞 <b>{t(_PAGES[page])}</b>", *(games or [t("No game has finished here in 30 days.")])]
        )
    return _explained(t, _leaderboards(t, club, {}, page, now, zone))


class _Part(NamedTuple):
    text: str
    unsure: bool = False
    """It shows a rating with a question mark."""


def _explained(t: Translator, parts: list[_Part]) -> str:
    key = t("? means unsure: under {n} rated games.", n=SURE_AFTER)
    return stack([*(part.text for part in parts), key if any(part.unsure for part in parts) else ""], "\n\n")


def _leaderboards(
    t: Translator, club: Club, mine: Mapping[str, Standing], page: Page, now: float, zone: str
) -> list[_Part]:
    month = month_of(now, zone)
    if page == "month":
        headings = {month: t("<b>{month}</b>: points gained · wins / games", month=month)}
    else:
        headings = {
            AS_CREATURE: t("<b>Creatures here</b>: rating · wins / games"),
            AS_HUNTED: t("<b>Hunted here</b>: rating · wins / games"),
        }
    parts = [
        _ranking(f"🏆 {heading}", leaders, mine.get(board), gains=page == "month")
        for board, heading in headings.items()
        if (leaders := club.leaders(board, now))
    ]
    if page == "all" and (unrated := club.leaders(UNRATED, now)):
        people = [f"{escape(one.name)} {one.wins}/{one.games}" for one in unrated[:LEADERS]]
        people += ["…"] if len(unrated) > LEADERS else []
        parts.append(_Part(t("Not rated here yet, with wins / games: {people}", people=t.join(people))))
    period = month if page == "month" else t(_PAGES["all"])
    return parts or [_Part(f"🏆 <b>{period}</b>\n" + t("Nobody is on this leaderboard yet."))]


def _ranking(heading: str, leaders: list[Standing], mine: Standing | None, *, gains: bool) -> _Part:
    """The top of a leaderboard, and the reader's line wherever that is."""

    def line(one: Standing) -> str:
        rank = 1 + sum(other.points > one.points for other in leaders if other.user != one.user)
        place = f"{rank}." if rank <= RANKED else f"{RANKED}+"
        points = signed(one.points) if gains else _points(one.points, one.unsure)
        text = f"{place} {escape(one.name)} {points} · {one.wins}/{one.games}"
        return f"<b>{text}</b>" if mine and one.user == mine.user else text

    shown = leaders[:LEADERS]
    if mine and all(one.user != mine.user for one in shown):
        shown.append(mine)
    return _Part("\n".join([heading, *map(line, shown)]), any(one.unsure for one in shown))


def _points(points: int, unsure: bool) -> str:
    return f"{points}?" if unsure else str(points)


def _own(t: Translator, own: Record) -> _Part:
    lines, unsure = [t("📊 <b>{name}</b>, in all your games", name=escape(own.name))], False
    if not own.scores:
        return _Part("\n".join([*lines, t("No finished games yet.")]))
    for badge, creature, side in ((BADGES[0], True, t("Creature")), (BADGES[1], False, t("Hunted"))):
        rated = own.rated(OWN, creature=creature)
        rating, shown = rated.rating, t("not rated yet")
        if rating.games:
            gain, games = signed(sum(rated.latest)), len(rated.latest)
            progress = t.plural("last game {gain}", "last {n} games {gain}", games, gain=gain)
            shown = aside(t, f"<b>{_points(rating.points, rating.unsure)}</b>", progress)
            unsure |= rating.unsure
        lines.append(f"{badge} {gloss(t, side, shown)}")
    levels = {level: rating.points for level, rating in LEVELS.items()}
    lines.append(t("🤖 Easy {easy}, Normal {normal}, Hard {hard}", **levels))
    lines.append(t("<b>Wins / games</b>"))
    for computers, kind in _KINDS:
        sides = []
        for creature, side in _SIDES:
            total = own.total(computers=computers, creature=creature)
            sides += [t(side, wins=total.wins, games=total.games)] if total.games else []
        if sides:
            lines.append(gloss(t, t(kind), t.join(sides)))
    return _Part("\n".join(lines), unsure)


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
