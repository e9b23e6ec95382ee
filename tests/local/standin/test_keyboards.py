import pytest

from tests.local.standin.scene import keyboard, refused

DATA = {"callback_data": "d"}


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ([[{"callback_data": "林" * 21 + "x"}]], [[{"callback_data": "林" * 21 + "xx"}]]),
        ([[DATA]], [[{"callback_data": ""}]]),
        ([[DATA]], [[{}]]),
        ([[DATA]], [[DATA | {"text": " "}]]),
        ([[DATA] * 8], [[DATA] * 9]),
        ([[DATA]] * 100, [[DATA]] * 101),
        ([[DATA | {"style": "danger"}]], [[DATA | {"style": "red"}]]),
        ([[{"url": "https://t.me/B?start=" + "a" * 64}]], [[{"url": "https://t.me/B?start=" + "a" * 65}]]),
        ([[{"url": "https://t.me/B?startgroup=a-b"}]], [[{"url": "https://t.me/B?startgroup=a:b"}]]),
    ],
)
def test_keyboard_limits(scene, within, beyond):
    assert scene.send(reply_markup=keyboard(*within))["reply_markup"] == keyboard(*within)
    assert refused(scene.send(reply_markup=keyboard(*beyond)), "400 Bad Request")
