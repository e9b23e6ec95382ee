import pytest

from tests.local.standin.scene import refused


def test_markup_becomes_entities(scene):
    sent = scene.send(
        "\n😀<blockquote expandable><b>a<tg-spoiler>b</tg-spoiler></b></blockquote>"
        '<tg-time unix="9" format="r">c</tg-time>'
        "<a href='tg://user?id=1'>d </a>"
    )
    assert sent["text"] == "😀abcd"
    assert sent["entities"] == [
        {"type": "expandable_blockquote", "offset": 2, "length": 2},
        {"type": "bold", "offset": 2, "length": 2},
        {"type": "spoiler", "offset": 3, "length": 1},
        {"type": "date_time", "offset": 4, "length": 1, "unix_time": 9, "date_time_format": "r"},
        {"type": "text_link", "offset": 5, "length": 1, "url": "tg://user?id=1"},
    ]


@pytest.mark.parametrize(
    "html",
    [
        *("1 < 2", "2 > 1", "you & me", "&nbsp;", "&#0;", "a<br>b", "<b>open", "shut</b>", "<b><i>x</b></i>"),
        "<span>x</span>",
        "<code><b>x</b></code>",
        "<blockquote><blockquote>x</blockquote></blockquote>",
        '<a href="https://a.example"><tg-time unix="1">x</tg-time></a>',
        '<a href="javascript:alert(1)">x</a>',
        '<tg-time unix="1.5" format="r">x</tg-time>',
        '<tg-time unix="1" format="rt">x</tg-time>',
    ],
)
def test_broken_html_is_refused(scene, html):
    assert refused(scene.send(html), "400 Bad Request: can't parse entities")
    assert scene.call("sendMessage", text=html)["text"] == html
