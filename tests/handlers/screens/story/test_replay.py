import pytest

import game
from game import Card, Happened, Verb
from handlers.i18n.translator import Translator
from handlers.messages import units
from handlers.screens import taps, words
from handlers.screens.story import chances, replay
from local.standin.markup import parse_html
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SHELTER, Scenario
from tests.handlers.screens.scenes import LONGEST_NAMES
from tests.handlers.screens.story_games import GAME, HOSTILE, scene_of, states


def pages(state, language="en", **options):
    scene, secrets = scene_of(state, language, **options), game.secrets(state)
    return [replay.page(scene, secrets, page).text for page in range(state.round)]


def all_pages(table):
    page = "\n".join(pages(table.finish_round().state))
    return parse_html(page).plain


def last_round(**options):
    return Scenario(hunted=1, **options).board(rescue_left=1)


def test_it_shows_the_rivers_other_card():
    table = last_round().seat(1, lays_two=RIVER).explore((LAIR, BEACH)).hunt(LAIR, artemia=ROVER)
    text = all_pages(table.pick(1, BEACH))
    assert "①②③④⑤" in text
    assert "→ laid ①Lair, ④Beach" in text
    assert "🦊Amy saw the tokens and took ①Lair away again" in text


def test_it_shows_what_was_drawn_and_kept_at_the_shelter():
    table = last_round().seat(1, owns=SHELTER).stack(Card.ADRENALINE, Card.SACRIFICE).explore(SHELTER)
    text = all_pages(table.hunt(LAIR, artemia=LAIR).power(1, SHELTER).pick(1, Card.SACRIFICE))
    assert "🦊Amy secretly drew Adrenaline, Sacrifice\n🤫 🦊Amy secretly kept Sacrifice" in text


def test_it_sees_through_smokescreen():
    table = last_round().give(1, Card.SMOKESCREEN).play(Card.SMOKESCREEN).explore(BEACH)
    assert "discarded ②Jungle" in all_pages(table.hunt(LAIR, artemia=BEACH).pick(1, JUNGLE))


def test_a_game_that_ends_before_any_card_is_laid_still_shows_the_hands():
    state = game.new_game(2, seed=3)
    table = Scenario(hunted=1, seed=3).board(assimilation_left=1).seat(1, will=1).do(1, Verb.GIVE_UP)
    text = all_pages(table)
    assert all(words.card_name(Translator("en"), card) in text for seat in state.seats for card in seat.cards)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("names", [HOSTILE, LONGEST_NAMES])
def test_each_round_fits_one_page_keeps_names_as_text_and_tells_every_draw(language, names):
    t = Translator(language)
    for state in (states(seed)[-1] for seed in (0, 5, 11)):
        texts = [parse_html(page).plain for page in pages(state, language, names=names)]
        assert max(map(units, texts)) <= 1024
        assert all(t("What everyone held") in text for text in texts)
        assert all(name in "".join(texts) for name in names[: len(state.seats)])
        for event in game.secrets(state):
            if event.kind is Happened.DREW and event.cause is not game.Cause.SETUP:
                drew = t("{who} secretly drew {cards}", who="", cards=words.card_names(t, event.cards))
                assert drew in texts[event.round - 1]


def test_a_crowded_page_gives_up_names_and_then_the_least_matters(monkeypatch):
    table = Scenario(hunted=6).board(rescue_left=1).explore(LAIR, *[RIVER] * 5).hunt(LAIR, artemia=ROVER)
    state = table.finish_round().state

    def within(limit):
        monkeypatch.setattr(replay, "_PAGE", replay._PAGE._replace(limit=limit))
        text = parse_html(pages(state)[0]).plain
        assert units(text) <= limit
        return text

    whole = within(4096)
    brief = within(units(whole) - 1)
    assert ("🦊Amy was caught" in whole, "🦊 was caught" in brief) == (True, True)
    assert len(brief.splitlines()) == len(whole.splitlines())
    cut = within(units(brief) - 130)
    assert ("🦊 was caught" in cut, "Cards up" in cut, "\n…\n" in cut) == (True, False, True)


def test_the_buttons_step_through_the_rounds_and_jump_to_any():
    state = states(0)[-1]
    scene, secrets, last = scene_of(state), game.secrets(state), state.round - 1
    turn = chances.turning_point(chances.of_game(scene.view)).round - 1
    for number in range(state.round):
        screen = replay.page(scene, secrets, number)
        assert f"round {number + 1} of {state.round}" in screen.text
        assert ("Turning point" in screen.text) == (number == turn)
        buttons = [one for row in screen.keyboard for one in row]
        goals = (max(number - 1, 0), min(number + 1, last), *range(state.round))
        assert [taps.decode(one.data) for one in buttons] == [taps.Replay(GAME, to) for to in goals]
        assert [one for one in buttons if one.style] == [buttons[2 + number]]
        assert [one for one in buttons if "⚡" in one.label] == [buttons[2 + turn]]


def test_a_button_for_a_page_past_the_end_gives_the_last_round():
    scene, secrets = scene_of(states(0)[-1]), game.secrets(states(0)[-1])
    assert replay.page(scene, secrets, 42) == replay.page(scene, secrets, scene.view.round - 1)
