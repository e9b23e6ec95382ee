"""Seven quick players against Telegram's 20 messages a minute: how late do prompts and the board show?"""

import asyncio
import itertools
import math
import random
from dataclasses import dataclass, field

import game
from dev.simulation import checks, display
from dev.simulation.cloud import Cloud, Save
from dev.simulation.group import NAMES, Group, gather
from dev.simulation.leaks import taps_in
from dev.simulation.memory import MemoryStore
from dev.simulation.runner import simulate
from handlers.messages import plain
from handlers.screens import taps
from handlers.screens.play import photo
from handlers.table.model import Table
from handlers.table.scene import aiming_question, question
from handlers.table.turns import claims, windows
from handlers.table.viewing import scene_for
from local.standin import Call, Quirks, User


@dataclass
class Timings:
    """In seconds, over all the games measured."""

    prompt_delays: list[float] = field(default_factory=list)
    board_lags: list[float] = field(default_factory=list)
    reveal_delays: list[float] = field(default_factory=list)
    """One for each reveal, and infinite if it was never shown."""
    round_lengths: list[float] = field(default_factory=list)
    claims: int = 0
    held: int = 0
    refused: int = 0
    """Calls that drew a 429."""
    doubled: int = 0
    suggested_private: bool = False


def measure(seeds: range, *, shared_budget: bool = False, claim_rounds: int = 0) -> Timings:
    """In the first `claim_rounds` Explorations, every Hunted changes their claim about once a second."""
    timings = Timings()
    for seed in seeds:
        simulate(_play(seed, shared_budget, claim_rounds, timings))
    return timings


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def _play(seed: int, shared_budget: bool, claim_rounds: int, timings: Timings) -> None:
    cloud = Cloud(
        random.Random(seed), MemoryStore(), Quirks(rate_limit=True, ephemeral_shares_rate=shared_budget)
    )
    group = Group(cloud, *gather(cloud, NAMES))
    await group.begin()
    await asyncio.gather(group.play(), *(_keep_claiming(group, user, claim_rounds) for user in group.users))
    await asyncio.sleep(120)
    checks.check_log(group)
    display.check_history(group)
    timings.claims += sum(a.table.claims != b.table.claims for a, b in itertools.pairwise(group.saves))
    saves = [save for save in group.saves if save.table.stage == "playing"]
    done = [call for call in cloud.api.calls if call.status == 200 and call.html]
    timings.prompt_delays += [delay for _, delay in prompt_delays(group)]
    timings.held += sum(call.held > 0 for call in cloud.api.calls)
    timings.refused += sum(call.status == 429 for call in cloud.api.calls)
    timings.doubled += len(display.doubles(group))
    timings.suggested_private |= display.delivery_of(group).throttled
    timings.round_lengths += round_lengths(group)
    if not shared_budget:
        public = [call for call in done if call.params.get("chat_id") == group.chat.id]
        captions = [plain(photo.board(scene_for(save.table, None)).text) for save in saves]
        versions = _versions_shown(saves, captions, public)
        ending = next(m for m in reversed(group.chat.messages.values()) if m.buttons and not m.ephemeral)
        timings.board_lags += _board_lags(saves, captions, [*versions, (ending.sent_at, len(saves))])
        timings.reveal_delays += _reveal_delays(group, saves, public, versions)


async def _keep_claiming(group: Group, user: User, rounds: int) -> None:
    rng = random.Random(user.id)
    while group.table.live and group.table.begun().round <= rounds:
        table, seat, panel = group.table, group.table.seat_of(user.id), group.tapper.panel(user)
        if panel and seat is not None and (places := claims.claimable(table, seat)):
            claim = taps.Claim(table.id, table.begun().exploration, rng.choice(places))
            group.send(group.cloud.people.tap(user, panel, taps.encode(claim)))
        await asyncio.sleep(rng.uniform(0.5, 1.5))


def round_lengths(group: Group) -> list[float]:
    saves = [save for save in group.saves if save.table.stage == "playing"]
    starts = list({save.table.begun().round: save.at for save in reversed(saves)}.values())
    return [later - earlier for later, earlier in itertools.pairwise(starts)]


def prompt_delays(group: Group) -> list[tuple[float, float]]:
    """When each question was saved, and how long until its buttons showed: in the hand, or on the board."""
    saves, end = [save for save in group.saves if save.table.stage == "playing"], group.table.ended_at
    behind = group.cloud.game_behind
    calls = (
        call for call in group.cloud.api.calls if behind.get(id(call)) == group.game and call.status == 200
    )
    shown: dict[object, float] = {}
    for call in calls:
        for tap in taps_in(call):
            shown.setdefault((tap.seat, tap.question) if isinstance(tap, taps.Answer) else tap, call.time)
    asked: dict[tuple[int, str], tuple[float, float]] = {}
    closed: dict[tuple[int, str], float] = {}
    for save in saves:
        state = save.table.begun()
        prompts = [prompt for seat in game.waiting_for(state) if (prompt := game.prompt(state, seat))]
        # Placing the tokens is one question, however many taps it takes.
        open_now = {
            (
                one.seat,
                aiming_question(state.exploration) if one.kind in checks.AIMING else question(one),
            ): one
            for one in prompts
            if not windows.is_beat(save.table, one)
        }
        for key in asked.keys() - open_now.keys():
            closed.setdefault(key, save.at)
        for key in open_now.keys() - asked.keys():
            asked[key] = save.at, shown.get(_board_answer(save.table, open_now[key]), end)
    # A question that went away unseen counts as late for as long as it stood.
    return [
        (at, max(0, min(shown.get(key, closed.get(key, end)), board_at) - at))
        for key, (at, board_at) in asked.items()
    ]


def _board_answer(table: Table, prompt: game.Prompt) -> object:
    """The button with which the board asks this question too, or else something that no button is."""
    view = game.view(table.begun(), None)
    if prompt.kind is game.Ask.EXPLORE:
        return taps.Lay(table.id, view.exploration, 1)
    if prompt.kind is game.Ask.PREPARE or prompt.kind in checks.AIMING:
        return taps.Go(table.id, view.exploration, "ready" if prompt.kind is game.Ask.PREPARE else "confirm")
    return taps.Pass(table.id, len(view.journal)) if prompt.window and len(prompt.options) == 1 else prompt


def _versions_shown(saves: list[Save], captions: list[str], calls: list[Call]) -> list[tuple[float, int]]:
    """When each live board was shown, and the index of the newest save that it matches."""
    shown = []
    for call in calls:
        caption = plain(call.html)
        if matching := [n for n, save in enumerate(saves) if save.at <= call.time and captions[n] == caption]:
            shown.append((call.time, matching[-1]))
    return shown


def _board_lags(saves: list[Save], captions: list[str], shown: list[tuple[float, int]]) -> list[float]:
    """From each save that changes the caption until the group sees that board or a later one."""
    return [
        next(at for at, version in shown if version >= n) - save.at
        for n, save in enumerate(saves)
        if n == 0 or captions[n] != captions[n - 1]
    ]


def _reveal_delays(
    group: Group, saves: list[Save], calls: list[Call], shown: list[tuple[float, int]]
) -> list[float]:
    """From the save that reveals a round until its board shows the reveal, or its result."""
    revealed_at: dict[int, float] = {}
    for save in group.saves:
        for event in save.table.state.journal if save.table.state else ():
            if event.kind is game.Happened.REVEALED:
                revealed_at.setdefault(event.round, save.at)
    delays, last = [], scene_for(group.table, None)
    for number, at in revealed_at.items():
        result = plain(photo.finished_round(last, number).text)
        times = [call.time for call in calls if plain(call.html) == result]
        times += [time for time, n in shown if saves[n].at >= at and saves[n].table.begun().round == number]
        delays.append(min(times, default=math.inf) - at)
    return delays
