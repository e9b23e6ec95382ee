"""What `sam build` left in .aws-sam/build, and how the build fails."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, unavailable

BUILT = ROOT / ".aws-sam" / "build"
ELF_ARM64 = (183).to_bytes(2, "little")
PYTHON_313_UNCHECKED_BYTECODE = (3571).to_bytes(2, "little") + b"\r\n" + (1).to_bytes(4, "little")


@pytest.fixture(scope="module")
def artifact():
    if not (BUILT / "template.yaml").exists():
        unavailable("Run `make check-stack` or `sam build` first.")
    return BUILT / "WebhookFunction"


@pytest.fixture(scope="module")
def builder():
    spec = importlib.util.spec_from_file_location("build", ROOT / "infra" / "build.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def files(root):
    return {path.relative_to(root) for path in root.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_the_artifact_holds_the_pinned_libraries_the_two_packages_and_nothing_else(artifact):
    infos = list(artifact.glob("*.dist-info"))
    installed = {i.name.removesuffix(".dist-info").replace("-", "==").replace("_", "-") for i in infos}
    assert installed == set((ROOT / "requirements" / "lambda.txt").read_text().split())

    recorded = {Path(line.split(",")[0]) for i in infos for line in (i / "RECORD").read_text().splitlines()}
    ours = {path for path in files(artifact) - recorded if path.suffix != ".pyc"}
    assert {path.parts[0] for path in ours} == {"game", "handlers"}
    assert not [path for path in files(artifact) if {"tests", "local", "moto"} & set(path.parts)]


@pytest.mark.slow
def test_native_code_is_for_arm64_and_every_module_has_bytecode_that_lambda_will_use(artifact):
    assert {path.read_bytes()[18:20] for path in artifact.rglob("*.so")} == {ELF_ARM64}
    compiled = [p.parent / "__pycache__" / f"{p.stem}.cpython-313.pyc" for p in artifact.rglob("*.py")]
    assert {path.read_bytes()[:8] for path in compiled} == {PYTHON_313_UNCHECKED_BYTECODE}


def test_every_committed_file_of_the_two_packages_is_of_a_kind_that_ships(builder):
    listing = subprocess.run(["git", "ls-files", *builder.PACKAGES], cwd=ROOT, capture_output=True, text=True)
    if listing.returncode:
        unavailable("This is not a git checkout.")
    assert [name for name in listing.stdout.split() if Path(name).suffix not in builder.SHIPPED] == []


def test_stray_files_among_the_code_stay_behind(builder, tmp_path, monkeypatch):
    strays = ["handlers/.env", "handlers/webhook.py.orig", "game/.cache/notes.json", "game/__pycache__/x.pyc"]
    for name in ["game/deck.py", "handlers/zh.po", *strays]:
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "source" / name).touch()
    monkeypatch.setattr(builder, "ROOT", tmp_path / "source")
    builder.copy_packages(tmp_path / "built")
    assert files(tmp_path / "built") == {Path("game/deck.py"), Path("handlers/zh.po")}


@pytest.mark.skipif(sys.version_info[:2] == (3, 13), reason="The build would find this very Python.")
def test_without_python_313_the_build_says_how_to_get_it(tmp_path):
    command = [sys.executable, ROOT / "infra" / "build.py", "--arch", "aarch64", tmp_path / "built"]
    bare = {"PATH": os.fspath(tmp_path), "HOME": os.fspath(tmp_path)}
    result = subprocess.run(command, env=bare, capture_output=True, text=True)
    assert result.returncode == 1
    assert "needs Python 3.13" in result.stderr
    assert "python install 3.13" in result.stderr
    assert not (tmp_path / "built").exists()
