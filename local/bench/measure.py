"""Play games on the rig, and follow each tap with one to the floor, so that both meet the same noise."""

import os
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from handlers.screens import taps
from local.bench import cost
from local.bench.players import Lineup, play
from local.bench.rig import FLOOR, WEBHOOK, Invocation, Rig
from local.bench.sandbox import Sandbox
from local.standin import Call, Json

TELEGRAM_LATENCY, AWS_LATENCY = 0.050, 0.005
PRICED = Lineup(people=5, computers=0, language="en")
HEAVIEST = Lineup(people=2, computers=5, language="zh-hant")
COLD_STARTS = 9
_FLOOR_ITEM_BYTES = 2000

Figures = dict[str, float | dict[str, float]]


@dataclass
class Samples:
    """Seconds from invocation until Telegram had the answer."""

    bot: list[float] = field(default_factory=list)
    floor: list[float] = field(default_factory=list)


class Stopwatch:
    def __init__(self, rig: Rig, on_update: Callable[[], object]) -> None:
        self.rig = rig
        self.on_update = on_update
        self.warm, self.cold = Samples(), Samples()
        self.peak_mb = 0.0
        self.answers_behind_others = 0
        self._user = rig.people.user("Floor")
        rig.people.say(self._user, rig.people.private_chat(self._user), "Hello")
        item = {"pk": {"S": "floor"}, "sk": {"S": "floor"}, "version": {"N": "1"}}
        body = {"body": {"B": os.urandom(_FLOOR_ITEM_BYTES)}}
        rig.aws.client("dynamodb").put_item(TableName=rig.aws.table_name, Item=item | body)
        self._tap_floor(rig.warm[FLOOR])

    def send_warm(self, update: Json) -> None:
        invocation = self.rig.send(update)
        self.on_update()
        if "callback_query" in update:
            self.warm.bot.append(_until_answered(invocation))
            self.warm.floor.append(self._tap_floor(self.rig.warm[FLOOR]))
            self.answers_behind_others += waited_for_others(
                invocation, update["callback_query"]["from"]["id"]
            )

    def send_some_cold(self, update: Json) -> None:
        """The first moves of a running game each go to a new process."""
        if len(self.cold.bot) == COLD_STARTS or not _is_move(update):
            self.send_warm(update)
            return
        with self.rig.sandbox(WEBHOOK) as bot, self.rig.sandbox(FLOOR) as floor:
            self.cold.bot.append(_until_answered(self.rig.send(update, bot)))
            self.cold.floor.append(self._tap_floor(floor))
            self.peak_mb = max(self.peak_mb, bot.peak_mb)
        self.on_update()

    def _tap_floor(self, floor: Sandbox) -> float:
        people = self.rig.people
        return _until_answered(
            self.rig.send(people.tap(self._user, people.sees(self._user)[0], "floor"), floor)
        )


def measure(built: Path, games: int, on_update: Callable[[], object]) -> Figures:
    rng, priced = random.Random(), []
    with Rig(built, TELEGRAM_LATENCY, AWS_LATENCY) as rig:
        watch = Stopwatch(rig, on_update)
        for _ in range(games):
            before = len(rig.invocations)
            play(rig, PRICED, watch.send_warm, rng)
            priced.append([each for each in rig.invocations[before:] if each.handler != FLOOR])
            play(rig, HEAVIEST, watch.send_some_cold, rng)
        peak_mb = max(watch.peak_mb, *(box.peak_mb for name, box in rig.warm.items() if name != FLOOR))
        floor_mb = rig.warm[FLOOR].peak_mb
    dearest = max(priced, key=lambda game: sum(cost.dollars(game).values()))
    ours = [invocation for invocation in rig.invocations if invocation.handler != FLOOR]
    return {
        **_compare("tap_median", watch.warm, statistics.median),
        **_compare("tap_p95", watch.warm, lambda samples: statistics.quantiles(samples, n=20)[-1]),
        **_compare("cold", watch.cold, statistics.median),
        "memory_mb": round(peak_mb, 1),
        "memory_floor_mb": round(floor_mb, 1),
        "taps": len(watch.warm.bot),
        "answers_behind_others": watch.answers_behind_others,
        "most_calls_together": max(max(map(len, round_trips(each.telegram)), default=0) for each in ours),
        "most_round_trips": max(len(round_trips(each.telegram)) for each in ours),
        "pictures": sum(call.method == "sendPhoto" for each in ours for call in each.telegram),
        "game_cost_usd": round(sum(cost.dollars(dearest).values()), 5),
        "game_cost_parts_usd": {part: round(usd, 6) for part, usd in cost.dollars(dearest).items()},
        "game": _count(dearest),
    }


def round_trips(calls: list[Call]) -> list[list[Call]]:
    """Groups of calls that were under way together: one sent after another's reply comes a latency later."""
    trips: list[list[Call]] = []
    for call in calls:
        if trips and call.time - trips[-1][0].time < TELEGRAM_LATENCY:
            trips[-1].append(call)
        else:
            trips.append([call])
    return trips


def waited_for_others(invocation: Invocation, tapper: int) -> bool:
    """Whether a message that is not the tapper's own had gone and come back before the answer went."""
    sent_by = _answer(invocation).time - TELEGRAM_LATENCY
    return any(
        call.time <= sent_by and not call.method.startswith("get") and _receiver(call) != tapper
        for call in invocation.telegram
    )


def _receiver(call: Call) -> object:
    return call.params.get("ephemeral_message_parameters", call.params).get("receiver_user_id")


def _answer(invocation: Invocation) -> Call:
    for call in invocation.telegram:
        if call.method == "answerCallbackQuery" and call.status == 200:
            return call
    raise RuntimeError(f"{invocation.handler} left a tap unanswered.")


def _until_answered(invocation: Invocation) -> float:
    return _answer(invocation).time - invocation.began


def _is_move(update: Json) -> bool:
    return isinstance(taps.decode(update.get("callback_query", {}).get("data", "")), taps.Lay | taps.Answer)


def _compare(name: str, samples: Samples, statistic: Callable[[list[float]], float]) -> Figures:
    bot, floor = statistic(samples.bot), statistic(samples.floor)
    return {
        f"{name}_ms": round(bot * 1000, 1),
        f"{name}_floor_ms": round(floor * 1000, 1),
        f"{name}_ratio": round(bot / floor, 3),
    }


def _count(game: list[Invocation]) -> dict[str, float]:
    operations = [call.operation for invocation in game for call in invocation.aws]
    return {
        "minutes": round((game[-1].began - game[0].began) / 60, 1),
        "updates": sum(invocation.handler == WEBHOOK for invocation in game),
        "wakeups": sum(invocation.handler != WEBHOOK for invocation in game),
        "lambda_seconds": round(sum(invocation.seconds for invocation in game), 1),
        "reads": operations.count("GetItem"),
        "writes": operations.count("PutItem"),
        "telegram_calls": sum(len(invocation.telegram) for invocation in game),
    }
