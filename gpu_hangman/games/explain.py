"""`explain`: one of the games that `simulate` scores, turn by turn."""

import difflib
from dataclasses import dataclass

import numpy as np

from cpu_fallback import lockstep
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import by_count, masked
from gpu_hangman.simulation.job import MAX_GAMES, checked_rules, whole_number
from gpu_hangman.solvers.families import Family, largest_family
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
    rules = checked_rules(strategy, deduction, seed)
    game = whole_number("--game", game, 0, 2 * MAX_GAMES)
    words, word = find_word(load_words(words), word, add)
    board, group = words.board(len(word)), words.of_length(len(word))

    turns: list[Turn] = []
    games, states = lockstep.start(board, rules, np.array([words.row(word)]), np.array([game]))
    while (before := states).sizes[0] > 1:
        letters, games = lockstep.choose(board, rules, games, before)
        [(games, states)] = lockstep.reveal(board, rules, games, before, letters, board.size)
        guess, earlier = words.alphabet[letters[0]], [turn.guess for turn in turns]
        counts = by_count(words.alphabet, lockstep.letter_counts(board, before)[0])
        others = [letter for letter, _ in counts if letter != guess][: _LEADERS - 1]
        turns.append(
            Turn(
                pattern=masked(word, earlier),
                candidates=int(before.sizes[0]),
                examples=group.gather(before.candidates[:_EXAMPLES]).to_list(),
                letter_counts={c: count for c, count in counts if c == guess or c in others},
                guess=guess,
                hit=guess in word,
                revealed=masked(word, [*earlier, guess]),
                mistakes=int(states.mistakes[0]),
            )
        )
    mistakes, family = int(states.mistakes[0]), largest_family(words, word)
    return Explanation(word, strategy, deduction, rules.seed, game, turns, mistakes, family)


def find_word(words: WordList, typed: str, add: bool) -> tuple[WordList, str]:
    """A list that holds the typed word, and the word as that list spells it."""
    word = words.normalise(typed)
    if words.row(word) is not None:
        return words, word
    if add:
        return words.with_word(word), word
    words.check_addable(word)  # --add is offered only where it would work
    raise UnknownWord(words, word)
