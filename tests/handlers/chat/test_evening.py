"""Pictures, learning, choosing ahead, the story, and coming back."""

import pytest
from msgspec.structs import replace

import game
from handlers import wiring
from handlers.screens import taps
from handlers.service import games
from handlers.storage.chats import GROUPS
from handlers.storage.records import RECORDS
from handlers.table import events
from handlers.table.turns import play
from local import driver

DAY = 86_400


def drafts_at(table):
    return tuple(draft for seat in table.seats for draft in seat.drafts)


def at_leisure(party, until):
    while not until():
        for user in party.users:
            if not until() and (update := party.tapper.next_update(user)):
                party.bot.send(update)
            party.bot.wait(5)


def test_a_group_that_forbids_photos_is_asked_once_and_loses_nothing(bot):
    party = bot.party().begin()
    at_leisure(party, lambda: party.view().round == 4)
    assert [call.status for call in bot.calls("sendPhoto")] == [400]
    assert [message.text.split()[1] for message in party.posts()[1:]] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("language", ["en", "zh-hant"])
@pytest.mark.parametrize("side", ["hunted", "creature"])
def test_start_offers_a_guided_game_on_either_side(bot, side, language):
    solo = bot.alone(language)
    solo.chat.can_send_photos = False
    solo.tap(solo.host, solo.say(solo.host, "/start"), taps.Solo(side))
    assert solo.table.seat_of(solo.host.id) == (side == "hunted")
    assert "🎓" in solo.sees()[-1].text
    table = solo.play().table
    assert table.stage == "over"
    assert 6 <= len(table.taught) == len(set(table.taught))
    assert len(bot.api.world.taps) < 75
    assert RECORDS.key(solo.host.id) not in bot.store.items
    solo.say(solo.host, "/new")
    assert solo.table.settings.level == "normal"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("叢林", "Jungle"),
        ("丛林", "Jungle"),
        ("JUNGLE", "Jungle"),
        ("２", "Jungle"),
        ("wrong-track", "Wrong Track"),
    ],
)
def test_rules_finds_an_entry(bot, query, found):
    party = bot.party()
    assert found in party.say(party.host, f"/rules {query}").text.splitlines()[0]


def test_rules_suggests_a_near_miss_and_follows_the_tables_edition(bot):
    party = bot.party().open(edition="rulebook")
    assert party.say(party.host, "/rules jungel").button("Jungle")
    assert "visit both" in party.say(party.host, "/rules artefact").text


@pytest.mark.parametrize("ephemeral_command", [True, False])
def test_browsing_the_manual_does_not_spam_the_group(bot, ephemeral_command):
    if ephemeral_command:
        bot.publish_menus()
    party = bot.party()
    pages = {party.say(party.host, "/rules").text}
    for n in range(12):
        page = party.sees()[-1]
        party.tap(party.host, page, page.buttons[n % len(page.buttons)])
        pages.add(party.sees()[-1].text)
    assert len(pages) > 4
    assert len(party.posts()) == (0 if ephemeral_command else 1)
    assert len([m for m in party.sees() if m.ephemeral and m.from_bot]) == 1


def test_a_page_does_not_replace_a_solo_board(bot):
    solo = bot.alone().begin()
    board = solo.sees()[-1]
    solo.tap(solo.host, board, taps.Manual("en", "voyage", "places", solo.table.id))
    assert solo.sees()[-2] == board
    assert "Wreck" in solo.sees()[-1].text


def reckoning(bot, *places):
    """The Creature waits at the Swamp, where nobody is, and all reactions are passed."""
    party = bot.party(1 + len(places)).begin()
    party.choose(party.host, "ready")
    for user, place in zip(party.users[1:], places, strict=True):
        party.lay(user, place)
    party.choose(party.host, "place.creature.p6")
    party.choose(party.host, "confirm")
    while party.view().window:
        party.choose(party.users[game.waiting_for(party.table.state)[0]], "pass")
    return party


def test_a_choice_made_ahead_is_private_and_applied_at_its_turn(bot):
    party = reckoning(bot, 3, 5, 5)
    _, bob, cho, dee = party.users
    bot.wait(10)
    state, board = party.table.state, party.board
    party.choose(dee, "power.w5.p9")
    party.choose(cho, "power.w5.p7")
    bot.wait(10)
    assert (party.table.state, party.board) == (state, board)
    party.choose(bob, "power.w3")
    assert (7 in party.view(cho).hand, 9 in party.view(dee).hand, drafts_at(party.table)) == (True, True, ())


def test_a_choice_made_ahead_can_be_changed_and_a_doubled_one_is_refused(bot):
    party = reckoning(bot, 3, 5)
    _, bob, cho = party.users
    panel, shelter = party.panel(cho), party.option(cho, "power.w5.p7")
    party.tap(cho, panel, shelter)
    assert "out of date" in party.tap(cho, panel, shelter).text
    party.tap(cho, party.panel(cho), taps.Redraft(party.table.id, 1))
    party.choose(cho, "power.w5.p8")
    party.choose(bob, "pass")
    assert party.view().of(2).owned == (1, 2, 3, 4, 5, 8)


def test_a_button_shown_ahead_still_works_when_the_turn_comes(bot):
    party = reckoning(bot, 3, 5)
    _, bob, cho = party.users
    panel, wreck = party.panel(cho), party.option(cho, "power.w5.p8")
    party.choose(bob, "pass")
    party.tap(cho, panel, wreck)
    assert 8 in party.view().of(2).owned


def test_a_choice_that_has_become_illegal_is_asked_again(bot):
    party = reckoning(bot, 4, 4)
    _, bob, cho = party.users
    party.choose(cho, "power.w4")
    party.choose(bob, "power.w4")
    assert [action.seat for action in party.table.log if action.power == 4] == [1]
    assert drafts_at(party.table) == ()

    party = reckoning(bot, 5, 5, 5, 5)
    for user in reversed(party.users[1:]):
        party.choose(user, "power.w5.p8")
    assert game.waiting_for(party.table.state) == (4,)
    assert party.option(party.users[4], "power.w5.p7")


@pytest.mark.parametrize("what", ["moved", "new option"])
def test_a_choice_is_asked_again_if_the_visit_moved_or_an_option_appeared(bot, what):
    party = reckoning(bot, 3, 5)
    party.choose(party.users[2], "pass")
    (choice,) = drafts_at(party.table)
    earlier = {"subject": "visit 4"} if what == "moved" else {"offered": choice.offered[1:]}
    first = game.legal_actions(party.table.state, 1)[-1]
    assert play.apply(party.table, first).log[-1] == choice.action
    table = play.apply(replace(party.table, drafts=(replace(choice, **earlier),)), first)
    assert (game.waiting_for(table.state), drafts_at(table)) == ((2,), ())


@pytest.fixture
def finished(bot):
    return bot.party().begin().play()


def test_a_finished_game_can_be_stepped_through_privately_for_30_days(bot, finished):
    ending, watcher, public = finished.posts()[-1], finished.admin, finished.posts()
    bot.wait(29 * DAY)
    finished.tap(watcher, ending, taps.Replay(finished.table.id, 0))
    pages = [finished.sees(watcher)[-1]]
    while len(pages) < 2 or pages[-1].text != pages[-2].text:
        finished.tap(watcher, pages[-1], driver.carried(pages[-1], taps.Replay)[2][0])
        pages.append(finished.sees(watcher)[-1])
    assert len({page.key for page in pages}) == 1
    assert len(pages) > finished.view().round
    assert "🃏" in pages[0].text or "🃏" in pages[1].text
    assert finished.posts() == public
    bot.wait(2 * DAY)
    assert "no longer here" in finished.tap(watcher, ending, taps.Replay(finished.table.id, 0)).text


def test_a_running_game_has_no_replay(bot):
    party = bot.party().begin()
    assert "played to its end" in party.tap(party.host, party.board, taps.Replay(party.table.id, 0)).text


def test_rematch_keeps_the_table_and_passes_the_creature_on(bot):
    party = bot.party().begin(computers=1, side="B")
    creatures = []
    for _ in range(4):
        creatures.append(party.table.players[0].name)
        party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
        bot.wait(30)
        ending = party.posts()[-1]
        assert "not playing" in party.tap(party.admin, ending, "Rematch").text
        party.tap(party.host, ending, "Rematch")
        assert "already open" in party.tap(party.users[1], ending, "Rematch").text
        bot.wait(30)
        party.tap(party.host, party.lobby, "Begin")
        bot.wait(30)
        assert (len(party.table.players), party.table.settings.side) == (4, "B")
    assert creatures == ["Ann", "Bob", "Cho", "Ann"]


def test_computer_players_of_a_rematch_give_way_although_they_have_played(bot):
    party = bot.party().begin(computers=4, pace="strict")
    at_leisure(party, lambda: party.view().round == 3)
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    bot.wait(30)
    party.tap(party.host, party.posts()[-1], "Rematch")
    bot.wait(30)
    party.tap(party.admin, party.lobby, "Join")
    assert (len(party.table.players), len(party.table.people)) == (7, 4)
    party.tap(party.host, party.lobby, taps.Lobby(party.table.id, "remove"))
    assert (len(party.table.players), len(party.table.people)) == (6, 4)


def count_again(party):
    """As after a crash between counting and noting it."""
    bot, game_id = party.bot, party.table.id
    stored = wiring.run(games.load(bot.services, game_id))
    wiring.run(games.amend(bot.services, stored, lambda table: replace(table, outbox=(events.Won(0),))))
    wiring.run(bot.queue.wake(game_id, 0))
    bot.wait(1)
    assert not party.table.outbox


def test_stats_count_each_game_once_by_side_and_keep_computers_apart(bot, finished):
    count_again(finished)
    first = int(finished.view().winner == "creature")
    finished.begin(creature="computer").play()
    second = int(finished.view().winner == "hunted")
    text = finished.say(finished.host, "/stats").text
    assert f"People only: as the Creature {first}/1\n" in text
    assert f"With computers: as a Hunted {second}/1" in text
    people_only = text.split("🏆")[1]
    assert f"{1 if first else 3}. Ann {first}/1" in people_only
    assert f"Bob {1 - first}/1" in people_only

    elsewhere = bot.party()
    text = elsewhere.say(finished.host, "/stats").text
    assert "People only" in text
    assert "Bob" not in text


def test_forget_erases_a_record_and_no_retry_brings_it_back(bot, finished):
    bob = finished.users[1]
    finished.say(bob, "/nextgame")
    bot.send(bot.people.say(bob, bot.people.private_chat(bob), "/forget"))
    finished.tap(bob, bot.people.sees(bob)[-1], "Yes")
    count_again(finished)
    assert "No finished games" in finished.say(bob, "/stats").text
    assert "Bob" not in finished.say(finished.host, "/stats").text
    assert str(bob.id) not in repr(GROUPS.decode(bot.store.items[GROUPS.key(finished.chat.id)]))
    assert "Bob" not in repr(RECORDS.decode(bot.store.items[RECORDS.key(bob.id)]))
    bot.wait(9 * DAY)
    count_again(finished)
    assert "No finished games" in finished.say(bob, "/stats").text


def test_a_late_copy_of_forget_erases_no_later_game(bot):
    party = bot.party(2)
    forget = bot.send(party.tapping(party.host, party.say(party.host, "/forget"), "Yes"))
    party.begin().play()
    bot.send(forget)
    assert "People only: as the Creature" in party.say(party.host, "/stats").text


def test_forget_with_more_words_erases_nothing(bot, finished):
    finished.say(finished.host, "/forget it")
    assert "People only: as" in finished.say(finished.host, "/stats").text


def test_leaving_is_not_a_way_to_a_clean_record(bot):
    party = bot.party().begin()
    bob = party.users.pop(1)
    party.say(bob, "/leave")
    party.play()
    assert "People only: as a Hunted 0/1" in party.say(bob, "/stats").text


def test_nextgame_is_kept_if_the_lobby_closes_before_the_mention_goes_out(bot):
    party = bot.party()
    party.say(party.admin, "/nextgame")
    bot.api.fail_next("sendMessage", retry_after=30, when=lambda params: "lobby is open" in params["text"])
    party.begin()
    party.tap(party.host, party.posts()[0], taps.End(party.table.id, "yes"))
    bot.wait(60)
    party.say(party.host, "/new")
    bot.wait(10)
    assert sum("a lobby is open" in message.text for message in party.posts()) == 1


def test_nextgame_is_for_groups(bot):
    solo = bot.alone()
    assert "in a group" in solo.say(solo.host, "/nextgame").text
