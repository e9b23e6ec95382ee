import pytest

import game
from game import Card, Happened, Verb
from handlers.i18n.translator import Translator
from handlers.messages import units
from handlers.screens import taps, words
from handlers.screens.story import paging, replay
from local.standin.markup import parse_html
from tests.game.scenario import BEACH, JUNGLE, LAIR, RIVER, ROVER, SHELTER, Scenario
from tests.handlers.screens.story_games import GAME, HOSTILE, finished, scene_of, states


def pages(state, language="en", **options):
    return [
        text
        for _, text in replay.pages(
            Translator(language), scene_of(state, language, **options), game.secrets(state)
        )
    ]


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
def test_pages_fit_keep_names_as_text_and_tell_every_draw(language):
    t = Translator(language)
    for state in finished():
        texts = [parse_html(page).plain for page in pages(state, language, names=HOSTILE)]
        assert max(map(units, texts)) <= 1024
        whole = "\n".join(texts)
        assert all(name in whole for name in HOSTILE[: len(state.seats)])
        assert whole.count(t("What everyone held")) == state.round
        for event in game.secrets(state):
            if event.kind is Happened.DREW and event.cause is not game.Cause.SETUP:
                cards = t.join([words.card_name(t, card) for card in event.cards])
                assert t("{who} secretly drew {cards}", who=HOSTILE[event.seat], cards=cards) in whole


def test_a_long_round_takes_several_pages_and_loses_no_line(monkeypatch):
    def lines(texts):
        return [line for text in texts for line in text.split("\n")[1:] if line]

    for state in finished()[5::6]:
        monkeypatch.setattr(paging, "PANEL_LIMIT", 100_000)
        monkeypatch.setattr(replay, "PAGE_LINES", 1000)
        whole = pages(state, names=HOSTILE)
        monkeypatch.setattr(paging, "PANEL_LIMIT", 400)
        split = pages(state, names=HOSTILE)
        assert len(split) > len(whole) == state.round
        assert max(units(parse_html(text).plain) for text in split) <= 400
        assert lines(split) == lines(whole)


def test_the_buttons_walk_through_every_page_and_stop_at_the_ends():
    state = states(0)[-1]
    scene, secrets, texts = scene_of(state), game.secrets(state), pages(state)
    last = len(texts) - 1
    assert last > state.round, "some rounds take several pages"
    for number, text in enumerate(texts):
        screen = replay.page(scene, secrets, number)
        assert screen.text == text
        goals = (0, max(number - 1, 0), min(number + 1, last), last)
        assert [taps.decode(one.data) for one in screen.keyboard[0]] == [
            taps.Replay(GAME, to) for to in goals
        ]
    assert replay.page(scene, secrets, 1_000_000) == replay.page(scene, secrets, last)
    assert replay.page(scene, secrets, -1) == replay.page(scene, secrets, 0)
