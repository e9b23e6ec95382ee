"""The page that a shared link opens, for a reader who may never have heard of the game."""

from game import CREATURE
from handlers.i18n.translator import Translator
from handlers.messages import PANEL_LIMIT, Screen
from handlers.screens import taps, words
from handlers.screens.buttons import button, start_url
from handlers.screens.layout import Section, Surface, fit, moment
from handlers.screens.picture import board as picture
from handlers.screens.play import lead
from handlers.screens.report.rounds import report_of
from handlers.screens.story import chances
from handlers.table.scene import Scene


def cover(scene: Scene, expires: int) -> Screen:
    """Who played and who won, under the picture of the turning point. Its buttons lead only to the replay."""
    t, winner = Translator(scene.language), scene.view.winner
    assert winner, "only a finished game is shared"
    point = chances.turning_point(chances.of_game(scene.view))
    then = scene.in_round(point.round)
    sides = t(
        "{creature} hunted {hunted}.",
        creature=words.names(t, then, [CREATURE]),
        hunted=words.names(t, then, range(1, len(scene.seats))),
    )
    duration = t.plural("in {n} round", "in {n} rounds", scene.view.round)
    leads = list(lead.forms(t, scene, report_of(scene.view, point.round))) or [""]
    # A forwarded message loses these buttons, so the link is in its text too.
    link = start_url(scene.chat.bot, taps.Shared(scene.game))
    text = fit(
        Surface(PANEL_LIMIT, needed=("lead",)),
        [
            t("🪐 <b>Not Alone</b> is a bluffing game: the Creature guesses where the Hunted hide."),
            sides,
            "🏆 " + words.aside(t, f"<b>{words.victory(t, winner)}</b>", duration),
        ],
        [chances.turning_line(t, point), Section("lead", leads[0], tuple(leads[1:]))],
        [t('🔗 <a href="{link}">This replay</a> expires {when}', link=link, when=moment(expires))],
    )
    watch = button(t("🎞 From the start"), taps.Replay(scene.game, 0), "primary")
    turn = button(f"⚡ {t('Turning point')}", taps.Replay(scene.game, point.round - 1))
    return Screen(text, ((watch, turn),), picture.result(scene, point.round))
