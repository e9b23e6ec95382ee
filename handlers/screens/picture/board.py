"""Describe the board's picture. It shows what the scene's viewer may know, and nothing else."""

from game import CREATURE, PLACES, Cause, Happened, Phase, Place, Played, Team, Token, View, hazards
from game.cards.modifiers import NO_MODIFIERS
from game.places import RESERVE_PLACES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture.description import Badge, BoardPicture, Effect, Fate, Player, Tile, Track
from handlers.screens.story import claims
from handlers.screens.story.rounds import Round, finished, so_far
from handlers.table.scene import Scene

_BLOWS = {Happened.CAUGHT: Fate.CAUGHT, Happened.STRUCK: Fate.STRUCK, Happened.TARGETED: Fate.TARGETED}


def live(scene: Scene) -> BoardPicture:
    """The round in progress: who could be where, and from the reveal on, who is where."""
    return _board(scene, so_far(scene.view), scene.view)


def result(scene: Scene, number: int) -> BoardPicture:
    """How a round ended. Nothing that happens later changes this picture."""
    return _board(scene, finished(scene.view, number), None)


def _board(scene: Scene, round: Round, now: View | None) -> BoardPicture:
    """`now` is the view of a round in progress, which knows more than the journal: hands and the reserve."""
    t, options = Translator(scene.language), scene.view.options
    summary, position = round.summary, round.position
    lasting = [played for played in position.played if played.effect.rules.lasts]
    lasting.sort(key=lambda played: played.seat != CREATURE)
    return BoardPicture(
        mark=scene.chat.mark,
        title=t("Round {n}", n=round.number),
        headline=_headline(t, round, now),
        effects=tuple(Effect(words.card_name(t, played.effect), _concerns(played)) for played in lasting),
        rescue=Track(
            t("Rescue"),
            options.rescue_start,
            summary.rescue_left,
            len(round.moves(Team.HUNTED)),
            tuple(filter(options.side.frees_artemia, range(options.rescue_start))),
        ),
        assimilation=Track(
            t("Assimilation"),
            options.assimilation_start,
            summary.assimilation_left,
            len(round.moves(Team.CREATURE)),
        ),
        tiles=_tiles(t, scene, round, now),
        revealed=bool(summary.visits),
        target_catches=Token.TARGET in hazards.creature_tokens(position),
        players=tuple(_player(t, scene, round, now, seat) for seat in range(options.players)),
        edition=options.edition,
    )


def _concerns(played: Played) -> int | None:
    if played.effect.rules.personal == NO_MODIFIERS:
        return None
    return played.target or played.seat or None


def _headline(t: Translator, round: Round, now: View | None) -> str:
    if not (round.summary.assimilation_left and round.summary.rescue_left):
        return words.victory(t, Team.CREATURE if round.summary.rescue_left else Team.HUNTED)
    if now is None and not round.all(Happened.ROUND_ENDED):
        return ""
    if not round.summary.visits:
        return t("Who could be where?")
    if round.caught:
        return t("{n} caught", n=len(round.caught))
    return t("Cards up") if now and now.phase is Phase.RECKONING else t("Nobody was caught")


def _tiles(t: Translator, scene: Scene, round: Round, now: View | None) -> tuple[Tile, ...]:
    visits = round.summary.visits
    fates = {(one.seat, one.place): _fate(round, one.seat, one.place) for one in visits}
    warnings = dict.fromkeys(hazards.ineffective(round.position), t("no power"))
    if now and not visits:
        fates = {(one.seat, at): Fate.POSSIBLE for one in now.hunted for at in now.possible_places(one.seat)}
        warnings |= dict.fromkeys(now.blocked, t("closed"))
    claimed, honest = claims.of_round(scene, round.number), claims.kept(scene, round)
    for seat, place in claimed.items():
        # A Hunted who went to the claimed place and was then pushed off it has not lied.
        if seat not in honest:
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


def _fate(round: Round, seat: int, place: Place) -> Fate:
    """What has befallen a Hunted on a place, so far in this round."""
    position = round.position
    here = [event for event in round.events if event.seat == seat and event.place is place]
    if blows := [_BLOWS[event.kind] for event in here if event.kind in _BLOWS]:
        return max(blows)
    if hazards.is_caught(position, seat, place) or hazards.is_struck(position, seat, place):
        return Fate.THREATENED
    if place in (*hazards.creature_places(position), *position.tokens.artemia):
        return Fate.DODGED
    skipped = any(event.kind is Happened.VISIT_SKIPPED and event.cause is Cause.CARD for event in here)
    return Fate.BLOCKED if skipped else Fate.SAFE


def _player(t: Translator, scene: Scene, round: Round, now: View | None, seat: int) -> Player:
    name = words.seat_name(t, scene, seat)
    if seat == CREATURE:
        if now is None:
            return Player(seat, name)
        return Player(seat, name, cards=now.hunt_size, artemia=now.artemia_free and not round.summary.visits)
    will, collapsed = round.summary.will[seat - 1], bool(round.all(Happened.COLLAPSED, seat))
    hurt = collapsed or seat in round.caught
    if now:
        kept, made = claims.record(scene, seat)
        record = f"{kept}/{made}" if made else ""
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
