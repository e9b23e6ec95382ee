"""How many days a slow game of five takes, with and without alerts and passing card windows in advance.

Everyone is awake from 08:00 to 23:00 and looks every 2 to 4 waking hours. At a look they answer whatever
they can, ahead of their turn too, as the `normal` computer player would. Whoever is alerted looks within
5 to 60 waking minutes, which is an assumption. From the reveal on, they also plan the card that they would
play if the round ended as it stands.
"""

import random
from itertools import product
from statistics import mean, quantiles

import typer
from msgspec.structs import replace

import game
import game.ai
from game.cards import playing
from handlers.messages import Room
from handlers.table import quiet
from handlers.table.model import DAY, HOUR, Lobby, Table
from handlers.table.people import lobby
from handlers.table.scene import PASS
from handlers.table.seat import Player, Seat
from handlers.table.settings import Settings
from handlers.table.turns import drafts, moves, play, unattended, windows

PLAYERS = 5
NIGHTS = Settings(clock=43200, quiet=(23 * 60, 8 * 60))


def days(seed: int, *, alerts: bool, passes: bool) -> tuple[float, int]:
    """A game's length, and how many Hunt and Survival cards were played in it."""
    rng = random.Random(seed)
    settings = NIGHTS if alerts else replace(NIGHTS, quiet=None)
    seats = tuple(Seat(Player(user, str(user), "here")) for user in range(1, PLAYERS + 1))
    began = now = 10 * DAY + rng.uniform(8, 23) * HOUR
    blank = Table(
        id="", room=Room(-1), bot="", host=1, settings=settings, seats=seats, lobby=Lobby(creature=1)
    )
    table, alerted = lobby.begin(blank, seed, now), set()
    looks = [quiet.after(NIGHTS, now, rng.uniform(0, 3) * HOUR) for _ in seats]
    while table.live:
        fresh = [turn for turn in table.turns if alerts and turn not in alerted]
        alerted.update(fresh)
        for seat in (turn.seat for turn in fresh):
            looks[seat] = min(looks[seat], quiet.after(NIGHTS, now, rng.uniform(5, 60) * 60))
        now = min(*looks, *(table.deadline(turn) for turn in table.turns))
        table = unattended.advance(table, now, {}, print)
        if now in looks:
            seat = looks.index(now)
            table = look(table, seat, now, passes)
            looks[seat] = quiet.after(NIGHTS, now, rng.uniform(2, 4) * HOUR)
    return (now - began) / DAY, sum(action.verb is game.Verb.PLAY for action in table.log)


def look(table: Table, seat: int, now: float, passes: bool) -> Table:
    while table.live:
        in_round, planned = table.begun().round, windows.planned_by(table, seat)
        wanted = [PASS] if passes else _card_for_the_end(table, seat)
        if new := [one for one in wanted if one in windows.choices(table, seat) and one not in planned]:
            table = moves.plan(table, seat + 1, in_round, new[0], True, now)
            continue
        prompt, ahead = drafts.question_for(table, seat)
        if prompt is None or not prompt.awaited:
            break
        view = drafts.view_for(table, seat)
        action = game.ai.choose(view, "normal", play.dice(table, seat, prompt.id))
        table = play.settle(drafts.note(table, prompt, action) if ahead else play.apply(table, action), now)
    return table


def _card_for_the_end(table: Table, seat: int) -> list[str]:
    state = table.begun()
    cards = playing.plays(state, state.seats[seat], game.Phase.END)
    if state.phase is not game.Phase.RECKONING or not cards:
        return []
    prompt = game.Prompt(
        seat, 0, game.Ask.END_WINDOW, (*cards, game.Action(seat, game.Verb.PASS)), window=True
    )
    view = replace(game.view(state, seat), phase=game.Phase.END, prompt=prompt)
    card = game.ai.choose(view, "normal", play.dice(table, "plan", seat, state.round)).card
    return [card] if card else []


def main(games: int = 100) -> None:
    for alerts, passes in product((False, True), repeat=2):
        lengths, cards = zip(
            *(days(seed, alerts=alerts, passes=passes) for seed in range(games)), strict=True
        )
        low, *_, high = quantiles(lengths, n=10)
        length = f"{mean(lengths):.2f} days ({low:.1f} to {high:.1f})"
        print(f"alerts {alerts}, all pass {passes}: {length}, {mean(cards):.1f} cards played")


if __name__ == "__main__":
    typer.run(main)
