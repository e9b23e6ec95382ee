"""A photo that changes."""

import asyncio

import telegram

from local.standin import InProcessRequest
from tests.local.standin.standin_scene import Scene, keyboard, picture, refused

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


def test_edits_of_a_photo_need_the_right_and_count_against_the_rate():
    scene = Scene()
    scene.quirks.rate_limit = True
    address = {"message_id": scene.call("sendPhoto", photo=picture())["message_id"]}
    upload = {"media": {"type": "photo", "media": "attach://file"}, "file": picture()}
    scene.group.can_send_photos = False
    assert refused(scene.call("editMessageMedia", **upload, **address), "not enough rights")
    scene.group.can_send_photos = True
    for count in range(19):
        assert scene.call("editMessageCaption", caption=str(count), **address)["caption"] == str(count)
    assert refused(scene.call("editMessageMedia", **upload, **address), "429")
