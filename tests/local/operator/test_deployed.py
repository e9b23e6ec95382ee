import pytest

from local.operator import deployed
from local.operator.commands import export, games, import_
from tests.local.operator.conftest import run, run_json


@pytest.mark.slow
def test_a_table_is_read_across_its_pages(parties, file, aws, tmp_path, monkeypatch):
    monkeypatch.setattr(deployed, "_PAGE", 2)
    run(export, tmp_path / "backup", "--file", file)
    run(import_, tmp_path / "backup", "--table", aws.table_name, "--queue", aws.queue_url)
    assert run_json(games, "--table", aws.table_name) == run_json(games, "--file", file)
    for arguments in ([], ["any"]):
        assert "AWS_DEFAULT_REGION" in run(games, *arguments, "--table", "missing", status=1).stderr
