"""A finished game, page by page, with every secret shown."""

from collections.abc import Iterator, Sequence

from game import CREATURE, Event, Happened, Phase
from game.holdings import Holding
from handlers.i18n.translator import Translator, later
from handlers.messages import Screen
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.picture import board as picture
from handlers.screens.play import lead, narration
from handlers.screens.report import claims
from handlers.screens.report.rounds import Report, holdings, reports
from handlers.screens.story.ending import bluff_title
from handlers.screens.story.paging import headed, paginate
from handlers.table.scene import Scene

SECRET = "🤫"
PAGE_LINES = 14
"""The lines of a phone that are left for a caption, between its picture and its buttons."""
_SECRET_MOVES = {
    Happened.RIVER_RETURNED: later("{who} saw the tokens and took {place} away again"),
    Happened.DREW: later("{who} secretly drew {cards}"),
    Happened.KEPT: later("{who} secretly kept {card}"),
}


def page(scene: Scene, secrets: Sequence[Event], page: int) -> Screen:
    """`secrets` is `game.secrets(state)`. A page that does not exist gives the nearest one."""
    t = Translator(scene.language)
    texts = pages(t, scene, secrets)
    last = len(texts) - 1
    shown = max(0, min(page, last))
    # All four stay in place on every page, so that a thumb can keep tapping one spot.
    steps = (
        (t("« First"), 0),
        (t("‹ Earlier"), max(shown - 1, 0)),
        (t("Later ›"), min(shown + 1, last)),
        (t("Last »"), last),
    )
    number, text = texts[shown]
    buttons = tuple(button(label, taps.Replay(scene.game, to)) for label, to in steps)
    return Screen(words.at_table(scene.chat.mark, text), (buttons,), picture.result(scene, number))


def pages(t: Translator, scene: Scene, secrets: Sequence[Event]) -> list[tuple[int, str]]:
    """Each page's round and text."""
    played = reports(scene.view, secrets)
    bluff = claims.best_bluff(scene, played)
    texts = []
    for round, seats in zip(played, holdings(played), strict=True):
        title = t("Replay: round {n} of {rounds}", n=round.number, rounds=len(played))
        bodies = paginate(_paragraphs(t, scene.in_round(round.number), round, seats, bluff), PAGE_LINES)
        texts += [(round.number, text) for text in headed(t, f"🎞 <b>{title}</b>", bodies)]
    return texts


def _paragraphs(
    t: Translator, scene: Scene, round: Report, seats: list[Holding], bluff: claims.Bluff | None
) -> list[list[str]]:
    """The round as the board told it, with the secrets in between."""
    hands = [f"{SECRET} <b>{t('What everyone held')}</b>", *_hands(t, scene, round, seats)]
    standing = words.still_to_go(t, round.summary.rescue_left, round.summary.assimilation_left)
    rivers = round.all(Happened.RIVER_RETURNED)
    draws = [event for event in round.secrets if event not in rivers]

    def told(phase: Phase) -> list[str]:
        return narration.Narrator(t, scene, round).lines(
            [deed for deed in round.deeds if deed.phase is phase]
        )

    talk = narration.claims_line(t, scene, round)
    honour = bluff_title(t, scene, bluff).line(t) if bluff and bluff.round == round.number else ""
    return [
        told(Phase.EXPLORATION),
        hands,
        [*told(Phase.HUNTING), *_secret_moves(t, scene, rivers)],
        [
            next(lead.forms(t, scene, round), ""),
            *told(Phase.RECKONING),
            *_secret_moves(t, scene, draws),
            talk,
            honour,
            f"<b>{standing}</b>",
        ],
    ]


def _hands(t: Translator, scene: Scene, round: Report, seats: list[Holding]) -> Iterator[str]:
    for seat, held in enumerate(seats):
        parts = [words.who(t, scene, seat, marked=False)]
        if seat != CREATURE:
            parts += [f"{words.WILL}{held.will}", words.place_numbers(held.places)]
        parts += [words.CARD + words.card_name(t, card) for card in held.cards]
        parts += [
            t("→ laid <b>{places}</b>", places=words.place_labels(t, event.places))
            for event in round.all(Happened.LAID, seat)
        ]
        yield " ".join(parts if len(parts) > 1 else [*parts, t("held no Hunt card")])


def _secret_moves(t: Translator, scene: Scene, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.seat is not None:
            yield f"{SECRET} " + t(
                _SECRET_MOVES[event.kind],
                who=words.names(t, scene, [event.seat]),
                place=words.place_label(t, event.place),
                card=words.card_name(t, event.card),
                cards=words.card_names(t, event.cards),
            )
