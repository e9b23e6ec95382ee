"""What a player is told after a tap on a claim."""

from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.table.scene import Scene


def notice(scene: Scene) -> str:
    """The answer to a tap that made, changed or withdrew a claim."""
    t = Translator(scene.language)
    if scene.own_claim is None:
        return t("💬 You have withdrawn your claim.")
    said = t("💬 You told the table: {place}.", place=words.place_label(t, scene.own_claim))
    return words.sentences(t, said, "" if scene.view.laid else t("Now choose where you really go."))
