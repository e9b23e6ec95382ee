"""What the guided first game says. `handlers.table.guide` decides when."""

from handlers.i18n.translator import Translator, later

LESSONS = {
    "hunted_goal": later(
        "Something is hunting you. Rescue 🚀 comes 1 closer every round: you win if it arrives before "
        "Assimilation 🌀."
    ),
    "hide": later(
        "Each round you pick a place in secret, and the Creature guesses where. Any place will do for now: "
        "tap one."
    ),
    "visit": later(
        "The Creature guessed wrong, so the place is yours. Use its power, or take back a card that you "
        "played earlier."
    ),
    "resist": later(
        "With so few cards you are easy to guess. Resist trades 1 Will for 2 of your discards, and you "
        "still go somewhere."
    ),
    "give_up": later(
        "You are down to your last Will. Giving Up restores you for 🌀+1. Being caught now would cost 🌀+2: "
        "the catch and a collapse."
    ),
    "survival_card": later(
        "You can play a Survival card 🃏 now. Each works once, and you play at most one a round, so keeping "
        "it is fine too."
    ),
    "caught": later(
        "The Creature guessed right. A catch costs you Will ❤️ and the place's power, and Assimilation 🌀 "
        "moves."
    ),
    "collapsed": later(
        "With no Will left you collapsed, and 🌀 moved again. You are still in the game, with your Will and "
        "starting cards back."
    ),
    "discards": later(
        "The card you played stays in your discards 🗑. The Creature sees them, so it knows where you "
        "cannot be. The Jungle gets cards back."
    ),
    "hunt_card_met": later(
        "The Creature played a Hunt card. It may play one every round, so expect tricks. Some set a trap, "
        "the Target token 🎯."
    ),
    "artemia_met": later(
        "The planet helps the Creature with the Artemia token 🪐. Meeting it is no catch, but you discard a "
        "card and get no power."
    ),
    "marker": later(
        "The Marker 📡 is on the Beach. Use the Beach again for an extra 🚀+1, but the Creature knows that "
        "you want to."
    ),
    "last_stretch": later(
        "The end is near: the first track to reach 0 wins at once. You know the game now, and /rules has "
        "the rest."
    ),
    "creature_goal": later(
        "You are the Creature, and a castaway is hiding on your planet. Each catch moves Assimilation 🌀. "
        "Finish it before Rescue 🚀, which moves every round."
    ),
    "hunt": later(
        "Your prey has picked a place in secret. Guess which, and put 👾 there. They start with ① to ⑤ only."
    ),
    "hunt_card": later(
        "You may play one Hunt card 🃏 a round, and you draw back up to 3. There is little reason to save "
        "them."
    ),
    "target": later(
        "Your card gave you the Target token 🎯, a trap that does what the card says. Put it away from 👾 to "
        "cover more ground."
    ),
    "artemia": later(
        "You have the Artemia token 🪐, from a card or because Rescue is close. It catches nobody, but a "
        "smaller hand is easier to guess."
    ),
    "read_discards": later(
        "Cards in their discards 🗑 cannot be played, so look only at ✋. Which of those would you want most "
        "in their place?"
    ),
    "catch": later(
        "A catch! Assimilation 🌀 moved and they lost Will ❤️. Take all their Will and 🌀 moves again."
    ),
    "broke_them": later(
        "Your prey collapsed, for an extra 🌀+1. They are back with fresh Will and cards, so the guessing "
        "starts over."
    ),
    "they_resist": later(
        "Your prey resisted: they paid 1 Will for 2 discards. That is harder to guess, but closer to a "
        "collapse."
    ),
    "survival_card_met": later(
        "That was a Survival card. The Hunted start with one, and 🃏 beside a name counts how many they hold."
    ),
    "guard_beach": later(
        "The Marker 📡 is on the Beach, so the next visit there speeds up Rescue. They want to go, and they "
        "know that you know."
    ),
}


def lesson(t: Translator, name: str) -> str:
    return t(LESSONS[name])
