"""In random games every lesson is true of the real state, and nobody chooses among things unshown.

TEACHING_GAMES sets how many games the slow test plays, and FIRST_SEED where their seeds begin.
"""

import os
import random
from collections import defaultdict

import pytest

import game
from game import CREATURE, Ask, Card, Phase, Place, Token, Verb
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Room, plain, units
from handlers.screens import words
from handlers.screens.play.lessons import LESSONS
from handlers.screens.play.panel import panel
from handlers.screens.play.solo_panel import solo_photo
from handlers.table.model import Table
from handlers.table.people import lobby
from handlers.table.scene import YES, question
from handlers.table.seat import Person
from handlers.table.settings import Settings
from handlers.table.turns import guide, moves, unattended
from handlers.table.viewing import scene_for

GAMES, FIRST_SEED = int(os.environ.get("TEACHING_GAMES", 24)), int(os.environ.get("FIRST_SEED", 0))
T = Translator("en")
REACTIONS = {Card.DODGE, Card.DETECTOR, Card.HOLOGRAM, Card.WRONG_TRACK, Card.CATACLYSM, Card.DETOUR}
LAST_CARDS = {Card.STASIS, Card.TRACKING, Card.AMPLIFIER, Card.DOUBLE_BACK}


def true_lessons(table, seat, prompt):
    """For the seat's side, whether each lesson holds. It reads the state, which the guide does not."""
    state, own = table.state, table.state.seats[seat]
    kind, token = (prompt.kind, prompt.token) if prompt else (None, None)
    played = {one.effect for one in state.played}
    held = {state.hunt_discards[-1] if c is Card.FLASHBACK and state.hunt_discards else c for c in own.cards}
    has_beat = not table.room.private and table.settings.pace == "quick"
    beach_works = state.marker and Place.BEACH not in state.blocked and Card.INTERFERENCE not in played
    either = {
        "claims": table.settings.claims,
        "last_stretch": min(state.rescue_left, state.assimilation_left) <= 2,
        "wait_for_me": has_beat and not table.settings.slow and held & REACTIONS,
        "plan_card": has_beat and held & LAST_CARDS,
    }
    if seat == CREATURE:
        return either | {
            "creature_goal": True,
            "hunt": token is Token.CREATURE and all(one.laid for one in state.hunted),
            "broke_them": any(one.will < game.MAX_WILL for one in state.hunted),
            "guard_beach": beach_works and any(Place.BEACH in one.hand + one.laid for one in state.hunted),
            "hunt_card": own.cards,
            "read_discards": token is Token.CREATURE
            and any(one.discards for one in state.hunted)
            and Card.SMOKESCREEN not in played,
            "they_resist": True,
            "survival_card_met": True,
            "target": token is Token.TARGET and any(card.token is token for card in played),
            "artemia": token is Token.ARTEMIA,
        }
    return either | {
        "hunted_goal": True,
        "hide": state.phase is Phase.EXPLORATION,
        "visit": kind is Ask.VISIT and any(one.verb is not Verb.PASS for one in prompt.options),
        "collapsed": True,
        "discards": own.discards and Card.SMOKESCREEN not in played,
        "resist": state.phase is Phase.EXPLORATION and own.discards and own.will > 1,
        "give_up": state.round > 1,
        "survival_card": own.cards or kind is Ask.SHELTER,
        "hunt_card_met": True,
        "artemia_met": True,
        "marker": beach_works and state.phase is Phase.EXPLORATION and Place.BEACH in own.hand + own.laid,
    }


def explained(text, scene):
    """The places and cards whose effects a screen gives."""
    edition, lines = scene.view.options.edition, text.split("\n")
    places = {p for p in Place if any(f"{words.place_label(T, p)}: " in line for line in lines)}
    places = {
        p
        for p in places
        if p is Place.BEACH
        or words.place_gist(T, p, edition) in text
        or words.place_effect(T, p, edition) in text
    }
    return places | {card for card in Card if words.card_effect(T, card) in text}


def chosen_among(table, prompt):
    """The places and cards whose effects the choice turns on."""
    if prompt.kind is Ask.PLACE_TOKEN and prompt.token is Token.CREATURE:
        places = {place for one in table.state.hunted for place in one.hand + one.laid}
    elif prompt.kind in (Ask.PLACE_TOKEN, Ask.FORCE_FIELD, Ask.NAME_PLACE, Ask.MOVE_TOKEN, Ask.WHICH_VISIT):
        places = set()  # These turn on who is there.
    else:
        places = {place for one in prompt.options for place in (one.place, one.power)}
        places |= {one.other for one in prompt.options if one.verb is Verb.SWAP}
    return (places | {one.card for one in prompt.options}) - {None}


def begun(seed):
    """In turn: a guided game, a solo game of someone new or not, and a group of newcomers."""
    rng, kind = random.Random(seed), seed % 3
    settings = Settings(
        edition=("voyage", "rulebook")[seed // 3 % 2],
        clock=rng.choice((180, 180, 43200)) if kind == 2 else 0,
        level="easy",
        claims=rng.random() < 0.8,
    )
    room = Room(-5 if kind == 2 else 1)
    table = Table(id="abcdefgh2345", room=room, bot="Bot", host=0, settings=settings, guided=kind == 0)
    for user in range(1, rng.randint(2, 4) + 1 if kind == 2 else 2):
        table = lobby.join(table, Person(user, f"P{user}"))
        table = guide.enrol(table, user, ()) if kind != 1 or rng.random() < 0.5 else table
    return lobby.begin(table if kind == 2 else lobby.add_computer(table), seed, 0)


def fail(error):
    raise error


def play(seed):
    """Check one game, and give the lessons that it taught."""
    rng, table, now, taught, shown = random.Random(seed), begun(seed), 0, set(), defaultdict(set)
    while (table := unattended.advance(table, now, {}, fail)).live:
        seat = rng.choice(game.waiting_for(table.state))
        onlooker = rng.choice([table.seat_of(user) for user, _ in table.people])
        for reader in dict.fromkeys((onlooker, seat)):
            scene = scene_for(table, reader)
            true = true_lessons(table, reader, scene.prompt)
            assert all(true.get(name) for name in scene.lessons), (seed, scene.lessons)
            taught |= set(scene.lessons)
        text = plain((solo_photo if table.room.private else panel)(scene).text)
        assert units(text) <= PANEL_LIMIT
        shown[seat] |= explained(text, scene)
        prompt, user, now = scene.prompt, table.players[seat].user, now + 1
        if prompt is None:
            continue  # A beat passes by itself.
        assert chosen_among(table, prompt) <= shown[seat], (seed, text)
        weights = [{Verb.GIVE_UP: 0.02, Verb.RESIST: 0.3}.get(one.verb, 1) for one in prompt.options]
        action = rng.choices(prompt.options, weights)[0]
        if action.verb is Verb.LAY and not table.room.private and rng.random() < 0.5:
            table, _ = moves.lay(table, user, table.state.exploration, action.place, now)
        else:
            table, _ = moves.answer(table, user, seat, question(prompt), YES + action.code, now)
    return taught


@pytest.mark.parametrize("seed", range(3))
def test_a_few_games(seed):
    play(seed)


@pytest.mark.slow
def test_every_lesson_is_given_and_true_over_many_games():
    assert set().union(*(play(FIRST_SEED + seed) for seed in range(GAMES))) == set(LESSONS)
