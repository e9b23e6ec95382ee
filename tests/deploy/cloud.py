"""MiniStack on loopback, and an operator's terminal that can reach nothing else."""

import json
import os
import platform
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import boto3
import httpx
from botocore.config import Config

from tests.infra.stack import source
from tests.support import ROOT

TOOLS = ROOT / ".tools"
REGION = "eu-central-1"
DOCS = "".join((ROOT / "docs" / page).read_text() for page in ("deploy.md", "operating.md"))


def eventually(condition, seconds, what):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"Waited {seconds} s for {what}."
        time.sleep(0.25)
    return result


@contextmanager
def dead_end():
    """A proxy that forwards nothing. Gives its address, and the list of the requests that it was sent."""
    requests = []

    class Refuse(socketserver.StreamRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline())

    with socketserver.TCPServer(("127.0.0.1", 0), Refuse) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", requests
        finally:
            server.shutdown()


class Cloud:
    """Its processes inherit no credentials, and whatever they send beyond loopback goes to `proxy`."""

    def __init__(self, folder, telegram_url, proxy):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(trust_env=False, timeout=35)
        programs = (TOOLS / "sam" / "bin", Path(sys.executable).parent, os.environ["PATH"])
        self.accountless = {
            "PATH": os.pathsep.join(map(str, programs)),
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_EC2_METADATA_DISABLED": "true",
            # Not the stack's region, so that SAM must remember the answer.
            "AWS_DEFAULT_REGION": "us-east-1",
            "SAM_CLI_TELEMETRY": "0",
            "SAM_CLI_POLL_DELAY": "0.5",
            "__SAM_CLI_APP_DIR": str(folder),
            "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
            "TELEGRAM_API_URL": telegram_url,
        }
        self.sealed = self.accountless | {
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "LANG": "C.UTF-8",
            "HTTP_PROXY": proxy,
            "HTTPS_PROXY": proxy,
            "NO_PROXY": "127.0.0.1",
        }
        # SAM would otherwise ask the internet for its latest version.
        (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))

    @contextmanager
    def running(self):
        """By default MiniStack binds every address, and removes containers through Docker's socket."""
        settings = {
            "BIND_HOST": "127.0.0.1",
            "MINISTACK_HOST": "127.0.0.1",
            "GATEWAY_PORT": str(self.port),
            "IOT_MTLS_ENABLED": "0",
            "SFTP_ENABLED": "0",
            "STATE_DIR": str(self.folder / "state"),
            "S3_DATA_DIR": str(self.folder / "s3"),
            "AUTH": "true",
        }
        with (self.folder / "ministack.log").open("w") as log:
            process = subprocess.Popen(
                [TOOLS / "ministack" / "bin" / "ministack"],
                env=self.sealed | settings,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            eventually(self._is_up, 60, f"MiniStack, whose log is in {self.folder}")
            yield self
        finally:
            # The functions are processes in its group.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            self.http.close()
            # Each copy of a function is thousands of files, and removing them all can take over a minute.
            subprocess.Popen(
                ["rm", "-rf", *self.folder.glob("ministack-lambda-*")],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self.http.get(f"{self.url}/_ministack/health").is_success

    def client(self, service, region=REGION):
        session = boto3.Session("test", "test", region_name=region)
        return session.client(service, endpoint_url=self.url, config=Config(proxies={}))

    def stack(self):
        return self.client("cloudformation").describe_stacks(StackName="not-alone")["Stacks"][0]

    def output(self, name):
        return next(each["OutputValue"] for each in self.stack()["Outputs"] if each["OutputKey"] == name)

    def resources(self, region=REGION):
        """Physical ids, by logical id."""
        listed = self.client("cloudformation", region).describe_stack_resources(StackName="not-alone")
        return {each["LogicalResourceId"]: each["PhysicalResourceId"] for each in listed["StackResources"]}

    def post(self, function_url, **request):
        """A Function URL has an AWS host name, which MiniStack serves under a path."""
        url_id = httpx.URL(function_url).host.partition(".")[0]
        return self.http.post(f"{self.url}/_aws/lambda-url/{url_id}/", **request).status_code


class Terminal:
    """In a fresh clone of this working tree, whose `origin` the test can publish a release to."""

    def __init__(self, cloud):
        self.cloud, self.origin, self.clone = cloud, cloud.folder / "origin", cloud.folder / "clone"
        for name in self.git(ROOT, "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
            if (ROOT / name).is_file():
                (self.origin / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.origin / name)
        self.git(self.origin, "init")
        # The one change: MiniStack runs the functions on this machine's processor.
        self.release("infra/build.mk", "--arch aarch64", f"--arch {platform.machine()}")
        self.git(cloud.folder, "clone", self.origin, self.clone)
        (self.clone / ".tools").mkdir()
        (self.clone / ".tools" / "uv").symlink_to(TOOLS / "uv")

    def git(self, folder, *arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.PIPE)

    def release(self, name, old, new):
        text = (self.origin / name).read_text()
        assert old in text
        (self.origin / name).write_text(text.replace(old, new))
        self.git(self.origin, "add", "--all")
        self.git(self.origin, "commit", "--no-gpg-sign", "--message", "Release")

    def run(self, documented, more="", *, typed=(), status=0, **variables):
        """Run a command line that the docs give, with `more` after it. Gives its output."""
        assert documented in DOCS
        for command in f"{documented} {more}".split(" && "):
            if command.startswith("sam build"):
                # The build downloads packages, as this machine is set up to. It still has no account.
                own = {
                    name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "MAKE"))
                }
                environment = own | self.cloud.accountless
            else:
                environment = self.cloud.sealed | variables
            done = subprocess.run(
                command.split(),
                cwd=self.clone,
                env=environment,
                input="".join(f"{line}\n" for line in typed),
                capture_output=True,
                text=True,
                timeout=240,
                # With no terminal of its own, SAM reads the hidden token from its input too.
                start_new_session=True,
            )
            if done.returncode:
                break
        assert done.returncode == status, f"{command}\n{done.stdout[-5000:]}\n{done.stderr[-3000:]}"
        return done.stdout + done.stderr if status else done.stdout

    def tool(self, documented, more=""):
        return json.loads(self.run(documented, f"{more} --json", AWS_DEFAULT_REGION=REGION))


def answers(region="", **parameters):
    """For `sam deploy --guided`: y to the Function URL without authentication, and otherwise Enter."""
    return [
        "",
        region,
        *(parameters.get(name, "") for name in source()["Parameters"]),
        "",
        "",
        "",
        "y",
        "",
        "",
        "",
    ]
