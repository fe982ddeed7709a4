"""The stages as a Prefect flow, on the user's server or on one of our own."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

# Prefect sets up its logging on import. Its console lines would break the progress bars.
os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")

from prefect import flow, get_client, task
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.settings import (
    PREFECT_API_AUTH_STRING,
    PREFECT_API_URL,
    PREFECT_CLIENT_MAX_RETRIES,
    PREFECT_LOGGING_TO_API_ENABLED,
    get_current_settings,
    temporary_settings,
)

from figmill.errors import FigmillError
from figmill.flows.private_server import private_server
from figmill.flows.run import Run, Stage, run_stages

# Long enough to record how the run ended, short enough for Ctrl-C to feel prompt.
DRAIN_SECONDS = 1


def run_as_flow(run: Run, stages: Sequence[Stage[Any]]) -> None:
    @flow(name="figmill-build", flow_run_name=run.workspace.root.resolve().name, persist_result=False)
    def build() -> None:
        run_stages(run, stages, _as_task)

    with _server(run.progress.console.print):
        build()


def _as_task(name: str, batch: Callable[[], None]) -> None:
    # The warehouse knows what is done; a second cache could only disagree with it.
    task(name=name, cache_policy=NO_CACHE, persist_result=False)(batch)()


@contextmanager
def _server(say: Callable[[str], None]) -> Iterator[None]:
    settings = get_current_settings()
    if settings.api.url:
        _require_answer(settings.api.url)
        say("Running on the configured Prefect server.")
        yield
        return
    with (
        private_server(settings.home, say) as (url, password),
        temporary_settings(
            {PREFECT_API_URL: url, PREFECT_API_AUTH_STRING: password, PREFECT_LOGGING_TO_API_ENABLED: False}
        ),
    ):
        try:
            yield
        finally:
            EventsWorker.drain_all(timeout=DRAIN_SECONDS)


def _require_answer(url: str) -> None:
    with temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 0}):
        try:
            with get_client(sync_client=True) as client:
                client.hello().raise_for_status()
        except Exception as error:
            raise FigmillError(
                f"the Prefect server at {url} cannot be used ({error}); "
                "start it, unset PREFECT_API_URL, or pass --no-prefect"
            ) from None
