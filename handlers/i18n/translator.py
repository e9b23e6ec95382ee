"""Translation with gettext catalogues. The English text is the message id."""

import gettext
from functools import cache
from pathlib import Path

from handlers.i18n.languages import LANGUAGES, SOURCE, Language

CATALOGUES = Path(__file__).parent / "locale"

_AFTER_CONTEXT = "\x04"


class Translator:
    """`t("Round {n}", n=3)`. Values go in as they are, so escape users' text first."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._catalogue = _catalogue(language)

    def __call__(self, message: str, /, **values: object) -> str:
        context, _, text = message.rpartition(_AFTER_CONTEXT)
        found = self._catalogue.pgettext(context, text) if context else text and self._catalogue.gettext(text)
        return found.format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that the language uses for `n`, which the message may show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    def join(self, items: list[str]) -> str:
        return self(within("between the items of a list", ", ")).join(items)


def later(message: str) -> str:
    """Mark a message in a table for the catalogues; a `Translator` is applied where it is used."""
    return message


def within(context: str, message: str) -> str:
    """As `later`, for English that is translated differently in this context than elsewhere."""
    return context + _AFTER_CONTEXT + message


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == SOURCE:
        return gettext.NullTranslations()
    return gettext.translation("messages", CATALOGUES, [LANGUAGES[language].locale])
