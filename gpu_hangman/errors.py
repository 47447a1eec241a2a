"""The exceptions. The command line shows a HangmanError as a message, without a traceback."""

INTERRUPTED = 130  # the exit status after Ctrl-C


class HangmanError(Exception):
    """The work could not be done. The command line exits with status 1."""


class InputError(HangmanError, ValueError):
    """The request is wrong, and the message says how to mend it. Exit status 2."""


class BackendError(HangmanError):
    """A compiler or a GPU failed. `--backend auto` goes on with another back end."""


class Cancelled(Exception):
    """Work was given up because that was asked for."""
