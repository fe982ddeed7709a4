"""Starting the installed MinerU."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from figmill.errors import UnreadablePaper, UsageError

# Not `mineru`, which starts a background server that sends telemetry.
COMMAND = "mineru-kit"
GUARD = Path(__file__).with_name("guard.py")
# No downloads and no telemetry, unless the user's environment says otherwise.
QUIET = {"MINERU_MODEL_SOURCE": "local", "ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
# Characters of MinerU's last words that are passed on.
MAX_COMPLAINT = 300


def check_installed() -> None:
    program()


def program() -> str:
    # An environment need not be activated for its programs to be meant.
    found = shutil.which(COMMAND, path=Path(sys.executable).parent) or shutil.which(COMMAND)
    if not found:
        raise UsageError(
            f"--layout mineru needs MinerU 4, and {COMMAND} was not found; "
            'run pip install ".[mineru]" in the folder of figmill\'s source, or put it on PATH'
        )
    return str(Path(found).absolute())


def parse(pdf: Path, scratch: Path, tier: str, ocr: bool, seconds: float | None) -> Path:
    """The output file, in `scratch`."""
    output, log = scratch / "paper.zip", scratch / "log.txt"
    command = [program(), "parse", str(pdf.absolute()), "--output", str(output), "--format", "zip"]
    command += ["--tier", tier, "--ocr-mode", "ocr" if ocr else "txt"]
    with (
        log.open("wb") as lines,
        # Leaving this block closes the guard's input, which ends MinerU if it is still running.
        subprocess.Popen(
            [sys.executable, "-I", str(GUARD), str(scratch), *command],
            stdin=subprocess.PIPE,
            stdout=lines,
            stderr=lines,
            # MinerU wraps its messages to the width of the terminal.
            env=QUIET | dict(os.environ) | {"COLUMNS": str(MAX_COMPLAINT)},
            start_new_session=True,
        ) as guard,
    ):
        try:
            status = guard.wait(seconds)
        except subprocess.TimeoutExpired:
            detail = f"took MinerU over the limit of {seconds:g} s; raise limits.seconds in figmill.toml"
            raise UnreadablePaper("timeout", detail) from None
    if status or not output.exists():
        raise _failure(log.read_text("utf-8", errors="replace"), status, needs_models=ocr or tier != "flash")
    return output


def _failure(log: str, status: int, needs_models: bool) -> UnreadablePaper:
    said = (log.strip().splitlines() or [f"exit status {status}"])[-1][-MAX_COMPLAINT:]
    if needs_models and "model" in said.lower():
        return UnreadablePaper(
            "mineru_models", f"needs MinerU's models; fetch them with {COMMAND} models download --tier basic"
        )
    return UnreadablePaper("mineru_failed", f"could not be read by MinerU ({said}); try the built-in engine")
