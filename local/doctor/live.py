"""`doctor --live`: tries what Telegram leaves undocumented about ephemeral messages and photo edits."""

import io
import signal
import time
from collections.abc import Callable, Generator, Iterator

import httpx
from PIL import Image

from handlers.delivery.rate import BRIEF_WAIT
from handlers.messages import PANEL_LIMIT
from local.doctor.finding import Finding
from local.doctor.session import Api, CallRefused, CannotCheck, Json, Session, webhook_set_aside

_PRIVATE_PANELS = "In /settings, under Display, choose “Hands: in private”."
_TEXT_BOARD = "In /settings, under Display, choose “Board: text”."
_SEND_WINDOW = 15
"""Seconds after a tap in which an ephemeral message may be sent."""
_MORE_THAN_A_GROUP_TAKES = 25
_UPLOAD = {"type": "photo", "media": "attach://picture", "caption": "A new picture."}


def check(token: str, take_over: bool) -> Generator[Finding, None, None]:
    """The findings hold no token, name or id, so they can be pasted into a bug report."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with httpx.Client() as client, webhook_set_aside(api := Api(token, client), token, allowed=take_over):
            session = Session(api)
            try:
                session.find_group()
                yield from _photos(session)
                yield from _ephemeral_messages(session)
            finally:
                session.clean_up()
    except CallRefused as refused:
        causes = {
            401: "The token is mistyped or revoked. Copy it again from @BotFather.",
            409: "Another `poll`, or a webhook, is taking this bot's updates. Stop it first.",
        }
        raise CannotCheck(causes.get(refused.status, f"Telegram refused a plain call: {refused}")) from None
    finally:
        signal.signal(signal.SIGTERM, previous)


def _photos(session: Session) -> Iterator[Finding]:
    def edit(method: str, message: Json, **content: object) -> Callable[[], object]:
        return lambda: session.api.call(method, **session.address(message), **content)

    text = session.send(text="A text that will become a picture.")
    try:
        photo = session.send("sendPhoto", photo=_picture("navy"), caption="A picture.")
    except CallRefused as refused:
        yield Finding("Photos", f"refused ({refused}).", f"Let the bot send photos. Or: {_TEXT_BOARD}")
    else:
        replace = {"media": _UPLOAD, "picture": _picture("teal")}
        yield _try("Replacing a photo", edit("editMessageMedia", photo, **replace), _TEXT_BOARD)
        yield _try("Editing a caption", edit("editMessageCaption", photo, caption="Done."), _TEXT_BOARD)
        yield _try("Turning a text into a photo", edit("editMessageMedia", text, **replace))
    session.delete(text)
    yield _try("Editing a deleted message", edit("editMessageText", text, text="Gone."))


def _ephemeral_messages(session: Session) -> Iterator[Finding]:
    session.send(text="Tap the button.", reply_markup=session.button("Start", "start"))
    _, tap = session.next_tap("start")
    try:
        panel = session.send_ephemeral(tap)
    except CallRefused as refused:
        yield Finding("Ephemeral messages", f"refused ({refused}).", _PRIVATE_PANELS)
        return
    finally:
        session.answer(tap)
    if "ephemeral_message_id" not in panel:
        yield Finding("Ephemeral messages", "they come out public.", _PRIVATE_PANELS)
        return
    sent_at = time.time()
    seen = yield from _edit_and_ask(session, panel, "Ephemeral messages", "first")
    if seen is None:
        return
    yield from _further_messages(session, seen)
    long_text = {"text": "Checking a long text. " * (PANEL_LIMIT // 15), **session.address(panel)}
    yield _try("A long ephemeral edit", lambda: session.api.call("editEphemeralMessageText", **long_text))
    time.sleep(max(0, sent_at + _SEND_WINDOW + 2 - time.time()))
    if (yield from _edit_and_ask(session, panel, f"An ephemeral edit after {_SEND_WINDOW} s", "second")):
        yield _after_a_restart(session, panel)
        upload = {"media": _UPLOAD, "picture": _picture("teal"), **session.address(panel)}
        yield _rate(session, panel)
        yield _try("An ephemeral photo edit", lambda: session.api.call("editEphemeralMessageMedia", **upload))


def _edit_and_ask(
    session: Session, panel: Json, subject: str, ordinal: str
) -> Generator[Finding, None, Json | None]:
    """A successful edit proves nothing, so the operator must tap it. Returns that tap, if they could."""
    label = f"I see the {ordinal} private button"
    content = {"text": "Only you can see this.", "reply_markup": session.button(label, ordinal)}
    try:
        session.api.call("editEphemeralMessageText", **session.address(panel), **content)
    except CallRefused as refused:
        yield Finding(subject, f"the edit was refused ({refused}).", _PRIVATE_PANELS)
        return None
    question = session.send(
        text=f'Tap "{label}" above. If there is no such button, tap this one.',
        reply_markup=session.button("It is not there", f"no-{ordinal}"),
    )
    name, tap = session.next_tap(ordinal, f"no-{ordinal}")
    session.answer(tap)
    session.delete(question)
    if name != ordinal:
        yield Finding(subject, "accepted, but not shown.", f"Update the Telegram app. Or: {_PRIVATE_PANELS}")
        return None
    yield Finding(subject, "shown, with a button that works.")
    return tap


def _further_messages(session: Session, answered_tap: Json) -> Iterator[Finding]:
    """The bot works whichever way these turn out, so they are only reported."""
    yield _try("Sending after the tap's answer", lambda: session.send_ephemeral(answered_tap))
    yield _try("Sending without a tap", lambda: session.send_ephemeral(None))
    sent = []
    for label in ("Next", "Once more"):
        question = session.send(text="Tap the button.", reply_markup=session.button(label, label))
        _, tap = session.next_tap(label)
        sent.append(session.send_ephemeral(tap))
        session.answer(tap)
        session.delete(question)
        session.delete(sent[-1])
    gone = {"text": "Gone.", **session.address(sent[-1])}
    yield _try(
        "Editing a deleted ephemeral message", lambda: session.api.call("editEphemeralMessageText", **gone)
    )
    reused = session.address(sent[0]) == session.address(sent[1])
    yield Finding("Ephemeral ids", "used again at once." if reused else "not used again at once.")


def _after_a_restart(session: Session, panel: Json) -> Finding:
    content = {"text": "Only you can see this.", "reply_markup": session.button("It is still here", "kept")}
    session.api.call("editEphemeralMessageText", **session.address(panel), **content)
    session.send(
        text='Close Telegram completely and reopen it. Then tap "It is still here" above, or this button.',
        reply_markup=session.button("It has gone", "lost"),
    )
    name, tap = session.next_tap("kept", "lost")
    session.answer(tap)
    fact = "the message stays." if name == "kept" else "the message is lost. My hand brings a new panel."
    return Finding("After a restart of the app", fact)


def _rate(session: Session, panel: Json) -> Finding:
    """This comes after the taps, because it may use up the group's messages for a minute."""
    subject = "The rate of ephemeral edits"
    for number in range(_MORE_THAN_A_GROUP_TAKES):
        started = time.time()
        try:
            session.api.call_once("editEphemeralMessageText", **session.address(panel), text=f"Edit {number}")
            is_limited = time.time() - started > BRIEF_WAIT  # Telegram has held the call.
        except CallRefused as refused:
            if not refused.retry_after:
                return Finding(subject, f"not measured ({refused}).")
            is_limited = True
        if is_limited:
            return Finding(subject, f"limited after {number} more.", f"For a large table: {_PRIVATE_PANELS}")
        # One a second is the limit for any chat, and is not the one being looked for.
        time.sleep(1)
    return Finding(subject, f"{_MORE_THAN_A_GROUP_TAKES} in a row were not limited.")


def _try(subject: str, call: Callable[[], object], remedy: str = "") -> Finding:
    try:
        call()
    except CallRefused as refused:
        return Finding(subject, f"refused ({refused}).", remedy)
    return Finding(subject, "accepted.")


def _picture(colour: str) -> bytes:
    Image.new("RGB", (320, 180), colour).save(encoded := io.BytesIO(), "JPEG")
    return encoded.getvalue()
