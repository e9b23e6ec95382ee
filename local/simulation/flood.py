"""Seven quick players against Telegram's 20 messages a minute: how late do prompts and the board show?"""

import asyncio
import itertools
import random
from dataclasses import dataclass, field

import game
from handlers.messages import plain
from handlers.screens import taps
from handlers.screens.play import board
from handlers.table.scene import question
from handlers.table.viewing import scene_for
from local.simulation import checks, virtual_time
from local.simulation.cloud import Cloud, Save
from local.simulation.faults import only_errors_logged
from local.simulation.group import Group
from local.simulation.memory import MemoryStore
from local.standin import Call, Quirks


@dataclass
class Timings:
    """In seconds, over all the games measured."""

    prompt_delays: list[float] = field(default_factory=list)
    board_lags: list[float] = field(default_factory=list)
    round_lengths: list[float] = field(default_factory=list)
    throttled: int = 0
    pictures: int = 0
    suggested_private: bool = False


def measure(seeds: range, *, shared_budget: bool = False) -> Timings:
    timings = Timings()
    with only_errors_logged():
        for seed in seeds:
            virtual_time.run(_play(seed, shared_budget, timings))
    return timings


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def _play(seed: int, shared_budget: bool, timings: Timings) -> None:
    cloud = Cloud(
        random.Random(seed), MemoryStore(), Quirks(rate_limit=True, ephemeral_shares_rate=shared_budget)
    )
    group = Group(cloud, 7, photos=True)
    await group.play()
    await asyncio.sleep(120)
    checks.check_log(group)
    saves = [save for save in cloud.saves if save.table.stage == "playing"]
    done = [call for call in cloud.api.calls if call.status == 200 and "text" in call.params]
    timings.prompt_delays += _prompt_delays(saves, done, group.table.ended_at)
    timings.throttled += sum(call.status == 429 for call in cloud.api.calls)
    timings.pictures += sum(call.method == "sendPhoto" and call.status == 200 for call in cloud.api.calls)
    timings.suggested_private |= any("/settings" in call.params["text"] for call in done)
    starts = list({save.table.begun().round: save.at for save in reversed(saves)}.values())
    timings.round_lengths += [later - earlier for later, earlier in itertools.pairwise(starts)]
    if not timings.throttled:
        timings.board_lags += _board_lags(saves, done, group)


def _prompt_delays(saves: list[Save], calls: list[Call], end: float) -> list[float]:
    """From the save that asks a question until its buttons show: on the panel, or the board for a place."""
    shown: dict[object, float] = {}
    for call in calls:
        for row in call.params.get("reply_markup", {}).get("inline_keyboard", ()):
            match taps.decode(row[0].get("callback_data", "")):
                case taps.Answer() as tap:
                    shown.setdefault((tap.seat, tap.question), call.time)
                case taps.Lay() as lay:
                    shown.setdefault(lay.exploration, call.time)
    asked: dict[tuple[int, str], tuple[float, float]] = {}
    closed: dict[tuple[int, str], float] = {}
    for save in saves:
        state = save.table.begun()
        prompts = [prompt for seat in game.waiting_for(state) if (prompt := game.prompt(state, seat))]
        for key in asked.keys() - {(prompt.seat, question(prompt)) for prompt in prompts}:
            closed.setdefault(key, save.at)
        for prompt in prompts:
            on_board = prompt.kind is game.Ask.EXPLORE
            board_at = shown.get(game.view(state, None).exploration, end) if on_board else end
            asked.setdefault((prompt.seat, question(prompt)), (save.at, board_at))
    # A question that went away unseen counts as late for as long as it stood.
    return [
        max(0, min(shown.get(key, closed.get(key, end)), board_at) - at)
        for key, (at, board_at) in asked.items()
    ]


def _board_lags(saves: list[Save], calls: list[Call], group: Group) -> list[float]:
    """From each save that changes the board until the group sees that board or a later one."""
    texts = [plain(board.board(scene_for(save.table, None)).text) for save in saves]
    public = [call for call in calls if call.method in ("sendMessage", "editMessageText")]
    shown = []
    for call in public:
        text = plain(call.params["text"])
        matching = [n for n, save in enumerate(saves) if save.at <= call.time and texts[n] == text]
        if matching:
            shown.append((call.time, matching[-1]))
    last_message = next(m for m in reversed(group.chat.messages.values()) if m.buttons and not m.ephemeral)
    shown.append((last_message.sent_at, len(saves)))
    return [
        next(at for at, version in shown if version >= n) - save.at
        for n, save in enumerate(saves)
        if n == 0 or texts[n] != texts[n - 1]
    ]
