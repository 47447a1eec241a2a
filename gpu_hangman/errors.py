"""The errors that the command line shows as a message, without a traceback."""


class HangmanError(Exception):
    """The work could not be done. The command line exits with status 1."""


class InputError(HangmanError, ValueError):
    """The request is wrong, and the message says how to mend it. Exit status 2."""
