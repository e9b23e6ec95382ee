"""Cut Noto Sans CJK TC Bold down to what the reveal picture draws.

Run it when a test finds a character missing. Debian's `fonts-noto-cjk` has the source font.
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens.picture.layout import vocabulary
from handlers.screens.picture.lettering import FONT

DEBIAN = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
FACE = "Noto Sans CJK TC Bold"


def for_names() -> set[str]:
    """Latin, Cyrillic, kana, bopomofo, and the 5,401 characters that Big5 ranks as common in Taiwan."""
    blocks = ((0x20, 0x7E), (0xA1, 0x17F), (0x401, 0x451), (0x1EA0, 0x1EF9), (0x3041, 0x3129))
    alphabets = {chr(code) for first, last in blocks for code in range(first, last + 1)}
    common = {code.to_bytes(2).decode("big5", "ignore") for code in range(0xA440, 0xC67F)}
    return alphabets | set("".join(common)) | set("…’／＠＃")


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
    words = [word for language in LANGUAGES for word in vocabulary(Translator(language))]
    cut(source, for_names() | set("".join(words)))
    print(f"{FONT.name}: {FONT.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
