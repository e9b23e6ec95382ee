"""A player's review in words: their costliest decisions, the better moves, and any habit."""

from msgspec.structs import replace

from game import CREATURE, Action, Ask, Phase, Place, Verb, View
from game.ai.hints import Pattern, ShownHabit
from game.ai.review import Mistake, Review
from handlers.i18n.translator import Translator, later
from handlers.messages import PANEL_LIMIT, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button, link
from handlers.screens.layout import SMALL_PHONE_LINES, Lines, Section, Surface, fit, rows, stack
from handlers.screens.play import labels
from handlers.screens.story.chances import uncertain
from handlers.table.scene import Scene

_PAGE = Surface(
    PANEL_LIMIT, SMALL_PHONE_LINES - 3, optional=("chosen_effect",), needed=("position", "explanation")
)
"""An ephemeral message cannot be edited to more than this limit. The buttons and the time take three lines.

What the chosen move does goes first, because its player has seen that for themselves.
"""

_ABOUT_A_PLACE_CARD = (Verb.LAY, Verb.KEEP, Verb.DISCARD, Verb.TAKE_BACK, Verb.RETURN)

# The first sentence of each is for the Creature, and the last for a Hunted.
_HABITS = {
    Pattern.FAVOURITE: (
        later("You hunted at {place} in {times} of {rounds} rounds."),
        later("You went to {place} {times} times out of {rounds} with that card in hand."),
    ),
    Pattern.OBVIOUS: (
        later("You made the obvious guess in {times} of {rounds} rounds."),
        later("You took your most tempting place {times} times out of {rounds}."),
    ),
    Pattern.CHASING: (later("In {times} of {rounds} rounds you went where a Hunted had just been."),),
}


def placeholder(t: Translator, bot: str, game: str) -> Screen:
    """What is sent into a group, where no secret may go. Its link helps if the review never replaces it."""
    return Screen(
        t("🔍 Going through your moves…"), ((link(t("Open it in private chat"), bot, taps.Review(game)),),)
    )


def page(scene: Scene, review: Review, unnoted_until: int = 0) -> Screen:
    """`scene` is the public one. Up to the round `unnoted_until`, some of the reader's moves are unknown."""
    t = Translator(scene.language)
    left_out = t(
        "Some moves up to round {n} were saved by an older version, and are left out.", n=unnoted_until
    )
    text = fit(
        _PAGE,
        [f"🔍 <b>{t('Your review')}</b>", _verdict(t, review), left_out if unnoted_until else ""],
        *(_mistake(t, scene, mistake) for mistake in review.mistakes),
        [_habit(t, review.habit) if review.habit else ""],
    )
    rounds = dict.fromkeys(mistake.decision.view.round for mistake in review.mistakes)
    return Screen(text, rows([button(t("Round {n}", n=n), taps.SeeRound(scene.game, n)) for n in rounds]))


def _verdict(t: Translator, review: Review) -> str:
    if not review.judged:
        return t("I found no choice of your own to judge in this game.")
    judged = t.plural(
        "I judged one choice, only by what you could know then.",
        "I judged {n} choices, only by what you could know then.",
        review.judged,
    )
    if not review.mistakes:
        return stack([judged, t("✅ I found nothing to fault. Bad luck is not a mistake.")], "\n\n")
    costliest = t.plural("This one cost you most:", "These {n} cost you most:", len(review.mistakes))
    return words.sentences(t, judged, costliest)


def _mistake(t: Translator, scene: Scene, mistake: Mistake) -> Lines:
    view, chosen, better = mistake.decision.view, mistake.decision.action, mistake.better
    then = replace(scene.in_round(view.round), view=view, prompt=view.prompt)

    def line(message: str, action: Action, other: Action) -> Section:
        bare, seen = t(message, move=_move(t, then, action)), _seen(t, view, action)
        meaning = seen or _effect(t, view, action)
        is_news = meaning and meaning != (_seen(t, view, other) or _effect(t, view, other))
        if action.verb is Verb.TAKE_BACK and other.verb is not Verb.TAKE_BACK:
            is_news = False  # Beside a power, the card's own power would read as what taking it back does.
        name = "chosen_effect" if action is chosen and not seen else "explanation"
        return Section(name, f"{bare}\n<i>{meaning}</i>" if is_news else bare, (bare,))

    heading = t("<b>Round {n}</b>", n=view.round)
    # A card or Resist does not replace the choice of a place, so that place was not the mistake.
    if chosen.verb in (Verb.LAY, Verb.PLACE) and better.verb in (Verb.PLAY, Verb.RESIST):
        moves: Lines = [
            t("❌ You chose your place too soon."),
            line(later("💡 Better first: <b>{move}</b>"), better, chosen),
        ]
    else:
        moves = [
            line(later("❌ You chose: {move}"), chosen, better),
            line(later("💡 Better: <b>{move}</b>"), better, chosen),
        ]
    return [
        Section("position", f"{heading} · {_position(t, view)}", (heading,)),
        *moves,
        t(
            "📈 Chance of winning: ❌ {chance}%, 💡 {better}%",
            better=uncertain(mistake.better_chance),
            chance=uncertain(mistake.chance),
        ),
    ]


def _position(t: Translator, view: View) -> str:
    """A few words that bring the moment back: a card that asked, or what a Hunted had, or else the phase."""
    prompt = view.prompt
    assert prompt, "a decision answers a prompt"
    if prompt.kind is Ask.SECOND_CARD:
        return t("a second card, beside {place}", place=words.place_labels(t, view.laid))
    if prompt.card:
        return words.CARD + words.card_name(t, prompt.card)
    if prompt.place:
        return t("at {place}", place=words.place_label(t, prompt.place))
    if prompt.seat != CREATURE and view.phase is Phase.EXPLORATION:
        hand = words.place_numbers(view.hand)
        return t("❤️{will}, holding {hand}", will=view.of(prompt.seat).will, hand=hand)
    return words.phase_name(t, view.phase)


def _move(t: Translator, then: Scene, action: Action) -> str:
    """Ready, and a pass in a window, both come down to playing no card."""
    prompt = then.prompt
    if prompt and (prompt.window or prompt.kind is Ask.PREPARE) and action.verb in (Verb.PASS, Verb.READY):
        return t("Play no card")
    return escape(labels.describe(t, then, action))


def _seen(t: Translator, view: View, action: Action) -> str:
    """What the player could see of the place that the move is about."""
    # Force Field's token comes earlier, while a Hunted can still Resist and get a card back.
    if action.verb is Verb.PLACE and view.phase is Phase.HUNTING:
        covered = {action.place, action.other}
        if seats := [one.seat for one in view.hunted if covered & set(view.possible_places(one.seat))]:
            return t("{who} could be there.", who=words.badges(seats))
        return t("The cards on show told you that nobody was there.")
    if (
        action.verb in (Verb.KEEP, Verb.MOVE_VISIT)
        and action.place
        and (tokens := view.tokens.at(action.place))
    ):
        return t("{tokens} stood there.", tokens="".join(words.TOKEN_SYMBOLS[token] for token in tokens))
    return ""


def _effect(t: Translator, view: View, action: Action) -> str:
    """What the move does, for someone who does not know it by heart."""
    if action.card:
        return words.card_effect(t, action.card)
    if action.verb is Verb.RESIST:
        return t("It takes back up to 2 discards, so you are harder to guess.")
    if action.verb is Verb.GIVE_UP:
        return t("It is a fresh start, with full Will and no discards.")
    edition = view.options.edition
    if action.place and (action.verb in _ABOUT_A_PLACE_CARD or action.power is Place.ROVER):
        return words.gloss(t, words.place_name(t, action.place), words.place_effect(t, action.place, edition))
    return words.place_effect(t, action.power, edition) if action.power else ""


def _habit(t: Translator, habit: ShownHabit) -> str:
    message = _HABITS[habit.pattern][0 if habit.seat == CREATURE else -1]
    shown = t(message, place=words.place_label(t, habit.place), times=habit.times, rounds=habit.out_of)
    advice = t("The other side can read that, so vary it.")
    return stack([f"👣 <b>{t('A habit')}</b>", words.sentences(t, shown, advice)])
