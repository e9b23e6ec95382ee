import pytest

from local.poll import CannotPoll, locks
from local.poll.locks import is_polling, only_poll


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(locks, "_PATIENCE", 0)
    return tmp_path / "new folder" / "games.sqlite3"


def test_two_polls_cannot_share_a_file_or_a_bot(path, tmp_path):
    (tmp_path / "link").symlink_to(path)
    with only_poll("1:a", path):
        for token, file in (("2:b", path), ("2:b", tmp_path / "link"), ("1:a", tmp_path / "other")):
            with pytest.raises(CannotPoll, match="Another `not-alone poll`"), only_poll(token, file):
                pass
    with only_poll("1:a", path):
        pass


def test_looking_for_a_poll_creates_nothing_and_holds_nothing(path, tmp_path):
    assert not is_polling("1:a", path)
    assert list(tmp_path.iterdir()) == []
    for _ in range(2):
        with only_poll("1:a", path):
            assert [is_polling("1:a"), is_polling("2:b", path), is_polling("2:b")] == [True, True, False]
        assert not is_polling("1:a", path)


def test_a_folder_that_cannot_be_made_stops_poll_only_if_it_is_for_the_games(path, tmp_path):
    (tmp_path / "home").touch()
    with only_poll("1:a", path):
        assert is_polling("1:a", path)
    with pytest.raises(CannotPoll, match="--file"), only_poll("1:a", tmp_path / "home" / "games"):
        pass
