import pytest
from werkzeug import Response

from local.loopback import LoopbackServer
from local.operator import deployed
from local.operator.commands import export, games, import_
from tests.local.operator.conftest import run, run_json


@pytest.mark.slow
def test_a_stack_is_found_by_name_and_read_across_its_pages(parties, file, aws, tmp_path, monkeypatch):
    members = "".join(
        f"<member><LogicalResourceId>{name}</LogicalResourceId>"
        f"<PhysicalResourceId>{value}</PhysicalResourceId></member>"
        for name, value in (("Table", aws.table_name), ("WakeupQueue", aws.queue_url))
    )
    described = f"<DescribeStackResourcesResult><StackResources>{members}</StackResources>"
    body = f"<Response>{described}</DescribeStackResourcesResult></Response>".encode()
    monkeypatch.setattr(deployed, "_PAGE", 2)
    run(export, tmp_path / "backup", "--file", file)
    with LoopbackServer(Response(body, mimetype="text/xml")) as cloudformation:
        monkeypatch.setenv("AWS_ENDPOINT_URL_CLOUDFORMATION", cloudformation.url)
        run(import_, tmp_path / "backup", "--stack", "not-alone")
        assert run_json(games, "--stack", "not-alone") == run_json(games, "--file", file)
        assert run_json(games, parties[0].table.id, "--end", "--stack", "not-alone")["stage"] == "ended"
    for arguments in ([], ["any"]):
        assert "AWS_DEFAULT_REGION" in run(games, *arguments, "--table", "missing", status=1).stderr
