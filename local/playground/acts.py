"""What the page may ask for. Decoding these is all the checking of types that the server needs."""

from typing import Annotated, Literal

import msgspec

Language = Literal["en", "zh-hant"]
ChatName = Literal["group", "private"]
Switch = Literal[
    "ephemeral_ignored",
    "ephemeral_invisible",
    "ephemeral_edit_limit",
    "ephemeral_ids_reused",
    "rate_limit",
    "ephemeral_shares_rate",
]


class _Act(msgspec.Struct, tag=str.lower, tag_field="act", forbid_unknown_fields=True):
    pass


class Open(_Act):
    """A page has loaded. The first one's language is that of the group's founders."""

    language: Language


class Invite(_Act):
    language: Language


class Profile(_Act):
    player: int
    name: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=64)]
    language: Language


class Say(_Act):
    player: int
    chat: ChatName
    text: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=4096)]


class Tap(_Act):
    player: int
    message: int
    data: str


class Follow(_Act):
    player: int
    url: str


class Restart(_Act):
    player: int


class Flip(_Act):
    switch: Switch
    on: bool


Act = Open | Invite | Profile | Say | Tap | Follow | Restart | Flip
