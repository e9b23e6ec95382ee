"""The reveal as a picture. Importing this loads Pillow, so ask `was_revealed` first."""

from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.picture.layout import Fate, lay_out
from handlers.screens.picture.paint import jpeg
from handlers.table.scene import Scene

__all__ = ["caption", "reveal"]


def reveal(scene: Scene, round: int) -> bytes:
    """A JPEG of how the round ended. Raises ValueError unless `was_revealed` says that there is one."""
    return jpeg(lay_out(scene, round))


def caption(scene: Scene, round: int) -> str:
    """HTML that says who stood where, and so ties each badge to a name, whatever its script."""
    t = Translator(scene.language)
    layout = lay_out(scene, round)
    lines = [f"<b>{layout.title}</b> · {layout.headline}"]
    for tile in layout.tiles:
        names = [(words.who(t, scene, seat, marked=False), fate) for seat, fate in tile.visitors]
        visitors = [
            words.aside(t, name, t("caught")) if fate is Fate.CAUGHT else name for name, fate in names
        ]
        tokens = "".join(words.TOKEN_SYMBOLS[token] for token in tile.tokens)
        if visitors or tokens:
            lines.append(f"{words.place_label(t, tile.place)}{tokens} {t.join(visitors)}".rstrip())
    return "\n".join(lines)
