"""Translation with gettext catalogues. The English text is the message id."""

from functools import cache
from pathlib import Path

from handlers.table.settings import Language

CATALOGUES = Path(__file__).parent / "locale"


class Translator:
    """`t("Round {n}", n=3)`. Values go in as they are, so escape users' text first."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._messages = _chinese() if language == "zh" else {}

    def __call__(self, message: str, /, **values: object) -> str:
        return self._messages.get(message, message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Chinese has one form, filed under the English singular."""
        return self._messages.get(one, one if n == 1 else many).format(n=n, **values)

    def join(self, items: list[str]) -> str:
        return ("、" if self.language == "zh" else ", ").join(items)


def later(message: str) -> str:
    """Mark a message in a table for the catalogues; a `Translator` is applied where it is used."""
    return message


@cache
def _chinese() -> dict[str, str]:
    import polib

    entries = (entry for path in sorted(CATALOGUES.glob("zh_TW/*.po")) for entry in polib.pofile(str(path)))
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in entries}
