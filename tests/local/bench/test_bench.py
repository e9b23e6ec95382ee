"""The bench's arithmetic. Timings themselves are the bench's business, not a test's."""

import base64
import json

import pytest

from local.aws import AwsCall
from local.bench import cost
from local.bench.rig import WAKEUP, WEBHOOK, Invocation
from local.bench.waits import panel_edit, round_trips, unavoidable, waited_for_others
from local.standin import Call


def call(milliseconds, method, **params):
    return Call(milliseconds / 1000, method, params, 200, {})


def item(size):
    return json.dumps(
        {"Item": {"body": {"B": base64.b64encode(bytes(size - len("body"))).decode()}}}
    ).encode()


def test_calls_are_together_unless_one_could_have_waited_for_anothers_reply():
    calls = [call(at, "editMessageText") for at in (0, 60, 65, 100, 120)]
    assert [len(trip) for trip in round_trips(calls)] == [1, 3, 1]


@pytest.mark.parametrize(
    ("earlier", "waited"),
    [
        (call(0, "editMessageText"), True),
        (call(0, "editEphemeralMessageText", receiver_user_id=2), True),
        (call(0, "sendMessage", ephemeral_message_parameters={"receiver_user_id": 1}), False),
        (call(0, "getChatMember"), False),
        (call(55, "editMessageText"), False),
    ],
)
def test_an_answer_waited_only_if_someone_elses_message_finished_first(earlier, waited):
    invocation = Invocation(WEBHOOK, 0, telegram=[earlier, call(60, "answerCallbackQuery")])
    assert waited_for_others(invocation, tapper=1) is waited


def test_the_floor_owes_a_wake_up_only_if_the_bot_sent_one_before_its_save():
    save = AwsCall("dynamodb", "PutItem", 200, b'{"Item": {"sk": {"S": "table"}}}', b"{}")
    wake = AwsCall("sqs", "SendMessage", 200, b"{}", b"{}")
    orders = ([wake, save], [save, wake], [wake], [save])
    answered = [call(0, "answerCallbackQuery")]
    owed = [unavoidable(Invocation(WEBHOOK, 0, aws=calls, telegram=answered), tapper=1) for calls in orders]
    assert owed == [{"wake", "save"}, {"save"}, set(), {"save"}]


def test_the_floor_opens_a_panel_only_if_the_bot_opened_the_tappers_before_its_answer():
    own, others = (
        call(0, "sendMessage", ephemeral_message_parameters={"receiver_user_id": n}) for n in (1, 2)
    )
    answer = call(0, "answerCallbackQuery")
    orders = ([own, answer], [answer, own], [others, answer])
    owed = [unavoidable(Invocation(WEBHOOK, 0, telegram=calls), tapper=1) for calls in orders]
    assert owed == [{"open"}, set(), set()]


def test_a_panel_is_timed_by_the_tappers_own_edit():
    others, own = (call(n, "editEphemeralMessageText", receiver_user_id=n) for n in (2, 1))
    placeholder = call(0, "sendMessage", ephemeral_message_parameters={"receiver_user_id": 1})
    assert panel_edit(Invocation(WEBHOOK, 0, telegram=[others, own]), tapper=1) is own
    assert panel_edit(Invocation(WEBHOOK, 0, telegram=[placeholder, own]), tapper=1) is None


def test_each_call_is_priced_by_its_started_units():
    calls = [
        AwsCall("dynamodb", "PutItem", 200, item(1024), b"{}"),
        AwsCall("dynamodb", "PutItem", 400, item(1025), b"{}"),
        AwsCall("dynamodb", "GetItem", 200, b"{}", item(4097)),
        AwsCall("dynamodb", "GetItem", 200, b"{}", b"{}"),
        AwsCall("sqs", "SendMessage", 200, b"{}", b"{}"),
    ]
    game = [
        Invocation(WEBHOOK, 0, seconds=1.5, logged_bytes=200, aws=calls),
        Invocation(WAKEUP, 60, seconds=0.5),
    ]
    millionths = {part: usd * 1e6 for part, usd in cost.dollars(game).items()}
    assert millionths == pytest.approx(
        {"lambda": 46.47, "dynamodb": 3 * 0.625 + 3 * 0.125, "sqs": 1.2, "secret": 20, "logs": 0.5}, rel=1e-3
    )
