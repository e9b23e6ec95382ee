from local.operator.commands import games
from local.poll.paths import default_file
from tests.local.operator.conftest import run, save


def test_the_one_file_that_poll_keeps_needs_no_naming_and_a_mistyped_one_is_not_created(bot, tmp_path):
    assert "--stack" in run(games, status=1).stderr
    save({}, default_file("1:a"))
    assert "No game found" in run(games).stdout
    assert "no file" in run(games, "--file", tmp_path / "typo", status=1).stderr
    assert not (tmp_path / "typo").exists()
    (tmp_path / "empty").touch()
    assert "not a file of games" in run(games, "--file", tmp_path / "empty", status=1).stderr
