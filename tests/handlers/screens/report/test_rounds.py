"""The report against an oracle, over random games of every size in both editions.

`REPORT_GAMES=500` plays that many, and `REPORT_SEED` is the first seed.
"""

import os
import random
from collections import Counter

import pytest
from msgspec.structs import replace

import game
from game import ADJACENT, Card, Cause, Happened, Phase, Place
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.play import lead, narration, outcome
from handlers.screens.report import claims, deeds
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import reports
from handlers.screens.story import titles
from handlers.table.scene import Claim
from tests.handlers.screens.report import oracle
from tests.handlers.screens.scenes import scene_of

FIRST = int(os.environ.get("REPORT_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("REPORT_GAMES", "40")))
T = Translator("en")
CAUSES = {
    Happened.RESISTED: (Cause.RESIST, "resisted"),
    Happened.GAVE_UP: (Cause.GIVE_UP, "gave up"),
    Happened.STRUCK: (Cause.ARTEMIA, "🪐"),
    Happened.CAUGHT: (Cause.CAUGHT, "caught"),
    Happened.COLLAPSED: (Cause.COLLAPSE, "collapse"),
    Happened.ASSIMILATION_MOVED: (Cause.COLLAPSE, "collapse"),
}


def entries(deed):
    """A deed in the oracle's terms. As in its line, a change is put down to the deed or to its own extras."""
    began = deed.event
    cause = CAUSES[began.kind][0] if began.kind in CAUSES else began.power or deeds.means(began)
    if began.kind in (Happened.GAVE_UP, Happened.COLLAPSED):
        yield from (("place", began.seat, cause, place) for place in began.places)
    for change in deed.changes:
        event = change.event
        causes = [*change.extras, *[cause] * (event.count - len(change.extras))]
        match event.kind:
            case Happened.WILL_LOST:
                yield from (("will", event.seat, one) for one in causes)
            case Happened.ASSIMILATION_MOVED:
                yield from (("assimilation", None, one) for one in causes)
            case Happened.RESCUE_MOVED:
                yield "rescue", began.seat, cause
            case Happened.DISCARDED:
                yield from (("place", event.seat, cause, place) for place in event.places)
            case Happened.HUNT_CARDS_LOST | Happened.SURVIVAL_DISCARDED if cause is not Place.SHELTER:
                yield from (("card", event.seat, cause) for _ in event.cards)
            case Happened.TOKEN_MOVED | Happened.VISIT_MOVED:
                yield (
                    "move",
                    None if event.token else event.seat,
                    cause,
                    began.seat,
                    event.places,
                    event.place,
                )


def told(report):
    found = Counter(entry for deed in report.deeds for entry in entries(deed))
    for deed in report.deeds:
        if deed.event.kind is Happened.CAUGHT:
            found["catch", deed.event.seat, deed.event.place] = 1
    for one in report.encounters:
        if one.catches and one.saved_by:
            entry = "escape", one.seat, deeds.means(one.saved_by), one.saved_by.by, one.place
            found[entry] = 1 if one.ending is Ending.EVADED else found[entry] + 1
    return found


def word_for(cause):
    return dict(CAUSES.values()).get(cause) or words.means_name(T, cause)


def check_words(state, report, expected):
    """The story gives each cause on the line of its effect, and the lead has every catch and escape."""
    scene = scene_of(state, None)
    for deed, line in zip(
        report.deeds, narration.Narrator(T, scene, report).lines(report.deeds), strict=True
    ):
        for _, seat, cause, *_ in entries(deed):
            assert word_for(cause) in line
            assert not seat or words.BADGES[seat] in line
    said = next(lead.forms(T, scene, report), "").split(". ")
    for what, seat, *details in expected:
        if what in ("catch", "escape"):
            parts = (
                words.BADGES[seat],
                words.place_label(T, details[-1]),
                "caught" if what == "catch" else word_for(details[0]),
            )
            assert any(all(part in sentence for part in parts) for sentence in said)


def check_hands(moments, expected):
    """By the hunt, or as the next round begins, each hand has named the cause of all that its player lost."""
    hands = {}
    for what, seat, cause, *_ in expected:
        if what in ("will", "card", "place", "move") and seat is not None:
            if seat not in hands:
                sections = (one for state in moments for one in outcome.lines(T, scene_of(state, seat), seat))
                hands[seat] = " ".join(section.full for section in sections if section)
            assert word_for(cause) in hands[seat]


def check_titles(state, steps, expected):
    rounds, rng = reports(game.view(state, None)), random.Random(0)
    said = tuple(Claim(r.number, s.number, rng.choice(game.PLACES[:5])) for r in rounds for s in state.hunted)
    scene = scene_of(state, None, claims=said)
    hunts = {s.round: s for _, s in reversed(steps) if s.tokens.creature}
    ends = {s.round: s for _, s in steps if s.hunted[0].visits}

    def seats(number, what):
        return {entry[1] for entry in +expected[number] if entry[0] == what}

    for seat in titles.never_caught(scene, rounds):
        assert len(ends) >= titles.LONG_RUN
        assert not any(seat in seats(number, "catch") for number in ends)
    if guess := titles.best_guess(rounds):
        held = [hunts[guess.round].seats[seat] for seat in guess.seats]
        assert set(guess.seats) <= seats(guess.round, "catch")
        assert guess.choices == max(len(seat.hand) + len(seat.laid) for seat in held)
    if escape := titles.closest_escape(rounds):
        end = ends[escape.round]
        assert escape.seat not in seats(escape.round, "catch")
        if escape.ending:
            own = [e for e in expected[escape.round] if e[0] == "escape" and e[1] == e[3] == escape.seat]
            assert escape.place in [entry[4] for entry in own]
        else:
            assert (end.seats[escape.seat].will, end.tokens.creature) == (1, (escape.place,))
            assert any(visit.place in ADJACENT[escape.place] for visit in end.seats[escape.seat].visits)
    signals = Counter(e[1] for found in expected.values() for e in found.elements() if e[0] == "rescue")
    if signal := titles.best_signaller(scene, rounds):
        assert signals.pop(signal.seat) == signal.spaces > max(signals.values(), default=0)
    if bluff := claims.best_bluff(scene, rounds):
        hunted = [s for _, s in steps if s.round == bluff.round and s.phase is Phase.HUNTING]
        assert all(bluff.place not in s.seats[bluff.seat].laid for s in hunted)
        assert any(bluff.place in s.tokens.creature + s.tokens.target for s in hunted)
        assert not any(
            e[0] == "catch" and (e[1] == bluff.seat or e[2] is bluff.place) for e in expected[bluff.round]
        )


def check(seed):
    state, steps = oracle.states(seed)
    expected = oracle.ledger(steps)
    pauses = {(s.round, s.phase): s for _, s in reversed(steps) if isinstance(s, game.State)}
    for report in reports(game.view(state, None), game.secrets(state)):
        assert told(report) == +expected[report.number], (seed, report.number)
        check_words(state, report, +expected[report.number])
        if next_round := pauses.get((report.number + 1, Phase.EXPLORATION)):
            check_hands((pauses[report.number, Phase.HUNTING], next_round), +expected[report.number])
    check_titles(state, steps, expected)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_everything_is_told_with_its_true_cause(seed):
    check(seed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("true", "planted"),
    [
        (Card.WRONG_TRACK, {"seat": 1}),
        (Card.ASCENDANCY, {"card": Card.FORBIDDEN_ZONE}),
        (Cause.LAIR, {"cause": Cause.CAUGHT}),
    ],
)
def test_the_oracle_notices_a_wrong_cause(monkeypatch, true, planted):
    def miscredited(journal):
        return deeds.attributed(replace(e, **planted) if true in (e.card, e.cause) else e for e in journal)

    monkeypatch.setattr("handlers.screens.report.rounds.attributed", miscredited)
    with pytest.raises(AssertionError):
        list(map(check, range(60)))
