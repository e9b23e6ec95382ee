import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from handlers.i18n import translator
from handlers.i18n.languages import LANGUAGES, Listing, language_of, match
from handlers.i18n.translator import Translator, within


def test_a_language_with_three_plural_forms_gets_each(tmp_path, monkeypatch):
    polish = Catalog("pl")
    polish.add(("{n} card", "{n} cards"), ("{n} karta", "{n} karty", "{n} kart"))
    (tmp_path / "pl" / "LC_MESSAGES").mkdir(parents=True)
    with (tmp_path / "pl" / "LC_MESSAGES" / "messages.mo").open("wb") as compiled:
        write_mo(compiled, polish)
    monkeypatch.setattr(translator, "CATALOGUES", tmp_path)
    monkeypatch.setitem(LANGUAGES, "trial", Listing("Polski", "pl", ("pl",)))
    said = [Translator("trial").plural("{n} card", "{n} cards", n) for n in (1, 2, 5, 12, 22)]
    assert said == ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty"]


def test_a_context_gives_the_same_english_another_translation():
    short = within("short name of a place", "Wreck")
    assert (Translator("zh")("Wreck"), Translator("zh")(short)) == ("飛船殘骸", "殘骸")
    assert Translator("en")(short) == "Wreck"


def test_an_empty_message_is_not_the_catalogues_header():
    assert Translator("zh")("") == ""


@pytest.mark.parametrize(
    ("tag", "language"),
    [
        ("zh-hans", "zh_CN"),
        ("zh-CN", "zh_CN"),
        ("zh-Hans-HK", "zh_CN"),
        ("en-GB", "en"),
        ("zh", "zh"),
        ("ZH_tw", "zh"),
        ("zh-Hant-HK", "zh"),
        ("zha", None),
        (None, None),
    ],
)
def test_an_apps_tag_finds_its_language(tag, language):
    assert match(tag) == language
    assert language_of(tag) == (language or "en")
