"""Logs and metrics. They carry ids and the kinds of faults: never a token, a name or a card."""

import logging
import os
import traceback
from typing import Literal

from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.metrics import MetricUnit

# The template names the service after its stack, so that two bots do not trip each other's alarms.
_SERVICE = os.environ.get("POWERTOOLS_SERVICE_NAME", "not-alone")
logger = Logger(service=_SERVICE)
metrics = Metrics(namespace=os.environ.get("POWERTOOLS_METRICS_NAMESPACE", "NotAlone"), service=_SERVICE)

# Below WARNING these print request addresses, which hold the token, and bodies, which hold hands.
for _library in ("httpx", "httpcore", "telegram", "boto3", "botocore", "urllib3"):
    logging.getLogger(_library).setLevel(logging.WARNING)


def count(name: Literal["GamesBegun", "GamesFinished", "GamesRefused", "Throttled", "Faults"]) -> None:
    metrics.add_metric(name, MetricUnit.Count, 1)


def flush_metrics() -> None:
    if metrics.metric_set and not os.environ.get("POWERTOOLS_METRICS_DISABLED"):
        metrics.flush_metrics()
    metrics.clear_metrics()


def log_bug(error: BaseException, **ids: object) -> None:
    """Log where an error arose, without its text, which may quote a hand or the token."""
    frames = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
    logger.error("unexpected error", extra={"error": type(error).__name__, "frames": frames, **ids})
    count("Faults")
