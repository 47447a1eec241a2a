"""From the words named, --secrets and --length to the secrets of a run."""

from collections.abc import Iterable

import numpy as np

from gpu_hangman import checks
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.simulation.selection import Selection, listed_groups
from gpu_hangman.words.load import Source
from gpu_hangman.words.secrets import secret_rows
from gpu_hangman.words.word_list import Lengths, WordList


def choose_secrets(
    words: WordList, only: str | Iterable[str] | None, secrets: Source, length: Lengths
) -> Selection:
    lengths = words.select_lengths(length)
    if only is not None:
        if secrets is not None:
            raise InputError("Name the words to play or give --secrets, not both.")
        rows = _named_rows(words, checks.texts("A word to play", only))
        if left_out := sorted(set(rows) - set(lengths)):
            word = words.of_length(left_out[0])[int(rows[left_out[0]][0])]
            raise InputError(f"--length leaves out {word!r}, which has {len(word)} letters.")
        return Selection(listed_groups(words, rows))
    if secrets is None:
        return Selection(
            [group for group in listed_groups(words) if group.secrets.length in lengths]
        )
    rows = secret_rows(words, secrets)
    if chosen := {n: rows[n] for n in lengths if n in rows}:
        return Selection(listed_groups(words, chosen))
    raise InputError(f"None of the secrets has length {length}. Change --length or --secrets.")


def _named_rows(words: WordList, names: Iterable[str]) -> dict[int, Array]:
    """Unlike a list of secrets, words that are named must all be there."""
    found: dict[int, set[int]] = {}
    unknown = []
    for name in names:
        word = words.normalise(name)
        if (row := words.row(word)) is None:
            unknown.append(repr(name))
        else:
            found.setdefault(len(word), set()).add(row)
    if unknown:
        raise InputError(
            f"Not in {words.name}: {', '.join(unknown[:10])}. "
            "Check the spelling, or choose another list with --words."
        )
    if not found:
        raise InputError("No word was named. Name at least one.")
    return {length: np.array(sorted(rows), dtype=np.int32) for length, rows in found.items()}
