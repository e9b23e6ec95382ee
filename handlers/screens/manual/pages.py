"""The manual's pages of prose, in HTML."""

from game import Card, Edition
from handlers.i18n.translator import Translator, later
from handlers.screens.words import MATCH_SCORING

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
    "ratings": later("Ratings"),
    "match": later("A match"),
}

Paragraph = str | dict[str, str]
"""A message, or one for each edition."""

PROSE: dict[str, tuple[Paragraph, ...]] = {
    "goal": (
        later(
            "One player is the Creature. The others, the Hunted, have crashed on its planet and win or "
            "lose together."
        ),
        later(
            "🚀 <b>Rescue</b> moves 1 every round, and more with the Beach and the Wreck. If it arrives "
            "first, the Hunted win."
        ),
        later(
            "🌀 <b>Assimilation</b> moves when the Creature catches someone, and when a Hunted collapses or "
            "Gives Up. If it arrives first, the Creature wins."
        ),
        later(
            "Rescue has 11 spaces to go plus one per player, and Assimilation 5 plus one per player, less "
            "any head start. Nobody is ever knocked out."
        ),
    ),
    "round": (
        later("<b>1. Exploration.</b> Each Hunted lays a Place card face down."),
        later(
            "<b>2. Hunting.</b> The Creature may play a Hunt card, then puts its tokens where it thinks "
            "they went."
        ),
        later(
            "<b>3. Reckoning.</b> The cards turn up. Whoever met a token suffers it. The others use their "
            "place's power, or take back 1 discard."
        ),
        {
            Edition.VOYAGE: later(
                "In Voyage, Reckoning takes one Hunted at a time, in seat order: their place, then 🪐, "
                "then 👾, then a collapse. Under 🎯, its card comes first. Once your turn is over, nothing "
                "can move or strike you."
            ),
            Edition.RULEBOOK: later(
                "In Rulebook, Reckoning takes one step at a time for all the Hunted, in seat order: "
                "places with no token, places under 🎯, then 🪐, then 👾, then collapses. A token moved onto "
                "you strikes even if you have used your place."
            ),
        },
        later(
            "<b>4. End of round.</b> The played cards join their owners' discards, which everyone sees. "
            "The Creature draws back up to 3 cards, and Rescue moves 1."
        ),
        later(
            "Hunt and Survival cards: one a round for each player, from your hand. In a group, tap Wait for "
            "me for time after the reveal, and plan a card for the round's end with its button."
        ),
    ),
    "will": (
        later(
            "Each Hunted starts with 3 Will ❤️, the most they can have. Discards cannot be played, so a "
            "hand grows easier to guess."
        ),
        later(
            "<b>Resist:</b> before laying a card, pay 1 Will to take back 2 discards. At most twice a "
            "round, and never with your last Will."
        ),
        later(
            "<b>Give Up:</b> before laying a card, start afresh. Assimilation moves 1, so I ask you first."
        ),
        later("<b>Collapse:</b> at 0 Will you start afresh, like it or not. Assimilation moves 1."),
        {
            Edition.VOYAGE: later(
                "After either, you have exactly places ① to ⑤. Any others go back to the reserve."
            ),
            Edition.RULEBOOK: later(
                "After either, you have all your Place cards. Collapses in the same round move "
                "Assimilation only once."
            ),
        },
        later("Your Will returns to 3, or to 2 after a collapse in an Expert game."),
    ),
    "tokens": (
        later(
            "👾 <b>Creature token.</b> Whoever is there is caught: 1 Will lost, and nothing from the place. "
            "The first catch of a round moves Assimilation 1."
        ),
        later(
            "🪐 <b>Artemia token.</b> Whoever is there discards a Place card and gets nothing from the "
            "place. The Creature has it by some cards, and on some spaces of the Rescue track."
        ),
        later(
            "🎯 <b>Target token.</b> It does what the Hunt card that gave it says. The place still works "
            "unless the card says otherwise."
        ),
        later("📡 <b>Marker.</b> One use of the Beach puts it on. The next takes it off and moves Rescue 1."),
    ),
    "hunt": (
        later(
            "The Creature holds 3, may play one a round, and draws back up to 3. Some also give it a token "
            "for the round."
        ),
    ),
    "survival": (
        later(
            "Each Hunted starts with one, and finds more at the Shelter and the Source. They may play one "
            "a round."
        ),
    ),
    "claims": (
        later("Talk is open: the Hunted may plan aloud, but the Creature hears every word."),
        later(
            "During Exploration, tap <b>💬 Claim</b> and then a place, to tell the table that you are going "
            "there. You can change or withdraw it until Exploration ends. A claim lays no card, and it need "
            "not be true."
        ),
        later(
            "The truth keeps teammates from wasting a turn on the same Beach. A lie can send the Creature to "
            "an empty place. Do some of each, because a Hunted who always lies is easy to read too."
        ),
        later(
            "The reveal shows who kept their word, and the board keeps each player's record. A table "
            "can turn claims off in its settings."
        ),
        later(
            "Computer players listen too, as far as your record has earned. Against a person's Creature, at "
            "Easy and Normal, each has its own way of talking: honest, lying, or honest until it matters. "
            "The ending tells which. Otherwise they speak only to help their team."
        ),
    ),
    "editions": (
        later(
            "<b>Voyage</b> follows the Chinese rules. The Lair only copies, the Artefact moves a Hunted, "
            "and the River's second card is optional. A collapse loses places ⑥ to ⑩, and each one moves "
            "Assimilation."
        ),
        later(
            "<b>Rulebook</b> follows the English rules. The Lair can also take back all discards, the "
            "Artefact gives two visits, and the River needs both cards. A collapse keeps your places, and "
            "small tables have a smaller reserve."
        ),
        later(
            "<b>Side A</b> gives the Creature 🪐 while Rescue has 6 or fewer to go; <b>side B</b> at 11, 9, "
            "7, 5, 3 and 1."
        ),
        later("<b>Expert:</b> a collapse gives back only 2 Will."),
        later(
            "<b>Head start:</b> to even out a table, the host can shorten Rescue 🚀 or Assimilation 🌀 by up "
            "to 3 spaces. A match keeps it, but other new games start without one."
        ),
        later(
            "<b>Quick pace</b> leaves a few seconds for cards after each reveal, and waits longer if someone "
            "is under a token or taps Wait for me. <b>Strict pace</b> asks all who hold a card, every time. "
            "Neither gives a card away."
        ),
    ),
    "chat": (
        later(
            "/new opens a lobby. Once the game begins, each round has one <b>board</b>. As a Hunted, tap a "
            "place on it to go there: nobody else sees which."
        ),
        later(
            "The Creature plays from the board too. It taps <b>Ready</b>, then a place for each token once "
            "the Hunted have hidden, then <b>Hunt!</b> Nobody sees the tokens before that."
        ),
        later(
            "<b>My hand</b> shows your cards, your question and your result, to you alone. <b>More</b> has "
            "the rest, such as Give Up and options that another beats. If nothing appears, tap "
            "<b>No hand?</b> to get them in a private chat."
        ),
        later(
            "<b>💡 Hint</b>, under your hand, suggests a move and says why. Your first game also brings "
            "lessons 🎓 there, until you tap <b>No more lessons</b>."
        ),
        later(
            "If your time runs out, the computer chooses for you. After three in a row it keeps your seat "
            "until you tap My hand."
        ),
        later(
            "/board brings the board back down, /leave hands your seat to the computer, and /settings "
            "changes the clock or the language."
        ),
    ),
    "board": (
        later(
            "Each Hunted has a badge: 🦊🐼🐸🐧🐰🐯. Before the reveal, a place shows everyone who "
            "<b>could</b> be there. After it, a place shows who <b>is</b> there."
        ),
        later(
            "On a badge, ⚠ means under a token, and a cross means <b>caught</b>. A tick means that a card "
            "<b>evaded</b> the token, a small 🪐 means <b>struck</b>, and a small 🎯 means <b>targeted</b>."
        ),
        later(
            "A striped place is <b>closed</b> ⛔, so nobody can go there, or has <b>no power</b>: it gives "
            "nothing this round. The number on places ⑥ to ⑩ counts their cards in the reserve."
        ),
        later("A green arrow shows where a token or a Hunted was moved from."),
        later("The sign in a place's corner is its power: ↩ takes cards back, and a slash is a choice."),
        later(
            "The number after a track is its spaces to go, and 🪐 marks the spaces that give the Creature "
            "that token. The yellow labels ⚡ are the cards in effect."
        ),
        later(
            "A badge in a speech bubble 💬 has claimed that place, and is faded if the claim is false. "
            "💬2/3 means that two of three claims were true."
        ),
    ),
    "symbols": (
        later(
            "❤️ Will · 🖤 Will lost · 🃏 Hunt or Survival cards · 🆕 just drawn · ↳ the card that it repeats\n"
            "✋ Place cards in hand · 🗑 discards · ↩ take back · 📍 where a Hunted is · 👁 shown to the "
            "Creature · 🌫 hidden from the Creature\n"
            "▰▱ how far a track has come"
        ),
        later(
            "⏳ whom the game waits for · 👉 ▶ what to do · ⏰ the deadline · ⏱ the clock · ⏸ paused\n"
            "✅ done · 📝 chosen ahead · ✏ change that · 💡 a hint · 🎓 a lesson · ⏩ pass in advance\n"
            "🤖 played by the computer · ⌛ out of time · 👋 a change of player · 📭 a hand that cannot be "
            "sent · 🐢 slowed by Telegram · 🔔 a call"
        ),
        later(
            "📜 the story so far · 📋 the board as text · 🗺 the places · 📖 the rules · "
            "📊 records · 🌐 language"
        ),
    ),
    "titles": (
        later(
            "🏆 The ending names the winner. Its chart 📈 shows each side's chance of winning after each "
            "round, if both had played well from there. The <b>turning point</b> is its largest swing."
        ),
        later(
            "👻 <b>Never caught</b>: in a game of four reveals or more.\n"
            "🔮 <b>Best guess</b>: the Creature caught several Hunted at once, or one with many places.\n"
            "🎭 <b>Best bluff</b>: the Creature came to a place that was falsely claimed.\n"
            "💨 <b>Closest escape</b>: from under the Creature, or beside it with one Will.\n"
            "🔦 <b>Strongest signal</b>: moved Rescue more than anyone else."
        ),
        later(
            "🎞 <b>Replay</b> has a page for each round, with its secrets 🤫 shown.\n"
            "🔍 <b>My review</b> shows you alone up to three costly choices ❌, each with a better move, and "
            "any habit 👣 that gives you away. It goes only by what you could know.\n"
            "🔗 <b>Share</b> makes a link that shows anyone the replay, with the players' names, for 30 days."
        ),
    ),
    "ratings": (
        later(
            "🏅 You have one <b>rating</b> as the Creature and one as a Hunted, and each starts at 1500. The "
            "less likely a win was, given the players and the table, the more it gains. /stats shows them."
        ),
        later(
            "All your games count toward your own ratings, those against the computer too. A group ranks by "
            "its own games. Guided games, stopped games and a seat that you took over do not count."
        ),
        later("If you take a hint or leave, a win gains you nothing, and a loss still counts."),
        later("⚖️ When a table favours one side, the lobby offers the host the fairest head start."),
    ),
    "match": (
        later(
            "<b>🏁 Make it a match</b>, in a group's lobby or under an ending, starts a run of games in "
            "which everyone is the Creature once. Under an ending, that game is its first."
        ),
        MATCH_SCORING,
        later(
            "So if the Creature beats three Hunted with 🚀 2 spaces short, it gains 6 and each of them "
            "loses 2. Computers score nothing, and a stopped game does not count. Whoever leaves in the "
            "middle of a game can lose points in it, but not gain any."
        ),
        later(
            "Between games, whoever joins gets a turn as the Creature, and whoever leaves keeps their "
            "points. The last game, or the host's <b>End the match</b>, brings the podium 🥇🥈🥉. "
            "Equal points share a place."
        ),
    ),
}

NOTES = {
    "lair": later("It can copy the Clone's place too, but never the Lair itself."),
    "jungle": later("When it is copied, the card that comes back is the one you played."),
    "river": later("The card you do not keep returns to your hand, unseen."),
    "beach": later("The limit is for the whole table, and copies count."),
    "rover": later("The card comes from the reserve, straight to your hand. You cannot own two alike."),
    Card.FORCE_FIELD: later("Cards already laid return to hand, and Vortex cannot enter those places."),
    Card.DESPAIR: later("Cards already laid return to hand, so the Hunted choose again."),
    Card.ASCENDANCY: later("Only a Hunted holding at least 3 Place cards can be named."),
    Card.PHOBIA: later(
        "Only a Hunted holding at least 3 Place cards can be named. With no such Hunted it can still "
        "be played, just for 🪐."
    ),
    Card.PERSECUTION: later("Resist, Sixth Sense, Giving Up and collapsing work as usual."),
    Card.CLONE: later(
        "Catches by both still move Assimilation only 1. Dodge and Wrong Track work on either."
    ),
    Card.SCREAM: later("If you cannot discard 2, you lose the Will."),
    Card.STASIS: later("The Beach, the Wreck and Amplifier still move Rescue."),
    Card.FLASHBACK: later("It repeats a card of an earlier round, with that card's token."),
    Card.SMOKESCREEN: later("The Hunted still see all piles, in My hand. Pile sizes stay public."),
    Card.VORTEX: later("The Creature may answer with a Hunt card, but its tokens stay where they are."),
    Card.DODGE: later("You may then use the place, unless another token stops you."),
    Card.GATE: later("Not from a place that a Hunt card has made useless, or where a token stops you."),
}
"""The finer points of some places and cards, by the name of their page."""
NOTES |= {"swamp": NOTES["jungle"], "wreck": NOTES["beach"]}
NOTES |= {Card.DETECTOR: NOTES[Card.DODGE], Card.DRONE: NOTES[Card.GATE]}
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


def prose(t: Translator, name: str, edition: str) -> list[str]:
    return [t(one if isinstance(one, str) else one[edition]) for one in PROSE[name]]
