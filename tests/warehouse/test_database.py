import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from figmill.errors import FigmillError, UsageError
from figmill.warehouse import database as database_module
from figmill.warehouse.query import run_query
from figmill.warehouse.workspace import Workspace


@pytest.fixture
def root(tmp_path):
    return tmp_path / "Émile's workspace"


@pytest.fixture
def database(root):
    return Workspace(root, create=True).database


def add_stage(database, name, fingerprint="f"):
    with database.writing() as session:
        session.append("fingerprints", [{"stage": name, "fingerprint": fingerprint}])


def stages(database):
    with database.reading() as session:
        return session.column("SELECT stage FROM stages ORDER BY stage")


def test_a_transaction_that_fails_leaves_nothing(database):
    with pytest.raises(KeyboardInterrupt), database.writing() as session:
        session.append("fingerprints", [{"stage": "half", "fingerprint": "f"}])
        raise KeyboardInterrupt
    add_stage(database, "whole")
    assert stages(database) == ["whole"]


@given(st.text())
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_text_is_stored_as_it_is(database, text):
    add_stage(database, "any", f"'); DROP TABLE facts.papers; -- {text}")
    assert run_query(database, "SELECT fingerprint FROM stages")[1] == [
        (f"'); DROP TABLE facts.papers; -- {text}",)
    ]


def test_a_later_migration_is_applied_once_and_keeps_the_rows(root, database, monkeypatch):
    add_stage(database, "kept")
    later = [*database_module.migrations(), "CREATE TABLE facts.notes (text VARCHAR)"]
    monkeypatch.setattr(database_module, "migrations", lambda: later)
    Workspace(root)
    reopened = Workspace(root).database
    assert stages(reopened) == ["kept"]
    assert run_query(reopened, "SELECT count(*) FROM facts.notes")[1] == [(0,)]

    monkeypatch.undo()
    with pytest.raises(FigmillError, match="newer figmill"):
        Workspace(root)


def test_a_migration_that_fails_changes_nothing(root, database, monkeypatch):
    add_stage(database, "kept")
    broken = [*database_module.migrations(), "DELETE FROM facts.fingerprints; SELECT error('no')"]
    monkeypatch.setattr(database_module, "migrations", lambda: broken)
    with pytest.raises(FigmillError):
        Workspace(root)
    monkeypatch.undo()
    assert stages(Workspace(root).database) == ["kept"]


def test_a_file_that_is_no_warehouse_is_named_and_left_alone(tmp_path):
    (tmp_path / "warehouse.duckdb").write_text("notes")
    with pytest.raises(FigmillError, match=r"warehouse\.duckdb is damaged"):
        Workspace(tmp_path)
    assert (tmp_path / "warehouse.duckdb").read_text() == "notes"


def write_and_read(root, writer):
    database = Workspace(root, create=True).database
    for turn in range(8):
        add_stage(database, f"{writer}{turn}")
        assert f"{writer}{turn}" in stages(database)


def test_processes_share_the_warehouse_from_its_creation(root):
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        list(pool.map(write_and_read, [root] * 2, "ab"))
    assert len(stages(Workspace(root).database)) == 16


def test_only_one_build_holds_a_workspace(root):
    first, second = Workspace(root, create=True), Workspace(root)
    with first.sole_builder(), pytest.raises(FigmillError, match="is running"), second.sole_builder():
        pass


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM facts.fingerprints",
        "SELECT 1; DELETE FROM facts.fingerprints",
        "EXPLAIN ANALYZE DELETE FROM facts.fingerprints",
        "COPY stages TO '{folder}/copy.csv'",
        "FROM read_text('{folder}/private.txt')",
        "SELEC 1",
        "",
    ],
)
def test_a_users_query_can_only_read_the_warehouse(database, tmp_path, query):
    add_stage(database, "kept")
    (tmp_path / "private.txt").write_text("words")
    with pytest.raises(UsageError):
        run_query(database, query.format(folder=tmp_path))
    assert stages(database) == ["kept"]
    assert not (tmp_path / "copy.csv").exists()
