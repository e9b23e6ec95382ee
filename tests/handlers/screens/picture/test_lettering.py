"""What the font can write."""

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageStat

from handlers.screens.picture import lettering


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("陳怡君", "陳怡君"),
        ("刘晓东", "刘晓东"),
        ("Zoe\u0308 🌸", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("<b>&", "<b>&"),
        *((name, name) for name in ("Łukasz", "Ștefan Çağrı", "Nguyễn Đức", "Γιώργος", "Олексій", "Әлия")),
        *(
            (name, name)
            for name in ("家瑋", "王堃喆玥", "𠮷田 﨑", "佐々木さくら", "김민준", "Michał 민수王")
        ),
        *((name, name) for name in ("ნინო", "Արամ", "ᴀɴɴ", "007", "Bo (2)")),
        ("𝐑𝐨𝐛𝐢𝐧", "Robin"),
        ("𝓩𝓸𝓮\u0308", "Zoë"),
        ("Ⓐⓝⓝ", "Ann"),
        ("ｻｸﾗ", "サクラ"),
        ("꧁Ann꧂❤️", "Ann"),
        ("\u2068محمد\u2069", "Mhmd"),
        ("राहुल K", "Rahul K"),
        ("🌸", "cherry blossom"),
        ("🅰🅽🅽", "ANN"),
        ("\ue000", "?"),
    ],
)
def test_every_name_is_drawn_as_it_is_or_as_near_as_the_fonts_allow(name, shown):
    assert lettering.legible(name) == shown


@pytest.mark.slow
def test_the_fonts_have_the_whole_of_each_script():
    hangul = set(map(chr, range(0xAC00, 0xD7A4)))
    han = {c for c in map(chr, range(0x4E00, 0xA000)) if c.encode("gbk", "ignore")}
    latin_greek_cyrillic = (
        *range(0xC0, 0x250),
        *range(0x1E00, 0x1F00),
        *range(0x386, 0x3CF),
        *range(0x400, 0x530),
    )
    letters = set(filter(str.isalpha, map(chr, (*latin_greek_cyrillic, *range(0x3041, 0x3100)))))
    drawn = {chr(code) for font in lettering.FONTS for code in TTFont(font).getBestCmap()}
    assert (hangul | han | letters) - drawn == set()


def test_each_letter_of_a_name_in_several_fonts_leaves_its_ink():
    def ink(text):
        image = Image.new("L", (300, 60))
        lettering.write(image, (10, 30), text, 28, "white")
        return ImageStat.Stat(image).sum[0]

    inks = [ink(letter) for letter in "Ł瑋민ნ"]
    assert all(inks)
    assert ink("Ł瑋민ნ") == pytest.approx(sum(inks), rel=0.02)


def test_a_long_name_is_cut_to_its_room():
    text, size = lettering.fit("W" * 14, 30, 200)
    assert text.endswith("W…")
    assert lettering.measure(text, size) <= 200
