from datetime import datetime, timedelta

import pytest
from aws_lambda_powertools.utilities.parameters import base

from handlers import config, webhook
from local.aws import LocalAws
from local.lambda_events import LambdaContext, function_url_event
from local.standin import People
from tests.support import TOKEN

pytestmark = pytest.mark.slow


class AMinuteLater(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + timedelta(minutes=1)


def test_a_warm_function_keeps_its_token_and_takes_a_new_one_within_a_minute(api, monkeypatch):
    people, calls = People(api), []
    ann = people.user("Ann")

    def ask_for_help(token):
        update = people.say(ann, people.private_chat(ann), "/help")
        return webhook.handler(function_url_event(update, config.webhook_secret(token)), LambdaContext())

    with LocalAws(observer=calls.append) as aws:
        secrets = aws.client("secretsmanager")
        arn = secrets.create_secret(Name=aws.table_name, SecretString=f' "bot{TOKEN}" ')["ARN"]
        with aws.activated(BOT_TOKEN_SECRET_ARN=arn):
            try:
                assert [ask_for_help(TOKEN)["statusCode"] for _ in range(2)] == [200, 200]
                assert [call.service for call in calls].count("secretsmanager") == 1

                api.token = "4242:Renewed"
                secrets.put_secret_value(SecretId=arn, SecretString=api.token)
                monkeypatch.setattr(base, "datetime", AMinuteLater)
                assert ask_for_help(api.token)["statusCode"] == 200
                assert ask_for_help(TOKEN)["statusCode"] == 401
            finally:
                # Powertools would keep its client for this server, which is about to close.
                base.clear_caches()
    assert sum(message.from_bot for message in people.sees(ann)) == 3
