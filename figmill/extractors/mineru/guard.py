"""Runs a program for as long as the caller lives: `python guard.py SCRATCH PROGRAM ARGUMENTS...`.

A caller that is killed cannot clean up, but the system closes its end of our standard input.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def main(scratch: str, command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    abandoned = threading.Event()

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        abandoned.set()
        _end(child)

    threading.Thread(target=watch, daemon=True).start()
    status = child.wait()
    _end(child)
    if abandoned.is_set():
        shutil.rmtree(scratch, ignore_errors=True)
    return status


def _end(child: "subprocess.Popen[bytes]") -> None:
    """With the processes in which it draws pages."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
