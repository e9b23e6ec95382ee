from game import Edition, Team
from local.arena.games import fixtures


def test_every_kind_of_table_gets_as_many_games_and_each_deal_is_played_from_both_sides():
    games = fixtures("any", 2000, (2, 4, 7), tuple(Edition), tuple(Team))
    assert len(set(games)) == 2004
    assert len({game.deal for game in games}) == 1002
