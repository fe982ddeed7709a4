"""Watching the processes that a command starts."""

import contextlib
import os
import signal
import subprocess
import time
import uuid

import psutil

from tests.commands import command


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the wait ran out"
        time.sleep(0.02)
    return result


class Started:
    """A command in a process group of its own, as a shell starts it. Its descendants inherit a mark."""

    def __init__(self, *arguments, log, env=None):
        self.mark = uuid.uuid4().hex
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command(*arguments),
                env=os.environ | (env or {}) | {"FIGMILL_TEST_MARK": self.mark},
                stdout=output,
                stderr=output,
                start_new_session=True,
                # A background job ignores Ctrl-C, and the command would inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    def family(self):
        """Its living processes, with their command lines."""
        found = {}
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.environ().get("FIGMILL_TEST_MARK") == self.mark:
                    found[process] = " ".join(process.cmdline())
        return found

    def has(self, word):
        return any(word in line for line in self.family().values())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.family():
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.process.wait()
