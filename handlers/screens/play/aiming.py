"""Answers to the Creature's taps on the public board. Only the Creature sees them."""

from game import Ask, Phase, Token
from handlers.i18n.translator import Translator
from handlers.messages import NOTICE_LIMIT, clip
from handlers.screens import words
from handlers.screens.layout import stack
from handlers.screens.play.labels import on_board
from handlers.table.scene import Scene


def aimed(scene: Scene) -> str:
    """Where the unconfirmed tokens are, and what to tap next."""
    # These bring in the whole board, which a cold start loads only after its answer where it can.
    from handlers.screens.play.board import tokens_line
    from handlers.screens.play.questions import in_vain

    t, view = Translator(scene.language), scene.view
    lines = [tokens_line(t, view.draft or view.tokens), in_vain(t, scene), next_step(t, scene)]
    return clip(stack(lines), NOTICE_LIMIT)


def first_look(scene: Scene) -> str:
    t = Translator(scene.language)
    return t(
        "Your Hunt cards: {cards}. Read them in {hand}, and then tap {ready} again.",
        cards=words.card_names(t, scene.view.cards),
        **on_board(scene.settings),
    )


def next_step(t: Translator, scene: Scene) -> str:
    """What the Creature can do now. It also explains a tap on the board that did nothing."""
    prompt, buttons = scene.view.prompt, on_board(scene.settings)
    if prompt is None:
        if scene.view.phase is Phase.EXPLORATION:
            return t("You are ready. You choose a place once the Hunted have hidden.")
        return t("You have nothing to decide until your next turn.")
    if prompt.kind is Ask.PREPARE:
        return t("The Hunted hide first. Tap {ready}, or play a card from {hand}.", **buttons)
    if prompt.kind is Ask.CONFIRM_TOKENS:
        return t("Tap {hunt} to confirm, or a place to start again.", **buttons)
    if prompt.kind is Ask.PLACE_TOKEN and prompt.options[0].other is None:
        step = t("Tap a place for the {token}.", token=words.token_label(t, prompt.token or Token.CREATURE))
        effect = t("Whoever is there discards a card and gets no power.")
        return words.sentences(t, step, effect if prompt.token is Token.ARTEMIA else "")
    return t("Your next question is in {hand}.", **buttons)
