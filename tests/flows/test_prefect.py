"""The flow on a real Prefect server, which these tests share."""

import os
import socket
from pathlib import Path

import httpx
import pytest

from figmill.flows.private_server import private_server
from tests.commands import figmill, released
from tests.processes import wait_until


@pytest.fixture(scope="module")
def server():
    with private_server(Path(os.environ["PREFECT_HOME"]), print) as address_and_password:
        yield address_and_password


def names(server, kind):
    url, password = server
    runs = (
        httpx.post(f"{url}/{kind}/filter", auth=tuple(password.split(":")), json={}).raise_for_status().json()
    )
    return {run["name"].split("-")[0] for run in runs if run["state_type"] == "COMPLETED"}


def test_our_server_is_on_loopback_behind_a_password(server):
    assert server[0].startswith("http://127.0.0.1:")
    assert httpx.post(f"{server[0]}/flow_runs/filter", json={}).status_code == 401


def test_a_configured_server_runs_the_stages_and_gives_the_same_items(
    server, example_papers, built, tmp_path
):
    env = {"PREFECT_API_URL": server[0], "PREFECT_API_AUTH_STRING": server[1]}
    result = figmill("build", example_papers, "-w", tmp_path / "configured", env=env)
    assert "configured Prefect server" in result.stderr
    assert "configured" in names(server, "flow_runs")
    wait_until(lambda: names(server, "task_runs") >= {"extract", "write", "check", "release"}, seconds=60)
    assert released(tmp_path / "configured" / "release") == released(built / "release")


def test_a_configured_server_that_is_down_is_named(example_papers, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/api"
        result = figmill("build", example_papers, "-w", tmp_path, env={"PREFECT_API_URL": url}, exits=1)
    assert url in result.stderr
    assert "--no-prefect" in result.stderr
