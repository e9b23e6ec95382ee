"""What the wheel would hold. It is not built here, because building rewrites the catalogues in use."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT


def test_the_wheel_holds_the_bot_and_its_command_and_nothing_for_development():
    files = {Path(file.distribution_path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {file.parts[0] for file in files} == {"game", "handlers", "local"}
    assert Path("local/playground/static/index.html") in files
    assert {file.with_suffix(".mo") for file in files if file.suffix == ".po"} <= files
