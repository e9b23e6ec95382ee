"""Build the Lambda artifact without Docker: pinned wheels, `game`, `handlers`, and their bytecode.

It uses only the standard library, because `sam build` runs it before anything is installed.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "requirements" / "lambda.txt"
PACKAGES = ("game", "handlers")
SHIPPED = {".py", ".po", ".json", ".ttf", ".otf", ".txt", ".typed"}
"""Code, catalogues, the model's weights, fonts and their licences. A backup or a `.env` stays behind."""

SERVICES = {"cloudformation", "dynamodb", "secretsmanager", "sqs"}
"""botocore describes some 400 services, which is most of its size; the bot calls these."""

NO_PYTHON = """The build needs Python 3.13, Lambda's version, to compile bytecode, and found none.
Install one, with `{uv} python install 3.13`, pyenv or your package manager, and build again.
If you have one in an unusual place, set LAMBDA_PYTHON to its path."""


def find_python(uv: str) -> str:
    for candidate in _candidates(uv):
        # Being on PATH proves nothing: pyenv's shim is there even when it refuses to run.
        found = _output(
            candidate, "-c", "import sys; sys.version_info[:2] == (3, 13) and print(sys.executable)"
        )
        if found:
            return found
    sys.exit(NO_PYTHON.format(uv=uv))


def _candidates(uv: str) -> Iterator[str]:
    yield os.environ.get("LAMBDA_PYTHON") or sys.executable
    yield "python3.13"
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from map(str, sorted(pyenv.glob("versions/3.13*/bin/python")))
    yield _output(uv, "python", "find", "--no-project", "3.13")


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def install(uv: str, python: str, arch: str, target: Path, *wanted: str) -> None:
    command = [uv, "pip", "install", "--quiet", "--python", python, "--target", str(target)]
    command += ["--python-platform", f"{arch}-manylinux_2_34", "--only-binary", ":all:"]
    subprocess.run([*command, "--link-mode", "copy", *wanted], check=True)
    shutil.rmtree(target / "bin", ignore_errors=True)
    (target / ".lock").unlink(missing_ok=True)
    for tests in list(target.glob("*/tests")):
        shutil.rmtree(tests)


def compile_bytecode(python: str, root: Path) -> None:
    """Lambda's disk is read-only and SAM's zip resets dates, so the bytecode must not depend on them."""
    command = [python, "-m", "compileall", "-q", "-j", "0", "--invalidation-mode", "unchecked-hash"]
    subprocess.run([*command, "-s", str(root), "-p", "/var/task", str(root)], check=True)


def libraries(uv: str, python: str, arch: str) -> Path:
    """The compiled dependencies. They are kept, because SAM builds each function separately."""
    key = hashlib.sha256(PINS.read_bytes() + Path(__file__).read_bytes()).hexdigest()[:12]
    kept = ROOT / ".aws-sam" / "libraries" / f"{arch}-{key}"
    if kept.exists():
        return kept
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        staged = Path(scratch) / "libraries"
        install(uv, python, arch, staged, "--no-deps", "-r", str(PINS))
        for service in (staged / "botocore" / "data").iterdir():
            if service.is_dir() and service.name not in SERVICES:
                shutil.rmtree(service)
        compile_bytecode(python, staged)
        try:
            staged.rename(kept)
        except OSError:
            # With `sam build --parallel`, another function's build may have finished first.
            if not kept.exists():
                raise
    return kept


def copy_packages(target: Path) -> None:
    for package in PACKAGES:
        for source in (ROOT / package).rglob("*"):
            relative = source.relative_to(ROOT)
            if source.suffix in SHIPPED and not any(part.startswith(".") for part in relative.parts):
                (target / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target / relative)


def compile_catalogues(uv: str, python: str, locales: Path) -> None:
    """Replace each `.po` file with the `.mo` file that gettext reads. Babel itself is not shipped."""
    babel = [uv, "tool", "run", "--quiet", "--python", python, "--from", "babel"]
    babel += ["--constraints", str(PINS.with_name("dev.txt")), "pybabel", "--quiet"]
    subprocess.run([*babel, "compile", "--directory", str(locales)], check=True)
    for source in list(locales.rglob("*.po")):
        source.unlink()


def build(uv: str, python: str, arch: str, target: Path) -> None:
    copy_packages(target)
    compile_catalogues(uv, python, target / "handlers" / "i18n" / "locale")
    compile_bytecode(python, target)
    shutil.copytree(libraries(uv, python, arch), target, dirs_exist_ok=True)


def build_runnable(uv: str, python: str, arch: str, target: Path) -> None:
    """Lay out what a Lambda sandbox holds: the artifact in `task`, its client in `runtime`, and `python`."""
    if sys.platform != "linux":
        sys.exit("The artifact holds Linux libraries, so it runs only on Linux. `sam build` works anywhere.")
    for part in ("task", "runtime"):
        shutil.rmtree(target / part, ignore_errors=True)
    build(uv, python, arch, target / "task")
    install(uv, python, arch, target / "runtime", "awslambdaric", "-c", str(PINS.with_name("dev.txt")))
    compile_bytecode(python, target / "runtime")
    (target / "python").unlink(missing_ok=True)
    (target / "python").symlink_to(Path(python).resolve())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("--uv", default="uv")
    parser.add_argument("--arch", choices=("aarch64", "x86_64"), default=platform.machine())
    parser.add_argument("--runnable", action="store_true", help="add Lambda's runtime client, to run it here")
    options = parser.parse_args()
    make = build_runnable if options.runnable else build
    make(options.uv, find_python(options.uv), options.arch, options.target.resolve())


if __name__ == "__main__":
    main()
