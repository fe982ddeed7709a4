"""Jobs that fail as a PDF library can. Workers import them by name."""

import ctypes
import faulthandler
import os

from figmill.errors import UnreadablePaper


def succeed():
    return "done"


def crash():
    faulthandler.disable()
    os.abort()


def crash_the_first_time(marker):
    if not marker.exists():
        marker.touch()
        crash()
    return "done"


def hang_in_c():
    # PyDLL keeps the interpreter lock, as MuPDF does.
    ctypes.PyDLL(None).sleep(600)


def refuse():
    raise UnreadablePaper("password", "needs a password")


def stumble():
    raise ValueError("bad xref")


def fill_the_disk():
    raise OSError(28, "No space left on device")
