"""Claims, as a player's own panel and notices put them."""

from game import Phase
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.table.scene import Scene


def question_lines(t: Translator) -> list[str]:
    return [
        t("<b>Where do you tell the table that you are going?</b>"),
        t("Everyone sees it, the Creature too. It lays no card, and you may lie."),
    ]


def heard_line(t: Translator, scene: Scene) -> str:
    """This round's claims, for as long as anyone can act on them."""
    claims = sorted((c for c in scene.claims if c.round == scene.view.round), key=lambda claim: claim.seat)
    if not claims or scene.view.phase > Phase.HUNTING:
        return ""
    said = words.badges_at((claim.seat, [claim.place]) for claim in claims)
    return t("💬 Claims: {claims}", claims=said)


def notice(scene: Scene) -> str:
    """The answer to a tap that made, changed or withdrew a claim."""
    t = Translator(scene.language)
    if scene.own_claim is None:
        return t("💬 You have withdrawn your claim.")
    said = t("💬 You told the table: {place}.", place=words.place_label(t, scene.own_claim))
    return words.sentences(t, said, "" if scene.view.laid else t("Now choose where you really go."))
