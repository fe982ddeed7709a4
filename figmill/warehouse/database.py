"""Short transactions on a DuckDB file that several processes share."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock

from figmill.errors import FigmillError
from figmill.files import replacing

Row = dict[str, Any]

LOCK_POLL_SECONDS = 0.005
# Without merging, each transaction takes a new block for each table that it adds to.
BLOCK_BYTES = 16384
CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Merging row groups at a checkpoint can hold the lock for a minute on a large file.
    "max_vacuum_tasks": 0,
}


class Session:
    """One transaction."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def rows(self, query: str, *parameters: object) -> list[Row]:
        """Parameters arrive as JSON text, so a query reads a list as `?::JSON::VARCHAR[]`."""
        bound = [json.dumps(value) if isinstance(value, list) else value for value in parameters]
        result = self.connection.execute(query, bound)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [next(iter(row.values())) for row in self.rows(query, *parameters)]

    def append(self, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """One statement for all rows; DuckDB parses them into the table's own types."""
        if not rows:
            return
        types = {row["column_name"]: row["column_type"] for row in self.rows(f"DESCRIBE facts.{table}")}
        shape = json.dumps([{name: types[name] for name in rows[0]}])
        self.connection.execute(
            f"INSERT INTO facts.{table} BY NAME "
            "SELECT unnest(r) FROM (SELECT unnest(from_json_strict(?, ?)) AS r)",
            [json.dumps(rows), shape],
        )


class Database:
    """DuckDB lets one process hold a file, so each transaction attaches it under a lock and lets go."""

    def __init__(self, path: Path, locks: Path) -> None:
        self.path = path
        self._gate = FileLock(locks / "gate")
        self._lock = FileLock(locks / "warehouse")
        self._engine = duckdb.connect(config=CONFIG)
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._turn(), _attached(self._engine, self.path, read_only=True) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self._turn(), _attached(self._engine, self.path, read_only=False) as session:
            yield session

    @contextmanager
    def sandbox(self) -> Iterator[Session]:
        """For queries that users write: no changes, and no other file or address."""
        with self._turn(), duckdb.connect(config=CONFIG) as engine:
            _attach(engine, self.path, read_only=True)
            engine.execute("SET enable_external_access = false; SET lock_configuration = true")
            yield Session(engine)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Whoever waits holds the gate, so a busy writer cannot take the lock twice in a row."""
        with ExitStack() as held:
            with self._gate.acquire(poll_interval=LOCK_POLL_SECONDS):
                held.enter_context(self._lock.acquire(poll_interval=LOCK_POLL_SECONDS))
            yield

    def _migrate(self) -> None:
        scripts = migrations()
        with self._turn():
            if not self.path.exists():
                with replacing(self.path) as partial:
                    self._apply(partial, scripts, after=0)
                return
            with _attached(self._engine, self.path, read_only=True) as session:
                [version] = session.column("SELECT max(number) FROM facts.migrations")
            if version > len(scripts):
                raise FigmillError(f"{self.path} was written by a newer figmill; upgrade figmill to open it")
            if version < len(scripts):
                self._apply(self.path, scripts, after=version)

    def _apply(self, path: Path, scripts: list[str], after: int) -> None:
        with _attached(self._engine, path, read_only=False) as session:
            for number, script in enumerate(scripts[after:], start=after + 1):
                session.connection.execute(script)
                session.append("migrations", [{"number": number}])


def migrations() -> list[str]:
    scripts = (files(__package__) / "migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def _attach(connection: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> None:
    literal = str(path.absolute()).replace("'", "''")
    options = f"TYPE duckdb, READ_ONLY {read_only}" + ("" if path.exists() else f", BLOCK_SIZE {BLOCK_BYTES}")
    try:
        connection.execute(f"ATTACH '{literal}' AS warehouse ({options})")
    except duckdb.Error as error:
        raise FigmillError(f"{path} is damaged, or open in another program: {error}") from None
    connection.execute("USE warehouse")


@contextmanager
def _attached(engine: duckdb.DuckDBPyConnection, path: Path, read_only: bool) -> Iterator[Session]:
    try:
        # Closing the cursor rolls back whatever was not committed.
        with engine.cursor() as connection:
            _attach(connection, path, read_only)
            connection.begin()
            yield Session(connection)
            connection.commit()
    except duckdb.Error as error:
        raise FigmillError(f"{path}: {error}") from error
    finally:
        engine.execute("DETACH DATABASE IF EXISTS warehouse")
