"""`check-proof`. It imports nothing of the search whose work it checks, and needs no Numba."""

from pathlib import Path
from typing import Annotated

from gpu_hangman.checks import Option
from gpu_hangman.cli.command import Asked, command, matching_files
from gpu_hangman.cli.console import say
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.minimax import checker
from gpu_hangman.minimax.checker import ProofError
from gpu_hangman.wording import counted
from gpu_hangman.words.word_list import WordList


@command()
def check_proof(
    words: WordList,
    asked: Asked,
    proofs: Annotated[
        list[str],
        Option("Proof files, or folders of them.", metavar="PROOF", positional=True, repeated=True),
    ],
) -> None:
    files = [file for path in matching_files(proofs) for file in _proof_files(path)]
    rejected = 0
    for file in files:
        try:
            length, lives = checker.check_proof(_read(file), words.of_length)
        except ProofError as error:
            rejected += 1
            say(f"{file}: rejected: {error}.", "red")
        else:
            needs = counted(lives, "life", "lives")
            say(f"{file}: verified: length {length} needs exactly {needs}.")
    if rejected:
        raise HangmanError(f"Rejected {rejected} of {len(files)} checked against {words.name}.")


def _proof_files(path: Path) -> list[Path]:
    try:
        files = sorted(path.glob("*.json")) if path.is_dir() else [path] * path.exists()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if not files:
        raise InputError(f"There is no proof at {path}. worst-case --proofs DIR writes some.")
    return files


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise ProofError("it is cut short, or is not UTF-8 text") from error
