"""Running figmill as a user does, and reading what it wrote."""

import json
import os
import subprocess
import sys

import pyarrow.parquet as pq

from figmill.warehouse.query import run_query
from figmill.warehouse.workspace import Workspace


def command(*arguments):
    return [sys.executable, "-m", "figmill", *map(str, arguments)]


def figmill(*arguments, exits=0, env=None, cwd=None):
    result = subprocess.run(
        command(*arguments),
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        cwd=cwd,
        timeout=600,
    )
    assert result.returncode == exits, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result


def status(workspace):
    return json.loads(figmill("status", "-w", workspace, "--json").stdout)


def query(workspace, sql):
    return run_query(Workspace(workspace).database, sql)[1]


def released(release):
    """A release's rows by their ids."""
    return {row["id"]: row for path in release.rglob("*.parquet") for row in pq.read_table(path).to_pylist()}


def snapshot(folder):
    return {
        path.relative_to(folder): (path.stat().st_mtime_ns, path.read_bytes())
        for path in folder.rglob("*")
        if path.is_file()
    }
