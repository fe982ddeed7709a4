"""The errors that users see. Each message names the thing, the cause and the next step."""


class FigmillError(Exception):
    """The work could not be done."""


class UsageError(FigmillError):
    """The command or the settings are wrong."""


class UnreadablePaper(FigmillError):
    """One paper cannot be used; the others go on."""

    def __init__(self, reason: str, detail: str) -> None:
        """`detail` completes a sentence that starts with the file's name."""
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
