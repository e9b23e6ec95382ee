import pytest
from msgspec.structs import replace

from game import PLACES, Card, Verb
from handlers.screens import taps
from handlers.screens.layout import width
from handlers.screens.play.board import board, finished_round
from handlers.screens.play.panel import panel, private_panel
from handlers.table.people.names import display_name
from handlers.table.scene import Occupant
from local.standin.markup import parse_html
from tests.game.scenario import BEACH, JUNGLE, LAIR, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import GAME, LANGUAGES, buttons, labels_of, scene_of, text_of


def public(table, **fields):
    return board(scene_of(table.state, None, **fields))


def entities(screen, kind):
    return [entity for entity in parse_html(screen.text).entities if entity["type"] == kind]


def test_exploration_shows_the_standings_the_last_round_and_what_to_do():
    table = Scenario().explore(LAIR, BEACH).hunt(LAIR).power(2, BEACH).do(2, Verb.LAY, ROVER)
    assert text_of(public(table, deadline=None)).splitlines() == [
        "Round 2 · Exploration",
        "🚀 ▰▱▱▱▱▱▱ Rescue: 13 to go",
        "🌀 ▰▱▱▱▱▱▱ Assimilation: 7 to go",
        "📡 Marker on: the Beach gives 🚀+1",
        "",
        "👾Cleo 🃏3",
        "🦊Ann ❤️1 🃏0 ✋②③④⑤ 🗑①",
        "🐼Bo ❤️3 🃏0 ✋①②③⑤ 🗑④",
        "(❤️Will 🃏cards ✋options 🗑discards)",
        "①Lair ②Jungle ③River ④Beach ⑤Rover",
        "",
        "Last round (🚀+1 🌀+1): 👾 at ①Lair caught 🦊Ann.",
        "",
        "⏳ Waiting for 👾Cleo, 🦊Ann",
        "👉 Hunted: tap a place to hide.",
    ]


def test_a_round_is_told_as_deeds_with_their_outcomes():
    table = Scenario().give(0, Card.FIERCENESS).seat(2, owns=WRECK).explore(LAIR, WRECK)
    table.play(Card.FIERCENESS).hunt(LAIR).power(2, WRECK)
    assert text_of(finished_round(scene_of(table.state, None), 1)).splitlines()[1:-3] == [
        "👾Cleo played Fierceness",
        "Being caught costs 1 more Will.",
        "The hunt: 👾 on ①Lair",
        "Cards up: 🦊①Lair, 🐼⑧Wreck",
        "🦊Ann was caught at ①Lair: ❤️−3 (extra for Lair, Fierceness), 🌀+1",
        "🦊Ann ran out of Will and collapsed: back to ❤️3 and a full hand, 🌀+1",
        "🐼Bo used ⑧Wreck: 🚀+1",
        "The round ended: 🚀+1",
    ]


def first_round(table, language="en"):
    return text_of(finished_round(scene_of(table.finish_round().state, None, language), 1))


def test_a_named_catch_moves_assimilation_in_one_sum():
    table = Scenario(hunted=1).give(0, Card.ANTICIPATION).explore(BEACH).play(Card.ANTICIPATION).hunt(BEACH)
    assert "❤️−1, 🌀+2 (extra for Anticipation)\n" in first_round(table)


def test_stasis_is_explained_once():
    table = Scenario().give(0, Card.STASIS).explore(LAIR, LAIR).hunt(LAIR).play(Card.STASIS)
    assert "played Stasis\nThe round ended: Stasis held 🚀 back" in first_round(table)


def test_a_place_that_returns_itself_is_named_once():
    table = Scenario(hunted=1).explore(JUNGLE).hunt(LAIR).power(1, JUNGLE)
    assert "used ②Jungle: got the card back\n" in first_round(table)


def test_despair_does_not_tell_those_who_have_not_chosen_to_choose_again():
    told = text_of(public(Scenario().give(0, Card.DESPAIR).play(Card.DESPAIR)))
    assert "Despair: any place already chosen is cancelled" in told


def test_numbers_are_spelled_out_where_the_buttons_have_none():
    table = Scenario().seat(2, owns=WRECK)
    assert "⑤Rover\n⑧Wreck\n" in text_of(public(table))
    assert "⑧飛船殘骸" not in text_of(public(table, language="zh"))


def test_a_line_too_long_for_a_phone_breaks_before_the_cards():
    table = Scenario().seat(1, owns=WRECK, discards=LAIR)
    told = text_of(public(table, names=("Cleo", "Annabella Smith", "Bo")))
    assert "Smith ❤️3 🃏0\n✋②③④⑤⑧ 🗑①\n🐼Bo ❤️3 🃏0 ✋" in told


def test_picks_made_at_the_same_time_stay_with_their_own_player():
    table = Scenario().seat(1, discards=(LAIR, JUNGLE, BEACH)).seat(2, discards=(LAIR, JUNGLE, ROVER))
    table.do(1, Verb.RESIST).do(2, Verb.RESIST).pick(1, LAIR).pick(2, ROVER).pick(1, BEACH)
    text = text_of(public(table))
    assert "🦊Ann resisted: ❤️−1, took back ①Lair, ④Beach\n🐼Bo resisted: ❤️−1, took back ⑤Rover\n" in text


def test_the_table_is_told_why_a_visit_gave_nothing():
    table = Scenario().explore(BEACH, BEACH).hunt(LAIR).power(1, BEACH)
    told = text_of(finished_round(scene_of(table.state, None), 1))
    assert "Bo got nothing at ④Beach (already used this round)" in told


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_keyboard_is_the_planet_with_its_tokens(language):
    table = Scenario().board(rescue_left=6).explore(LAIR, BEACH).hunt(ROVER, artemia=JUNGLE)
    screen = public(table, language=language)
    planet = buttons(screen)[:10]
    assert [len(row) for row in screen.keyboard] == [5, 5, 1, 3]
    assert [taps.decode(b.data) for b in planet] == [
        taps.Lay(GAME, table.view().exploration, p) for p in PLACES
    ]
    assert (planet[1].label, planet[4].label) == ("②🪐", "⑤👾")
    assert max(width(b.label) for b in buttons(public(Scenario(), language=language))[:10]) <= 6
    assert buttons(screen)[-1].url == f"https://t.me/NotAloneBot?start=p-{GAME}-private"


def test_places_closed_by_force_field_are_marked():
    table = Scenario().give(0, Card.FORCE_FIELD).play(Card.FORCE_FIELD)
    table.act(table.options(0)[0])
    assert labels_of(public(table))[:3] == ["①⛔", "②⛔", "③🌊"]


def test_the_deadline_counts_down_without_edits():
    screen = public(Scenario(), deadline=1_800_000_000)
    (deadline,) = entities(screen, "date_time")
    assert (deadline["unix_time"], deadline["date_time_format"]) == (1_800_000_000, "r")
    assert text_of(screen).endswith("01-15 08:00 UTC")


def test_a_paused_board_says_how_to_resume_and_waits_for_nobody():
    text = text_of(public(Scenario(), presence="away", paused_until=1_800_000_000))
    assert "Tap My hand to play on" in text
    assert "Waiting" not in text


@pytest.mark.parametrize(("presence", "why"), [("away", "everyone is away"), ("here", "I could not post")])
def test_a_pause_gives_its_true_reason(presence, why):
    for draw, seat in ((board, None), (panel, 1)):
        screen = draw(scene_of(Scenario().state, seat, presence=presence, paused_until=1_800_000_000))
        assert f"Paused, as {why}" in text_of(screen)


def test_unreachable_players_are_mentioned_and_throttling_gets_advice():
    screen = public(Scenario(), unreachable=(2,), throttled=True)
    links = [entity["url"] for entity in entities(screen, "text_link")]
    assert links == ["tg://user?id=102", buttons(screen)[-1].url]
    assert "/settings" in screen.text


def test_computers_are_numbered_and_a_seat_taken_over_is_marked():
    seats = (Occupant("", None, "computer"), Occupant("Ann", 1, "away"), Occupant("", None, "computer"))
    text = text_of(board(replace(scene_of(Scenario().state, None), seats=seats)))
    assert "Waiting for 🦊Ann🤖, 🐼Computer 2" in text
    assert "👾Computer 🃏" in text


@pytest.mark.parametrize("raw", ["<b>&", "</i><a href='x'>", "&amp;{who}", "😀" * 64, "שלום", "‮evil"])
def test_names_stay_text(raw):
    name = display_name(raw)
    state = Scenario().explore(LAIR, BEACH).hunt(LAIR).state
    names = ("Cleo", name, "Bo")
    for draw, seat in ((board, None), (private_panel, 1)):
        screen = draw(scene_of(state, seat, names=names, unreachable=(1,)))
        ordinary = draw(scene_of(state, seat, unreachable=(1,)))
        assert text_of(screen).split() == text_of(ordinary).replace("Ann", name).split()
