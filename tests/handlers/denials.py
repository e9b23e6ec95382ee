"""Reads a refusal back into its reason, so that a test does not depend on the wording."""

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.table.refusal import Denial

_BY_TEXT = {Translator(language)(why): why for language in LANGUAGES for why in Denial}


def denial(said):
    """The `Denial` that a tap's answer or a message begins with, in any language, or None."""
    return _BY_TEXT.get(said.text.partition("\n")[0])
