"""The pieces can be told apart."""

import itertools

from PIL import Image, ImageChops, ImageColor, ImageOps, ImageStat

from game import Token
from handlers.screens import words
from handlers.screens.picture import pieces
from handlers.screens.picture.canvas import GOLD, RED
from handlers.screens.picture.description import Badge, Fate
from handlers.screens.picture.faces import FACES


def test_without_colour_and_at_a_phones_size_no_two_pieces_look_alike():
    def grey(sprite):
        flat = Image.alpha_composite(Image.new("RGBA", sprite.size, "#444"), sprite)
        return flat.convert("L").resize((21, 21)).tobytes()

    marked = [Badge(1, fate) for fate in (Fate.THREATENED, Fate.DODGED, Fate.STRUCK, Fate.CAUGHT)]
    badges = [
        *(Badge(seat, Fate.SAFE) for seat in range(1, 7)),
        *marked,
        Badge(1, Fate.SAFE, True),
        Badge(1, Fate.ELSEWHERE, True),
    ]
    sprites = [*(pieces.badge(badge, 56) for badge in badges), *(pieces.token(token, 56) for token in Token)]
    for one, other in itertools.combinations(map(grey, sprites), 2):
        assert sum(abs(a - b) > 48 for a, b in zip(one, other, strict=True)) >= 20


def test_every_badge_in_the_text_has_its_face():
    assert tuple(FACES) == words.BADGES[1:]


def test_a_false_claim_has_neither_the_colours_nor_the_stroke_of_a_catch():
    def alarming(badge):
        counts = pieces.badge(badge, 46).getcolors(46 * 46)
        return sum(
            n for n, colour in counts if colour in {ImageColor.getcolor(c, "RGBA") for c in (RED, GOLD)}
        )

    assert alarming(Badge(2, Fate.CAUGHT)) > 200
    assert alarming(Badge(2, Fate.ELSEWHERE, True)) == 0
    # The panda's face is symmetrical, and a stroke across it would not be.
    face = pieces.badge(Badge(2, Fate.ELSEWHERE, True), 96).convert("L").crop((20, 16, 76, 72))
    assert ImageStat.Stat(ImageChops.difference(face, ImageOps.mirror(face))).mean[0] < 8
