import random

import game.ai
from handlers.screens import taps
from local import driver


def whispers(party, user):
    return [message for message in party.sees(user) if message.ephemeral]


def test_a_panel_is_sent_empty_and_filled_by_an_edit(bot):
    party = bot.party().begin()
    sent = [call.params for call in bot.calls("sendMessage") if "ephemeral_message_parameters" in call.params]
    assert len(sent) == 3
    assert len({params["text"] for params in sent}) == 1
    assert all("🃏" in party.panel(user).text for user in party.users)


def test_the_first_tap_on_each_board_brings_the_panel_to_the_bottom(bot):
    party = bot.party().begin()
    bob = party.users[1]
    first = party.panel(bob)
    party.lay(bob, 1)
    assert party.panel(bob).key == first.key
    party.play(until=lambda: party.view().round == 2)
    bot.wait(10)
    party.lay(bob, party.view(bob).hand[0])
    assert [message.key > party.board.key for message in whispers(party, bob)] == [True]


def test_another_place_changes_the_choice_and_only_readiness_is_public(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.lay(bob, 1)
    bot.wait(10)
    board = party.board
    assert "River" in party.lay(bob, 3).text
    bot.wait(10)
    assert (party.laid(bob), party.board) == ((3,), board)


def test_a_place_that_cannot_be_laid_is_explained(bot):
    party = bot.party().begin()
    assert "The Hunted hide first" in party.lay(party.host, 2).text
    assert "not playing" in party.lay(party.admin, 2).text
    answer = party.lay(party.users[1], 8).text
    assert "Nothing was played" in answer
    assert "Wreck" in answer
    assert party.table.log == ()


def test_a_player_moves_their_panel_to_the_private_chat_and_back(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    assert (party.panel(bob).chat_id, whispers(party, bob)) == (bob.id, [])
    party.choose(bob, "lay.p4")
    assert party.laid(bob) == (4,)

    bot.send(bot.people.open_link(bob, party.show_hand(bob).url))
    assert [bool(message.buttons) for message in bot.people.sees(bob)] == [False, False, True]

    party.tap(bob, party.panel(bob), taps.MovePanel(party.table.id, "group"))
    assert party.panel(bob) is None
    party.show_hand(bob)
    assert party.panel(bob).ephemeral


def test_a_strangers_link_shows_no_hand(bot):
    party = bot.party().begin()
    bot.send(bot.people.open_link(party.admin, party.board.button("No hand").url))
    assert bot.people.sees(party.admin)[-1].text.startswith("You are not playing in this game.")


def test_the_table_moves_to_private_chats_and_the_board_names_who_must_start_the_bot(bot):
    party = bot.party().begin()
    ann, bob, cho = party.users
    bot.send(bot.people.say(ann, bot.people.private_chat(ann), "/start"))
    party.tap(ann, party.say(ann, "/settings"), "Hands: in group")
    bot.wait(10)
    assert party.panel(ann).chat_id == ann.id
    assert [whispers(party, user) for user in party.users] == [[], [], []]
    assert [f"tg://user?id={user.id}" in party.board.html for user in party.users] == [False, True, True]
    for user in (bob, cho):
        bot.send(bot.people.open_link(user, party.show_hand(user).url))
    bot.wait(10)
    assert "tg://user" not in party.board.html


def test_a_placeholder_that_comes_out_public_is_deleted_and_the_group_remembers(bot):
    bot.api.quirks.ephemeral_ignored = True
    party = bot.party().begin()
    assert [len(bot.calls("deleteMessage")), len(party.posts())] == [1, 2]
    assert party.table.settings.panels == "private"
    assert party.tap(party.host, party.board, "Places").url
    party.tap(party.host, party.board, taps.End(party.table.id, "yes"))
    party.say(party.host, "/new")
    assert party.table.settings.panels == "private"


def test_an_edit_that_never_arrived_is_made_again_when_an_old_button_shows_it(bot):
    party = bot.party().begin()
    bob = party.users[1]
    old = party.panel(bob)
    party.lay(bob, 2)
    party.chat.messages[old.key] = old
    party.choose(bob, "lay.p3")
    assert party.option(bob, "pick_up.p2")


def test_a_doubled_private_panel_goes_when_its_old_button_is_tapped(bot):
    party = bot.party().begin()
    bob = party.users[1]
    bot.api.fail_next("sendMessage", takes_effect=True)
    bot.send(bot.people.open_link(bob, party.board.button("No hand").url))
    bot.wait(5)
    double, real = [message for message in bot.people.sees(bob) if message.buttons]
    party.choose(bob, "lay.p2")
    assert "out of date" in party.tap(bob, double, driver.carried(double, taps.Answer)[0][0]).text
    assert [message.key for message in bot.people.sees(bob) if message.buttons] == [real.key]


def test_board_posts_the_board_again_and_removes_the_old_one(bot):
    party = bot.party().begin()
    old = party.board
    assert party.say(party.admin, "/board").text == old.text
    assert len([message for message in party.posts() if driver.carried(message, taps.Lay)]) == 1


def test_a_hint_is_private_changes_nothing_and_can_be_turned_off(bot):
    party = bot.party().begin()
    bob, before = party.users[1], bot.snapshot()
    panel = party.panel(bob)
    hint = party.tap(bob, panel, "Hint")
    assert any(name in hint.text for name in ("Lair", "Jungle", "River", "Beach", "Rover", "🃏"))
    assert (party.tap(bob, panel, "Hint").text, bot.snapshot()) == (hint.text, before)
    party.tap(party.host, party.board, taps.Set(party.table.id, "hints", "0"))
    assert driver.carried(party.panel(bob), taps.Hint) == []
    assert "Hints are off" in party.tap(bob, panel, "Hint").text


def test_computer_seats_play_at_the_lobbys_level_and_on_dice_that_no_hint_uses(bot, monkeypatch):
    rolls, choose, hint = [], game.ai.choose, game.ai.hint

    def watch(function, label):
        def watched(view, *arguments):
            dice = next(argument for argument in arguments if isinstance(argument, random.Random))
            rolls.append((label, view.seat, arguments[:1], dice.getstate()))
            return function(view, *arguments)

        return watched

    monkeypatch.setattr(game.ai, "choose", watch(choose, "choose"))
    monkeypatch.setattr(game.ai, "hint", watch(hint, "hint"))
    party = bot.party(1).begin(computers=2, level="hard", clock=60)
    party.tap(party.host, party.panel(party.host), "Hint")
    bot.wait(70)
    assert {(seat, level) for label, seat, level, _ in rolls if label == "choose"} == {
        (0, ("normal",)),
        (1, ("hard",)),
        (2, ("hard",)),
    }
    assert len({state for *_, state in rolls}) == len(rolls)
