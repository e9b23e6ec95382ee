"""The manual's pages of prose, in HTML."""

from game import EditionRules
from handlers.i18n.translator import Translator, later

TITLES = {
    "goal": later("The goal"),
    "round": later("A round"),
    "will": later("Will and discards"),
    "tokens": later("The tokens"),
    "places": later("The ten places"),
    "hunt": later("Hunt cards"),
    "survival": later("Survival cards"),
    "claims": later("Claims and bluffs"),
    "editions": later("Editions and options"),
    "chat": later("Playing in the chat"),
    "board": later("Reading the board"),
    "symbols": later("Symbols"),
    "titles": later("The ending"),
}


def goal(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "One player is the Creature. The others, the Hunted, have crashed on its planet and win or "
            "lose together."
        ),
        t(
            "🚀 <b>Rescue</b> moves 1 every round, and more with the Beach and the Wreck. If it arrives "
            "first, the Hunted win."
        ),
        t(
            "🌀 <b>Assimilation</b> moves when the Creature catches someone, and when a Hunted collapses or "
            "Gives Up. If it arrives first, the Creature wins."
        ),
        t(
            "Rescue has 11 spaces to go plus one per player, and Assimilation 5 plus one per player. "
            "Nobody is ever knocked out."
        ),
    ]


def round_(t: Translator, rules: EditionRules) -> list[str]:
    if rules.hunted_by_hunted:
        order = t(
            "In Voyage, Reckoning takes one Hunted at a time, in seat order: their place, then 🪐, "
            "then 👾, then a collapse. Under 🎯, its card comes first. Once your turn is over, nothing "
            "can move or strike you."
        )
    else:
        order = t(
            "In Rulebook, Reckoning takes one step at a time for all the Hunted, in seat order: "
            "places with no token, places under 🎯, then 🪐, then 👾, then collapses. A token moved onto "
            "you strikes even if you have used your place."
        )
    return [
        t("<b>1. Exploration.</b> Each Hunted lays a Place card face down."),
        t(
            "<b>2. Hunting.</b> The Creature may play a Hunt card, then puts its tokens where it thinks "
            "they went."
        ),
        t(
            "<b>3. Reckoning.</b> The cards turn up. Whoever met a token suffers it. The others use their "
            "place's power, or take back 1 discard."
        ),
        order,
        t(
            "<b>4. End of round.</b> The played cards join their owners' discards, which everyone sees. "
            "The Creature draws back up to 3 cards, and Rescue moves 1."
        ),
        t("Hunt and Survival cards: one a round for each player. You are asked when yours fits."),
    ]


def will(t: Translator, rules: EditionRules) -> list[str]:
    if rules.collapse_loses_places:
        recovery = t("After either, you have exactly places ① to ⑤. Any others go back to the reserve.")
    else:
        recovery = t(
            "After either, you have all your Place cards. Collapses in the same round move "
            "Assimilation only once."
        )
    return [
        t(
            "Each Hunted starts with 3 Will ❤️, the most they can have. Discards cannot be played, so a "
            "hand grows easier to guess."
        ),
        t(
            "<b>Resist:</b> before laying a card, pay 1 Will to take back 2 discards. At most twice a "
            "round, and never with your last Will."
        ),
        t("<b>Give Up:</b> before laying a card, start afresh. Assimilation moves 1, so I ask you first."),
        t("<b>Collapse:</b> at 0 Will you start afresh, like it or not. Assimilation moves 1."),
        recovery,
        t("Your Will returns to 3, or to 2 after a collapse in an Expert game."),
    ]


def tokens(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "👾 <b>Creature token.</b> Whoever is there is caught: 1 Will lost, and nothing from the place. "
            "The first catch of a round moves Assimilation 1."
        ),
        t(
            "🪐 <b>Artemia token.</b> Whoever is there discards a Place card and gets nothing from the "
            "place. The Creature has it by some cards, and on some spaces of the Rescue track."
        ),
        t(
            "🎯 <b>Target token.</b> It does what the Hunt card that gave it says. The place still works "
            "unless the card says otherwise."
        ),
        t("📡 <b>Marker.</b> One use of the Beach puts it on. The next takes it off and moves Rescue 1."),
    ]


def claims(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t("Talk is open: the Hunted may plan aloud, but the Creature hears every word."),
        t(
            "During Exploration, tap <b>💬 Claim</b> and then a place, to tell the table that you are going "
            "there. You can change or withdraw it until Exploration ends. A claim lays no card, and it need "
            "not be true."
        ),
        t(
            "The truth keeps teammates from wasting a turn on the same Beach. A lie can send the Creature to "
            "an empty place. Do some of each, because a Hunted who always lies is easy to read too."
        ),
        t(
            "The reveal shows who kept their word, and the board keeps each player's record. Computer "
            "players claim and listen too. A table can turn claims off in its settings."
        ),
    ]


def editions(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "<b>Voyage</b> follows the Chinese rules. The Lair only copies, the Artefact moves a Hunted, "
            "and the River's second card is optional. A collapse loses places ⑥ to ⑩, and each one moves "
            "Assimilation."
        ),
        t(
            "<b>Rulebook</b> follows the English rules. The Lair can also take back all discards, the "
            "Artefact gives two visits, and the River needs both cards. A collapse keeps your places, and "
            "small tables have a smaller reserve."
        ),
        t(
            "<b>Side A</b> gives the Creature 🪐 while Rescue has 6 or fewer to go; <b>side B</b> at 11, 9, "
            "7, 5, 3 and 1."
        ),
        t("<b>Expert:</b> a collapse gives back only 2 Will."),
        t(
            "<b>Quick pace</b> asks only those who can play a card, so a pause can give one away. "
            "<b>Strict pace</b> asks all who hold one, so a pause tells nothing."
        ),
    ]


def chat(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "/new opens a lobby. Once the game begins, each round has one <b>board</b>. As a Hunted, tap a "
            "place on it to go there: nobody else sees which."
        ),
        t(
            "The Creature plays from the board too. It taps <b>Ready</b>, then a place for each token once "
            "the Hunted have hidden, then <b>Hunt!</b> Nobody sees the tokens before that."
        ),
        t(
            "<b>My hand</b> shows your cards and your questions, to you alone. If nothing appears, tap "
            "<b>No hand?</b> to get them in a private chat."
        ),
        t(
            "If your time runs out, the computer chooses for you. After three in a row it keeps your seat "
            "until you tap My hand."
        ),
        t(
            "/board brings the board back down, /leave hands your seat to the computer, and /settings "
            "changes the clock or the language."
        ),
    ]


def board(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "Each Hunted has a badge: 🦊🐼🐸🐧🐰🐯. Before the reveal, a place shows everyone who "
            "<b>could</b> be there. After it, a place shows who <b>is</b> there."
        ),
        t(
            "On a badge, ⚠ means under a token, and a cross means <b>caught</b>. A tick means that a card "
            "<b>evaded</b> the token, a small 🪐 means <b>struck</b>, and a small 🎯 means <b>targeted</b>."
        ),
        t(
            "A striped place is <b>closed</b> ⛔, so nobody can go there, or has <b>no power</b>: it gives "
            "nothing this round. The number on places ⑥ to ⑩ counts their cards in the reserve."
        ),
        t(
            "The number after a track is its spaces to go, and 🪐 marks the spaces that give the Creature "
            "that token. The yellow labels ⚡ are the cards in effect."
        ),
        t(
            "A badge in a speech bubble 💬 has claimed that place, and is struck out if the claim is false. "
            "💬2/3 means that two of three claims were true."
        ),
    ]


def symbols(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "❤️ Will · 🖤 Will lost · 🃏 Hunt or Survival cards · 🆕 just drawn · ↳ the card that it repeats\n"
            "✋ Place cards in hand · 🗑 discards · ↩ take back · 📍 where a Hunted is · 👁 shown to the "
            "Creature · 🌫 hidden from the Creature\n"
            "▰▱ how far a track has come"
        ),
        t(
            "⏳ whom the game waits for · 👉 ▶ what to do · ⏰ the deadline · ⏱ the clock · ⏸ paused\n"
            "✅ done · 📝 chosen ahead · ✏ change that · 💡 a hint · 🎓 a lesson · ⏩ pass in advance\n"
            "🤖 played by the computer · ⌛ out of time · 👋 a change of player · 📭 a hand that cannot be "
            "sent · 🐢 slowed by Telegram · 🔔 a call"
        ),
        t(
            "📜 the story so far · 📋 the board as text · 🗺 the places · 📖 the rules · "
            "📊 records · 🌐 language"
        ),
    ]


def titles(t: Translator, rules: EditionRules) -> list[str]:
    return [
        t(
            "🏆 The ending names the winner. Its chart 📈 shows how much of its track each side had covered "
            "after each round. The <b>turning point</b> is where the winner took the lead for good, or else "
            "gained most."
        ),
        t(
            "👻 <b>Never caught</b>: in a game of four reveals or more.\n"
            "🔮 <b>Best guess</b>: the Creature caught several Hunted at once, or one with many places.\n"
            "🎭 <b>Best bluff</b>: the Creature came to a place that was falsely claimed.\n"
            "💨 <b>Closest escape</b>: from under the Creature, or beside it with one Will.\n"
            "🔦 <b>Strongest signal</b>: moved Rescue more than anyone else."
        ),
        t("🎞 The replay goes through every round, with its secrets 🤫 shown."),
    ]


PROSE = {
    "goal": goal,
    "round": round_,
    "will": will,
    "tokens": tokens,
    "claims": claims,
    "editions": editions,
    "chat": chat,
    "board": board,
    "symbols": symbols,
    "titles": titles,
}

NOTES = {
    "lair": later("It can copy the Clone's place too, but never the Lair itself."),
    "jungle": later("When it is copied, the card that comes back is the one you played."),
    "river": later("The card you do not keep returns to your hand, unseen."),
    "beach": later("The limit is for the whole table, and copies count."),
    "rover": later("The card comes from the reserve, straight to your hand. You cannot own two alike."),
}
NOTES |= {"swamp": NOTES["jungle"], "wreck": NOTES["beach"]}
_ONE_PENDING = later(
    "The River and the Artefact do not add up: if you use both in one round, only the later counts."
)
EDITION_NOTES = {
    ("voyage", "artefact"): later(
        "You can move yourself, and start over at the new place, or a Hunted whose turn is still to "
        "come. The last seat can move nobody else."
    ),
    ("rulebook", "artefact"): _ONE_PENDING,
    ("rulebook", "river"): _ONE_PENDING,
}
