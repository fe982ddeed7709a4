"""What a command costs. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from figmill.extractors.mineru.running import QUIET

# Idle threads of numerical libraries spin, which would count as work.
ENVIRONMENT = QUIET | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    # User and system time of the command and of every process that it waited for.
    cpu_seconds: float
    wall_seconds: float
    # Of the largest single process.
    peak_megabytes: float


def measure(command: Sequence[str | Path], log: Path) -> Cost:
    """A failed command ends the benchmark, since its time would mean nothing."""
    started = time.perf_counter()
    with log.open("wb") as lines:
        process = subprocess.Popen(command, stdout=lines, stderr=lines, env=os.environ | ENVIRONMENT)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        last_lines = "\n".join(log.read_text("utf-8", errors="replace").splitlines()[-10:])
        sys.exit(f"{log.stem} failed with status {process.returncode}:\n{last_lines}")
    peak = usage.ru_maxrss * BYTES_PER_RSS_UNIT / 1e6
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)
