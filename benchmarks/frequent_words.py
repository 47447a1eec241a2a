"""Build the list of frequent English words that some of the manual's figures are measured on.

    python benchmarks/frequent_words.py frequent.txt [--curated FOLDER]

It follows the recipe of github.com/Ballpark-Figures/hangman: the a-z words of wordfreq's large
English list with a Zipf frequency of 2.5 or more that the en_US dictionary of spylls accepts. Each
line has a word and its uses per billion, so `--weights 2` weighs them.

That project then drops and adds some words. FOLDER is math/data in a clone of it, whose
blocklist.txt and allowlist.txt name them. With it, the result is checked against the list of the
published figures.

It needs wordfreq and spylls, which the `test` extra brings. wordfreq's data is by Robyn Speer,
under CC BY-SA 4.0, so the result is not kept in this repository.
"""

import argparse
import re
from pathlib import Path

import wordfreq
from spylls.hunspell import Dictionary

import gpu_hangman as gh

LEAST_ZIPF = 2.5
PUBLISHED_SHA256 = "60ef23595e96eb6c15b5c347b93ff8e09795a2f586adb963cee6d2c697d13828"


def words_in(path: Path) -> set[str]:
    return {line.strip() for line in path.read_text("utf-8").splitlines() if line[:1] != "#"}


def uses_per_billion(blocked: set[str], allowed: set[str]) -> dict[str, int]:
    speller = Dictionary.from_files("en_US")
    return {
        word: round(frequency * 1e9)
        for word, frequency in wordfreq.get_frequency_dict("en", "large").items()
        if re.fullmatch("[a-z]+", word)
        and wordfreq.freq_to_zipf(frequency) > LEAST_ZIPF - 0.005  # wordfreq's steps are 0.01
        and word not in blocked
        and (word in allowed or speller.lookup(word))
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", type=Path)
    parser.add_argument("--curated", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    folder = arguments.curated
    blocked = words_in(folder / "blocklist.txt") if folder else set()
    allowed = words_in(folder / "allowlist.txt") if folder else set()
    uses = uses_per_billion(blocked, allowed)
    arguments.output.write_text("".join(f"{word} {n}\n" for word, n in uses.items()), "utf-8")
    print(f"Wrote {len(uses):,} words to {arguments.output}.")
    if folder and gh.load_words(list(uses)).digest != PUBLISHED_SHA256:
        raise SystemExit("They are not the 34,483 words of the published figures.")


if __name__ == "__main__":
    main()
