"""A finished game, page by page, with every secret shown."""

from collections.abc import Iterator, Sequence

from game import CREATURE, Cause, Event, Happened
from game.holdings import Holding, follow
from handlers.i18n.translator import Translator
from handlers.messages import Screen
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.picture import board as picture
from handlers.screens.play import narration
from handlers.screens.story import claims
from handlers.screens.story.ending import bluff_title
from handlers.screens.story.paging import Section, paginate
from handlers.screens.story.rounds import Round, rounds
from handlers.table.scene import Scene

SECRET = "🤫"
PAGE_LINES = 14
"""The lines of a phone that are left for a caption, between its picture and its buttons."""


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
    return Screen(text, (buttons,), picture.result(scene, number))


def pages(t: Translator, scene: Scene, secrets: Sequence[Event]) -> list[tuple[int, str]]:
    """Each page's round and text."""
    played = rounds(secrets)
    seats = [Holding() for _ in scene.seats]
    bluff = claims.best_bluff(scene, played)
    texts = []
    for round in played:
        bodies = paginate(_sections(t, scene, round, seats, bluff), PAGE_LINES)
        for part, body in enumerate(bodies, 1):
            title = t("Replay: round {n} of {rounds}", n=round.number, rounds=len(played))
            title = words.aside(t, title, f"{part}/{len(bodies)}") if len(bodies) > 1 else title
            texts.append((round.number, f"🎞 <b>{title}</b>\n{body}"))
    return texts


def _sections(
    t: Translator, scene: Scene, round: Round, seats: list[Holding], bluff: claims.Bluff | None
) -> list[Section]:
    """The round as the board told it, with the secrets in between. It moves `seats` on to the round's end."""
    kinds = [event.kind for event in round.events]
    laid_at = kinds.index(Happened.HUNTING_BEGAN) if Happened.HUNTING_BEGAN in kinds else len(kinds)
    turned_at = kinds.index(Happened.REVEALED) if Happened.REVEALED in kinds else len(kinds)
    for event in round.events[:laid_at]:
        follow(seats, event)
    hands = [f"{SECRET} <b>{t('What everyone held')}</b>", *_hands(t, scene, round, seats)]
    for event in round.events[laid_at:]:
        follow(seats, event)
    standing = words.still_to_go(t, round.summary.rescue_left, round.summary.assimilation_left)
    return [
        _told(t, scene, round, round.events[:laid_at]),
        hands,
        [*_told(t, scene, round, round.events[laid_at:turned_at]), *_rivers(t, scene, round)],
        [
            *_told(t, scene, round, round.events[turned_at:]),
            *_draws(t, scene, round),
            *_talk(t, scene, round, bluff),
            f"<b>{standing}</b>",
        ],
    ]


def _told(t: Translator, scene: Scene, round: Round, events: tuple[Event, ...]) -> Section:
    return "\n".join(narration.story_lines(t, scene, round.events, events)).splitlines()


def _hands(t: Translator, scene: Scene, round: Round, seats: list[Holding]) -> Iterator[str]:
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


def _talk(t: Translator, scene: Scene, round: Round, bluff: claims.Bluff | None) -> Iterator[str]:
    if line := narration.claims_line(t, scene, round):
        yield line
    if bluff and bluff.round == round.number:
        yield bluff_title(t, scene, bluff).line(t)


def _rivers(t: Translator, scene: Scene, round: Round) -> Iterator[str]:
    for event in round.all(Happened.RIVER_RETURNED):
        if event.seat and event.place:
            who, place = words.who(t, scene, event.seat, marked=False), words.place_label(t, event.place)
            yield f"{SECRET} {t('{who} saw the tokens and took {place} away again', who=who, place=place)}"


def _draws(t: Translator, scene: Scene, round: Round) -> Iterator[str]:
    for event in round.events:
        if event.seat is None or event.cause is Cause.SETUP:
            continue
        if event.kind is Happened.DREW and event.cards:
            who = words.who(t, scene, event.seat, marked=False)
            cards = t.join([words.card_name(t, card) for card in event.cards])
            yield f"{SECRET} {t('{who} secretly drew {cards}', who=who, cards=cards)}"
        elif event.kind is Happened.KEPT and event.card:
            who, card = words.who(t, scene, event.seat, marked=False), words.card_name(t, event.card)
            yield f"{SECRET} {t('{who} secretly kept {card}', who=who, card=card)}"
