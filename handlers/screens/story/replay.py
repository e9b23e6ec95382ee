"""A finished game with every secret shown, one page a round."""

from collections.abc import Iterator, Sequence
from math import ceil

from game import CREATURE, Event, Happened, Phase
from game.holdings import Holding
from handlers.i18n.translator import Translator, later
from handlers.messages import PANEL_LIMIT, Keyboard, Screen
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.layout import Section, Surface, expandable, fit, stack
from handlers.screens.picture import board as picture
from handlers.screens.play import lead, narration
from handlers.screens.report import claims
from handlers.screens.report.deeds import Deed
from handlers.screens.report.rounds import Report, holdings, reports
from handlers.screens.story import chances
from handlers.screens.story.ending import bluff_title
from handlers.table.scene import Scene

SECRET = "🤫"
_MOST_IN_ROW = 7
_PAGE = Surface(PANEL_LIMIT, needed=("round",))
_SECRET_MOVES = {
    Happened.RIVER_RETURNED: later("{who} saw the tokens and took {place} away again"),
    Happened.DREW: later("{who} secretly drew {cards}"),
    Happened.KEPT: later("{who} secretly kept {card}"),
}


def page(scene: Scene, secrets: Sequence[Event], page: int) -> Screen:
    """`secrets` is `game.secrets(state)`. Pages count from 0, and one past the end gives the last."""
    t, played, odds = Translator(scene.language), reports(scene.view, secrets), chances.of_game(scene.view)
    number, point = min(page + 1, len(played)), chances.turning_point(odds)
    round, then = played[number - 1], scene.in_round(number)
    *_, held = holdings(played[:number])
    title = t("Replay: round {n} of {rounds}", n=number, rounds=len(played))
    swing = t("📈 The Hunted's chance: {before}% → {after}%", before=odds[number - 1], after=odds[number])
    bluff = claims.best_bluff(scene, played)
    notes = [
        chances.turning_line(t, point) if number == point.round else swing,
        bluff_title(t, scene, bluff).line(t) if bluff and bluff.round == number else "",
    ]
    forms = (stack([gist, *notes, expandable(details)]) for gist, details in _forms(t, then, round, held))
    text = fit(
        _PAGE, [words.at_table(scene.chat.mark, f"🎞 <b>{title}</b>"), Section("round", next(forms), forms)]
    )
    # Both stay in place on every page, so that a thumb can keep tapping one spot.
    steps = (
        button(t("‹ Earlier"), taps.Replay(scene.game, max(number - 2, 0))),
        button(t("Later ›"), taps.Replay(scene.game, min(number, len(played) - 1))),
    )
    return Screen(text, (steps, *_jumps(scene, point, number)), picture.result(scene, number))


def _jumps(scene: Scene, point: chances.Swing, shown: int) -> Keyboard:
    """A button for each round, in even rows. Older apps show no colours, so the labels carry the marks."""
    buttons = tuple(
        button(
            f"⚡{number}" if number == point.round else f"[{number}]" if number == shown else str(number),
            taps.Replay(scene.game, number - 1),
            "primary" if number == shown else None,
        )
        for number in range(1, scene.view.round + 1)
    )
    across = ceil(len(buttons) / ceil(len(buttons) / _MOST_IN_ROW))
    return tuple(buttons[start : start + across] for start in range(0, len(buttons), across))


def _forms(t: Translator, scene: Scene, round: Report, held: list[Holding]) -> Iterator[tuple[str, str]]:
    """The round's lead and its details, ever shorter: names become badges, and then the least matters go."""
    leads = list(lead.forms(t, scene, round)) or ["", ""]
    named, unnamed = (stack(_hands(t, scene, round, held, named=named)) for named in (True, False))
    yield leads[0], f"{named}\n\n{_story(t, scene, round, round.deeds, brief=False)}"
    yield leads[0], f"{named}\n\n{_story(t, scene, round, round.deeds, brief=True)}"
    for count in range(len(round.deeds), -1, -1):
        deeds = narration.weightiest(round.deeds, count)
        yield leads[1], f"{unnamed}\n\n{_story(t, scene, round, deeds, brief=True)}"
    yield leads[-1], unnamed


def _hands(t: Translator, scene: Scene, round: Report, seats: list[Holding], *, named: bool) -> Iterator[str]:
    yield f"{SECRET} <b>{t('What everyone held')}</b>"
    for seat, held in enumerate(seats):
        parts = [words.names(t, scene, [seat]) if named else words.BADGES[seat]]
        if seat != CREATURE:
            parts += [f"{words.WILL}{held.will}", words.place_numbers(held.places)]
        parts += [words.CARD + words.card_name(t, card) for card in held.cards]
        for event in round.all(Happened.LAID, seat):
            places = words.place_labels(t, event.places) if named else words.place_numbers(event.places)
            parts.append(t("→ laid <b>{places}</b>", places=places))
        yield " ".join(parts if len(parts) > 1 else [*parts, t("held no Hunt card")])


def _story(t: Translator, scene: Scene, round: Report, deeds: Sequence[Deed], *, brief: bool) -> str:
    """These deeds as the board told them, with the secrets in between."""
    narrator, rivers = narration.Narrator(t, scene, round, brief), round.all(Happened.RIVER_RETURNED)

    def secret(event: Event) -> str:
        seats = [event.seat or CREATURE]
        return f"{SECRET} " + t(
            _SECRET_MOVES[event.kind],
            who=words.badges(seats) if brief else words.names(t, scene, seats),
            place=words.place_label(t, event.place),
            card=words.card_name(t, event.card),
            cards=words.card_names(t, event.cards),
        )

    return stack(
        [
            *narrator.lines([deed for deed in deeds if deed.phase < Phase.RECKONING]),
            *map(secret, rivers),
            *narrator.lines([deed for deed in deeds if deed.phase >= Phase.RECKONING]),
            "…" if len(deeds) < len(round.deeds) else "",
            *(secret(event) for event in round.secrets if event not in rivers),
            narration.claims_line(t, scene, round),
            f"<b>{words.still_to_go(t, round.summary.rescue_left, round.summary.assimilation_left)}</b>",
        ]
    )
