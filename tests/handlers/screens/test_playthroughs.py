"""Whole random games, drawn in both languages."""

import re
from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

import game
from game import Ask, Card, Happened, Verb
from handlers.messages import NOTICE_LIMIT, PANEL_LIMIT, TEXT_LIMIT, units
from handlers.screens import taps
from handlers.screens.play import notices
from handlers.screens.play.board import BOARD_LIMIT, board, finished_round
from handlers.screens.play.panel import panel
from handlers.screens.play.private_panel import private_panel
from handlers.table.scene import Opened, question
from tests.game.scenario import ARTEFACT, BEACH, LAIR, ROVER, Scenario
from tests.handlers.screens.scenes import (
    GAME,
    LANGUAGES,
    LONGEST_NAMES,
    assert_sendable,
    buttons,
    scene_of,
    states,
    text_of,
)

GAMES = 30
CHINESE_NAMES = tuple("甲乙丙丁戊己庚")


@cache
def games():
    reshuffling = Scenario().spent(*game.HUNT_CARDS).until(lambda _: False)
    return [
        list(
            states(7, seed, edition=("voyage", "rulebook")[seed % 2], pace="quick" if seed % 3 else "strict")
        )
        for seed in range(GAMES)
    ] + [[reshuffling.state]]


@cache
def questions():
    """A state and a seat for each shape of prompt that the games reach, and the fullest of each kind."""
    found, fullest = {}, {}
    for played in games():
        for state in played:
            for seat in game.waiting_for(state):
                prompt = game.prompt(state, seat)
                verbs = frozenset((option.verb, option.power) for option in prompt.options)
                found[prompt.kind, prompt.card, prompt.token, prompt.window, verbs] = state, seat
                fullest[prompt.kind, len(prompt.options)] = state, seat
    return [*found.values(), *fullest.values(), *((table.state, 1) for table in rare_questions())]


def rare_questions():
    """Those that chance seldom brings."""
    poisoned = Scenario().give(0, Card.TOXIN).give(1, Card.GATE, Card.ADRENALINE).explore(LAIR, BEACH)
    yield poisoned.play(Card.TOXIN).hunt(ROVER, target=LAIR).until_asked(1, Ask.TOXIN)
    twice = Scenario(edition="rulebook").seat(1, lays_two=ARTEFACT).give(1, Card.DOUBLE_BACK)
    twice.explore((LAIR, ROVER), BEACH).hunt(BEACH).until_asked(1, Ask.END_WINDOW)
    yield twice.play(Card.DOUBLE_BACK)
    yield Scenario().do(1, Verb.LAY, LAIR)


@cache
def private_panels(language):
    scenes = [scene_of(state, seat, language, LONGEST_NAMES) for state, seat in questions()]
    return [(scene, private_panel(scene)) for scene in scenes]


def total(sign, screen):
    return sum(map(int, re.findall(sign + r"(\d)", screen.text)))


def test_the_games_reach_every_prompt_event_and_card():
    journal = [event for played in games() for event in game.secrets(played[-1])]
    asked = {game.prompt(state, seat).kind for state, seat in questions()}
    assert asked == set(Ask)
    assert {event.kind for event in journal} == set(Happened)
    assert {event.card for event in journal if event.kind is Happened.CARD_PLAYED} == set(Card)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_prompt_has_one_button_per_option_within_the_limits(language):
    for (state, seat), (scene, private) in zip(questions(), private_panels(language), strict=True):
        assert_sendable(panel(scene), PANEL_LIMIT)
        answers = {taps.Answer(GAME, seat, question(scene.prompt), a.code) for a in scene.prompt.options}
        for screen, limit in (
            (panel(replace(scene, opened=Opened(unfolded=True))), PANEL_LIMIT),
            (private, TEXT_LIMIT),
        ):
            assert_sendable(screen, limit)
            tapped = [taps.decode(button.data) for button in buttons(screen) if button.data]
            assert {tap for tap in tapped if isinstance(tap, taps.Answer)} == answers
        assert_sendable(board(scene_of(state, None, language, LONGEST_NAMES)), BOARD_LIMIT)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_notice_needs_cutting(language):
    for scene, _ in private_panels(language):
        for action in scene.prompt.options:
            for notice in (notices.confirmation(scene, action), notices.noted(scene, action)):
                assert units(notice) <= NOTICE_LIMIT
                assert not notice.endswith("…")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_round_is_told_whole(language):
    for number, played in enumerate(games()):
        scene = scene_of(played[-1], (None, 0, 1)[number % 3], language, LONGEST_NAMES)
        for round_ in range(1, scene.view.round + 1):
            screen = finished_round(scene, round_)
            assert_sendable(screen, BOARD_LIMIT)
            kinds = [event.kind for event in scene.view.journal if event.round == round_]
            assert total("🌀[+]", screen) == kinds.count(Happened.ASSIMILATION_MOVED)
            assert total("🚀[+]", screen) == kinds.count(Happened.RESCUE_MOVED)
            assert total("❤️−", screen) == kinds.count(Happened.WILL_LOST)


def test_chinese_screens_hold_no_english():
    for state, seat in questions():
        scene = scene_of(state, seat, "zh", CHINESE_NAMES, deadline=None)
        screen = private_panel(scene)
        shown = " ".join([text_of(screen), *(button.label for button in buttons(screen))])
        assert not re.search(r"[A-Za-z{}]|[一-鿿][,.:?!]", shown), shown


def test_chinese_sentences_hold_no_stray_space():
    for scene, private in private_panels("zh"):
        confirmations = [notices.confirmation(scene, action) for action in scene.prompt.options]
        for text in (text_of(private), *confirmations):
            assert not re.search(r"[一-鿿] [一-鿿①-⑩]|[，。：、] | [，。：、]", text), text


def test_a_finished_round_reads_the_same_ever_after():
    for played in games()[:4]:
        last = scene_of(played[-1], None, presence="left")
        for before, after in pairwise(played):
            if after.round > before.round:
                screen = finished_round(scene_of(after, None), before.round)
                assert screen == finished_round(last, before.round)
                assert screen.keyboard == ()


def test_a_panel_does_not_change_when_another_hunted_chooses_while_several_have_yet_to():
    checked = 0
    for state in games()[1][:150]:
        for action in game.legal_actions(state, 2):
            after, _ = game.reduce(state, action)
            if action.verb is Verb.LAY and len(game.waiting_for(after)) > 2:
                checked += 1
                assert all(panel(scene_of(state, s)) == panel(scene_of(after, s)) for s in (0, 1))
    assert checked > 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worst_case_fits(language):
    """Every place owned, every card held, and a round far longer than the rules allow."""
    more = [e for e in game.view(games()[0][-1], 1).journal[-150:] if e.kind is not Happened.HAND_SHOWN]
    for state, seat in questions()[::9]:
        scene = scene_of(state, seat, language, LONGEST_NAMES, presence="here")
        view = scene.view
        owning = {"owned": game.PLACES, "discards": game.PLACES[:5], "survival_size": 15}
        view = replace(
            view,
            hunted=tuple(replace(hunted, **owning) for hunted in view.hunted),
            hand=game.PLACES[5:] if seat else (),
            cards=game.SURVIVAL_CARDS if seat else view.cards,
            played=(*view.played, game.Played(1, Card.SMOKESCREEN, Card.SMOKESCREEN)),
            journal=(*view.journal, *(replace(event, round=view.round) for event in more)),
        )
        crowded = replace(scene, view=view).in_chat(unreachable=tuple(range(7)), throttled=True)
        assert_sendable(panel(crowded), PANEL_LIMIT)
        assert_sendable(private_panel(crowded), TEXT_LIMIT)
        assert_sendable(board(crowded), BOARD_LIMIT)
        assert_sendable(finished_round(crowded, view.round), BOARD_LIMIT)
