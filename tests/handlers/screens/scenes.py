"""Scenes of seeded random games, cut as the table cuts them."""

import random

import game
from game import Verb
from handlers.messages import units
from handlers.screens import taps
from handlers.screens.manual.manual import page
from handlers.screens.play.board import board
from handlers.screens.play.panel import panel
from handlers.table.scene import Chat, Occupant, Opened, Scene
from handlers.table.settings import Settings
from local.standin.keyboards import Button, parse_keyboard
from local.standin.markup import parse_html

GAME = "abcdefgh2345"
NAMES = ("Cleo", "Ann", "Bo", "Dev", "Eve", "Fay", "Gus")
LONGEST_NAMES = tuple(f"{'W' * 16} ({n})" for n in range(7))
LANGUAGES = ("en", "zh")


def scene_of(state, seat, language="en", names=NAMES, presence="here", draft=(), **fields):
    view = game.view(state, seat)
    preview = None if seat is None or view.prompt else game.ahead(state, seat, draft)
    return Scene(
        language=language,
        game=GAME,
        chat=Chat(
            "NotAloneBot", **{name: fields.pop(name) for name in Chat.__struct_fields__ if name in fields}
        ),
        settings=Settings(language=language, edition=view.options.edition.value),
        seats=tuple(Occupant(names[n], 100 + n, presence) for n in range(view.options.players)),
        view=view,
        prompt=view.prompt or preview,
        ahead=preview is not None,
        draft=draft,
        opened=Opened(**{name: fields.pop(name) for name in Opened.__struct_fields__ if name in fields}),
        **{"deadline": 1_800_000_000, **fields},
    )


def states(players, seed, **options):
    """Every state of a game in which cards are played eagerly and Giving Up is rare."""
    rng = random.Random(seed)
    state = game.new_game(players, seed=seed, **options)
    yield state
    while waiting := game.waiting_for(state):
        actions = game.legal_actions(state, rng.choice(waiting))
        weights = [{Verb.GIVE_UP: 0.02, Verb.RESIST: 0.3, Verb.PLAY: 3}.get(a.verb, 1) for a in actions]
        state, _ = game.reduce(state, rng.choices(actions, weights)[0])
        yield state


def buttons(screen):
    return [button for row in screen.keyboard for button in row]


def text_of(screen):
    """What a reader sees. It raises if Telegram would refuse the markup."""
    return parse_html(screen.text).plain


def labels_of(screen):
    return [button.label for button in buttons(screen)]


def assert_sendable(screen, limit):
    assert 0 < units(text_of(screen)) <= limit
    labels = labels_of(screen)
    assert len(set(labels)) == len(labels), labels
    rows = [[Button(b.label, b.data, b.url, b.style).to_json() for b in row] for row in screen.keyboard]
    parse_keyboard({"inline_keyboard": rows})
    assert all(taps.decode(button.data) for button in buttons(screen) if button.data)


def told(table, seat, language="en", **fields):
    """What a scenario's panel says to a seat who has tapped More, or its board for None."""
    return text_of(
        (board if seat is None else panel)(
            scene_of(table.state, seat, language, **{"unfolded": True, **fields})
        )
    )


def open_page(name, language="en", edition="voyage"):
    return page(taps.Manual(language, edition, name))


def tapped(screen):
    return [taps.decode(button.data) for button in buttons(screen) if button.data]
