"""How much of `ngram`'s win rate on held-out words comes from knowing their other forms.

    python benchmarks/splits.py [--words NAME|FILE] [--secrets N] [--seed N]

A fifth of the list is held out: word by word at random, or by `gh.split`, which keeps the forms of
a word on one side. Each is played with six lives, on every length and on 7 to 9 letters.
"""

import argparse

import numpy as np
import polars as pl

import gpu_hangman as gh
from gpu_hangman.language.forms import roots
from gpu_hangman.language.lists import language_of
from measure import positive, word_list

SHARE = 0.2
LENGTHS = {"all lengths": None, "7-9 letters": "7-9"}


def random_split(words: gh.WordList, seed: int) -> tuple[gh.WordList, gh.WordList]:
    is_secret = np.random.default_rng(seed).random(len(words)) < SHARE
    return words.subset(~is_secret, "train"), words.subset(is_secret, "test")


def has_known_form(secrets: pl.Series, known: gh.WordList) -> pl.Series:
    language = language_of(known)
    return roots(secrets, language).is_in(roots(known.sorted_words(), language).implode())


def show(label: str, known: gh.WordList, held_out: gh.WordList, sample: int, seed: int) -> None:
    secrets = held_out.sorted_words()
    leaked = has_known_form(secrets, known).to_numpy().mean()
    cells = [f"{len(known):,}", f"{len(secrets):,}", f"{leaked:.0%}"]
    for length in LENGTHS.values():
        table = gh.compare(known, "ngram", secrets=secrets, length=length, sample=sample, seed=seed)
        cells.append("{:.1%} ({:.1%}-{:.1%})".format(*table.select("^win_6.*$").row(0)))
    print_row(label, *cells)


def print_row(*cells: str) -> None:
    print("{:10} {:>7} {:>8} {:>11} {:>21} {:>21}".format(*cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--words", type=word_list, default="familiar", metavar="NAME|FILE")
    parser.add_argument("--secrets", type=positive, default=10_000, help="the most for a figure")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    words, options = arguments.words, (arguments.secrets, arguments.seed)

    print_row("split", "knows", "secrets", "form known", *LENGTHS)
    show("at random", *random_split(words, arguments.seed), *options)
    show("gh.split", *gh.split(words, SHARE, arguments.seed), *options)


if __name__ == "__main__":
    main()
