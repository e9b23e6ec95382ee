"""What a player waited for, read from made-up calls. Real timings are the bench's business, not a test's."""

import pytest

from local.aws import AwsCall
from local.bench.rig import WEBHOOK, Invocation
from local.bench.waits import panel_edit, round_trips, unavoidable, waited_for_others
from local.standin import Call


def call(milliseconds, method, **params):
    return Call(milliseconds / 1000, method, params, 200, {})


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
