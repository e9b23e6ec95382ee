"""Cut the Noto fonts down to what the pictures draw: their own words, and people's names.

Run it when a test finds a character missing. The sources are in two Debian packages, `fonts-noto-cjk` and
`fonts-noto-core`.
"""

import argparse
import unicodedata
from pathlib import Path

from babel.messages.pofile import read_po
from fontTools import subset
from fontTools.ttLib import TTFont

from handlers.i18n.translator import CATALOGUES
from handlers.screens.picture.lettering import FONTS

DEBIAN = Path("/usr/share/fonts")
CJK = "opentype/noto/NotoSansCJK-Bold.ttc"
TRADITIONAL = 3
"""The place of Noto Sans CJK TC Bold in that collection."""


def blocks(*ranges: tuple[int, int]) -> set[str]:
    """Without emoji and other ornaments, and without loose accents, which the basic layout cannot place."""
    characters = {chr(code) for first, last in ranges for code in range(first, last + 1)}
    return {c for c in characters if unicodedata.category(c) not in ("So", "Cf", "Mn", "Me", "Cn")}


def words() -> set[str]:
    """Western European letters, and every letter of every translation."""
    characters: set[str] = set()
    for path in CATALOGUES.glob("*/LC_MESSAGES/*.po"):
        with path.open("rb") as file:
            characters.update(*("".join(message.string or "") for message in read_po(file)))
    return set(filter(str.isalpha, characters)) | blocks((0x20, 0xFF)) | set("…’！？，：")


def alphabets() -> set[str]:
    """Latin with all its accents and small capitals, Greek and Cyrillic."""
    return blocks((0x20, 0x52F), (0x1D00, 0x1FFF), (0x2010, 0x2027), (0x2C60, 0x2C7F), (0xA720, 0xA7FF))


def east_asian() -> set[str]:
    """Kana, bopomofo, Hangul and the main block of Han, with what Hong Kong and Japan add for names."""
    rare = {
        character
        for character in blocks((0x3400, 0x4DBF), (0xFA0E, 0xFA29), (0x20000, 0x2A6DF))
        if any(character.encode(standard, "ignore") for standard in ("big5hkscs", "cp932"))
    }
    return blocks((0x20, 0x20), (0x3001, 0x318E), (0x4E00, 0x9FFF), (0xAC00, 0xD7A3)) | rare | set("𠮷䶮…")


def cut(source: Path, characters: set[str], target: Path) -> None:
    font = TTFont(source, fontNumber=TRADITIONAL, lazy=True, recalcTimestamp=False, recalcBBoxes=False)
    # With no outline for missing characters, the picture can never show an empty box.
    options = subset.Options(notdef_outline=False, hinting=False, layout_features=[], name_IDs=["*"])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "TTFA", "VORG", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    font.save(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="?", default=DEBIAN, help="where the packages put them")
    folder = parser.parse_args().fonts
    cuts = {
        "words": (CJK, words()),
        "alphabets": ("truetype/noto/NotoSans-Bold.ttf", alphabets()),
        "east-asian": (CJK, east_asian()),
        "georgian": ("truetype/noto/NotoSansGeorgian-Bold.ttf", blocks((0x20, 0x20), (0x10A0, 0x1CBF))),
        "armenian": ("truetype/noto/NotoSansArmenian-Bold.ttf", blocks((0x20, 0x20), (0x531, 0x58A))),
    }
    for source, _ in cuts.values():
        if not (folder / source).is_file():
            parser.error(f"{folder / source} is missing: install fonts-noto-cjk and fonts-noto-core")
    for target in FONTS:
        source, characters = cuts[target.stem]
        cut(folder / source, characters, target)
        print(f"{target.name}: {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
