"""What a message may show: its text and its photo."""

import asyncio

import telegram

from local.standin import InProcessRequest
from tests.local.standin.scene import Scene, keyboard, picture, refused


def test_text_is_measured_in_utf16_units_after_markup(scene):
    assert scene.send(f"<b>{'😀' * 2047}&lt;&#x27;</b>")["text"].endswith("😀<'")
    assert scene.send("😀" * 2048 + "x") == "400 Bad Request: message is too long"
    assert scene.send("<b> </b>") == "400 Bad Request: message text is empty"
    assert refused(scene.send("\ud83d"), "UTF-8")


def test_photos(scene):
    sent = scene.call("sendPhoto", photo=picture(), caption="x" * 1024)
    scene.call("sendPhoto", photo=sent["photo"][0]["file_id"])
    assert [message.photo for message in scene.people.sees(scene.bob, scene.group)] == [picture()] * 2
    assert refused(scene.call("sendPhoto", photo=picture(), caption="x" * 1025), "caption is too long")
    assert refused(scene.call("sendPhoto", photo=b"not a picture"), "IMAGE_PROCESS_FAILED")
    assert refused(scene.call("sendPhoto", photo=picture((210, 10))), "PHOTO_INVALID_DIMENSIONS")
    assert refused(scene.call("editMessageText", message_id=sent["message_id"], text="x"), "no text")


BUTTONS = keyboard([{"callback_data": "go"}])


def test_a_text_becomes_a_photo_and_never_a_text_again():
    scene = Scene()
    message = scene.send()["message_id"]
    assert refused(scene.call("editMessageCaption", message_id=message, caption="x"), "no caption")
    bot = telegram.Bot(scene.api.token, request=InProcessRequest(scene.api))
    media = telegram.InputMediaPhoto(picture(), "<b>Round 1</b>", "HTML")
    edited = asyncio.run(bot.edit_message_media(media, scene.group.id, message))
    assert (edited.caption, edited.photo[0].width, edited.text) == ("Round 1", 40, None)
    assert (scene.last(scene.bob).photo, scene.api.calls[-1].html) == (picture(), "<b>Round 1</b>")
    assert refused(scene.call("editMessageText", message_id=message, text="x"), "no text")


def test_an_edit_drops_the_caption_and_keyboard_that_it_does_not_repeat():
    scene = Scene()
    sent = scene.call("sendPhoto", photo=picture(), caption="one", reply_markup=BUTTONS)
    address, file_id = {"message_id": sent["message_id"]}, sent["photo"][0]["file_id"]
    scene.call("editMessageCaption", caption="two", **address)
    shown = scene.last(scene.bob)
    assert (shown.photo, shown.text, shown.buttons) == (picture(), "two", [])
    assert refused(scene.call("editMessageCaption", caption="two", **address), "not modified")
    assert refused(scene.call("editMessageCaption", caption="x" * 1025, **address), "too long")
    scene.call("editMessageMedia", media={"type": "photo", "media": file_id}, reply_markup=BUTTONS, **address)
    assert (scene.last(scene.bob).text, len(scene.last(scene.bob).buttons)) == ("", 1)
