import pytest
from aws_lambda_powertools.utilities.data_classes import LambdaFunctionUrlEvent

from local.lambda_events import function_url_event


@pytest.mark.parametrize("encoded", [False, True])
def test_powertools_reads_the_function_url_event(encoded):
    event = LambdaFunctionUrlEvent(function_url_event({"text": "叢林"}, "hush", base64_body=encoded))
    assert (event.http_method, event.json_body) == ("POST", {"text": "叢林"})
    assert event.headers["X-Telegram-Bot-Api-Secret-Token"] == "hush"
