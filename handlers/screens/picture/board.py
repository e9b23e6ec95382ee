"""Describe the board's picture. It shows what the scene's viewer may know, and nothing else."""

from game import ADJACENT, CREATURE, PLACES, Cause, Happened, Phase, Place, Played, Team, Token, View, hazards
from game.cards.modifiers import NO_MODIFIERS
from game.places import RESERVE_PLACES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture.description import Badge, BoardPicture, Effect, Fate, Move, Player, Tile, Track
from handlers.screens.report import claims
from handlers.screens.report.deeds import means
from handlers.screens.report.encounters import Ending
from handlers.screens.report.rounds import Report, report_of
from handlers.table.scene import Scene


def live(scene: Scene) -> BoardPicture:
    """The round in progress: who could be where, and from the reveal on, who is where."""
    return _board(scene, report_of(scene.view), scene.view)


def result(scene: Scene, number: int) -> BoardPicture:
    """How a round ended. Nothing that happens later changes this picture."""
    return _board(scene.in_round(number), report_of(scene.view, number, public=True), None)


def _board(scene: Scene, round: Report, now: View | None) -> BoardPicture:
    """`now` is the view of a round in progress, which knows more than the journal: hands and the reserve."""
    t, options = Translator(scene.language), scene.view.options
    summary, position = round.summary, round.position
    lasting = [played for played in position.played if played.effect.rules.lasts]
    lasting.sort(key=lambda played: played.seat != CREATURE)
    # What the last round left for this one matters until the reveal.
    carried = [] if round.revealed else [deed.event for deed in round.carried]
    records = claims.records(scene) if now else {}
    return BoardPicture(
        mark=scene.chat.mark,
        title=t("Round {n}", n=round.number),
        headline=_headline(t, round, now),
        effects=(
            *(Effect(words.card_name(t, played.effect), _concerns(played)) for played in lasting),
            *(Effect(words.means_name(t, means(event)), event.seat or None) for event in carried),
        ),
        rescue=Track(
            t("Rescue"),
            options.rescue_start,
            summary.rescue_left,
            len(round.steps(Team.HUNTED)),
            tuple(filter(options.side.frees_artemia, range(options.rescue_start))),
        ),
        assimilation=Track(
            t("Assimilation"),
            options.assimilation_start,
            summary.assimilation_left,
            len(round.steps(Team.CREATURE)),
        ),
        tiles=_tiles(t, scene, round, now),
        revealed=bool(summary.visits),
        target_catches=Token.TARGET in hazards.creature_tokens(position),
        players=tuple(
            _player(t, scene, round, now, seat, records.get(seat, "")) for seat in range(options.players)
        ),
        moves=tuple(
            Move(origin, move.place, move.token or move.seat or 0)
            for move in round.moves
            for origin in move.places
            if move.place and origin in ADJACENT[move.place]
        ),
        edition=options.edition,
    )


def _concerns(played: Played) -> int | None:
    if played.effect.rules.personal == NO_MODIFIERS:
        return None
    return played.target or played.seat or None


def _headline(t: Translator, round: Report, now: View | None) -> str:
    if not (round.summary.assimilation_left and round.summary.rescue_left):
        return words.victory(t, Team.CREATURE if round.summary.rescue_left else Team.HUNTED)
    if now is None and not round.over:
        return ""
    if not round.summary.visits:
        return t("Who could be where?")
    if round.caught:
        return t("{n} caught", n=len(round.caught))
    return t("Cards up") if now and now.phase is Phase.RECKONING else t("Nobody was caught")


def _tiles(t: Translator, scene: Scene, round: Report, now: View | None) -> tuple[Tile, ...]:
    visits = round.summary.visits
    fates = {(one.seat, one.place): _fate(round, one.seat, one.place) for one in visits}
    warnings = dict.fromkeys(hazards.ineffective(round.position), t("no power"))
    if now and not visits:
        fates = {(one.seat, at): Fate.POSSIBLE for one in now.hunted for at in now.possible_places(one.seat)}
        warnings |= dict.fromkeys(now.blocked, t("closed"))
    claimed, verdicts = claims.of_round(scene, round.number), claims.verdicts(scene, round)
    for seat, place in claimed.items():
        # A Hunted who went to the claimed place and was then pushed off it has not lied.
        if not visits or verdicts.get(seat) is False:
            fates.setdefault((seat, place), Fate.ELSEWHERE)
    pieces = sorted(fates.items())
    return tuple(
        Tile(
            place=place,
            name=words.place_name(t, place),
            tokens=round.position.tokens.at(place),
            badges=tuple(
                Badge(seat, one, claimed.get(seat) is at) for (seat, at), one in pieces if at is place
            ),
            warning=warnings.get(place, ""),
            marker=place is Place.BEACH and round.summary.marker,
            reserve=now.reserve.count(place) if now and place in RESERVE_PLACES else None,
        )
        for place in PLACES
    )


def _fate(round: Report, seat: int, place: Place) -> Fate:
    """What has befallen a Hunted on a place, so far in this round."""
    met = [one for one in round.encounters if (one.seat, one.place) == (seat, place)]
    if hits := [one for one in met if one.ending is Ending.HIT]:
        return Fate.CAUGHT if any(one.catches for one in hits) else Fate.STRUCK
    if any(event.place is place for event in round.all(Happened.TARGETED, seat)):
        return Fate.TARGETED
    if any(one.ending is Ending.OPEN for one in met):
        return Fate.THREATENED
    if any(one.ending in (Ending.EVADED, Ending.LURED) for one in met):
        return Fate.DODGED
    skips = round.all(Happened.VISIT_SKIPPED, seat)
    return Fate.BLOCKED if any(one.place is place and one.cause is Cause.CARD for one in skips) else Fate.SAFE


def _player(t: Translator, scene: Scene, round: Report, now: View | None, seat: int, record: str) -> Player:
    name = scene.seats[seat].name
    if seat == CREATURE:
        if now is None:
            return Player(seat, name)
        return Player(seat, name, cards=now.hunt_size, artemia=now.artemia_free and not round.summary.visits)
    will, collapsed = round.summary.will[seat - 1], bool(round.all(Happened.COLLAPSED, seat))
    hurt = collapsed or seat in round.caught
    if now:
        return Player(seat, name, will, now.of(seat).survival_size, hurt=hurt, record=record)
    fates = [_fate(round, seat, visit.place) for visit in round.summary.visits if visit.seat == seat]
    outcomes = {
        Fate.SAFE: t("safe"),
        Fate.BLOCKED: t("no power"),
        Fate.DODGED: t("evaded"),
        Fate.TARGETED: t("targeted"),
        Fate.STRUCK: t("struck"),
        Fate.CAUGHT: t("caught!"),
    }
    outcome = t("collapsed!") if collapsed else outcomes.get(max(fates, default=Fate.THREATENED), "")
    return Player(seat, name, will, outcome=outcome, hurt=hurt)
