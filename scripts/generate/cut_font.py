"""Cut Noto Sans CJK TC Bold down to what the pictures draw.

Run it when a test finds a character missing. Debian's `fonts-noto-cjk` has the source font.
"""

import argparse
from pathlib import Path

from babel.messages.pofile import read_po
from fontTools import subset
from fontTools.ttLib import TTCollection

from handlers.i18n.translator import CATALOGUES
from handlers.screens.picture.lettering import FONT

DEBIAN = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
FACE = "Noto Sans CJK TC Bold"


def for_names() -> set[str]:
    """Latin, Cyrillic, kana, bopomofo, and the characters that Big5 and GB 2312 each rank as common."""
    blocks = ((0x20, 0x7E), (0xA1, 0x17F), (0x401, 0x451), (0x1EA0, 0x1EF9), (0x3041, 0x3129))
    alphabets = {chr(code) for first, last in blocks for code in range(first, last + 1)}
    common = {code.to_bytes(2).decode("big5", "ignore") for code in range(0xA440, 0xC67F)}
    common |= {code.to_bytes(2).decode("gb2312", "ignore") for code in range(0xB0A1, 0xD7FA)}
    return alphabets | set("".join(common)) | set("…’／＠＃")


def in_catalogues() -> set[str]:
    """Every letter of every translation, which covers whatever a picture may say."""
    characters: set[str] = set()
    for path in CATALOGUES.glob("*/LC_MESSAGES/*.po"):
        with path.open("rb") as file:
            characters.update(*("".join(message.string or "") for message in read_po(file)))
    return {character for character in characters if character.isalpha()} | set("！？，：")


def cut(source: Path, characters: set[str]) -> None:
    font = next(font for font in TTCollection(source, lazy=True) if font["name"].getDebugName(4) == FACE)
    font.recalcTimestamp = False
    # With no outline for missing characters, the picture can never show an empty box.
    options = subset.Options(notdef_outline=False, hinting=False, layout_features=[], name_IDs=["*"])
    options.drop_tables += ["BASE", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    font.save(FONT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?", default=DEBIAN, help="NotoSansCJK-Bold.ttc")
    source = parser.parse_args().source
    if not source.is_file():
        parser.error(f"{source} is missing: install fonts-noto-cjk, or give the path of that file")
    cut(source, for_names() | in_catalogues())
    print(f"{FONT.name}: {FONT.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
