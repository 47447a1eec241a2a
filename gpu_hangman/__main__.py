"""Where the command starts. It imports next to nothing itself, so that Ctrl-C is soon handled."""

import os
import signal
import sys

from gpu_hangman.errors import INTERRUPTED


def main() -> None:
    pressed = False

    def note_ctrl_c(number: int, frame: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, note_ctrl_c)
    try:
        from gpu_hangman.cli import app

        app.main()
    except (KeyboardInterrupt, Exception):
        if not pressed:  # a library that is interrupted as it loads may raise any error instead
            raise
        print("Interrupted.", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)


if __name__ == "__main__":
    main()
