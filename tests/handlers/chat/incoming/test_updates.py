import pytest


@pytest.mark.parametrize(
    ("name", "username", "shown"),
    [
        ("\u3164", "bo_b", "bo_b"),
        ("\u2800 \u200d\u00a0\u200b", "bo_b", "bo_b"),
        ("\ufe0f\u034f\u17b5", "bo_b", "bo_b"),
        ("\ufe0f", None, "?"),
        ("🌸", "bo_b", "🌸"),
        (".", "bo_b", "."),
    ],
)
def test_a_blank_name_gives_way_to_the_username(bot, name, username, shown):
    party = bot.party(2)
    bo = party.users[1]
    bo.name, bo.username = name, username
    party.begin()
    assert party.player(bo).name == shown
