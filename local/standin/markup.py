"""Telegram's HTML: which tags it takes, and the text and entities that they become."""

import functools
import re
from dataclasses import dataclass

from local.standin.wire import ApiError, Json, bad_request, utf16_length

_KINDS = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "s": "strikethrough",
    "tg-spoiler": "spoiler",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_EXCLUSIVE = {"a", "code", "pre", "tg-time"}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TOKEN = re.compile(
    r"(?P<text>[^<>]+)|</(?P<end>[\w-]+)\s*>"
    rf"|<(?P<start>[\w-]+)(?P<attributes>(?:{_ATTRIBUTE.pattern})*)\s*>|[<>]"
)
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot);|#(\d{1,7});|#[xX]([0-9a-fA-F]{1,6});)?")


@dataclass(frozen=True, slots=True)
class Formatted:
    plain: str
    entities: tuple[Json, ...] = ()
    """Outer ones come first. Offsets and lengths count UTF-16 units."""


@functools.lru_cache(maxsize=512)
def parse_html(html: str) -> Formatted:
    """Stricter than Telegram's parser: a bare `&` or `>` is an error, and each style has only one tag."""
    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    position = 0
    for token in _TOKEN.finditer(html):
        if token["text"]:
            pieces.append(_unescape(token["text"]))
            position += utf16_length(pieces[-1])
        elif token["start"]:
            tag = token["start"].lower()
            entity = {**_entity(tag, token["attributes"]), "offset": position}
            _check_nesting(tag, [outer for outer, _ in opened])
            opened.append((tag, entity))
            entities.append(entity)
        elif token["end"]:
            if not opened:
                raise _unparsable(f'Unexpected end tag "</{token["end"]}>"')
            tag, entity = opened.pop()
            if tag != token["end"].lower():
                raise _unparsable(f'Unmatched end tag, expected "</{tag}>", found "</{token["end"]}>"')
            entity["length"] = position - entity["offset"]
        else:
            raise _unparsable(f'Character "{token[0]}" at offset {token.start()} must be escaped')
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return _trimmed("".join(pieces), entities)


def _trimmed(text: str, entities: list[Json]) -> Formatted:
    plain = text.strip()
    cut, size = len(text) - len(text.lstrip()), utf16_length(plain)
    for entity in entities:
        end = min(size, entity["offset"] + entity["length"] - cut)
        entity["offset"] = max(0, entity["offset"] - cut)
        entity["length"] = end - entity["offset"]
    return Formatted(plain, tuple(entity for entity in entities if entity["length"] > 0))


def _entity(tag: str, source: str) -> Json:
    attributes = {name.lower(): _unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(source)}
    if tag not in _KINDS:
        raise _unparsable(f'Unsupported start tag "{tag}"')
    entity: Json = {"type": _KINDS[tag]}
    if tag == "blockquote" and "expandable" in attributes:
        entity["type"] = "expandable_blockquote"
    if tag == "a":
        entity["url"] = attributes.get("href", "")
    if tag == "tg-time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not re.fullmatch(r"\d{1,10}", unix) or not re.fullmatch("r|w?[dD]?[tT]?", form):
            raise _unparsable("Invalid date or date format specified")
        entity |= {"unix_time": int(unix), "date_time_format": form}
    return entity


def _check_nesting(tag: str, outer_tags: list[str]) -> None:
    for outer in outer_tags:
        if (outer, tag) == ("pre", "code"):
            continue
        if outer in ("code", "pre") or {outer, tag} <= _EXCLUSIVE or outer == tag == "blockquote":
            raise _unparsable(f'Tag "{tag}" can\'t be inside "{outer}"')


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal or "0", 16)
    if not 0 < code <= 0x10FFFF:
        raise _unparsable('Character "&" must be escaped, or begin a supported HTML entity')
    return chr(code)


def _unparsable(why: str) -> ApiError:
    return bad_request(f"can't parse entities: {why}")
