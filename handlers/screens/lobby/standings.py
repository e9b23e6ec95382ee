"""/stats: a person's record, and their group's leaderboard."""

from handlers.i18n.translator import Translator, later
from handlers.messages import Screen, escape
from handlers.screens.words import gloss
from handlers.table.record import Record

LEADERS = 8

_SIDES = ((True, later("as the Creature {wins}/{games}")), (False, later("as a Hunted {wins}/{games}")))


def standings(t: Translator, own: Record, group: int, members: list[Record]) -> Screen:
    lines = [t("📊 <b>{name}</b>, wins / games", name=escape(own.name))]
    kinds = ((False, t("People only")), (True, t("With computers")))
    for computers, kind in kinds:
        sides = []
        for creature, side in _SIDES:
            wins, games = own.total(computers=computers, creature=creature)
            sides += [t(side, wins=wins, games=games)] if games else []
        if sides:
            lines.append(gloss(t, kind, t.join(sides)))
    if not own.scores:
        lines.append(t("No finished games yet."))
    for computers, kind in kinds:
        results = [(*member.total(computers=computers, group=group), member.name) for member in members]
        leaders = sorted((result for result in results if result[1]), key=lambda r: (-r[0], r[1]))[:LEADERS]
        if leaders:
            lines += ["", t("🏆 <b>This group</b> · {kind}", kind=kind)]
        for wins, games, name in leaders:
            rank = 1 + [leader[:2] for leader in leaders].index((wins, games))
            lines.append(f"{rank}. {escape(name)} {wins}/{games}")
    return Screen("\n".join(lines))
