"""The page in Chromium, with the test in the bot's place."""

import time

import pytest
from playwright.sync_api import expect

from dev.browser import open_page
from local.playground.server import page_server
from local.playground.session import Session
from local.standin import BotApi
from tests.browsers import required_chromium
from tests.local.standin.scene import keyboard, picture

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)


class Stage:
    def __init__(self, session, page):
        self.session = session
        self.page = page
        self.find = page.get_by_test_id

    def call(self, method, **params):
        status, body = self.session.api.call(
            method, {"chat_id": self.session.group.id, "parse_mode": "HTML", **params}
        )
        assert status == 200, body
        return body["result"]

    def update(self, after):
        """The update that the bot would get for what `after` does on the page."""
        self.session.api.world.updates.clear()
        after()
        return self.call("getUpdates", timeout=20)[0]


@pytest.fixture(scope="module")
def browser():
    with required_chromium() as browser:
        yield browser


@pytest.fixture
def stage(browser):
    session, errors = Session(BotApi("123:abc")), []
    with page_server(session) as server, open_page(browser, server.url) as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield Stage(session, page)
    assert errors == []


def test_markup_is_drawn_and_users_text_stays_text(stage):
    name = '<img src="x"><b>&amp;'
    stage.find("open-settings").click()
    stage.find("name").fill(name)
    stage.find("language").select_option("zh-hant")
    expect(stage.find("close-settings")).to_have_text("完成")
    stage.find("close-settings").click()
    stage.find("draft").fill(name)
    stage.find("send").click()
    stage.find("player").nth(1).click()
    said = stage.find("message").first
    expect(said.locator("header")).to_have_text(name)
    expect(said.get_by_test_id("text")).to_have_text(name)

    lines, soon = "\n".join("abcdef"), int(time.time()) + 3 * 3600 + 1800
    html = f'😀<b>x<i>&lt;u&gt;</i></b><tg-time unix="{soon}" format="r">?</tg-time>'
    stage.call("sendPhoto", photo=picture(), caption=f"{html}<blockquote expandable>{lines}</blockquote>")
    expect(stage.find("text").locator("b > i")).to_have_text("<u>")
    expect(stage.find("text").locator("time")).to_have_text("in 3 hours")
    expect(stage.find("photo")).to_have_js_property("naturalWidth", 40)
    folded = stage.find("expandable").bounding_box()["height"]
    stage.find("expandable").click()
    assert stage.find("expandable").bounding_box()["height"] > folded * 1.5


def test_taps_get_notices_alerts_and_the_private_chat(stage):
    stage.call("sendMessage", text="board", reply_markup=keyboard([{"callback_data": "go"}]))

    def tap_and_answer(**answer):
        tap = stage.update(stage.find("button").click)["callback_query"]
        assert (tap["data"], tap["from"]["first_name"]) == ("go", "Ada")
        stage.call("answerCallbackQuery", callback_query_id=tap["id"], **answer)

    tap_and_answer(text="<b>Laid")
    expect(stage.find("notice")).to_have_text("<b>Laid")
    tap_and_answer(text="Not yet", show_alert=True)
    expect(stage.find("alert")).to_contain_text("Not yet")
    stage.find("close-alert").click()
    tap_and_answer(url="https://t.me/NotAloneBot?start=hand")
    expect(stage.find("text")).to_have_text("/start hand")
    expect(stage.find("chat-private")).to_have_attribute("aria-pressed", "true")


def test_commands_come_from_the_menu_or_a_message_and_switches_reach_the_stand_in(stage):
    stage.call("setMyCommands", commands=[{"command": "rules", "description": "x", "is_ephemeral": True}])
    stage.call("sendMessage", text="Send /new to begin, and/or wait.")
    assert stage.update(stage.find("command").click)["message"]["text"] == "/new@NotAloneBot"
    stage.find("open-menu").click()
    assert stage.update(stage.find("menu-rules").click)["message"]["message_id"] == 0
    expect(stage.find("only-you")).to_have_count(1)
    stage.find("open-settings").click()
    stage.find("quirk-ephemeral_ignored").check()
    stage.find("restart-app").click()
    expect(stage.find("only-you")).to_have_count(0)
    assert stage.session.api.quirks.ephemeral_ignored


def test_the_chat_follows_new_messages_unless_the_reader_has_scrolled_up(stage):
    for count in range(30):
        stage.call("sendMessage", text=f"message {count}")
    expect(stage.page.get_by_text("message 29")).to_be_in_viewport()
    stage.page.get_by_text("message 0").scroll_into_view_if_needed()
    expect(stage.find("latest")).to_be_visible()
    stage.call("sendMessage", text="news")
    expect(stage.find("message")).to_have_count(31)
    expect(stage.page.get_by_text("message 0")).to_be_in_viewport()
    stage.find("latest").click()
    expect(stage.page.get_by_text("news")).to_be_in_viewport()


def test_a_photo_changes_in_place_and_the_focus_stays_on_its_button(stage):
    buttons = [{"text": "One", "callback_data": "1"}, {"text": "Two", "callback_data": "2"}]
    sent = stage.call("sendPhoto", photo=picture(), caption="before", reply_markup=keyboard(buttons))
    two = stage.find("button").filter(has_text="Two")
    two.focus()
    media = {"type": "photo", "media": "attach://new", "caption": "after"}
    edit = {"message_id": sent["message_id"], "reply_markup": keyboard(buttons[::-1])}
    stage.call("editMessageMedia", media=media, new=picture((60, 30)), **edit)
    expect(stage.find("text")).to_have_text("after")
    expect(stage.find("photo")).to_have_js_property("naturalWidth", 60)
    expect(two).to_be_focused()
    stage.call("editMessageCaption", caption="last", **edit | {"reply_markup": keyboard(buttons[:1])})
    expect(stage.find("message")).to_be_focused()


def test_the_command_menu_takes_the_arrow_keys_and_escape(stage):
    stage.call("setMyCommands", commands=[{"command": name, "description": "x"} for name in ("a", "b", "c")])
    stage.call("sendMessage", text="The menu is set.")
    expect(stage.find("message")).to_have_count(1)
    press = stage.page.keyboard.press
    stage.find("open-menu").click()
    expect(stage.find("menu")).to_be_visible()
    press("Escape")
    expect(stage.find("menu")).to_be_hidden()
    for key in ("/", "ArrowUp", "ArrowDown", "ArrowDown"):
        press(key)
    expect(stage.find("menu-b")).to_have_attribute("aria-selected", "true")
    assert stage.update(lambda: press("Enter"))["message"]["text"] == "/b@NotAloneBot"
    expect(stage.find("draft")).to_have_value("")


def test_a_draft_stays_with_its_player(stage):
    stage.find("draft").fill("I am at the Lair")
    stage.find("player").nth(1).click()
    expect(stage.find("draft")).to_have_value("")
    stage.find("player").nth(0).click()
    expect(stage.find("draft")).to_have_value("I am at the Lair")


def test_a_reply_that_could_not_be_sent_is_kept_and_can_be_sent_again(stage):
    stage.find("draft").fill("<b>hello")
    stage.find("send").click()
    stage.find("player").nth(1).click()
    expect(stage.find("draft")).to_have_attribute("placeholder", "Message as Ben")
    stage.find("reply").click()
    stage.find("draft").fill("/kick")
    stage.page.route("**/api/act", lambda route: route.abort(), times=1)
    stage.find("send").click()
    expect(stage.find("notice")).to_be_visible()
    expect(stage.find("draft")).to_have_value("/kick")
    expect(stage.find("replying")).to_contain_text("<b>hello")

    sent = stage.update(stage.find("send").click)["message"]
    assert (sent["text"], sent["reply_to_message"]["from"]["first_name"]) == ("/kick", "Ada")
    expect(stage.find("message").last.get_by_test_id("quote")).to_have_text("Ada<b>hello")
    expect(stage.find("draft")).to_have_value("")
    expect(stage.find("replying")).to_be_hidden()


def test_the_clocks_bar_takes_the_bot_down_and_skips_time(stage):
    stage.find("open-clock").click()
    for control in ("outage", "skip-3600"):
        with stage.page.expect_response("**/api/act"):
            stage.find(control).click()
    assert stage.session.clock.bot_down
    assert stage.session.clock.now() >= time.time() + 3599
    stage.page.reload()
    expect(stage.find("outage")).to_be_checked()
    expect(stage.find("outage")).to_be_visible()


@pytest.mark.parametrize(("locale", "send"), [("zh-CN", "发送"), ("zh-HK", "傳送"), ("fr-FR", "Send")])
def test_the_first_players_speak_the_browsers_language(browser, locale, send):
    with (
        page_server(Session(BotApi("123:abc"))) as server,
        open_page(browser, server.url, locale=locale) as page,
    ):
        expect(page.get_by_test_id("send")).to_have_attribute("title", send)


def test_a_phone_shows_all_seven_players_at_once(stage):
    for count in range(3, 8):
        stage.find("add-player").click()
        expect(stage.find("player")).to_have_count(count)
    assert stage.page.locator("#players").evaluate("row => row.scrollWidth <= row.clientWidth")
