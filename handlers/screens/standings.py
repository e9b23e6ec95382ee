"""/stats: a person's record, and their group's leaderboard."""

from handlers.screens.language import Translator
from handlers.screens.screen import Screen, escape
from handlers.table.record import Record

LEADERS = 8


def standings(t: Translator, own: Record, group: int, members: list[Record]) -> Screen:
    lines = [t("📊 <b>{name}</b>, wins / games", name=escape(own.name))]
    kinds = ((False, t("People only")), (True, t("With computers")))
    for computers, kind in kinds:
        if own.total(computers=computers)[1]:
            creature, hunted = (
                "{}/{}".format(*own.total(computers=computers, creature=c)) for c in (True, False)
            )
            lines.append(t("{kind}: as the Creature {a}, as a Hunted {b}", kind=kind, a=creature, b=hunted))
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
