"""What a first game teaches. `handlers.table.turns.guide` decides when."""

from game import CREATURE
from handlers.i18n.translator import Translator, later
from handlers.screens.layout import stack
from handlers.table.scene import Scene

LESSONS = {
    "hunted_goal": later(
        "Something is hunting you. Rescue 🚀 comes 1 closer every round: you win if it arrives before "
        "Assimilation 🌀."
    ),
    "hide": later("You pick a place in secret. If the Creature guesses it, you lose Will ❤️ and 🌀 moves."),
    "visit": later("When nothing stops you, the place is yours to use. Pick one of the buttons below."),
    "resist": later(
        "The fewer cards you hold, the easier you are to guess. Resist trades 1 Will for 2 of your "
        "discards, and you still go somewhere."
    ),
    "give_up": later(
        "A Hunted in trouble can Give Up: full Will and a fresh hand, for 🌀+1. With no card"
        " to lay and no Will to spare, you must."
    ),
    "survival_card": later(
        "Survival cards 🃏 are your tricks. Each works once, at the moment that it names, and you play at "
        "most one a round. Keeping one is fine."
    ),
    "collapsed": later(
        "If your Will ❤️ ever runs out, you collapse: 🌀 moves once more, and you start afresh. "
        "You are never out of the game."
    ),
    "discards": later(
        "A Place card that you play goes to your discards. The Creature sees them, so it knows where you "
        "cannot be. The Jungle gets cards back."
    ),
    "hunt_card_met": later(
        "The Creature has Hunt cards, and may play one a round, so expect tricks. Some set a trap, the "
        "Target token 🎯."
    ),
    "artemia_met": later(
        "Some Hunt cards, and the last spaces of Rescue, give the Creature the Artemia token 🪐. Meeting "
        "it is no catch, but you discard a card and get no power."
    ),
    "claims": later(
        "Talk is open: in Exploration you may claim 💬 a place. The truth helps a teammate, but the "
        "Creature listens too, so a lie can send it the wrong way."
    ),
    "marker": later(
        "The Marker 📡 is on the Beach. Use the Beach again for an extra 🚀+1, but the Creature knows that "
        "you want to."
    ),
    "last_stretch": later(
        "The end is near: the first track to reach 0 wins at once. You know the game now, and /manual has "
        "the rest."
    ),
    "creature_goal": later(
        "You are the Creature. Catch your prey to move Assimilation 🌀: you win if it arrives before "
        "Rescue 🚀, which moves every round."
    ),
    "hunt": later(
        "Your prey has picked a place in secret. Guess which, and put 👾 there. A catch takes their "
        "Will ❤️ and moves 🌀."
    ),
    "hunt_card": later(
        "You may play one Hunt card 🃏 a round, at the moment that it names. You draw back up to 3, so "
        "there is little reason to save them."
    ),
    "target": later("Your card gave you the Target token 🎯, a trap that does what the card says."),
    "artemia": later(
        "You have the Artemia token 🪐, from a card or because Rescue is close. It catches nobody, but it "
        "takes a card, and a smaller hand is easier to guess."
    ),
    "read_discards": later(
        "A Place card in their discards cannot be played, so some places are ruled out. Which of the rest"
        " would you want most?"
    ),
    "broke_them": later(
        "Your prey has lost Will ❤️. Take all of it and they collapse: 🌀 moves once more, and they start "
        "afresh."
    ),
    "they_resist": later(
        "Prey that is short of cards may Resist, paying 1 Will for 2 discards, or Give Up, starting "
        "afresh for 🌀+1."
    ),
    "survival_card_met": later(
        "The Hunted have tricks too: Survival cards 🃏. They start with one, and each works once."
    ),
    "guard_beach": later(
        "The Marker 📡 is on the Beach, so the next use of the Beach speeds up Rescue. Your prey knows "
        "that you know."
    ),
    "wait_for_me": later(
        "You hold a card for after the reveal, when you often get only a few seconds. Tap ⏳ Wait for me, "
        "beforehand or then, and the table waits."
    ),
    "plan_card": later(
        "You hold a card for the round's end, when the table does not stop to ask. Plan it with its button "
        "below, at any time in the round, or tap ⏳ Wait for me."
    ),
}
_FOR_THE_CREATURE = {
    "claims": later(
        "Talk is open: in Exploration your prey may claim 💬 a place. It may be the truth, or a lie to "
        "send you the wrong way."
    )
}
ABOUT_CARDS = {"hunt_card", "survival_card", "wait_for_me", "plan_card"}
"""These speak of the cards in hand, whose texts must therefore be there to read."""


def quoted(t: Translator, scene: Scene) -> str:
    """The scene's lessons, in HTML."""
    texts = LESSONS | _FOR_THE_CREATURE if scene.view.seat == CREATURE else LESSONS
    lessons = stack(f"🎓 {t(texts[name])}" for name in scene.lessons)
    return f"<blockquote>{lessons}</blockquote>" if lessons else ""
