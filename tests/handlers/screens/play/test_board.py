import pytest
from msgspec.structs import replace

from game import Card, Refusal, Verb
from handlers.screens.play import notices
from handlers.screens.play.board import board
from handlers.screens.play.panel import panel
from handlers.screens.play.private_panel import private_panel
from handlers.table.clock import Pause
from handlers.table.people.names import display_name
from handlers.table.scene import Occupant
from local.standin.markup import parse_html
from tests.game.scenario import BEACH, LAIR, ROVER, WRECK, Scenario
from tests.handlers.screens.scenes import buttons, open_page, scene_of, text_of, told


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
        "Last round (🚀+1 🌀+1): The Creature caught 🦊Ann at ①Lair.",
        "",
        "⏳ Waiting for 👾Cleo, 🦊Ann",
        "👉 Hunted: tap a place to hide.",
    ]


def test_numbers_are_spelled_out_where_the_buttons_have_none():
    table = Scenario().seat(2, owns=WRECK)
    assert "⑤Rover\n⑧Wreck\n" in text_of(public(table))
    assert "⑧飛船殘骸" not in text_of(public(table, language="zh"))


def test_a_line_too_long_for_a_phone_breaks_before_the_cards():
    table = Scenario().seat(1, owns=WRECK, discards=LAIR)
    shown = text_of(public(table, names=("Cleo", "Annabella Smith", "Bo")))
    assert "Smith ❤️3 🃏0\n✋②③④⑤⑧ 🗑①\n🐼Bo ❤️3 🃏0 ✋" in shown


def test_the_deadline_counts_down_without_edits():
    screen = public(Scenario(), deadline=1_800_000_000)
    (deadline,) = entities(screen, "date_time")
    assert (deadline["unix_time"], deadline["date_time_format"]) == (1_800_000_000, "r")
    assert text_of(screen).endswith("01-15 08:00 UTC")


def test_a_paused_board_says_how_to_resume_and_waits_for_nobody():
    text = text_of(public(Scenario(), presence="away", pause=Pause("nobody_here", 1_800_000_000 - 7 * 86400)))
    assert "Tap My hand to play on" in text
    assert "Waiting" not in text


@pytest.mark.parametrize(
    ("presence", "reason", "why"),
    [("away", "nobody_here", "everyone is away"), ("here", "unreachable", "I could not post")],
)
def test_a_pause_gives_its_true_reason(presence, reason, why):
    for draw, seat in ((board, None), (panel, 1)):
        screen = draw(scene_of(Scenario().state, seat, presence=presence, pause=Pause(reason, 1_799_000_000)))
        assert f"Paused, as {why}" in text_of(screen)


def test_unreachable_players_are_mentioned_and_throttling_gets_advice():
    screen = public(Scenario(), unreachable=(2,), throttled=True)
    links = [entity["url"] for entity in entities(screen, "text_link")]
    assert links == ["tg://user?id=102", buttons(screen)[-1].url]
    assert "/settings" in screen.text


def test_every_seat_that_the_computer_plays_is_marked():
    seats = (
        Occupant("Murk", None, "computer"),
        Occupant("Ann", 1, "away"),
        Occupant("Cog", None, "computer"),
    )
    text = text_of(board(replace(scene_of(Scenario().state, None), seats=seats)))
    assert "Waiting for 🦊Ann🤖, 🐼Cog🤖" in text
    assert "👾Murk🤖 🃏" in text


@pytest.mark.parametrize("raw", ["<b>&", "</i><a href='x'>", "&amp;{who}", "😀" * 64, "שלום", "‮evil"])
def test_names_stay_text(raw):
    name = display_name(raw)
    state = Scenario().explore(LAIR, BEACH).hunt(LAIR).state
    names = ("Cleo", name, "Bo")
    for draw, seat in ((board, None), (private_panel, 1)):
        screen = draw(scene_of(state, seat, names=names, unreachable=(1,)))
        ordinary = draw(scene_of(state, seat, unreachable=(1,)))
        assert text_of(screen).split() == text_of(ordinary).replace("Ann", name).split()


def manual(name, edition="voyage"):
    return text_of(open_page(name, edition=edition))


def test_a_place_that_has_run_out_is_on_the_board_and_is_not_promised():
    table = Scenario(edition="rulebook").seat(1, owns=WRECK)
    assert "reserve" not in told(table, None)
    assert "None left in the reserve: ⑧\n" in told(table.seat(2, owns=WRECK), None)
    scene = scene_of(table.state, None)
    assert "has none left" in notices.nothing_played(scene, 8, Refusal.NOT_OWNED)
    assert "the Rover can get it" in notices.nothing_played(scene, 7, Refusal.NOT_OWNED)


def test_a_card_window_at_the_rules_own_quick_pace_names_nobody():
    table = Scenario().give(2, Card.DODGE).explore(LAIR, BEACH).hunt(BEACH)
    assert "🃏 A moment to play cards.\n" in told(table, None)
    assert "🃏 現在是出卡時機。\n" in told(table, None, "zh")


def test_the_text_board_lists_only_lasting_cards_as_in_effect():
    def shown(card):
        table = Scenario().give(0, card).explore(LAIR, BEACH).play(card)
        return text_of(board(scene_of(table.state, None)))

    assert "In effect: Fierceness" in shown(Card.FIERCENESS)
    assert "In effect" not in shown(Card.FORBIDDEN_ZONE)
