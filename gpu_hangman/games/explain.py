"""`explain`: one of the games that `simulate` scores, turn by turn."""

import difflib
from dataclasses import dataclass

import numpy as np

from gpu_hangman import checks
from gpu_hangman.core.batch import Batch
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import by_count, masked
from gpu_hangman.solvers.families import Family, largest_family
from gpu_hangman.strategies.lookup import checked_rules
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.word_list import WordList

_LEADERS = 5
_EXAMPLES = 8


class UnknownWord(InputError):
    def __init__(self, words: WordList, word: str) -> None:
        lengths = range(len(word) - 1, len(word) + 2)
        similar = (other for length in lengths for other in words.of_length(length).to_list())
        self.word, self.near = word, difflib.get_close_matches(word, similar, n=5, cutoff=0.7)
        near = f" Did you mean {', '.join(self.near)}?" if self.near else ""
        super().__init__(
            f"{word!r} is not in {words.name}.{near}\nUse --add to add it to the list for this run."
        )


@dataclass(frozen=True)
class Turn:
    pattern: str  # before the guess, as are the next three
    candidates: int
    examples: list[str]  # the first few candidates
    letter_counts: dict[str, int]  # candidates that hold each leading letter, and the guess
    guess: str
    hit: bool
    revealed: str  # the pattern after the guess
    mistakes: int  # so far, this guess included


@dataclass(frozen=True)
class Explanation:
    word: str
    strategy: str
    deduction: str
    seed: int
    game: int
    turns: list[Turn]
    mistakes: int
    family: Family | None  # the largest set of words that are alike but for one letter


def explain(
    words: Source,
    word: str,
    *,
    strategy: str = "shuffled",
    deduction: str = "full",
    seed: int = 0,
    game: int = 0,
    add: bool = False,
) -> Explanation:
    """Replay game number `game`, counted from 0, of those that `simulate` plays against `word`."""
    game = checks.whole_number("--game", game, 0, 2 * checks.MAX_GAMES)
    words, word = find_word(load_words(words), word, checks.flag("add", add))
    rules = checked_rules(strategy, deduction, seed, words)
    batch = Batch.start(
        words.vocabulary,
        listed_secret(words, word),
        np.array([0]),
        np.array([game]),
        seed=rules.seed,
        loose=rules.loose,
    )
    turns: list[Turn] = []
    while not rules.strategy.is_done(batch)[0]:
        letters = rules.strategy.choose(batch)
        turns.append(_turn(words, word, batch, words.alphabet[letters[0]], turns))
        batch = batch.after(letters)
    played = rules.strategy.name, rules.deduction, rules.seed, game
    mistakes = int(batch.games.mistakes[0])
    return Explanation(word, *played, turns, mistakes, largest_family(words, word))


def _turn(words: WordList, word: str, before: Batch, guess: str, turns: list[Turn]) -> Turn:
    earlier, (part,) = [turn.guess for turn in turns], before.states.parts
    counts = by_count(words.alphabet, before.states.letter_counts[0])
    others = [letter for letter, _ in counts if letter != guess][: _LEADERS - 1]
    return Turn(
        pattern=masked(word, earlier),
        candidates=len(part.rows),
        examples=words.of_length(len(word)).gather(part.rows[:_EXAMPLES]).to_list(),
        letter_counts={c: count for c, count in counts if c == guess or c in others},
        guess=guess,
        hit=guess in word,
        revealed=masked(word, [*earlier, guess]),
        mistakes=int(before.games.mistakes[0]) + (guess not in word),
    )


def listed_secret(words: WordList, word: str) -> Secrets:
    return Secrets.on(words.board(len(word)), np.array([words.row(word)]))


def find_word(words: WordList, typed: str, add: bool) -> tuple[WordList, str]:
    """A list that holds the typed word, and the word as that list spells it."""
    word = words.normalise(checks.text("The word", typed))
    if words.row(word) is not None:
        return words, word
    if add:
        return words.with_word(word), word
    words.check_addable(word)  # --add is offered only where it would work
    raise UnknownWord(words, word)
