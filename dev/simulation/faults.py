"""One seeded sitting under faults and incidents, and the checks afterwards."""

import asyncio
import math
import random
from collections import Counter
from dataclasses import dataclass, field

from dev.simulation import advice, checks, deadlines, display, leaks, routing
from dev.simulation.cloud import Cloud
from dev.simulation.group import NAMES, Broken, Group, gather, require
from dev.simulation.incidents import CUT_OFFS, INCIDENTS, Incident
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from dev.simulation.switches import SWITCHES
from handlers import profile
from handlers.adapters.botapi import make_bot
from handlers.i18n.languages import LANGUAGES
from handlers.screens import taps
from local.driver import carried, game_of, latest
from local.standin import InProcessRequest, Quirks

CATCH_UP_WITHIN = 600
"""Seconds that the chat gets to catch up: twice the bot's longest wait between retries."""


@dataclass
class Report:
    totals: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    incidents: Counter[str] = field(default_factory=Counter)


def run_game(
    seed: int, store: MemoryStore | None = None, *, tables: int | None = None, match: bool = False
) -> Report:
    """One chat plays a game, sometimes at two tables, with a rematch or as a match. It may raise `Broken`."""
    try:
        with advice.noted() as given:
            report = simulate(_run(random.Random(seed), store or MemoryStore(), tables, match))
        report.totals["advice followed"] = simulate(advice.follow(given))
        return report
    except Broken as broken:
        broken.add_note(f"The seed is {seed}.")
        raise


async def _run(rng: random.Random, store: MemoryStore, tables: int | None, match: bool) -> Report:
    cloud = Cloud(rng, store, _quirks(rng))
    report = Report(faults=cloud.faults)
    if rng.random() < 0.5:
        await profile.publish(make_bot(cloud.api.token, "http://stand-in", InProcessRequest(cloud.api)))
    groups = await _seat_groups(cloud, tables or (2 if rng.random() < 0.1 else 1), match)
    await _play(groups, report)
    if (groups[0].table.match or rng.random() < 0.1) and (rematch := await _rematch(groups[0])):
        report.incidents["next game of a match" if rematch.table.match else "rematch"] += 1
        await _play([rematch], report)
        groups.append(rematch)
    await asyncio.sleep(2 * 3600)
    require(cloud.idle, "a finished game stops waking up")
    for group in groups:
        require(not (found := display.differences(group)), " and ".join(found))
        checks.check_log(group)
        checks.check_ending(group)
        display.check_history(group)
        report.totals["games"] += 1
        report.totals["confirmed taps"] += checks.check_taps(group)
        report.totals["deadlines passed"] += deadlines.check(group)
        report.totals["secret cards seen by their holders"] += leaks.check(group)
        report.totals["commands beside another table"] += routing.check(group)
        report.totals["doubled boards"] += len(display.doubles(group))
    checks.check_records(groups)
    report.totals["results rated"] = checks.check_ratings(groups)
    report.totals["games that scored in a match"] = checks.check_matches(groups)
    checks.check_rate(cloud)
    report.totals["taps that expired"] = sum(delay.taken == math.inf for delay in cloud.delays)
    report.totals["messages sent"] = len(cloud.posted_by)
    return report


def _quirks(rng: random.Random) -> Quirks:
    quirks = Quirks(rate_limit=True, overall_rate_limit=True, muted_bot_can_edit=rng.random() < 0.5)
    for name, values in SWITCHES.items():
        if rng.random() < 0.25:
            setattr(quirks, name, rng.choice(values))
    quirks.ephemeral_ignored = rng.random() < 0.07
    quirks.ephemeral_error = "BOT_NOT_ADMIN" if rng.random() < 0.07 else None
    return quirks


async def _seat_groups(cloud: Cloud, tables: int, match: bool) -> list[Group]:
    """With two tables, each has its own host, some people sit at both, and both begin before any fault."""
    rng = cloud.rng
    kind = rng.choice(("supergroup", "supergroup", "group", "forum"))
    chat, everyone = gather(cloud, NAMES, forum=kind == "forum", supergroup=kind != "group")
    chat.can_send_photos = rng.random() < 0.8
    chat.admins.append(everyone[-1].id)
    topic = cloud.people.topic(chat) if chat.forum else None
    for user in everyone:
        user.language_code = rng.choice([listing.tags[0] for listing in LANGUAGES.values()])
    groups = []
    for users in (everyone, [everyone[-1], *rng.sample(everyone[:4], 4)])[:tables]:
        seats = rng.randint(2, 7 if tables == 1 else 4)
        people = min(rng.randint(1, seats), rng.randint(2, 7))
        settings = {
            "clock": rng.choice(("0", "60", "180")),
            "edition": rng.choice(("voyage", "rulebook")),
            "pace": rng.choice(("quick", "quick", "strict")),
        }
        groups.append(Group(cloud, chat, users[:people], seats - people, settings, (0.2, 8), 0.1, topic))
        groups[-1].match = people > 1 and (match or rng.random() < 0.1)
        if tables > 1:
            await groups[-1].begin()
    return groups


async def _play(groups: list[Group], report: Report) -> None:
    """Four spells of trouble, each followed by a calm in which the chat must catch up."""
    cloud, rng = groups[0].cloud, groups[0].cloud.rng
    cloud.fault_rate = rng.choice((0.003, 0.01, 0.03))
    for group in groups:
        await group.begin()
    playing = asyncio.gather(*(group.play() for group in groups))
    at_last_move = asyncio.create_task(_cut_off_at_last_move(groups[0], report))
    for _ in range(4):
        cloud.fault_rate = rng.choice((0.003, 0.01, 0.03))
        incidents = [(rng.choice(INCIDENTS), rng.choice(groups)) for _ in range(rng.randint(0, 3))]
        await asyncio.gather(
            asyncio.wait([playing], timeout=rng.uniform(60, 400)),
            *(_befall(group, incident, rng.uniform(0, 100), report) for incident, group in incidents),
        )
        if not groups[0].table.live:
            await at_last_move
        cloud.fault_rate = 0
        await _expect_to_catch_up(groups)
    await playing
    await at_last_move
    await _expect_to_catch_up(groups)


async def _befall(group: Group, incident: Incident, delay: float, report: Report) -> None:
    await asyncio.sleep(delay)
    report.incidents[incident.__name__.replace("_", " ")] += 1
    group.cloud.cut_offs += incident in CUT_OFFS
    await incident(group, group.cloud.rng.choice(group.users))
    group.cloud.cut_offs -= incident in CUT_OFFS
    group.cloud.was_cut_off |= incident in CUT_OFFS


async def _cut_off_at_last_move(group: Group, report: Report) -> None:
    if group.cloud.rng.random() < 0.2:
        while group.table.live:
            await group.cloud.next_save()
        await _befall(group, group.cloud.rng.choice(CUT_OFFS), 0, report)


async def _rematch(last: Group) -> Group | None:
    """The host plays on, under faults, and taps again while no lobby appears."""
    cloud, host = last.cloud, last.users[0]
    ending = latest(last.tapper.sees(host), taps.Rematch)
    if ending is None:
        raise Broken("a finished game gets its ending")
    button, _ = cloud.rng.choice([*carried(ending, taps.Rematch), *carried(ending, taps.StartMatch)])
    for cloud.fault_rate, patience in ((0.03, 5), (0.03, 20), (0, CATCH_UP_WITHIN)):
        last.send(cloud.people.tap(host, ending, button))
        await asyncio.sleep(patience)
        lobby = latest(cloud.people.sees(host, last.chat), taps.Lobby)
        opened = game_of(lobby) if lobby else None
        if opened and cloud.saves[opened][-1].table.lobby.rematch_of == last.game:
            break
    else:
        return None  # A stray /new has opened a lobby first.
    kicked = {player.user for player in last.table.players if player.presence == "kicked"}
    users = [user for user in last.users if user.id not in kicked][: len(NAMES)]
    if len(users) < 2 and cloud.saves[opened][-1].table.match:
        return None  # A match needs two people.
    computers = int(len(users) < len(NAMES))
    return Group(last.cloud, last.chat, users, computers, {}, last.think, last.sloppiness, last.topic, opened)


async def _expect_to_catch_up(groups: list[Group]) -> None:
    """Stop everyone tapping, and require that the chat comes to show the saved games.

    It must do so by itself, unless the bot was cut off: then one person taps one button of each game.
    """
    cloud = groups[0].cloud
    for group in groups:
        group.resting = True
    await asyncio.sleep(70)
    waited = 0
    while waited < CATCH_UP_WITHIN:
        # The clock can end a game meanwhile, and a cut-off may follow its last move.
        while cloud.cut_offs:
            await asyncio.sleep(10)
        if cloud.was_cut_off:
            cloud.was_cut_off, waited = False, 0
            for group in groups:
                group.nudge()
        await asyncio.sleep(10)
        waited += 10
        if not (found := [difference for group in groups for difference in display.differences(group)]):
            for group in groups:
                group.resting = False
            return
    raise Broken(found[0])
