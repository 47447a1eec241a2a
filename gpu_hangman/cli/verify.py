"""`gpu-hangman verify`."""

from typing import Annotated

import typer

from gpu_hangman.cli import options
from gpu_hangman.cli.console import progress_bar, say
from gpu_hangman.cli.word_options import WordOptions, with_word_options
from gpu_hangman.errors import HangmanError


@with_word_options
def verify(
    source: WordOptions,
    games: Annotated[int, typer.Option(help="Games against each word.")] = 40,
    sample: Annotated[int, typer.Option(help="Words of each length.")] = 20,
    seed: options.Seed = 0,
) -> None:
    """Check every available back end against NumPy, for each strategy and deduction."""
    import gpu_hangman as gh

    with progress_bar("Verifying") as progress:
        verdicts = gh.verify(
            source.load(), games=games, sample=sample, seed=seed, progress=progress
        )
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
