"""What the tests of the stand-in and the page share."""

import io

from PIL import Image

from local.standin import BotApi, People


class Scene:
    """A group of Ann (its creator) and Bob with the bot, on a clock that the test moves."""

    def __init__(self, **group):
        self.now = 1_800_000_000.0
        self.api = BotApi("123:abc", clock=lambda: self.now)
        self.quirks = self.api.quirks
        self.people = People(self.api, queue=True)
        self.ann, self.bob = self.people.user("Ann"), self.people.user("Bob")
        self.group = self.people.group(members=[self.bob], admins=[self.ann], **group)

    def call(self, method, **params):
        """The result, or the error as text."""
        status, body = self.api.call(method, {"chat_id": self.group.id, **params})
        return body["result"] if status == 200 else f"{status} {body['description']}"

    def send(self, text="hello", **params):
        return self.call("sendMessage", text=text, parse_mode="HTML", **params)

    def tap(self, user):
        self.send()
        return self.people.tap(user, self.last(user), "data")["callback_query"]["id"]

    def last(self, user):
        return self.people.sees(user, self.group)[-1]

    def texts(self, user):
        return [message.text for message in self.people.sees(user, self.group)]


def refused(outcome, why):
    return isinstance(outcome, str) and why in outcome


def keyboard(*rows):
    return {"inline_keyboard": [[{"text": "x", **button} for button in row] for row in rows]}


def picture(size=(40, 30)):
    file = io.BytesIO()
    Image.radial_gradient("L").resize(size).save(file, "PNG")
    return file.getvalue()
