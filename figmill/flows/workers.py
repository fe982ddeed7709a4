"""Running one job a paper in processes of its own, so that a crash or a hang costs only that paper."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from figmill.errors import FigmillError, UnreadablePaper
from figmill.records.base import Rejection

Key = TypeVar("Key")
Result = TypeVar("Result")

# A worker that is stuck in C code after its parent was killed ends itself this long after the limit.
ORPHAN_GRACE_SECONDS = 10


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, jobs: int | None, seconds: float) -> None:
        self._jobs = jobs or _usable_cores()
        self._seconds = seconds
        self._pool: ProcessPool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()

    def each(
        self, work: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Iterator[tuple[Key, Result | Rejection]]:
        """Outcomes as they arrive. Few jobs wait at a time, so finished results never pile up."""
        waiting = iter(work)
        running: dict[Future[Result | Rejection], tuple[Key, Callable[[], Result], bool]] = {}
        while True:
            arrivals = list(islice(waiting, 2 * self._jobs - len(running)))
            for key, job in arrivals:
                running[self._start(job, len(arrivals))] = key, job, False
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key, job, retried = running.pop(future)
                # The system may have killed the worker for reasons of its own, so a crash gets a second try.
                if isinstance(future.exception(), ProcessExpired) and not retried:
                    running[self._start(job, 1)] = key, job, True
                else:
                    yield key, self._outcome(future)

    def _start(self, job: Callable[[], Result], expected: int) -> Future[Result | Rejection]:
        if self._pool is None:
            spawn: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(min(self._jobs, expected), initializer=_prepare_worker, context=spawn)
        return self._pool.schedule(_guarded, args=(job, self._seconds), timeout=self._seconds)

    def _outcome(self, future: Future[Result | Rejection]) -> Result | Rejection:
        try:
            return future.result()
        except TimeoutError:
            return Rejection(
                reason="timeout",
                detail=f"took over the limit of {self._seconds:g} s; raise limits.seconds in figmill.toml",
            )
        except ProcessExpired as crash:
            return Rejection(
                reason="crash",
                detail=f"crashed the PDF library (exit code {crash.exitcode}); try printing it to a new PDF",
            )


def _prepare_worker() -> None:
    # A Python handler never runs while C code hangs.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # There is a worker a core already.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _guarded(job: Callable[[], Result], seconds: float) -> Result | Rejection:
    faulthandler.dump_traceback_later(seconds + ORPHAN_GRACE_SECONDS, exit=True)
    try:
        return job()
    except UnreadablePaper as fault:
        return Rejection(reason=fault.reason, detail=fault.detail)
    except (OSError, ImportError, FigmillError):
        # A full disk or a broken installation is not the paper's fault, and must not be stored as such.
        raise
    except Exception as error:
        return Rejection(reason="error", detail=f"could not be extracted ({type(error).__name__}: {error})")
    finally:
        faulthandler.cancel_dump_traceback_later()
