"""What the board's picture says."""

from game import Card, Happened, Token, Verb
from handlers.screens.picture.board import live, result
from handlers.screens.picture.description import Badge, Effect, Fate
from handlers.table.scene import Claim
from tests.game.scenario import ARTEFACT, BEACH, JUNGLE, LAIR, RIVER, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import scene_of
from tests.handlers.screens.story_games import SEEDS, states


def now(table, seat=None, **fields):
    return live(scene_of(table.state, seat, **fields))


def drawn(table, **fields):
    return result(scene_of(table.finish_round().state, None, **fields), 1)


def visitors(picture):
    return {tile.place: {one.seat: one.fate for one in tile.badges} for tile in picture.tiles if tile.badges}


def places_of(picture, seat):
    return [place for place, seats in visitors(picture).items() if seat in seats]


def test_before_the_reveal_each_place_shows_who_could_be_there():
    picture = now(Scenario(hunted=2).seat(1, discards=(LAIR, RIVER)).explore(BEACH, LAIR))
    assert places_of(picture, 1) == [JUNGLE, BEACH, ROVER]
    assert places_of(picture, 2) == [LAIR, JUNGLE, RIVER, BEACH, ROVER]
    assert {fate for seats in visitors(picture).values() for fate in seats.values()} == {Fate.POSSIBLE}
    assert [tile.reserve for tile in picture.tiles] == [None] * 5 + [3] * 5


def test_smokescreen_hides_the_piles_from_the_public_and_the_creature_only():
    table = (
        Scenario(hunted=2).seat(1, discards=(LAIR, RIVER)).give(2, Card.SMOKESCREEN).play(Card.SMOKESCREEN)
    )
    assert [len(places_of(now(table, seat), 1)) for seat in (None, 0, 2)] == [5, 5, 3]
    assert now(table).effects == (Effect("Smokescreen"),)


def test_a_players_own_picture_uses_what_that_player_knows():
    table = Scenario().give(0, Card.PHOBIA).explore(LAIR, BEACH).play(Card.PHOBIA)
    table.do(0, Verb.NAME, target=1).pick(1, JUNGLE, ROVER)
    assert places_of(now(table, 0), 1) == [LAIR, JUNGLE, ROVER]
    assert places_of(now(table, 1), 1) == [LAIR]
    assert len(places_of(now(table), 1)) == 5


def test_nobody_could_be_on_a_closed_place():
    table = Scenario().give(0, Card.FORCE_FIELD).play(Card.FORCE_FIELD)
    picture = now(table.do(0, Verb.PLACE, place=LAIR, other=JUNGLE, token=Token.TARGET))
    assert list(visitors(picture)) == [RIVER, BEACH, ROVER]
    assert [tile.place for tile in picture.tiles if tile.warning == "closed"] == [LAIR, JUNGLE]


def test_the_reveal_shows_at_once_who_is_where_and_who_is_under_a_token():
    picture = now(Scenario(hunted=2).give(1, Card.DODGE).explore(RIVER, BEACH).hunt(RIVER))
    assert visitors(picture) == {RIVER: {1: Fate.THREATENED}, BEACH: {2: Fate.SAFE}}


def test_only_cards_that_last_are_in_effect():
    table = Scenario(hunted=1).seat(1, will=2).give(1, Card.ADRENALINE).give(0, Card.FORBIDDEN_ZONE)
    assert now(table.play(Card.ADRENALINE).explore(LAIR).play(Card.FORBIDDEN_ZONE)).effects == ()


def test_a_card_in_effect_shows_whom_it_concerns():
    table = Scenario().give(0, Card.ANTICIPATION).give(1, Card.DODGE).explore(LAIR, BEACH)
    table.play(Card.ANTICIPATION).do(0, Verb.NAME, target=2).hunt(LAIR).play(Card.DODGE)
    assert drawn(table).effects == (Effect("Anticipation", 2), Effect("Dodge", 1))


def test_a_claim_is_drawn_where_it_points_and_struck_out_once_it_proves_false():
    table, claims = Scenario(hunted=2).explore(BEACH, RIVER), (Claim(1, 1, BEACH), Claim(1, 2, BEACH))
    assert now(table, claims=claims).tiles[3].badges == (
        Badge(1, Fate.POSSIBLE, True),
        Badge(2, Fate.POSSIBLE, True),
    )
    assert [player.record for player in now(table, claims=claims).players] == ["", "", ""]
    picture = now(table.hunt(LAIR), claims=claims)
    assert picture.tiles[3].badges == (Badge(1, Fate.SAFE, True), Badge(2, Fate.ELSEWHERE, True))
    assert [player.record for player in picture.players] == ["", "1/1", "0/1"]


def test_being_pushed_off_a_claimed_place_is_no_lie():
    table = Scenario(hunted=1).give(0, Card.DETOUR).explore(JUNGLE).hunt(RIVER).play(Card.DETOUR)
    assert visitors(drawn(table.move(0, 1, JUNGLE, RIVER), claims=(Claim(1, 1, JUNGLE),))) == {
        RIVER: {1: Fate.CAUGHT}
    }


def test_the_result_shows_who_went_where_who_was_caught_and_both_tracks():
    picture = drawn(Scenario(hunted=2).explore(LAIR, BEACH).hunt(LAIR))
    assert visitors(picture) == {LAIR: {1: Fate.CAUGHT}, BEACH: {2: Fate.SAFE}}
    assert [tile.place for tile in picture.tiles if tile.tokens] == [LAIR]
    assert [(one.name, one.outcome, one.will) for one in picture.players[1:]] == [
        ("Ann", "caught!", 1),
        ("Bo", "safe", 3),
    ]
    tracks = [(track.length, track.left, track.moved) for track in (picture.rescue, picture.assimilation)]
    assert tracks == [(14, 13, 1), (8, 7, 1)]
    assert picture.headline == "1 caught"


def test_a_dodge_is_not_drawn_as_a_catch():
    table = Scenario(hunted=2).give(1, Card.DODGE).explore(RIVER, RIVER).hunt(RIVER).play(Card.DODGE)
    assert visitors(drawn(table)) == {RIVER: {1: Fate.DODGED, 2: Fate.CAUGHT}}


def test_two_visits_are_two_pieces_each_with_its_own_fate():
    table = Scenario(hunted=1, edition="rulebook").seat(1, lays_two=ARTEFACT)
    picture = drawn(table.explore((JUNGLE, ROVER)).hunt(ROVER))
    assert visitors(picture) == {JUNGLE: {1: Fate.SAFE}, ROVER: {1: Fate.CAUGHT}}
    assert picture.players[1].hurt


def test_ineffective_places_say_so():
    table = Scenario(hunted=1).give(0, Card.INTERFERENCE).explore(BEACH).play(Card.INTERFERENCE).hunt(LAIR)
    picture = drawn(table)
    assert [tile.place for tile in picture.tiles if tile.warning] == [BEACH, WRECK]
    assert picture.players[1].outcome == "no power"


def test_the_target_goes_by_its_card():
    table = Scenario(hunted=1).give(0, Card.CLONE).explore(BEACH).play(Card.CLONE).hunt(LAIR, target=BEACH)
    picture = drawn(table)
    assert picture.target_catches
    assert picture.effects == (Effect("Clone"),)


def test_nobody_under_the_creature_is_called_safe_when_the_game_ends_first():
    picture = drawn(Scenario(hunted=2).board(assimilation_left=1).explore(RIVER, RIVER).hunt(RIVER))
    assert [one.outcome for one in picture.players[1:]] == ["caught!", "caught!"]
    assert picture.headline == "Victory for the Creature"


def test_random_games_are_drawn_as_the_engine_saw_them():
    for seed in SEEDS[:24]:
        last = states(seed)[-1]
        scene = scene_of(last, None)
        for round in range(1, last.round + 1):
            picture = result(scene, round)
            (summary,) = [event.summary for event in last.journal if event.round == round and event.summary]
            pieces = {
                (seat, place): fate
                for place, seats in visitors(picture).items()
                for seat, fate in seats.items()
            }
            assert set(pieces) == {(visit.seat, visit.place) for visit in summary.visits}
            caught = {piece for piece, fate in pieces.items() if fate is Fate.CAUGHT}
            assert caught == {(visit.seat, visit.place) for visit in summary.visits if visit.caught}
            for token in Token:
                assert tuple(one.place for one in picture.tiles if token in one.tokens) == summary.tokens.of(
                    token
                )
            kinds = [event.kind for event in last.journal if event.round <= round]
            assert picture.rescue.length - picture.rescue.left == kinds.count(Happened.RESCUE_MOVED)
            taken = picture.assimilation.length - picture.assimilation.left
            assert taken == kinds.count(Happened.ASSIMILATION_MOVED)


def test_everyone_turns_up_on_a_place_where_the_picture_said_they_could_be():
    for seed in SEEDS[:12]:
        for before, after in zip(states(seed), states(seed)[1:], strict=False):
            for event in after.journal[len(before.journal) :]:
                if event.kind is Happened.REVEALED and Happened.SWAPPED not in {
                    e.kind for e in after.journal[len(before.journal) :]
                }:
                    assert set(event.places) <= set(places_of(live(scene_of(before, None)), event.seat))


def test_a_result_is_the_same_for_every_reader_and_never_changes():
    for seed in SEEDS[:12]:
        middle = states(seed)[len(states(seed)) * 2 // 3]
        scenes = [scene_of(middle, seat) for seat in (None, 0, 1)] + [scene_of(states(seed)[-1], None)]
        for round in range(1, middle.round):
            assert len({result(scene, round) for scene in scenes}) == 1
