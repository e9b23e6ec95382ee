"""The replies to /language and /games."""

from handlers.i18n import languages
from handlers.i18n.languages import LANGUAGES, Language
from handlers.i18n.translator import Translator
from handlers.messages import Button, Screen, clip, escape
from handlers.screens import taps, words
from handlers.screens.buttons import button
from handlers.screens.play import board
from handlers.table.scene import Scene

GAMES_PAYLOAD = "games"

GAMES_SHOWN = 20
"""What fits in one message. The rest are counted, and each moves up when it waits for the person."""


def language_menu(t: Translator, typed: str) -> Screen:
    """`typed` is what followed the command, if it named no language."""
    lines = [t("🌐 Choose the language of whatever only you see: your hand, notices, hints and the manual.")]
    if typed:
        unknown = t("I can't tell which language “{typed}” is.", typed=escape(clip(typed, 40)))
        names = t.join([LANGUAGES[language].name for language in languages.spelled_like(typed)])
        lines.insert(0, words.sentences(t, unknown, names and t("Did you mean {names}?", names=names)))
    choices = tuple((button(listing.name, taps.Speak(key)),) for key, listing in LANGUAGES.items())
    return Screen("\n".join(lines), choices)


def language_chosen(t: Translator, language: Language) -> Screen:
    """The text has no markup, so that it also serves as a notice."""
    name = LANGUAGES[language].name
    return Screen(t("🌐 Your language is now {name}. Public messages stay in the table's.", name=name))


def games_are_private(t: Translator, bot: str) -> Screen:
    link = Button(t("My games"), url=f"https://t.me/{bot}?start={GAMES_PAYLOAD}")
    return Screen(t("I list your games in our private chat."), ((link,),))


def running_games(t: Translator, scenes: list[Scene]) -> Screen:
    """`scenes` are the person's own. The games that wait for them come first, the most urgent on top."""
    if not scenes:
        return Screen(t("I have no running games on your list. /new opens one, here or in a group."))
    scenes = sorted(scenes, key=lambda scene: (not _waits(scene), scene.deadline or float("inf")))
    entries, keyboard = [], []
    for number, scene in enumerate(scenes[:GAMES_SHOWN], 1):
        name = f"{number}. {_name(t, scene)}"
        entries.append(f"<b>{escape(name)}</b>\n{_status(t, scene)}")
        label, style = ("⏰ " if _waits(scene) else "") + clip(name, 30), _waits(scene)
        keyboard.append((button(label, taps.Hand(scene.game), "primary" if style else None),))
    if len(scenes) > GAMES_SHOWN:
        entries.append(
            t("These are the {n} most urgent of your {all} games.", n=GAMES_SHOWN, all=len(scenes))
        )
    return Screen(
        "\n\n".join((t("🎲 <b>Your games</b>. Tap one to open your hand."), *entries)), tuple(keyboard)
    )


def _is_present(scene: Scene) -> bool:
    return scene.view.seat is not None and scene.seats[scene.view.seat].presence == "here"


def _waits(scene: Scene) -> bool:
    asked = scene.prompt is not None and scene.prompt.awaited and not scene.ahead
    return asked and _is_present(scene) and not scene.pause


def _name(t: Translator, scene: Scene) -> str:
    if scene.chat.solo:
        return t("Against the computer")
    return words.at_table(scene.chat.mark, scene.chat.title)


def _status(t: Translator, scene: Scene) -> str:
    if scene.pause:
        return t("Round {n}, paused.", n=scene.view.round)
    if not _is_present(scene):
        return t("Round {n}. The computer is playing for you.", n=scene.view.round)
    if not _waits(scene):
        return t("Round {n}, waiting for others.", n=scene.view.round)
    return words.sentences(
        t, t("Round {n}: <b>your move</b>.", n=scene.view.round), board.deadline_line(t, scene)
    )
