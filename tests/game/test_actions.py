"""Bad arguments, illegal actions, and the names and ids that buttons rely on."""

import random
import re

import pytest

import game
from game import CREATURE, Action, Card, Refusal, Token, Verb
from tests.game import playout
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, WRECK, Scenario


@pytest.mark.parametrize(
    "bad",
    [
        *({"players": players} for players in (1, 8, "4", 4.0)),
        *({"seed": seed} for seed in (-1, 2**128, "1", None)),
        *({"edition": "deluxe"}, {"side": "C"}, {"pace": None}, {"expert": "no"}),
        *({"head_start": spaces} for spaces in (4, -4, "1", True)),
    ],
    ids=str,
)
def test_a_new_game_refuses_bad_arguments(bad):
    with pytest.raises(ValueError, match=f"(?i){next(iter(bad))}"):
        game.new_game(**{"players": 4, "seed": 1} | bad)


@pytest.mark.parametrize(("spaces", "tracks"), [(0, (15, 9)), (3, (12, 9)), (-2, (15, 7))])
def test_a_head_start_shortens_the_track_of_one_side(spaces, tracks):
    view = game.view(game.loads(game.dumps(game.new_game(4, seed=1, head_start=spaces))), None)
    assert (view.rescue_left, view.assimilation_left) == tracks
    assert (view.options.rescue_start, view.options.assimilation_start) == tracks


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Action(3, Verb.LAY, BEACH), Refusal.NO_SUCH_SEAT),
        (Action(-1, Verb.LAY, BEACH), Refusal.NO_SUCH_SEAT),
        (Action(CREATURE, Verb.LAY, BEACH), Refusal.CREATURE_LAYS_NO_CARDS),
        (Action(CREATURE, Verb.PLACE, BEACH, token=Token.CREATURE), Refusal.NOT_ASKED),
        (Action(1, Verb.LAY, LAIR), Refusal.DISCARDED),
        (Action(1, Verb.LAY, WRECK), Refusal.NOT_OWNED),
        (Action(1, Verb.LAY), Refusal.NOT_AN_OPTION),
        (Action(1, Verb.PLAY, card=Card.DODGE), Refusal.NOT_AN_OPTION),
        (Action(2, Verb.RESIST), Refusal.NOT_AN_OPTION),
    ],
    ids=str,
)
def test_an_illegal_action_says_why_and_changes_nothing(action, reason):
    state = Scenario(2).seat(1, discards=LAIR).give(1, Card.DODGE).state
    saved = game.dumps(state)
    with pytest.raises(game.IllegalAction) as refused:
        game.reduce(state, action)
    assert refused.value.reason is reason
    assert game.dumps(state) == saved


def test_every_refusal_has_its_own_message():
    assert len({str(game.IllegalAction(reason)) for reason in Refusal}) == len(Refusal)


def test_only_listed_actions_are_taken():
    rng = random.Random(1)
    for seed in range(12):
        moves = list(playout.moves(playout.start(seed), seed))
        for state, *_ in moves:
            stray = rng.choice(moves)[1]
            if stray not in game.legal_actions(state, stray.seat):
                with pytest.raises(game.IllegalAction):
                    game.reduce(state, stray)
        with pytest.raises(game.IllegalAction, match="over"):
            game.reduce(moves[-1][2], moves[-1][1])


def test_a_state_cannot_be_changed():
    state = game.new_game(3, seed=1)
    for record, field in ((state, "marker"), (state.seats[1], "will")):
        with pytest.raises(AttributeError):
            setattr(record, field, 0)
    assert hash(state) == hash(game.new_game(3, seed=1))


def test_codes_and_words_tell_a_seats_options_apart():
    prompts = {
        game.legal_actions(state, action.seat)
        for seed in range(48)
        for state, action, *_ in playout.moves(playout.start(seed), seed)
    }
    for options in prompts:
        assert len({one.code for one in options}) == len({str(one) for one in options}) == len(options)
        assert all(re.fullmatch(r"[a-z0-9_.]{1,24}", one.code) for one in options)


@pytest.mark.parametrize(
    ("action", "code", "words"),
    [
        (Action(1, Verb.LAY, BEACH), "lay.p4", "1: lay Beach"),
        (Action(0, Verb.PLAY, card=Card.FORBIDDEN_ZONE), "play.forbidden_zone", "0: play Forbidden Zone"),
        (Action(2, Verb.POWER, LAIR, JUNGLE), "power.w2.p1", "2: power Jungle (Lair)"),
        (
            Action(0, Verb.MOVE_VISIT, RIVER, other=BEACH, target=2),
            "move_visit.s2.p3.o4",
            "0: move visit seat 2 Beach to River",
        ),
    ],
)
def test_codes_are_stable_and_words_readable(action, code, words):
    assert (action.code, str(action)) == (code, words)


def test_a_prompt_keeps_its_id_while_others_change_its_options():
    table = Scenario(2).give(CREATURE, Card.FORCE_FIELD)
    before = table.prompt(1)
    table.do(2, Verb.LAY, BEACH).play(Card.FORCE_FIELD).place(Token.TARGET, (LAIR, JUNGLE))
    assert table.prompt(1).id == before.id
    assert len(table.prompt(1).options) == len(before.options) - 2


def test_each_follow_up_has_a_new_id():
    table = Scenario(1).seat(1, discards=(LAIR, JUNGLE, RIVER))
    ids = [table.prompt(1).id, table.do(1, Verb.RESIST).prompt(1).id]
    ids += [table.pick(1, place).prompt(1).id for place in (LAIR, RIVER)]
    assert ids == sorted(set(ids))
