"""Commands: parse, call a flow, print."""

import io
import signal
import sys

from figmill.cli.commands import app
from figmill.errors import FigmillError, UsageError


def main() -> None:
    # A service manager's stop unwinds as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (FigmillError, OSError) as error:
        from figmill.cli.display import print_error

        print_error(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
