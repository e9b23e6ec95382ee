"""Failures on demand."""

from tests.local.standin.scene import Scene


def test_an_injected_failure_hits_only_the_next_matching_call(scene):
    scene.api.fail_next("sendMessage", retry_after=7, when=lambda params: params["text"] == "b")
    scene.api.fail_next("sendMessage", takes_effect=True, when=lambda params: params["text"] == "c")
    for text in "abbc":
        scene.send(text)
    assert [call.status for call in scene.api.calls] == [200, 429, 200, 502]
    assert scene.texts(scene.ann) == ["a", "b", "c"]


def test_an_outage_lasts_until_recovery():
    scene = Scene()
    scene.api.fail_next(times=10**9)
    assert scene.send() == scene.send() == "502 Bad Gateway"
    scene.api.recover()
    assert scene.send()["text"] == "hello"
