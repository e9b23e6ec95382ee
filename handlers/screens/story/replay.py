"""A finished game, page by page, with every secret shown."""

from collections.abc import Iterator, Sequence

from game import CREATURE, Cause, Event, Happened
from game.holdings import Holding, follow
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.layout import size
from handlers.screens.play import narration
from handlers.screens.story.rounds import Round, rounds
from handlers.table.scene import Scene

SECRET = "🤫"
HEADING_ROOM = 64

Section = list[str]
"""Lines of HTML that share a page if they can."""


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
    return Screen(texts[shown], (tuple(button(label, taps.Replay(scene.game, to)) for label, to in steps),))


def pages(t: Translator, scene: Scene, secrets: Sequence[Event]) -> list[str]:
    played = rounds(secrets)
    seats = [Holding() for _ in scene.seats]
    texts = []
    for round in played:
        bodies = _paginate(_sections(t, scene, round, seats))
        for part, body in enumerate(bodies, 1):
            title = t("Replay: round {n} of {rounds}", n=round.number, rounds=len(played))
            title = words.aside(t, title, f"{part}/{len(bodies)}") if len(bodies) > 1 else title
            texts.append(f"🎞 <b>{title}</b>\n\n{body}")
    return texts


def _paginate(sections: list[Section]) -> list[str]:
    room = PANEL_LIMIT - HEADING_ROOM
    bodies: list[str] = []
    for section in filter(None, sections):
        whole = "\n".join(section)
        gap = "\n\n"
        for piece in [whole] if size(whole) <= room else section:
            if bodies and size(bodies[-1] + gap + piece) <= room:
                bodies[-1] += gap + piece
            else:
                bodies.append(piece)
            gap = "\n"
    return bodies


def _sections(t: Translator, scene: Scene, round: Round, seats: list[Holding]) -> list[Section]:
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
        [*_told(t, scene, round, round.events[turned_at:]), *_draws(t, scene, round), f"<b>{standing}</b>"],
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
