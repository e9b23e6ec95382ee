"""The public board as text, and the lines that the caption of its picture shares with it."""

from collections.abc import Iterator, Sequence

from game import CREATURE, PLACES, Ask, HuntedView, Phase, Summary, Token, Tokens, View
from game.places import RESERVE_PLACES
from handlers.i18n.translator import Translator, later
from handlers.messages import Screen, plain
from handlers.screens import taps, words
from handlers.screens.buttons import start_url
from handlers.screens.layout import LINE_WIDTH, Lines, Section, Surface, bar, fit, moment, width
from handlers.screens.play import keyboards, narration, notes
from handlers.screens.report import claims
from handlers.screens.report.rounds import report_of
from handlers.screens.words import ASSIMILATION, CARD, RESCUE, TOKEN_SYMBOLS, WILL
from handlers.table.clock import Pause
from handlers.table.scene import Scene, hunts_from_board

BOARD_LIMIT = 3000
_EMOJI_LINE = LINE_WIDTH - 2
"""The width of a line with many emoji, each of which is a little wider than two letters."""
_COUNTDOWN = 16
"""The width of a deadline as Telegram counts it down."""
_BOARD = Surface(BOARD_LIMIT, needed=("story",))

_WINDOWS = {
    Ask.VORTEX_WINDOW: later("cards before the reveal"),
    Ask.AFTER_VORTEX: later("an answer to the swap"),
    Ask.REACTIONS: later("cards after the reveal"),
    Ask.DRAWN_REACTION: later("a card just drawn"),
    Ask.VISIT: later("cards at a visit"),
    Ask.END_WINDOW: later("cards as the round ends"),
}
_PAUSES = {
    "asked": later("⏸ <b>Paused</b> by the host or an admin, who can /resume it."),
    "unreachable": later("⏸ <b>Paused</b>, as I could not post in the game's chat."),
    "nobody_here": later("⏸ <b>Paused</b>, as everyone is away."),
}


def board(scene: Scene) -> Screen:
    t = Translator(scene.language)
    if scene.view.winner:
        return finished_round(scene, scene.view.round)
    text = fit(_BOARD, *paragraphs(t, scene), next_move(t, scene), advice(t, scene))
    return Screen(text, keyboards.board(t, scene))


def finished_round(scene: Scene, round: int) -> Screen:
    t, ended = Translator(scene.language), report_of(scene.view, round, public=True)
    told: Lines = [
        words.at_table(scene.chat.mark, t("<b>Round {n}</b>", n=round)),
        narration.story(t, scene, round),
        narration.claims_line(t, scene, ended),
        notes.timeouts(t, scene, round),
    ]
    return Screen(fit(_BOARD, told, _tracks(t, scene.view, ended.summary)))


def paragraphs(t: Translator, scene: Scene) -> list[Sequence[str | Section]]:
    """The round as the scene's viewer sees it: the position, and then the story."""
    view = scene.view
    # A lesson needs the room, and a guided game has the last round just above.
    recap = narration.recap(t, scene) if view.phase is Phase.EXPLORATION and not scene.lessons else ""
    return [*position(t, scene), [recap, narration.story(t, scene, view.round)]]


def position(t: Translator, scene: Scene) -> list[list[str]]:
    """The board without its story, in two paragraphs: the planet and the players."""
    view, round = scene.view, report_of(scene.view)
    return [
        [title(t, scene), *_tracks(t, view, round.summary), *_planet(t, scene)],
        [*_players(t, scene), *_place_names(t, view), narration.claims_line(t, scene, round)],
    ]


def title(t: Translator, scene: Scene) -> str:
    phase = words.phase_name(t, scene.view.phase)
    return words.at_table(scene.chat.mark, t("<b>Round {n} · {phase}</b>", n=scene.view.round, phase=phase))


def waiting_line(t: Translator, scene: Scene, room: int = LINE_WIDTH) -> str:
    """Whom the game waits for."""
    view = scene.view
    if not view.waiting:
        return t("🃏 A moment to play cards.") if view.window else ""

    def naming(who: str) -> str:
        waiting = t("⏳ Waiting for {who}", who=who)
        return words.aside(t, waiting, t(_WINDOWS[view.window])) if view.window else waiting

    line = naming(words.names(t, scene, view.waiting, marked=True))
    if len(view.waiting) > (2 if room == LINE_WIDTH else 1) and width(plain(line)) > room:
        return naming(words.badges(view.waiting))
    return line


def why_paused(t: Translator, pause: Pause) -> str:
    return t(_PAUSES[pause.reason])


def deadline_line(t: Translator, scene: Scene) -> str:
    return t("⏰ Deadline: {when}", when=moment(scene.deadline)) if scene.deadline else ""


def tokens_line(t: Translator, tokens: Tokens) -> str:
    return "  ".join(_covered(t, tokens, token) for token in Token if tokens.of(token))


def _tracks(t: Translator, view: View, summary: Summary) -> list[str]:
    rescue = t("Rescue: <b>{n}</b> to go", n=summary.rescue_left)
    assimilation = t("Assimilation: <b>{n}</b> to go", n=summary.assimilation_left)
    return [
        f"{RESCUE} {bar(summary.rescue_left, view.options.rescue_start)} {rescue}",
        f"{ASSIMILATION} {bar(summary.assimilation_left, view.options.assimilation_start)} {assimilation}",
    ]


def _planet(t: Translator, scene: Scene) -> Iterator[str]:
    view = scene.view
    if view.round == 1 and view.phase is Phase.EXPLORATION and not scene.lessons:
        yield t("The Hunted win if 🚀 arrives first, the Creature if 🌀 does.")
    if view.marker:
        yield t("📡 Marker on: the Beach gives 🚀+1")
    if gone := [place for place in RESERVE_PLACES if place not in view.reserve]:
        yield t("None left in the reserve: {places}", places=words.place_numbers(gone))
    if view.artemia_free and view.phase < Phase.RECKONING:
        yield t("🪐 The Creature also has the Artemia token")
    yield from (_token(t, view, token) for token in Token if view.tokens.of(token))
    if lasting := words.card_names(t, (one.effect for one in view.played if one.effect.rules.lasts)):
        yield t("⚡ In effect: {cards}", cards=lasting)


def _token(t: Translator, view: View, token: Token) -> str:
    threats = {
        Token.CREATURE: t("catches anyone there"),
        Token.ARTEMIA: t("blocks it, takes a card"),
        Token.TARGET: words.card_names(t, (p.effect for p in view.played if p.effect.token is token)),
    }
    return words.gloss(t, _covered(t, view.tokens, token), threats[token])


def _covered(t: Translator, tokens: Tokens, token: Token) -> str:
    return TOKEN_SYMBOLS[token] + "+".join(words.place_label(t, place) for place in tokens.of(token))


def _players(t: Translator, scene: Scene) -> list[str]:
    view = scene.view
    creature = f"{words.who(t, scene, CREATURE)} {CARD}{view.hunt_size}"
    if view.phase < Phase.RECKONING:
        key = t("(❤️Will 🃏cards ✋options 🗑discards)")
    else:
        key = t("(📍is at ✋hand 🗑discards)")
    records = claims.records(scene)
    return [creature, *(_hunted(t, scene, hunted, records.get(hunted.seat)) for hunted in view.hunted), key]


def _place_names(t: Translator, view: View) -> list[str]:
    """Hands are listed by number, and in some languages the board's buttons have no room for a name."""
    if view.seat is not None or words.short_place_name(t, PLACES[0]) in words.tile_label(t, PLACES[0]):
        return []
    owned = {place for hunted in view.hunted for place in hunted.owned}
    return [" ".join(words.place_label(t, p) for p in row if p in owned) for row in (PLACES[:5], PLACES[5:])]


def _hunted(t: Translator, scene: Scene, hunted: HuntedView, record: str | None) -> str:
    parts = [words.who(t, scene, hunted.seat), f"{WILL}{hunted.will}", f"{CARD}{hunted.survival_size}"]
    if record:
        parts.append(f"💬{record}")
    if hunted.visits:
        parts.append("📍" + words.place_numbers(visit.place for visit in hunted.visits))
    if hunted.discards is None or hunted.unseen is None:
        cards = t(
            "owns {places}, {n} of them discarded",
            places=words.place_numbers(hunted.owned),
            n=hunted.pile_size,
        )
    else:
        cards = "✋" + words.place_numbers(hunted.unseen)
        if hunted.discards:
            cards += " 🗑" + words.place_numbers(hunted.discards)
    if hunted.lays_two and scene.view.phase < Phase.RECKONING:
        cards = words.aside(t, cards, t("lays 2"))
    standing = " ".join(parts)
    # A long line is broken here, because the app might break it between 🗑 and its numbers.
    return standing + (" " if width(plain(f"{standing} {cards}")) <= _EMOJI_LINE else "\n") + cards


def next_move(t: Translator, scene: Scene, *, brief: bool = False) -> list[str]:
    """Three lines, of which some may be empty: whom the game waits for, what to do, and by when.

    If `brief`, the first also says by when, except in a card window.
    """
    view = scene.view
    if pause := scene.pause:
        expiry = t("Otherwise the game expires: {when}", when=moment(pause.expires))
        way_on = "" if pause.reason == "asked" else t("Tap <b>My hand</b> to play on.")
        return [words.sentences(t, why_paused(t, pause), way_on, expiry), "", ""]
    if view.window and scene.has_beat and not (view.waiting or scene.deadline):
        next_step = t("To play a card, tap <b>Wait for me</b>.")
    elif view.window and view.waiting:
        next_step = t("Play a card in <b>My hand</b>, or <b>Pass</b>.")
    elif view.window is Ask.VORTEX_WINDOW and scene.has_beat:
        next_step = t("Under a token or waited for? <b>My hand</b>")
    elif view.window:
        next_step = t("If you hold a card, look at <b>My hand</b>.")
    elif view.phase is Phase.EXPLORATION and view.waiting != (CREATURE,):
        next_step = t("Hunted: <b>tap a place</b> to hide.")
    elif view.phase is Phase.EXPLORATION:
        next_step = t("Creature: tap <b>Ready</b>.")
    elif view.phase is Phase.HUNTING and view.waiting == (CREATURE,) and hunts_from_board(view):
        next_step = t("Creature: tap a place, then <b>Hunt!</b>")
    elif view.phase is Phase.RECKONING and len(view.hunted) > 1 and CREATURE not in view.waiting:
        next_step = t("Hunted: choose in <b>My hand</b>.")
    else:
        next_step = t("Your question is in <b>My hand</b>.")
    if brief and scene.deadline and not view.window:
        room = LINE_WIDTH - _COUNTDOWN
        waiting = waiting_line(t, scene, room)
        waiting = waiting if width(plain(waiting)) <= room else f"⏳ {words.badges(view.waiting)}"
        return [f"{waiting} · ⏰ {moment(scene.deadline)}", f"👉 {next_step}", ""]
    return [waiting_line(t, scene), f"👉 {next_step}", deadline_line(t, scene)]


def advice(t: Translator, scene: Scene) -> list[str]:
    lines = [notes.timeouts(t, scene, scene.view.round), notes.seat_changes(t, scene)]
    if scene.chat.unreachable:
        lines.append(
            t(
                '📭 {who}: I cannot send you your hand yet. <a href="{url}">Open our private chat</a> and '
                "tap Start.",
                who=t.join([words.mention(t, scene, seat) for seat in scene.chat.unreachable]),
                url=start_url(scene.chat.bot, taps.MovePanel(scene.game, "private")),
            )
        )
    if scene.chat.throttled:
        lines.append(
            t("🐢 Telegram is slowing this group down. Moving hands to private chats with /settings helps.")
        )
    return lines
