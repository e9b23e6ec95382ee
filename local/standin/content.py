"""What a call asks a message to show: its text or photo, and its keyboard. Each is checked as it is read."""

import io

from local.standin.keyboards import is_valid_link, parse_keyboard
from local.standin.markup import Formatted, parse_html
from local.standin.wire import Json, bad_request, optional, required, utf16_length
from local.standin.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024


def text(params: Json, limit: int = MAX_TEXT) -> Json:
    content = _formatted(params, "text")
    if not content["text"]:
        raise bad_request("message text is empty")
    if utf16_length(content["text"]) > limit:
        raise bad_request("message is too long")
    return content


def caption(params: Json) -> Json:
    content = _formatted(params, "caption")
    if utf16_length(content["text"]) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return content


def photo(world: World, params: Json) -> Json:
    """An upload gets a new file id, by which it can be sent again."""
    image = params.get("photo")
    file_id = f"photo{len(world.photos) + 1}" if isinstance(image, bytes) else required(params, "photo", str)
    if not isinstance(image, bytes):
        image = world.photos.get(file_id)
    if image is None:
        raise bad_request("wrong file identifier/HTTP URL specified")
    size = {"file_id": file_id, "file_unique_id": file_id, "file_size": len(image), **_dimensions(image)}
    world.photos[file_id] = image
    return caption(params) | {"photo": image, "extra": {"photo": [size]}}


def media(world: World, params: Json) -> Json:
    """The photo and caption in an edit's `media`, which names an upload as `attach://field`."""
    fields = required(params, "media", dict)
    if fields.get("type") != "photo":
        raise bad_request("can't parse InputMedia: the stand-in takes only photos")
    source = required(fields, "media", str)
    image = params.get(source.removeprefix("attach://")) if source.startswith("attach://") else source
    return photo(world, fields | {"photo": image, "reply_markup": params.get("reply_markup")})


def _formatted(params: Json, name: str) -> Json:
    source, mode = optional(params, name, str) or "", optional(params, "parse_mode", str)
    if mode and mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    formatted = parse_html(source) if mode else Formatted(source.strip())
    if not all(is_valid_link(entity["url"]) for entity in formatted.entities if "url" in entity):
        raise bad_request("can't parse entities: Wrong URL specified")
    optional(params, "link_preview_options", dict)
    keyboard = parse_keyboard(optional(params, "reply_markup", dict))
    return {"html": source, "text": formatted.plain, "entities": formatted.entities, "keyboard": keyboard}


def _dimensions(image: bytes) -> Json:
    from PIL import Image

    try:
        width, height = Image.open(io.BytesIO(image)).size
    except OSError:
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if len(image) > 10 * 2**20:
        raise bad_request("file is too big for a photo")
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return {"width": width, "height": height}
