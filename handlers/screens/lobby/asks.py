"""The questions that the bot asks around a game, and what it posts once they are answered."""

import re
from typing import Literal

from game import CREATURE
from handlers.i18n.translator import Translator
from handlers.messages import Button, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.layout import moment
from handlers.screens.words import at_table
from handlers.table.people.matches import FEWEST_GAMES
from handlers.table.scene import Scene
from handlers.table.seat import Person, Player
from handlers.table.summary import TableSummary

_MENTION = re.compile(r'<a href="tg://user\?id=\d+">(.*?)</a>')


def another_table(t: Translator, tables: list[TableSummary], tap: taps.Another) -> Screen:
    lines = [t("There is already a game here. /board shows it. Open another table beside it?")]
    lines += [escape(_describe(t, table)) for table in tables]
    if any(table.settings.is_quick for table in tables):
        lines.append(t("🐢 Two quick games in one chat slow each other: Telegram limits its messages."))
    another = button(t("Open another table"), tap)
    return Screen("\n".join(lines), ((another, _cancel(t, tap.asker)),))


def which_table(
    t: Translator, tables: list[TableSummary], command: str, asker: int, named: frozenset[int], unknown: str
) -> Screen:
    """`named` are the players whom the command may mean, and `unknown` is a name that no player has."""
    rows = []
    for table in tables:
        players = [player.user for player in table.players if player.user and player.user in named]
        tap = taps.AtTable(table.game, command, asker, players[0] if len(players) == 1 else 0)
        rows.append((button(_describe(t, table), tap),))
    lines = [t("{name} is not at any table here.", name=escape(unknown))] if unknown else []
    lines.append(t("Which table is <code>/{command}</code> for?", command=command))
    return Screen("\n".join(lines), (*rows, (_cancel(t, asker),)))


def really_end(summary: TableSummary, asker: int) -> Screen:
    t = Translator(summary.language)
    yes = button(t("Yes, end it"), taps.End(summary.game, "yes", asker), "danger")
    no = button(t("Keep playing"), taps.End(summary.game, "no", asker))
    uncounted = t("It will count for no rating or score.") if summary.begun else ""
    text = words.sentences(t, t("End this game for everyone? That cannot be undone."), uncounted)
    return Screen(at_table(summary.mark, text), ((yes, no),))


def really_end_match(summary: TableSummary, asker: int) -> Screen:
    t = Translator(summary.language)
    if summary.match and summary.match.games >= FEWEST_GAMES:
        text = t("End the match now? The podium goes by the score so far. That cannot be undone.")
    else:
        text = t("End the match now? One game is too few for a podium, so its score is dropped.")
    yes = button(t("Yes, end it"), taps.ReallyEndMatch(summary.game, asker), "danger")
    return Screen(at_table(summary.mark, text), ((yes, _cancel(t, asker)),))


def really_drop_lesson(t: Translator, game: str, kind: Literal["hunted", "creature", "lobby"]) -> Screen:
    yes = button(t("Yes, end it"), taps.DropLesson(game, kind), "danger")
    return Screen(t("End your guided game and start another? That cannot be undone."), ((yes, _cancel(t)),))


def really_forget(t: Translator, user: int, asked_at: int) -> Screen:
    yes = button(t("Yes, erase it"), taps.Forget(user, asked_at), "danger")
    text = t(
        "Erase your record and your language, and take you off every group's "
        "leaderboard and waiting list? That cannot be undone."
    )
    return Screen(text, ((yes, _cancel(t, user)),))


def really_kick_self(summary: TableSummary, user: int) -> Screen:
    t = Translator(summary.language)
    text = t("Remove yourself? Only the host or an admin could then let you back, unlike if you just leave.")
    leave = button(t("Just leave"), taps.AtTable(summary.game, "leave", user), "primary")
    yes = button(t("Remove me"), taps.Kick(summary.game, user, user, sure=1), "danger")
    return Screen(at_table(summary.mark, text), ((leave, yes), (_cancel(t, user),)))


def whom_to_kick(summary: TableSummary, unknown: str, asker: int) -> Screen:
    """`unknown` is a name that the host gave, which no player has."""
    t, game = Translator(summary.language), summary.game
    seated = [(player.user, player) for player in summary.players if player.user is not None]
    removed = [*summary.banned, *(Person(user, p.name) for user, p in seated if p.presence == "kicked")]
    rows = [(button(p.name, taps.Kick(game, user, asker)),) for user, p in seated if p.presence != "kicked"]
    rows += [
        (button(t("↩️ Let {name} back", name=one.name), taps.Readmit(game, one.user, asker)),)
        for one in removed
    ]
    lines = [t("{name} is not in this game.", name=escape(unknown))] if unknown else []
    lines.append(t("Whom shall I remove? In a running game the computer takes their seat."))
    return Screen(
        at_table(summary.mark, "\n".join(lines)), (*rows, (button(t("Nobody"), taps.Dismiss(asker)),))
    )


def paused(summary: TableSummary, expires: int) -> Screen:
    t = Translator(summary.language)
    text = t(
        "⏸ The game is paused, and its clocks have stopped. The host "
        "or an admin can /resume it until this time: {when}",
        when=moment(expires),
    )
    resume = button(t("▶️ Resume (host or admin)"), taps.Resume(summary.game), "primary")
    return Screen(at_table(summary.mark, text), ((resume,),))


def may_they_join(scene: Scene, person: Person, free: list[int]) -> Screen:
    t = Translator(scene.language)
    host = next(
        (words.mention(t, scene, n) for n, seat in enumerate(scene.seats) if seat.user == scene.host), ""
    )
    text = t(
        "{host}: {name} would like to take over from the computer. Which seat may they have?",
        host=host,
        name=escape(person.name),
    )
    rows = [
        (button(words.who_plain(t, scene, seat), taps.Admit(scene.game, person.user, seat)),) for seat in free
    ]
    return Screen(
        at_table(scene.chat.mark, text),
        (*rows, (button(t("Not this time"), taps.Admit(scene.game, person.user, -1)),)),
    )


def declined(summary: TableSummary, person: Person) -> Screen:
    t = Translator(summary.language)
    text = t(
        "{name}: there is no seat for you this time. /nextgame tells you when the next lobby opens.",
        name=f'<a href="tg://user?id={person.user}">{escape(person.name)}</a>',
    )
    return Screen(at_table(summary.mark, text))


def briefing(scene: Scene, seat: int, before: Player) -> Screen:
    """What a latecomer needs in order to play on. It is public, so it also tells who held the seat before."""
    t, view = Translator(scene.language), scene.view
    who = words.mention(t, scene, seat)
    if seat == CREATURE:
        role = t(
            "{who}, you are now the <b>Creature</b>. Each round, guess where "
            "the Hunted hide. You win if 🌀 arrives before 🚀.",
            who=who,
        )
    else:
        role = t(
            "{who}, you are now one of the <b>Hunted</b>. Each round, hide where the "
            "Creature will not look. You win if 🚀 arrives before 🌀.",
            who=who,
        )
    lines = [
        role,
        t("<b>Round {n}</b>", n=view.round)
        + " · "
        + words.still_to_go(t, view.rescue_left, view.assimilation_left),
        t("<b>My hand</b> shows your cards, what they do, and anything that you have to decide."),
    ]
    if before.user:
        name = f'<a href="tg://user?id={before.user}">{escape(before.name)}</a>'
        lines.append(t("{name}: this was your seat, so you cannot come back to this game.", name=name))
    hand = button(t("✋ My hand"), taps.Hand(scene.game), "primary")
    manual = button(t("📖 How to play"), taps.Manual(t.language, scene.settings.edition, "", scene.game))
    return Screen(at_table(scene.chat.mark, "\n".join(lines)), ((hand, manual),))


def without_mentions(screen: Screen) -> Screen:
    """A mention may notify its person even in a message that is sent silently."""
    return Screen(_MENTION.sub(r"\1", screen.text), screen.keyboard)


def _describe(t: Translator, table: TableSummary) -> str:
    """Plain text."""
    stage = t("under way") if table.begun else t("lobby open")
    names = t.join([player.name for player in table.players if player.user][:3])
    return f"{at_table(table.mark or 'A', stage)} · {names}"


def _cancel(t: Translator, asker: int = 0) -> Button:
    return button(t("Cancel"), taps.Dismiss(asker))
