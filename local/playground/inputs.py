"""What the page may ask for. Decoding these is all the checking of types that the server needs."""

from typing import Annotated, Literal

import msgspec

Language = Literal["en", "zh-hant", "zh-hans"]
ChatName = Literal["group", "private"]
Switch = Literal[
    "ephemeral_ignored",
    "ephemeral_invisible",
    "ephemeral_edit_limit",
    "ephemeral_ids_reused",
    "answer_spends_tap",
    "ephemeral_edits_expire",
    "rate_limit",
    "ephemeral_shares_rate",
]


class _Input(msgspec.Struct, tag=str.lower, tag_field="act", forbid_unknown_fields=True):
    pass


class Open(_Input):
    """A page has loaded. The first one's language becomes that of the group's first players."""

    language: Language


class Invite(_Input):
    language: Language


class Profile(_Input):
    player: int
    name: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=64)]
    language: Language


class Say(_Input):
    player: int
    chat: ChatName
    text: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=4096)]
    reply_to: int | None = None
    """The key of a message in that chat."""


class Press(_Input):
    player: int
    message: int
    data: str


class Follow(_Input):
    player: int
    url: str


class Restart(_Input):
    player: int


class Toggle(_Input):
    switch: Switch
    on: bool


class Skip(_Input):
    """Move the clock on, by a week at most."""

    seconds: Annotated[int, msgspec.Meta(gt=0, le=7 * 24 * 3600)]


class Outage(_Input):
    on: bool


Input = Open | Invite | Profile | Say | Press | Follow | Restart | Toggle | Skip | Outage
