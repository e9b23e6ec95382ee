"""The Chinese catalogues against every message in `handlers/`."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import polib

import handlers
from handlers.i18n.translator import CATALOGUES

FORMS = {"t": 1, "later": 1, "plural": 2}
"""How many leading arguments of each call are messages."""


@cache
def messages():
    """Each message id, with its English forms."""
    found = defaultdict(set)
    for path in Path(handlers.__file__).parent.rglob("*.py"):
        # Babel's extractor misses calls inside f-strings.
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call):
                count = FORMS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None), 0)
                if forms := [arg.value for arg in call.args[:count] if isinstance(arg, ast.Constant)]:
                    found[forms[0]].update(forms)
    return found


@cache
def translations():
    found = defaultdict(set)
    for path in CATALOGUES.glob("zh_TW/*.po"):
        for entry in polib.pofile(str(path)):
            found[entry.msgid].add(entry.msgstr or entry.msgstr_plural.get(0, ""))
    return found


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def tags(text):
    return sorted(re.findall(r"</?[a-z-]+", text))


def test_every_message_is_translated():
    assert "Jungle" in messages()
    assert [message for message in messages() if not any(translations().get(message, ()))] == []


def test_no_entry_is_unused():
    assert set(translations()) - set(messages()) == set()


def test_a_message_has_one_translation():
    assert {message: texts for message, texts in translations().items() if len(texts) > 1} == {}


def test_translations_keep_their_placeholders_and_markup():
    for message, forms in messages().items():
        for text in translations().get(message, ()):
            assert placeholders(text) == set().union(*map(placeholders, forms)), message
            assert tags(text) == tags(message), message
