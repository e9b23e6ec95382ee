"""Play games on the rig, and follow each tap with one to the floor, so that both meet the same noise."""

import os
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from handlers.screens import taps
from local.bench import cost, waits
from local.bench.players import Lineup, play
from local.bench.rig import FLOOR, WEBHOOK, Invocation, Rig
from local.bench.sandbox import Sandbox
from local.standin import Json

AWS_LATENCY = 0.005
PRICED = Lineup(people=5, computers=0, language="en")
HEAVIEST = Lineup(people=2, computers=5, language="zh-hant")
COLD_STARTS = 9
_FLOOR_ITEM_BYTES = 2000

Figures = dict[str, float | dict[str, float]]


@dataclass
class Samples:
    """Seconds from an invocation's start until Telegram had the call that is being timed."""

    bot: list[float] = field(default_factory=list)
    floor: list[float] = field(default_factory=list)


class Stopwatch:
    def __init__(self, rig: Rig, on_update: Callable[[], object]) -> None:
        self.rig = rig
        self.on_update = on_update
        self.warm, self.cold, self.panel, self.reveal = Samples(), Samples(), Samples(), Samples()
        self.bare = Samples(self.warm.bot)
        """The same taps, beside a floor that never opens a panel."""
        self.reads: list[int] = []
        self.peak_mb = 0.0
        self.answers_behind_others = self.openings = 0
        self._reveals: list[tuple[float, int, int]] = []
        """For each round's last move: when it came, its chat, and how many calls Telegram had had."""
        self._user = rig.people.user("Floor")
        self._chat = rig.people.group(members=[self._user])
        rig.api.call("sendMessage", {"chat_id": self._chat.id, "text": "The floor's board"})
        self._board = rig.people.sees(self._user, self._chat)[-1]
        item = {"pk": {"S": "floor"}, "sk": {"S": "floor"}, "version": {"N": "1"}}
        body = {"body": {"B": os.urandom(_FLOOR_ITEM_BYTES)}}
        rig.aws.client("dynamodb").put_item(TableName=rig.aws.table_name, Item=item | body)
        self._tap_floor(rig.warm[FLOOR], {"wake", "save"})

    def send_warm(self, update: Json) -> None:
        before = next(filter(None, map(waits.saved_game, reversed(self.rig.invocations))), None)
        calls = len(self.rig.api.calls)
        invocation = self.rig.send(update)
        self.on_update()
        if "callback_query" not in update:
            return
        tapper, floor = update["callback_query"]["from"]["id"], self.rig.warm[FLOOR]
        needs, after = waits.unavoidable(invocation, tapper), waits.saved_game(invocation)
        self.warm.bot.append(waits.answer(invocation).time - invocation.began)
        self.warm.floor.append(self._tap_floor(floor, needs))
        self.bare.floor.append(
            self._tap_floor(floor, needs - {"open"}) if "open" in needs else self.warm.floor[-1]
        )
        self.openings += "open" in needs
        self.reads.append(sum(call.operation == "GetItem" for call in invocation.aws))
        self.answers_behind_others += waits.waited_for_others(invocation, tapper)
        if after and (edit := waits.panel_edit(invocation, tapper)):
            self.panel.bot.append(edit.time - invocation.began)
            self.panel.floor.append(self._tap_floor(floor, needs, "editMessageText"))
        if before and after and waits.rounds_revealed(after) > waits.rounds_revealed(before):
            self._reveals.append((invocation.began, after.room.chat, calls))
            picture = next(filter(None, map(waits.upload, reversed(self.rig.api.calls))))
            self.rig.floor_picture.write_bytes(picture)
            self.reveal.floor.append(self._tap_floor(floor, needs - {"open"}, "sendPhoto"))

    def send_some_cold(self, update: Json) -> None:
        """The first moves of a running game each go to a new process."""
        if len(self.cold.bot) == COLD_STARTS or not _is_move(update):
            self.send_warm(update)
            return
        with self.rig.sandbox(WEBHOOK) as bot, self.rig.sandbox(FLOOR) as floor:
            invocation = self.rig.send(update, bot)
            self.cold.bot.append(waits.answer(invocation).time - invocation.began)
            needs = waits.unavoidable(invocation, update["callback_query"]["from"]["id"])
            self.cold.floor.append(self._tap_floor(floor, needs))
            self.peak_mb = max(self.peak_mb, bot.peak_mb)
        self.on_update()

    def time_reveals(self) -> None:
        """From the invocation that made each due. This runs last, as the group's rate can delay a reveal."""
        self.reveal.bot = [
            waits.next_picture(self.rig.api.calls[calls:], chat).time - began
            for began, chat, calls in self._reveals
        ]

    def _tap_floor(self, floor: Sandbox, needs: set[str], timed: str = "answerCallbackQuery") -> float:
        tap = self.rig.people.tap(self._user, self._board, " ".join((timed, *needs)))
        invocation = self.rig.send(tap, floor)
        (call,) = (call for call in invocation.telegram if call.method == timed and call.status == 200)
        return call.time - invocation.began


def measure(built: Path, games: int, memory_mb: int, on_update: Callable[[], object]) -> Figures:
    rng, priced = random.Random(), []
    cpu_share = memory_mb / cost.MEMORY_MB
    with Rig(built, waits.TELEGRAM_LATENCY, AWS_LATENCY, cpu_share=cpu_share) as rig:
        watch = Stopwatch(rig, on_update)
        for _ in range(games):
            before = len(rig.invocations)
            play(rig, PRICED, watch.send_warm, rng)
            priced.append([each for each in rig.invocations[before:] if each.handler != FLOOR])
            play(rig, HEAVIEST, watch.send_some_cold, rng)
        return summarise(watch, priced, memory_mb)


def summarise(watch: Stopwatch, priced: list[list[Invocation]], memory_mb: int) -> Figures:
    rig = watch.rig
    watch.time_reveals()
    peak_mb = max(watch.peak_mb, *(box.peak_mb for name, box in rig.warm.items() if name != FLOOR))
    dearest = max(priced, key=lambda game: sum(cost.dollars(game, memory_mb).values()))
    dollars = cost.dollars(dearest, memory_mb)
    ours = [invocation for invocation in rig.invocations if invocation.handler != FLOOR]
    trips = [waits.round_trips(each.telegram) for each in ours]
    return {
        **_compare("tap_median", watch.warm, statistics.median),
        **_compare("tap_p95", watch.warm, _p95),
        **_compare("bare_median", watch.bare, statistics.median),
        **_compare("bare_p95", watch.bare, _p95),
        **_compare("panel", watch.panel, statistics.median),
        **_compare("reveal", watch.reveal, statistics.median),
        **_compare("cold", watch.cold, statistics.median),
        "slowest_reveal_ms": round(max(watch.reveal.bot) * 1000, 1),
        "longest_invocation_s": round(max(each.seconds for each in ours), 2),
        "memory_mb": round(peak_mb, 1),
        "memory_floor_mb": round(rig.warm[FLOOR].peak_mb, 1),
        "taps": len(watch.warm.bot),
        "taps_opening_a_panel": watch.openings,
        "reads_per_tap": round(statistics.mean(watch.reads), 1),
        "answers_behind_others": watch.answers_behind_others,
        "most_calls_together": max(len(trip) for each in trips for trip in each),
        "most_round_trips": max(map(len, trips)),
        "pictures": sum(bool(waits.upload(call)) for each in ours for call in each.telegram),
        "game_cost_usd": round(sum(dollars.values()), 5),
        "game_cost_parts_usd": {part: round(usd, 6) for part, usd in dollars.items()},
        "game": _count(dearest),
    }


def _is_move(update: Json) -> bool:
    return isinstance(taps.decode(update.get("callback_query", {}).get("data", "")), taps.Lay | taps.Answer)


def _p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def _compare(name: str, samples: Samples, statistic: Callable[[list[float]], float]) -> Figures:
    bot, floor = statistic(samples.bot), statistic(samples.floor)
    return {
        f"{name}_ms": round(bot * 1000, 1),
        f"{name}_floor_ms": round(floor * 1000, 1),
        f"{name}_ratio": round(bot / floor, 3),
    }


def _count(game: list[Invocation]) -> dict[str, float]:
    operations = [call.operation for invocation in game for call in invocation.aws]
    calls = [call for invocation in game for call in invocation.telegram]
    messages = sum(call.method.startswith(("send", "edit", "delete")) for call in calls)
    rounds = next(filter(None, map(waits.saved_game, reversed(game)))).begun().round
    return {
        "minutes": round((game[-1].began - game[0].began) / 60, 1),
        "updates": sum(invocation.handler == WEBHOOK for invocation in game),
        "wakeups": sum(invocation.handler != WEBHOOK for invocation in game),
        "lambda_seconds": round(sum(invocation.seconds for invocation in game), 1),
        "reads": operations.count("GetItem"),
        "writes": operations.count("PutItem"),
        "telegram_calls": len(calls),
        "rounds": rounds,
        "telegram_calls_per_round": round(len(calls) / rounds, 1),
        "messages_per_round": round(messages / rounds, 1),
    }
