"""`not-alone arena`."""

from typing import Annotated

import typer

from game import MAX_PLAYERS, MIN_PLAYERS, Edition, Team

MOST_GAMES = 1_000_000


def arena(
    first: Annotated[str, typer.Argument(help="The policy whose wins are counted.")] = "hard",
    second: Annotated[str, typer.Argument(help="Its opponent.")] = "normal",
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="Rounded up, so that every kind of table has as many.")
    ] = 2000,
    players: Annotated[
        list[int] | None,
        typer.Option(min=MIN_PLAYERS, max=MAX_PLAYERS, help="May be repeated.", show_default="2, 4 and 7"),
    ] = None,
    edition: Annotated[Edition | None, typer.Option(show_default="both")] = None,
    side: Annotated[
        Team | None, typer.Option("--as", help="The first policy's side.", show_default="both")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 1,
    study: Annotated[int, typer.Option(min=1, max=20_000, help="Games that a learner watches first.")] = 1000,
    claims: Annotated[bool, typer.Option(help="Whether the Hunted may talk, as at a table.")] = True,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play a seeded match between two computer players.

    The policies are random, easy, normal and hard, and for experiments:

    hard-blind: does not read habits.
    hard-likeliest: always takes its likeliest choice.
    hard-untuned: has no trained model, and judges by the two tracks alone.
    hard-hasty: misjudges cards and powers as normal does.
    greedy: as a Hunted, always takes the most useful place.
    hard-dice: picks its places evenly at random.
    hard-deaf: ignores claims, and makes none.
    hard-talking: the same as hard.
    truthful, liar: always claim their own place, or never.
    sly: tells the truth, except at 1 Will or near the end.
    turncoat, convert: tell the truth for three rounds and then lie, or the reverse.
    babbler: claims at random, and steps around a Creature that would believe it.
    schemer: works out how hard leans, and claims and hides so as to mislead it most.
    sleeper, mole: tell the truth, or lie, until hard has much to risk, and then scheme.
    follow-first, follow-last, follow-in-turn: hard Hunted who copy that seat's card.
    follow-fewest: they copy whoever has the fewest cards.
    follow-at-times: they copy the first seat in two rounds out of three.
    follow-normal, follow-dice: normal or hard-dice Hunted who copy the first seat's card.
    learner: studies its opponent's places first, and answers them.
    insider: a learner that also knows the chances that hard works out.
    """
    from local.arena.match import Match
    from local.arena.policies import LEARNERS, POLICIES
    from local.arena.report import show

    known = (*POLICIES, *LEARNERS)
    first, second = first.strip().lower(), second.strip().lower()
    for name in (first, second):
        if name not in known:
            raise typer.BadParameter(f"there is no policy {name!r}. Choose from {', '.join(known)}.")
    if first in LEARNERS and second in LEARNERS:
        raise typer.BadParameter("a learner needs a finished opponent to study, not another learner.")
    match = Match(
        first,
        second,
        games,
        seed,
        tuple(sorted(set(players or (2, 4, 7)))),
        (edition,) if edition else tuple(Edition),
        (side,) if side else tuple(Team),
        study,
        claims,
    )
    show(match, jobs, as_json)
