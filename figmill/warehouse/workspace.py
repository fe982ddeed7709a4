"""One movable folder that holds everything."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from figmill.errors import FigmillError, UsageError
from figmill.files import require_folder
from figmill.warehouse.database import Database
from figmill.warehouse.store import Store

WAREHOUSE_FILE = "warehouse.duckdb"
RELEASE_FOLDER = "release"


class Workspace:
    def __init__(self, root: Path, *, create: bool = False) -> None:
        require_folder(root)
        if "?" in str(root.absolute()):
            raise UsageError(f"DuckDB cannot open a path with a question mark, as {root.absolute()} is")
        if not create and not (root / WAREHOUSE_FILE).exists():
            raise FigmillError(f"nothing has been built in {root}; run `figmill build` on it first")
        self.root = root
        self.release = root / RELEASE_FOLDER
        self._locks = root / ".locks"
        self._locks.mkdir(parents=True, exist_ok=True)
        self.store = Store(root.absolute())
        self.database = Database(root / WAREHOUSE_FILE, self._locks)

    @contextmanager
    def sole_builder(self) -> Iterator[None]:
        """Two builds at once would each do the same missing work and store it twice."""
        try:
            held = FileLock(self._locks / "build").acquire(blocking=False)
        except Timeout:
            raise FigmillError(f"a build or export is running in {self.root}; wait for it to end") from None
        with held:
            yield
