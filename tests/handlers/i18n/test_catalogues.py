"""Every language's catalogue against the messages in `handlers/`."""

import re
from functools import cache
from string import Formatter

import pytest

from handlers.i18n.languages import LANGUAGES, SOURCE
from handlers.i18n.translator import Translator, within
from scripts.generate import messages

each_language = pytest.mark.parametrize("language", [key for key in LANGUAGES if key != SOURCE])
template = cache(messages.extract)


@cache
def catalogue(language):
    return messages.updated(LANGUAGES[language].locale, template())


def entries(language):
    return [message for message in catalogue(language) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(texts):
    return {name for text in forms(texts) for _, name, _, _ in Formatter().parse(text) if name}


def tags(text):
    return sorted(re.findall(r"</?[a-z-]+", text))


def test_extraction_finds_plurals_contexts_and_calls_inside_f_strings(tmp_path):
    code = """f"<b>{t('Hand')}</b>", t.plural("a card", "{n} cards", n), within("tile", "Lair"), t(name)"""
    (tmp_path / "screen.py").write_text(code)
    found = {(message.context, message.id) for message in messages.extract(tmp_path) if message.id}
    assert found == {(None, "Hand"), (None, ("a card", "{n} cards")), ("tile", "Lair")}


@each_language
def test_the_catalogue_is_up_to_date(language):
    path = messages.catalogue_path(LANGUAGES[language].locale)
    assert path.read_bytes() == messages.written(catalogue(language)), "Run `make messages`."


@each_language
def test_every_message_is_translated(language):
    assert "Jungle" in catalogue(language)
    assert [m.id for m in entries(language) if m.fuzzy or not all(forms(m.string))] == []


@each_language
def test_translations_keep_their_placeholders_and_markup(language):
    for message in entries(language):
        assert placeholders(message.string) == placeholders(message.id), message.id
        for text in forms(message.string):
            assert tags(text) == tags(forms(message.id)[0]), message.id


@each_language
def test_the_compiled_catalogue_says_what_its_source_says(language):
    t = Translator(language)
    plain = [m for m in entries(language) if not m.pluralizable and not placeholders(m.id)]
    said = [t(within(m.context, m.id) if m.context else m.id) for m in plain]
    assert said == [m.string for m in plain], "Run `make messages`."
