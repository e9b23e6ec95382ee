"""Draw the Creature's share of wins, by player count and edition, from the arena's JSON.

Usage: not-alone arena hard hard --as creature ... --json | python scripts/generate/balance_chart.py > out.svg
"""

import sys

import msgspec

from game import Edition, Team
from local.arena.match import Result

WIDTH, HEIGHT = 720, 440
LEFT, RIGHT, TOP, BOTTOM = 64, 700, 92, 380
# Shape, fill, dashes and side all tell the editions apart, so colour is never needed.
LOOKS = {Edition.VOYAGE: ("#0b4f9e", "none", -1), Edition.RULEBOOK: ("#a84a00", "7 5", 1)}


def _text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {more}>{words}</text>'


def _line(points: list[tuple[float, float]], colour: str, width: float, dashes: str = "none") -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" fill="none" {stroke}/>'


def _marker(edition: Edition, x: float, y: float) -> str:
    colour = LOOKS[edition][0]
    if edition is Edition.VOYAGE:
        return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="6" fill="{colour}"/>'
    outline = f'fill="white" stroke="{colour}" stroke-width="2"'
    return f'<rect x="{x - 5:.0f}" y="{y - 5:.0f}" width="10" height="10" {outline}/>'


def _height(rate: float) -> float:
    return BOTTOM - rate * (BOTTOM - TOP)


def chart(result: Result) -> str:
    match = result.match
    tables = [table for table in result.tables if table.side is Team.CREATURE]
    column = (RIGHT - LEFT) / len(match.players)
    across = {players: LEFT + (index + 0.5) * column for index, players in enumerate(match.players)}
    title = f"Games won by the Creature, {match.first} against {match.second}"
    parts = [
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        _text(LEFT, 30, title, "start", 'font-size="19" font-weight="bold"'),
        _text(LEFT, 58, f"{tables[0].score.games} games a point, with 95% intervals", "start"),
        _text((LEFT + RIGHT) / 2, BOTTOM + 46, "Players, the Creature included"),
        *(_text(x, BOTTOM + 22, str(players)) for players, x in across.items()),
    ]
    for rate in (0, 0.25, 0.5, 0.75, 1):
        y = _height(rate)
        parts.append(_line([(LEFT, y), (RIGHT, y)], "#777" if rate == 0.5 else "#ddd", 1))
        parts.append(_text(LEFT - 8, y + 5, f"{rate:.0%}", "end"))
    for index, edition in enumerate(match.editions):
        colour, dashes, side = LOOKS[edition]
        own = [table for table in tables if table.edition is edition]
        points = [(across[table.players] + 7 * side, _height(table.score.rate)) for table in own]
        key = RIGHT - 240 + 125 * index
        parts += [_line(points, colour, 2, dashes), _line([(key, 53), (key + 44, 53)], colour, 2, dashes)]
        parts += [_marker(edition, key + 22, 53), _text(key + 50, 58, edition, "start")]
        for table, (x, y) in zip(own, points, strict=True):
            score = table.score
            upper = all(score.rate >= other.score.rate for other in tables if other.players == table.players)
            label = _height(score.high) - 7 if upper else _height(score.low) + 17
            parts += [_line([(x, _height(score.low)), (x, _height(score.high))], colour, 1.5)]
            parts += [_marker(edition, x, y)]
            parts += [_text(x + 10 * side, label, f"{score.rate:.0%}", more=f'fill="{colour}"')]
    size = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="15">'
    return "\n".join([opening, *parts, "</svg>"])


if __name__ == "__main__":
    print(chart(msgspec.json.decode(sys.stdin.buffer.read(), type=Result)))
