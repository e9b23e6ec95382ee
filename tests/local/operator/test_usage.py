from datetime import UTC, datetime

from local.operator.commands import usage
from tests.local.operator.conftest import run_json, save


def test_usage_counts_each_group_and_player_once_a_day_and_once_in_all(bot, tmp_path, monkeypatch):
    friends = bot.party(3).begin(clock=0)
    first_day = datetime.fromtimestamp(bot.time, UTC).date()
    bot.wait(2 * 86400)
    friends.begin(clock=0)
    bot.alone().begin(computers=1, clock=0)
    bot.party(4).open()
    counted = run_json(usage, "--file", save(bot.store.items, tmp_path / "games"))
    assert counted["total"] == {"games": 3, "finished": 0, "solo": 1, "groups": 1, "players": 4}
    assert [day["games"] for day in counted["days"]] == [1, 2]
    assert counted["days"][0]["day"] == str(first_day)
    assert run_json(usage, "--file", tmp_path / "games", "--days", 1)["total"]["games"] == 2
