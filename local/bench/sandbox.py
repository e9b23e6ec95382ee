"""One Lambda sandbox: a process that sees only the artifact, and the Runtime API that feeds it."""

import json
import os
import queue
import re
import signal
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Self

from flask import Flask, request
from flask.typing import ResponseReturnValue

from handlers.limits import FUNCTION_TIMEOUT
from local.lambda_events import Event, LambdaContext
from local.loopback import LoopbackServer

_GUEST = Path(__file__).with_name("guest")
_PERIOD = 0.02
_RUNTIME = "/2018-06-01/runtime"


class FunctionFailed(Exception):
    """It raised, died or timed out. The text ends with its log."""


class _Result(NamedTuple):
    failed: bool
    body: bytes


class Sandbox:
    """`built` is what `make artifact` lays out. The process starts with the first invocation, cold."""

    def __init__(
        self,
        built: Path,
        handler: str,
        variables: Mapping[str, str],
        now: Callable[[], float],
        cpu_share: float,
    ) -> None:
        self.handler = handler
        self._now = now
        self._cpu_share = cpu_share
        self._built = built.absolute()
        self._variables = variables
        self._events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._results: queue.SimpleQueue[_Result] = queue.SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._log = self._stack.enter_context(tempfile.TemporaryFile("a+b"))
        self._api = self._stack.enter_context(LoopbackServer(self._runtime_api(), threads=2))
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._events.put(None)
        self._stack.close()

    def invoke(self, event: Event) -> Any:
        self._events.put(event)
        self._process = self._process or self._start()
        try:
            if self._cpu_share < 1:
                self._throttle(self._process)
            result = self._results.get(timeout=2 * FUNCTION_TIMEOUT)
        except queue.Empty:
            raise FunctionFailed(f"{self.handler} did not answer.\n{self.log[-3000:]}") from None
        if result.failed:
            raise FunctionFailed(f"{self.handler} failed: {result.body.decode()}\n{self.log[-3000:]}")
        return json.loads(result.body)

    @property
    def log(self) -> str:
        # The process shares this file's position, so reading must not move it.
        file = self._log.fileno()
        return os.pread(file, os.fstat(file).st_size, 0).decode(errors="replace")

    @property
    def peak_mb(self) -> float:
        if self._process is None:
            return 0
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def _throttle(self, process: subprocess.Popen[bytes]) -> None:
        """Until it has a result, let the process run for only its share of each period, busy or not."""
        give_up_at = time.monotonic() + 2 * FUNCTION_TIMEOUT
        while self._results.empty() and time.monotonic() < give_up_at:
            began = time.monotonic()
            time.sleep(_PERIOD * self._cpu_share)
            process.send_signal(signal.SIGSTOP)
            # Sleeping overshoots, so the pause follows the time that the process really had.
            time.sleep((time.monotonic() - began) * (1 / self._cpu_share - 1))
            process.send_signal(signal.SIGCONT)

    def _start(self) -> subprocess.Popen[bytes]:
        task = self._built / "task"
        variables = {
            **self._variables,
            "AWS_LAMBDA_RUNTIME_API": self._api.url.removeprefix("http://"),
            "AWS_LAMBDA_FUNCTION_NAME": self.handler,
            "LAMBDA_TASK_ROOT": str(task),
            "PYTHONPATH": os.pathsep.join(map(str, (task, self._built / "runtime", _GUEST))),
            "LANG": "C.UTF-8",
        }
        # -S hides every installed package. -B stands for Lambda's read-only disk.
        command = [str(self._built / "python"), "-S", "-B", "-m", "boot", self.handler]
        return subprocess.Popen(command, cwd=task, env=variables, stdout=self._log, stderr=self._log)

    def _runtime_api(self) -> Flask:
        app = Flask(__name__, static_folder=None)
        app.get(f"{_RUNTIME}/invocation/next")(self._next_event)
        app.post(f"{_RUNTIME}/<path:_invocation>/<any(response, error):outcome>")(self._take_result)
        return app

    def _take_result(self, _invocation: str, outcome: str) -> ResponseReturnValue:
        self._results.put(_Result(outcome == "error", request.get_data()))
        return {}, 202

    def _next_event(self) -> ResponseReturnValue:
        event = self._events.get()
        if event is None:
            return "", 410
        headers = {
            "Lambda-Runtime-Aws-Request-Id": str(uuid.uuid4()),
            "Lambda-Runtime-Deadline-Ms": str(int((self._now() + FUNCTION_TIMEOUT) * 1000)),
            "Lambda-Runtime-Invoked-Function-Arn": LambdaContext().invoked_function_arn,
        }
        return dict(event), headers
