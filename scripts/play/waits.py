"""How many times a round the table waits for people, one wait after another, with and without choosing ahead.

Everyone who has a question answers it in the same step, as the `normal` computer player would.
"""

from statistics import mean

import typer

import game
import game.ai
from handlers.messages import Room
from handlers.table.model import Lobby, Table
from handlers.table.people import lobby
from handlers.table.scene import YES, question
from handlers.table.seat import Player, Seat
from handlers.table.settings import Settings
from handlers.table.turns import drafts, moves, play


def waits_a_round(players: int, seed: int, *, ahead: bool) -> tuple[float, float]:
    """In the whole round, and in its Reckoning."""
    seats = tuple(Player(user, str(user), "here") for user in range(1, players + 1))
    blank = Table(
        id="",
        room=Room(-1),
        bot="",
        host=1,
        settings=Settings(),
        seats=tuple(map(Seat, seats)),
        lobby=Lobby(creature=1),
    )
    table, steps, in_reckoning = lobby.begin(blank, seed, 0), 0, 0
    while table.live:
        steps += 1
        in_reckoning += table.begun().phase is game.Phase.RECKONING
        answers = []
        for seat in range(players):
            prompt, early = drafts.question_for(table, seat)
            if prompt and prompt.awaited and (ahead or not early):
                view = drafts.view_for(table, seat)
                answers.append((prompt, game.ai.choose(view, "normal", play.dice(table, seat, steps))))
        # The latest seats go first: in life, they are not slower than the one whose turn it is.
        for prompt, action in reversed(answers):
            still = drafts.question_for(table, prompt.seat)[0] if table.live else None
            if still and question(still) == question(prompt) and action in still.options:
                confirmed = YES + action.code
                table, _ = moves.answer(table, prompt.seat + 1, prompt.seat, question(prompt), confirmed, 0)
    return steps / table.begun().round, in_reckoning / table.begun().round


def main(games: int = 200) -> None:
    for players in (4, 7):
        for ahead in (False, True):
            whole, reckoning = zip(
                *(waits_a_round(players, n, ahead=ahead) for n in range(games)), strict=True
            )
            label = "choosing ahead" if ahead else "in turn"
            print(
                f"{players} players, {label}: {mean(whole):.1f} a round, {mean(reckoning):.1f} in Reckoning"
            )


if __name__ == "__main__":
    typer.run(main)
