"""Each person's own language, and /games."""

import pytest

from handlers.i18n.translator import Translator
from handlers.screens import taps
from handlers.storage.accounts import ACCOUNTS, Account
from local import driver
from tests.handlers.harness import Party

# Characters and words of the game that are written differently in each language.
SIGNS = {
    "en": ("Round", "Hunted", "Creature", "Rescue"),
    "zh": "獵獸棄選標點這戲",
    "zh_CN": "猎兽弃选标点这戏",
}


def languages_in(*texts):
    return {language for language, signs in SIGNS.items() for sign in signs if sign in " ".join(texts)}


def mixed_party(bot, *codes):
    party = bot.party(len(codes))
    for user, code in zip(party.users, codes, strict=True):
        user.language_code = code
    return party


def in_private(bot, user):
    return Party(bot, bot.people.private_chat(user), [user], None)


def hand(party, user):
    party.bot.wait(5)
    return languages_in(party.panel(user).text)


@pytest.mark.slow
@pytest.mark.parametrize("panels", ["group", "private"])
def test_a_whole_game_with_three_languages_at_one_table(bot, panels):
    party = mixed_party(bot, "zh-hant", "en", "zh-hans", "de")
    for user in party.users:
        in_private(bot, user).say(user, "/start")
    party.begin(panels=panels)
    seen = {who: set() for who in ("public", *(user.name for user in party.users))}

    def read():
        for user in party.users:
            own = [m for m in party.sees(user) if m.ephemeral] + in_private(bot, user).sees()[2:]
            seen[user.name] |= languages_in(*(message.text for message in own))
        seen["public"] |= languages_in(*(message.text for message in party.posts()))

    party.play(until=read)
    ending = driver.latest(party.sees(), taps.Replay)
    for user in party.users:
        party.tap(user, ending, taps.Replay(party.table.id, 1))
    read()
    assert party.table.stage == "over"
    assert seen == {"public": {"zh"}, "Ann": {"zh"}, "Bob": {"en"}, "Cho": {"zh_CN"}, "Dee": {"zh"}}


def test_notices_hints_and_the_manual_are_in_the_readers_language(bot):
    party = mixed_party(bot, "en", "zh-CN").begin()
    bob, watcher = party.users[1], bot.people.user("Wen", "zh-hant")
    hint = party.hint(bob)
    assert languages_in(hint.text, party.lay(bob, 2).text) == {"zh_CN"}
    assert languages_in(party.lay(watcher, 2).text) == {"zh"}
    party.tap(bob, party.board, taps.Manual("en", "voyage", "places"))
    assert languages_in(party.sees(bob)[-1].text) == {"zh_CN"}
    assert languages_in(party.say(bob, "/rules").text) == {"en"}, "this reply is public"
    bot.publish_menus()
    assert languages_in(party.say(bob, "/manual").text) == {"zh_CN"}


def test_a_choice_reaches_running_games_and_later_ones_and_forget_erases_it(bot):
    party = bot.party().begin()
    bob = party.users[1]
    private = in_private(bot, bob)
    assert "简体中文" in private.tap(bob, private.say(bob, "/language"), taps.Speak("zh_CN")).text
    assert (hand(party, bob), hand(party, party.host)) == ({"zh_CN"}, {"en"})

    party.tap(party.host, party.say(party.host, "/end"), "Yes")
    bot.wait(60)
    party.say(bob, "/language 繁體")
    party.tap(party.host, driver.latest(party.sees(), taps.Rematch), "Rematch")
    assert party.player(bob).language == "zh"
    assert languages_in(private.say(bob, "/start").text) == {"zh"}

    private.tap(bob, private.say(bob, "/forget"), "刪除")
    assert ACCOUNTS.decode(bot.store.items[ACCOUNTS.key(bob.id)]).language is None


def test_after_forget_a_choice_still_reaches_the_game_in_the_chat_where_it_is_made(bot):
    party = bot.party().begin()
    bob = party.users[1]
    party.tap(bob, party.say(bob, "/forget"), "Yes")
    party.say(bob, "/language zh-CN")
    assert (hand(party, bob), hand(party, party.host)) == ({"zh_CN"}, {"en"})


def test_a_choice_changes_a_running_solo_game(bot):
    party = bot.alone()
    party.tap(party.host, party.say(party.host, "/start"), taps.Solo("hunted"))
    party.say(party.host, "/language  SIMPLIFIED chinese")
    assert languages_in(driver.latest(party.sees(), taps.Answer).text) == {"zh_CN"}


def test_an_ordinary_tap_does_not_read_the_account(bot, monkeypatch):
    party = bot.party().begin()
    bob = party.users[1]
    party.say(bob, "/language zh-hans")
    read, get = [], bot.store.get
    monkeypatch.setattr(bot.store, "get", lambda key: read.append(key.sk) or get(key))
    assert languages_in(party.lay(bob, 2).text) == {"zh_CN"}
    assert "table" in read
    assert ACCOUNTS.sk not in read


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("englsh", "Did you mean English?"),
        ("chinese", "Did you mean 繁體中文, 简体中文?"),
        ("<i>klingon", "which language “<i>klingon” is"),
    ],
)
def test_a_mistyped_language_is_answered_with_suggestions_and_every_choice(bot, typed, answer):
    party = bot.alone()
    message = party.say(party.host, f"/language {typed}")
    assert answer in message.text
    assert [tap.language for _, tap in driver.carried(message, taps.Speak)] == ["en", "zh", "zh_CN"]
    assert ACCOUNTS.key(party.host.id) not in bot.store.items


def test_games_lists_those_that_wait_first_and_one_tap_opens_the_hand(bot):
    first, second, ended = (bot.party() for _ in range(3))
    bob = first.users[1]
    for party in (second, ended):
        party.users[1] = bob
    for party in (first, second, ended):
        party.begin(clock=43200)
    first.lay(bob, 2)
    ended.tap(ended.host, ended.say(ended.host, "/end"), "Yes")
    private = in_private(bot, bob)
    listing = private.say(bob, "/games")
    buttons = driver.carried(listing, taps.Hand)
    assert [tap.game for _, tap in buttons] == [second.table.id, first.table.id]
    assert listing.text.index("your move") < listing.text.index("waiting for others")

    private.tap(bob, listing, buttons[0][0])
    panel = private.sees()[-1]
    private.tap(
        bob, panel, next(b for b, tap in driver.carried(panel, taps.Answer) if tap.code.startswith("lay"))
    )
    assert len(second.laid(bob)) == 1
    assert second.player(bob).panel is None, "the hand still belongs in the group"


def test_games_names_nothing_in_a_group_and_says_so_when_there_are_none(bot):
    party = bot.party().begin()
    assert party.say(party.host, "/games").text == Translator("en")("I list your games in our private chat.")
    assert "no running games" in in_private(bot, party.admin).say(party.admin, "/start games").text


def test_a_private_hand_and_the_list_of_games_name_the_group_as_plain_text(bot):
    party = bot.party(title="<b>Q&A</b> /end " + "night " * 20)
    bob = party.users[1]
    private = in_private(bot, bob)
    private.say(bob, "/start")
    party.begin(panels="private")
    for message in (party.panel(bob), private.say(bob, "/games")):
        assert "<b>Q&A<／b> ／end night night…" in message.text


def test_a_mistyped_word_of_a_languages_name_gets_suggestions(bot):
    party = bot.alone()
    assert "Did you mean 繁體中文, 简体中文?" in party.say(party.host, "/language chinse").text


def listed_games(bot, user):
    return [tap.game for _, tap in driver.carried(in_private(bot, user).say(user, "/games"), taps.Hand)]


def test_a_running_game_stays_listed_after_forget(bot):
    party = bot.party(2).begin(clock=43200)
    party.tap(party.host, party.say(party.host, "/forget"), "Yes")
    assert listed_games(bot, party.host) == [party.table.id]


def test_a_running_game_stays_listed_however_many_lobbies_follow_it(bot):
    party = bot.party(2).begin(clock=43200)
    elsewhere = [bot.party(1) for _ in range(21)]
    for command in ("/new", "/leave"):
        for other in elsewhere:
            other.say(party.host, command)
    assert listed_games(bot, party.host) == [party.table.id]
    assert ACCOUNTS.decode(bot.store.items[ACCOUNTS.key(party.host.id)]).games == (party.table.id,)


def test_games_that_do_not_fit_are_counted_and_expired_ones_leave_the_list(bot, monkeypatch):
    monkeypatch.setattr("handlers.screens.lobby.personal.GAMES_SHOWN", 1)
    first, second = bot.party(2), bot.party(2)
    bob = second.users[1] = first.users[1]
    first.begin(clock=0).lay(bob, 2)
    second.begin(clock=0)
    assert listed_games(bot, bob) == [second.table.id]
    assert "of your 2 games" in bot.people.sees(bob)[-1].text
    bot.wait(8 * 86_400)
    assert listed_games(bot, bob) == []
    assert ACCOUNTS.decode(bot.store.items[ACCOUNTS.key(bob.id)]) == Account()
