"""How many games are won by always guessing what `hint --lives` advises.

    python benchmarks/advice.py [--words LIST] [--sample N] [--lives N] [--secrets NAME ...]

The default list gives `everyday` extra weight, so the other secrets are the fairer test of it.
Searches that run out of time depend on the machine, and move the figures a little.
"""

import argparse
import random
from functools import cache

import gpu_hangman as gh
from gpu_hangman.games.position import masked

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
NAMES = (
    "alice andrew charlotte daniel elizabeth emily george hannah james jessica "
    "kevin laura michael olivia patrick rachel samuel sophie thomas william"
)
PHRASES = (
    "i love you, once upon a time, a piece of cake, i have a dream, have a nice day, "
    "a blessing in disguise, i am hungry, break a leg, what a wonderful world, i told you so"
)
SECRETS = {
    "everyday": list(gh.load_words("everyday")),
    "familiar": list(gh.load_words("familiar")),
    "weekdays": WEEKDAYS.split(),
    "names": NAMES.split(),
    "phrases": PHRASES.split(", "),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--words", help="the guesser's list, in place of hint's default")
    parser.add_argument("--secrets", nargs="+", choices=SECRETS, default=list(SECRETS))
    parser.add_argument("--sample", type=int, default=2000, help="secrets of each kind, at most")
    parser.add_argument("--lives", type=int, default=6)
    asked = parser.parse_args()
    words = asked.words and gh.load_words(asked.words)

    @cache  # games share their first positions, which are the slow ones
    def advised(pattern: str, wrong: str) -> str | None:
        return gh.hint(words, pattern, wrong, lives=asked.lives - len(wrong)).recommended_letter

    def wins(secret: str) -> bool:
        guessed = wrong = ""
        while len(wrong) < asked.lives and "_" in (pattern := masked(secret, guessed)):
            if (letter := advised(pattern, wrong)) is None:
                return False
            guessed, wrong = guessed + letter, wrong + letter * (letter not in secret)
        return "_" not in masked(secret, guessed)

    for kind in asked.secrets:
        sample = random.Random(0).sample(SECRETS[kind], min(asked.sample, len(SECRETS[kind])))
        won = sum(map(wins, sample))
        print(f"{kind}: won {won:,} of {len(sample):,} ({won / len(sample):.1%})", flush=True)


if __name__ == "__main__":
    main()
