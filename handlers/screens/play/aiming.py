"""Answers to the Creature's taps on the public board. Only the Creature sees them."""

from game import Ask, Phase, Token
from handlers.i18n.translator import Translator
from handlers.messages import NOTICE_LIMIT, clip
from handlers.screens import words
from handlers.screens.layout import stack
from handlers.screens.play.board import tokens_line
from handlers.screens.play.questions import in_vain
from handlers.table.scene import Scene


def aimed(scene: Scene) -> str:
    """Where the unconfirmed tokens are, and what to tap next."""
    t, view = Translator(scene.language), scene.view
    lines = [tokens_line(t, view.draft or view.tokens), in_vain(t, scene), next_step(t, scene)]
    return clip(stack(lines), NOTICE_LIMIT)


def next_step(t: Translator, scene: Scene) -> str:
    """What the Creature can do now. It also explains a tap on the board that did nothing."""
    prompt = scene.view.prompt
    if prompt is None:
        if scene.view.phase is Phase.EXPLORATION:
            return t("You are ready. You choose a place once the Hunted have hidden.")
        return t("You have nothing to decide until your next turn.")
    if prompt.kind is Ask.PREPARE:
        return t("The Hunted hide first. Tap Ready, or play a card from My hand.")
    if prompt.kind is Ask.CONFIRM_TOKENS:
        return t("Tap Hunt! to confirm, or a place to start again.")
    if prompt.kind is Ask.PLACE_TOKEN and prompt.options[0].other is None:
        return t("Tap a place for the {token}.", token=words.token_label(t, prompt.token or Token.CREATURE))
    return t("Your next question is in My hand.")
