"""The answer to a tap, which only the tapper sees: plain text, at most 200 units."""

from game import CREATURE, Action, Ask, Card, Pace, Place, Refusal, Verb
from game.ai.hints import Hint, Pattern, Reason
from handlers.i18n.translator import Translator, later
from handlers.messages import NOTICE_LIMIT, clip
from handlers.screens import words
from handlers.screens.layout import stack
from handlers.screens.play.folding import is_folded
from handlers.screens.play.labels import describe, label, on_board
from handlers.table.scene import ALWAYS, PASS, WAIT, Scene

_NOT_NOW = later("places are chosen only in Exploration")
_NO_SEAT = later("this board is old (use {hand}), or you have no seat")
_REFUSALS = {
    None: _NO_SEAT,
    Refusal.NO_SUCH_SEAT: _NO_SEAT,
    Refusal.GAME_OVER: later("the game is over"),
    Refusal.NOT_ASKED: _NOT_NOW,
    Refusal.NOT_EXPLORATION: later("it is not Exploration, so answer in {hand}"),
    Refusal.NOT_AN_OPTION: later("you cannot go there now"),
    Refusal.CREATURE_LAYS_NO_CARDS: later("the Creature hunts from {hand}"),
    Refusal.OTHER_QUESTION: later("first answer the question in {hand}"),
    Refusal.NOT_OWNED: later("you do not own this card; the Rover can get it"),
    Refusal.DISCARDED: later("this card is in your discards; Resist can get it back"),
    Refusal.FORCE_FIELD: later("Force Field closes this place for the round"),
    Refusal.TOO_FEW_CARDS: later("you need two cards, so Resist or Give Up in {hand}"),
}


_REASONS = {
    Reason.NOTHING_BETTER: later("Nothing else would gain you anything."),
    Reason.SAVE_CARD: later("{card} is better kept."),
    Reason.LAST_ROUND: later("Unless a card stops it, the game ends this round."),
    Reason.REFILL_HAND: later("With more Place cards in hand, you are harder to guess."),
    Reason.FRESH_START: later("Starting afresh costs less than going on with so little."),
    Reason.ADVANCE_RESCUE: later("It brings Rescue closer, now or at the next Beach."),
    Reason.NEW_PLACE: later("A new Place card is one more place to hide."),
    Reason.RESTORE_WILL: later("More Will keeps a collapse away."),
    Reason.AVOID_TOKEN: later("It keeps a Hunted clear of a token."),
    Reason.CATCH: later("It puts a Hunted right in your jaws."),
    Reason.SLOW_RESCUE: later("It can hold Rescue back, which buys you time."),
    Reason.HIDE_THERE: later("The chance that the Creature goes there is about {percent}%."),
    Reason.HAS_ESCAPE: later("About {percent}% that the Creature goes there, but you hold {card}."),
    Reason.LIKELY_THERE: later("The chance that it finds someone is about {percent}%."),
}
"""`BEST_ON_OFFER` has no sentence, because its figure says it all."""

# The first sentence of each pair is about the Creature, and the second about a Hunted.
_HABITS = {
    Pattern.FAVOURITE: (
        later("The Creature went to {place} in {times} of {rounds} rounds."),
        later("{who} went there {times} times out of {rounds} with that card in hand."),
    ),
    Pattern.OBVIOUS: (
        later("The Creature made the obvious guess in {times} of {rounds} rounds, and now that is {place}."),
        later(
            "{who} took their most tempting place {times} times out of {rounds}, and now that is this one."
        ),
    ),
    Pattern.CHASING: (
        later("In {times} of {rounds} rounds the Creature went where a Hunted had just been."),
    ),
}


def confirmation(scene: Scene, action: Action) -> str:
    t = Translator(scene.language)
    going_to = action.place if action.verb is Verb.LAY else None
    effect = words.place_effect(t, going_to, scene.view.options.edition) if going_to else ""
    return _notice(f"✅ {describe(t, scene, action)}", effect)


def passed(scene: Scene, window: Ask | None = None) -> str:
    """A hand with only a Pass to offer after the reveal leaves that to the board, so this says so ahead."""
    t = Translator(scene.language)
    is_asked_again = window is Ask.VORTEX_WINDOW and scene.view.options.pace is Pace.STRICT
    again = t("You are asked again after the reveal. If you play no card then, tap Pass on the board.")
    return _notice(f"✅ {t('Pass')}", again if is_asked_again and not scene.chat.solo else "")


def noted(scene: Scene, action: Action) -> str:
    t = Translator(scene.language)
    return _notice(t("📝 Kept for your turn: {choice}", choice=describe(t, scene, action)))


def planned(t: Translator, choice: str, on: bool, *, late: bool) -> str:
    """It is `late` once the player can no longer answer this round's reveal."""
    if not on:
        return t("Taken back.")
    if choice == PASS:
        return t(
            "This round I pass for you in card windows, even if a card could save you. You keep your cards."
        )
    if choice == WAIT and late:
        return t(
            "Too late for this reveal, but the table waits for you in the rest of the round. "
            "Wait every round is in your hand, under More."
        )
    if choice == WAIT:
        return t(
            "All this round, the table waits for you when cards may be played. Everyone sees that it does."
        )
    if choice == ALWAYS:
        return t("From now on the table waits for you at every chance to play a card.")
    return t(
        "I will play {card} as this round ends, if it can be played then.",
        card=words.card_name(t, Card(choice)),
    )


def laid(scene: Scene, place: int, changed: bool) -> str:
    """`scene` is the seat's, after the tap."""
    t, view = Translator(scene.language), scene.view
    places = words.place_labels(t, view.laid if len(view.laid) > 1 else [Place(place)])
    head = (
        t("✅ You chose {places}.", places=places)
        if changed
        else t("✅ You had already chosen {places}.", places=places)
    )
    second = ""
    if view.prompt and view.prompt.kind is Ask.SECOND_CARD:
        optional = any(option.verb is Verb.READY for option in view.prompt.options)
        second = (
            t("Now tap a second place, or decline in {hand}.", **on_board(scene.settings))
            if optional
            else t("Now tap a second place.")
        )
    effect = (
        _explained(t, scene, place)
        if second or len(view.laid) > 1
        else words.place_effect(t, Place(place), view.options.edition)
    )
    return _notice(words.sentences(t, head, second), effect)


def nothing_played(scene: Scene, place: int, reason: Refusal | None) -> str:
    t = Translator(scene.language)
    why = t(_REFUSALS[reason], **on_board(scene.settings))
    if reason is Refusal.NOT_OWNED and place not in scene.view.reserve:
        why = t("you do not own this card, and the reserve has none left")
    return _notice(t("Nothing was played: {why}.", why=why), _explained(t, scene, place))


def hint(scene: Scene, hint: Hint, *, folds: bool = False) -> str:
    """`folds` says that the hand has a More button."""
    t = Translator(scene.language)
    forced = hint.reason is Reason.NOTHING_BETTER and scene.prompt and len(scene.prompt.options) == 1
    why = (
        t("It is your only move for now.")
        if forced
        else words.sentences(t, _why(t, scene, hint), _figure(t, hint))
    )
    move = describe(t, scene, hint.action)
    if scene.prompt and hint.action.verb is Verb.PASS:
        # In a window the button is called Pass, and in the few seconds after a reveal the hand has none.
        is_offered = hint.action in scene.prompt.options
        move = label(t, scene, scene.prompt, hint.action) if is_offered else t("Play no card")
    if is_folded(scene, hint.action) and folds:
        move = words.aside(t, move, t("under More"))
    return _notice(f"💡 {move}", why)


def _why(t: Translator, scene: Scene, hint: Hint) -> str:
    if habit := hint.habit:
        return t(
            _HABITS[habit.pattern][habit.seat != CREATURE],
            who=words.who_plain(t, scene, habit.seat),
            place=words.place_label(t, habit.place),
            times=habit.times,
            rounds=habit.out_of,
        )
    sentence = _REASONS.get(hint.reason)
    return t(sentence, percent=hint.percent, card=words.card_name(t, hint.card)) if sentence else ""


def _figure(t: Translator, hint: Hint) -> str:
    """The figure that chose the move."""
    if hint.share is not None and hint.share < 50:
        # Otherwise the hint would seem to advise a move that it mostly avoids.
        return t("Mix it up: I would pick it {share} times in 100.", share=hint.share)
    if hint.share is not None:
        return t("I would pick it {share} times in 100.", share=hint.share)
    if hint.chances is None:
        return ""
    best, second = hint.chances
    if best == second:
        return t("Your side's chance is then about {best}%. The next best move is close.", best=best)
    return t(
        "Your side's chance is then {best}%, and after the next best move {second}%.",
        best=best,
        second=second,
    )


def _explained(t: Translator, scene: Scene, place: int) -> str:
    effect = words.place_effect(t, Place(place), scene.view.options.edition)
    return words.gloss(t, words.place_label(t, Place(place)), effect)


def _notice(*lines: str) -> str:
    return clip(stack(lines), NOTICE_LIMIT)
