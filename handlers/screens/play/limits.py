"""Why a hand offers more, or less, than usual in this round. These lines are short, and never dropped."""

from collections.abc import Iterator

from game import CREATURE, Ask, Card, Happened, Phase, Place, View
from game.cards.modifiers import NO_MODIFIERS
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.table.scene import ALWAYS, WAIT, Scene, acts_as


def lines(t: Translator, scene: Scene) -> list[str]:
    """In HTML."""
    return [*_card_plays(t, scene), *_two_places(t, scene), *_card_moments(t, scene)]


def _card_plays(t: Translator, scene: Scene) -> Iterator[str]:
    view, is_creature = scene.view, scene.view.seat == CREATURE
    recent = [event for event in view.journal if event.round >= view.round - 1] if is_creature else []
    for played in view.played if view.cards else ():
        lasting = played.effect.rules.lasting
        if lasting.no_hunt_cards if is_creature else lasting.no_survival_cards:
            yield t("{card}: you may play no card this round.", card=words.card_name(t, played.effect))
            return
    for event in recent if view.hunt_plays_left > 0 else ():
        if event.kind is Happened.CARD_PLAYED and event.round < view.round and event.card:
            effect = event.cards[0] if event.cards else event.card
            if effect.rules.lasting.next_hunt_cards:
                card, n = words.card_name(t, effect), view.hunt_plays_left
                yield t("{card}, from last round: Hunt cards left to play: {n}.", card=card, n=n)
                return


def _two_places(t: Translator, scene: Scene) -> Iterator[str]:
    view = scene.view
    if view.seat != CREATURE:
        undecided = view.seat and len(view.laid) == 2 and view.of(view.seat).lays_two is Place.RIVER
        if undecided and not (scene.prompt and scene.prompt.kind is Ask.RIVER):
            yield t("The River: you keep one of the two after seeing the tokens.")
    elif view.phase is Phase.HUNTING and CREATURE in view.waiting:
        twice = [hunted for hunted in view.hunted if hunted.laid_size == 2]
        if who := words.badges(one.seat for one in twice if one.lays_two is Place.RIVER):
            yield t("The River: {who} laid two cards, to keep one after seeing your tokens.", who=who)
        if who := words.badges(one.seat for one in twice if one.lays_two is Place.ARTEFACT):
            yield t("The Artefact: {who} laid two cards, to visit both.", who=who)


def _card_moments(t: Translator, scene: Scene) -> Iterator[str]:
    """What a player must do so as not to miss a card's moment, unless a lesson is saying so."""
    view, plans = scene.view, dict(scene.plans)
    if WAIT not in plans or plans[WAIT] or plans.get(ALWAYS) or (scene.prompt and scene.prompt.window):
        return
    quick = [card for card in view.cards if _has_only_the_beat(acts_as(view, card))]
    if quick and not scene.settings.slow and "wait_for_me" not in scene.lessons:
        # These words stay true after the reveal, which saves an edit.
        yield t("<i>For {cards}, tap Wait for me by the reveal.</i>", cards=words.card_names(t, quick))
    borrowing = [card for card in view.cards if card.rules.borrows]
    if borrowing and _may_find_nothing(view):
        yield t("<i>To be sure of {cards}, tap Wait for me.</i>", cards=words.card_names(t, borrowing))
    unplanned = [card for card in view.cards if plans.get(card) is False]
    if unplanned and "plan_card" not in scene.lessons:
        yield t("<i>To play {cards}, plan it below.</i>", cards=words.card_names(t, unplanned))


def _may_find_nothing(view: View) -> bool:
    """Whether the seat's visit may have no power and no discard to offer, so that the table skips it."""
    own = view.of(view.seat or CREATURE)
    doubtful = {Place.LAIR, *((Place.BEACH, Place.WRECK) if len(view.hunted) > 1 else ())}
    if set(view.reserve) <= set(own.owned):
        doubtful.add(Place.ROVER)
    places = view.laid or [visit.place for visit in own.visits if not visit.resolved]
    return not own.discards and not doubtful.isdisjoint(places)


def _has_only_the_beat(card: Card | None) -> bool:
    """A card that evades a token is of use only under one, where its holder is asked outright."""
    if card is None or card.rules.borrows:
        return False
    return card.phase is Phase.RECKONING and card.rules.personal == NO_MODIFIERS
