"""The `gpu-hangman` command. Each subcommand is a thin shell over a function of api/."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Annotated

import typer

from gpu_hangman import __version__

# Each one's module, and its line of help.
COMMANDS = {
    "hardest": ("rankings", "Find the words that stay hard, across guessers and dictionaries."),
    "simulate": ("rankings", "Rank words by the mistakes that a guesser makes on them."),
    "grade": ("words", "Sort words and phrases into tiers, against a model of a person."),
    "compare": ("guessers", "Play several strategies on the same secrets, and say which differ."),
    "explain": ("guessers", "Show one game against a word or a phrase, turn by turn."),
    "hint": ("games", "Help in a real game: the letter to guess, and the words that fit."),
    "review": ("games", "Judge each guess of a game, and find where it was won or lost."),
    "pick": ("games", "Draw a word to set for a friend: well known, and hard to guess."),
    "play": ("games", "Play against a hard, everyday word, or against a setter who cheats."),
    "serve": ("games", "Explore in the browser, on this computer only."),
    "optimal": ("solvers", "Find the best possible guesser for each length, and prove it."),
    "equilibrium": ("solvers", "Find the mix of words that no guesser can exploit."),
    "worst-case": ("solvers", "How many lives beat a setter who never commits to a word?"),
    "check-proof": ("proofs", "Verify worst-case proofs against a list, without any search."),
    "words": ("words", "Show how a list is read, and what is skipped and why."),
    "merge": ("rankings", "Add up shards into one table, or write out a checkpoint's games."),
    "verify": ("benchmark", "Check every available back end against NumPy."),
    "benchmark": ("benchmark", "Compare plain Python, NumPy, Numba and CUDA on this machine."),
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"gpu-hangman {__version__}")
        raise typer.Exit


def _start(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Which hangman word is hardest? Start with: gpu-hangman simulate --games 10"""


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Only the subcommand that these arguments name is loaded, so that each starts quickly."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_start)
    wanted = next((argument for argument in arguments if not argument.startswith("-")), None)
    for name, (module, summary) in COMMANDS.items():
        if name == wanted:
            command = resolve_name(f"{__package__}.{module}:{name.replace('-', '_')}")
            command.add_to(app, name, summary)
        else:
            app.command(name, help=summary)(lambda: None)
    return app
