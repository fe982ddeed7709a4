"""A Prefect server for one build: on loopback, behind a password, and never outliving us.

Prefect's own temporary server survives SIGKILL, dies first on Ctrl-C and has no password. This module
is also the program of the server's process.
"""

import asyncio
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from figmill.errors import FigmillError

HOST = "127.0.0.1"
START_SECONDS = 300
SERVER_SETTINGS = {
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_UI_ENABLED": "false",
}


@contextmanager
def private_server(home: Path, say: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """The server's address and its password."""
    # One database a user and version: it is migrated once, and the user's own is never touched.
    database = home / f"figmill-{version('prefect')}.db"
    wait = "about 10 s" if database.exists() else "about 30 s this time"
    say(f"Starting a local Prefect server ({wait}; --no-prefect skips it).")
    password = f"figmill:{secrets.token_urlsafe()}"
    # A proxy named in the environment cannot reach our loopback.
    os.environ["no_proxy"] = ",".join(filter(None, [os.getenv("no_proxy") or os.getenv("NO_PROXY"), HOST]))
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(database)],
            env=os.environ | SERVER_SETTINGS | {"PREFECT_SERVER_API_AUTH_STRING": password},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            # Ctrl-C must reach us alone: the flow needs the server to record how it ended.
            start_new_session=True,
        ) as server,
    ):
        patience = threading.Timer(START_SECONDS, server.kill)
        try:
            patience.start()
            port = server.stdout.readline().strip() if server.stdout else ""
            patience.cancel()
            if not port.isdigit():
                log.seek(0)
                cause = log.read().strip().rpartition("\n")[2] or f"no answer in {START_SECONDS} s"
                raise FigmillError(
                    f"the Prefect server did not start ({cause}); --no-prefect builds without it"
                )
            yield f"http://{HOST}:{port}/api", password
        finally:
            patience.cancel()
            server.kill()


def _serve(database: Path) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["PREFECT_SERVER_DATABASE_CONNECTION_URL"] = f"sqlite+aiosqlite:///{database}"

    import uvicorn
    from prefect.server.api.server import create_app

    _create_once(database)

    class AnnouncingServer(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            print(self.servers[0].sockets[0].getsockname()[1], flush=True)

    AnnouncingServer(uvicorn.Config(create_app(ephemeral=True, final=True), HOST, 0, log_level="error")).run()


def _create_once(database: Path) -> None:
    """Migrations that were cut short, or that ran twice at once, would spoil the database for good."""
    from filelock import FileLock
    from prefect.server.database import provide_database_interface

    database.parent.mkdir(parents=True, exist_ok=True)
    ready = database.with_suffix(".ready")
    with FileLock(database.with_suffix(".lock")):
        if not (ready.exists() and database.exists()):
            ready.unlink(missing_ok=True)
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            asyncio.run(provide_database_interface().create_db())
            ready.touch()


def _end_with_parent() -> None:
    """The pipe closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
