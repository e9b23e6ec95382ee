"""Bring every language's catalogue up to date with the messages in the code. `make messages` runs this.

A catalogue is sorted and holds no line numbers, dates or guesses, so it changes only when a message does.
"""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

import handlers
from handlers.i18n.languages import LANGUAGES, SOURCE
from handlers.i18n.translator import CATALOGUES

_UNUSED_HEADERS = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Translator|Language-Team|Generated-By).*\n',
    re.MULTILINE,
)


def extract(root: Path = Path(handlers.__file__).parent) -> Catalog:
    """Every message under `root`. Babel's own extractor misses calls inside f-strings on Python 3.11."""
    template = Catalog()
    for name, texts in _calls(root):
        match name, texts:
            case "t" | "later", [str(message), *_]:
                template.add(message)
            case "plural", [str(one), str(many), *_]:
                template.add((one, many))
            case "within", [str(context), str(message)]:
                template.add(message, context=context)
    return template


def _calls(root: Path) -> Iterator[tuple[str, list[object]]]:
    """Each call's name and its arguments, with None for those that are not literals."""
    for path in sorted(root.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
                yield name, [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]


def catalogue_path(locale: str) -> Path:
    return CATALOGUES / locale / "LC_MESSAGES" / "messages.po"


def updated(locale: str, template: Catalog) -> Catalog:
    """The language's catalogue, or a new one with its plural rule, holding the template's messages."""
    path = catalogue_path(locale)
    catalogue = read_po(BytesIO(path.read_bytes()), locale) if path.exists() else Catalog(locale)
    catalogue.update(template, no_fuzzy_matching=True)
    catalogue.fuzzy, catalogue.header_comment = False, ""
    for message in catalogue:
        # Babel guesses format flags from the text. The tests check the placeholders themselves.
        message.flags &= {"fuzzy"}
    return catalogue


def _order(message: Message) -> tuple[str, str]:
    return message.context or "", message.id if isinstance(message.id, str) else message.id[0]


def written(catalogue: Catalog) -> bytes:
    ordered = Catalog(catalogue.locale, header_comment="", fuzzy=False)
    ordered.mime_headers = catalogue.mime_headers
    for message in sorted((message for message in catalogue if message.id), key=_order):
        ordered[message.id] = message
    out = BytesIO()
    write_po(out, ordered, width=0, no_location=True)
    return _UNUSED_HEADERS.sub(b"", out.getvalue()).strip() + b"\n"


def main() -> None:
    template = extract()
    for language, listing in LANGUAGES.items():
        if language != SOURCE:
            text = written(updated(listing.locale, template))
            path = catalogue_path(listing.locale)
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_bytes() != text:
                path.write_bytes(text)


if __name__ == "__main__":
    main()
