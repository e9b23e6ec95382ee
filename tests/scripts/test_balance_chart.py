from game import Team
from local.arena.match import Match, run
from scripts.generate.balance_chart import chart


def test_the_chart_labels_each_point():
    result = run(Match("easy", "random", games=8, players=(2, 3), sides=(Team.CREATURE,)), jobs=1)
    drawn = chart(result)
    assert drawn.count("<circle") == drawn.count("<rect x") == 3
    assert all(f">{table.score.rate:.0%}<" in drawn for table in result.tables)
