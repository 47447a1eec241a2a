"""`gpu-hangman verify`."""

from gpu_hangman.api.requests import VerifyRequest
from gpu_hangman.cli.console import progress_bar, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.errors import HangmanError


@with_flags
def verify(request: VerifyRequest, source: WordOptions) -> None:
    """Check every available back end against NumPy, for each strategy and deduction."""
    from gpu_hangman.api.verify import run_verification

    with progress_bar("Verifying") as progress:
        verdicts = run_verification(source.load(), request, progress)
    for verdict in verdicts:
        if verdict.not_checked:
            say(f"{verdict.backend}: not checked, because {verdict.not_checked}.", "yellow")
        elif verdict.failure:
            say(f"{verdict.backend}: FAILED. {verdict.failure}", "red")
        else:
            say(f"{verdict.backend}: identical to numpy in {verdict.games:,} games.", "green")
    if failed := [verdict.backend for verdict in verdicts if verdict.failure]:
        raise HangmanError(f"Do not trust {' or '.join(failed)} on this machine.")
    if all(verdict.not_checked for verdict in verdicts):
        raise HangmanError("No back end could be compared with numpy.")
