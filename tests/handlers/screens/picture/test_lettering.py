"""What the font can write."""

import pytest

from handlers.screens.picture import lettering


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("陳怡君", "陳怡君"),
        ("刘晓东", "刘晓东"),
        ("Zoe\u0308 🌸", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("<b>&", "<b>&"),
        ("\u2068محمد\u2069", ""),
        ("Kim 민수", ""),
        ("😀😀…", ""),
        ("👩‍👩‍👧", ""),
    ],
)
def test_a_name_is_drawn_only_if_the_font_has_all_its_letters(name, shown):
    assert lettering.legible(name) == shown


def test_a_long_name_is_cut_to_its_room():
    text, size = lettering.fit("W" * 14, 30, 200)
    assert text.endswith("W…")
    assert lettering.font(size).getlength(text) <= 200
