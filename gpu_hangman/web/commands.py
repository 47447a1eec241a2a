"""The commands that the page prints, ready to paste into a terminal."""

import os
import shlex
import subprocess
from collections.abc import Sequence


def command_line(name: str, secrets: Sequence[str], options: Sequence[object]) -> str:
    if any(secret.startswith("-") for secret in secrets):  # or it would be read as an option
        arguments = [*options, "--", *secrets]
    else:
        arguments = [*secrets, *options]
    return " ".join(["gpu-hangman", name, *(_quoted(str(argument)) for argument in arguments)])


def _quoted(argument: str) -> str:
    """For the shell of this machine, which is the browser's too."""
    if argument.isalpha():  # shlex would quote `élève`
        return argument
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)
