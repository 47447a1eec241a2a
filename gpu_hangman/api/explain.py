"""`explain`: one of the games that `simulate` scores, turn by turn."""

import difflib
from dataclasses import dataclass, replace
from itertools import chain, filterfalse, zip_longest
from typing import Annotated

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api import options
from gpu_hangman.checks import MAX_GAMES, Option, between, checked
from gpu_hangman.core.batch import Batch
from gpu_hangman.core.candidates import Candidates
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import is_gap
from gpu_hangman.errors import InputError
from gpu_hangman.games.position import by_count, masked
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.simulation.job import Job
from gpu_hangman.simulation.selection import SecretChoice
from gpu_hangman.solvers.partition import Family, largest_family
from gpu_hangman.strategies.registry import find_strategy
from gpu_hangman.wording import option
from gpu_hangman.words.load import Source, load_words
from gpu_hangman.words.secrets import spell_phrases
from gpu_hangman.words.spelling import Spelling, text_series
from gpu_hangman.words.word_list import WordList

_LEADERS = 5
_EXAMPLES = 8
_NEAR = 5
_DIGRAPHS = {"œ": "oe", "æ": "ae", "ß": "ss"}


class UnknownWord(InputError):
    def __init__(self, words: WordList, word: str) -> None:
        self.word, self.near = word, _near_matches(words, word)
        near = f" Did you mean {', '.join(self.near)}?" if self.near else ""
        super().__init__(
            f"{word!r} is not in {words.name}.{near}\nGive {option('unlisted', 'play')} to play it "
            f"as a word that the guesser does not know, or {option('add', True)} to add it."
        )


@dataclass(frozen=True)
class Turn:
    pattern: str  # before the guess, as are the next three
    candidates: int
    examples: list[str]  # the first few candidates, or with weights the likeliest
    letter_counts: dict[str, int]  # candidates, or their weight, that hold each leading letter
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
    listed: bool = True
    family_size: int = 0
    hidden: int = 0  # offensive words left out of the examples and the family


@checked
def explain(
    words: Source,
    word: Annotated[str, Option("A word or a phrase.", checks.text, "SECRET", positional=True)],
    *,
    strategy: options.Guesser = "shuffled",
    deduction: options.Deducing = "full",
    seed: options.Seed = 0,
    game: Annotated[
        int, Option("Which of simulate's games, counted from 0.", between(0, 2 * MAX_GAMES))
    ] = 0,
    add: Annotated[bool, Option("Add the word to the list for this run.")] = False,
    unlisted: options.Unlisted = "skip",
    show_offensive: options.ShowOffensive = False,
) -> Explanation:
    """Replay game number `game`, counted from 0, of those that `simulate` plays against `word`.

    The turns end when the secret is revealed, or when the guesser can make no further mistake.
    """
    words, word = find_word(load_words(words), word, add, unlisted == "play")
    rules = Rules(find_strategy(strategy, words), deduction, seed)
    choice = SecretChoice(words, pl.Series([word]), named=True)
    choice.keep_playable(rules.strategy)
    job = Job.of(words, choice.selection(), rules, games=1)
    (group,) = job.selection.groups
    played = word if group.played is None else group.played.item()
    which, number = np.array([0]), np.array([game])
    batch = Batch.start(
        job.vocabulary, group.secrets, which, number, seed=rules.seed, loose=rules.loose
    )
    turns: list[Turn] = []
    while not rules.strategy.is_done(batch)[0]:
        letters = rules.strategy.choose(batch)
        turns.append(_turn(words, played, batch, job.vocabulary.alphabet[letters[0]], turns))
        batch = batch.after(letters)
    for foreign in sorted(filterfalse(is_gap, set(played) - set(job.vocabulary.alphabet))):
        turns.append(_turn(words, played, batch, foreign, turns))
    how = rules.strategy.name, rules.deduction, rules.seed, game
    mistakes, family = int(batch.games.mistakes[0]), largest_family(words, word)
    size = len(family.words) if family else 0
    found = Explanation(word, *how, turns, mistakes, family, group.secrets.listed, size)
    return _without(OffensiveFilter.for_list(words, show_offensive).but_for(word.split()), found)


def _without(offensive: OffensiveFilter, game: Explanation) -> Explanation:
    family, examples = game.family, [word for turn in game.turns for word in turn.examples]
    hidden = set(offensive.split([*examples, *(family.words if family else ())]).hidden)
    turns = [replace(t, examples=[w for w in t.examples if w not in hidden]) for t in game.turns]
    family = family and replace(family, words=tuple(w for w in family.words if w not in hidden))
    return replace(game, turns=turns, family=family, hidden=len(hidden))


def find_word(words: WordList, typed: str, add: bool, play: bool = False) -> tuple[WordList, str]:
    """The list to play on, and the secret as that spells it. A phrase needs no permission."""
    word = words.normalise(typed)
    if words.row(word) is not None:
        return words, word
    if add:
        return words.with_word(word), word
    (word,) = spell_phrases(words, [typed])
    if play or any(map(is_gap, word)):
        return words, word
    raise UnknownWord(words, word)


def _turn(words: WordList, secret: str, before: Batch, guess: str, turns: list[Turn]) -> Turn:
    earlier, states = [turn.guess for turn in turns], before.states
    counts = by_count(before.vocabulary.alphabet, states.letter_counts[0])
    others = [letter for letter, _ in counts if letter != guess][: _LEADERS - 1]
    in_turn = chain.from_iterable(zip_longest(*(_examples(words, part) for part in states.parts)))
    return Turn(
        pattern=masked(secret, earlier),
        candidates=int(states.sizes[0]),
        examples=list(filter(None, in_turn))[:_EXAMPLES],
        letter_counts={c: count for c, count in counts if c == guess or c in others},
        guess=guess,
        hit=guess in secret,
        revealed=masked(secret, [*earlier, guess]),
        mistakes=int(before.games.mistakes[0]) + (guess not in secret),
    )


def _examples(words: WordList, part: Candidates) -> list[str]:
    rows = part.rows[np.argsort(-part.weights, kind="stable")[:_EXAMPLES]]
    return words.of_length(part.board.length).gather(rows).to_list()


def _near_matches(words: WordList, word: str) -> list[str]:
    """Accents count for nothing, so that `eleve` finds `élève`, and `coeur` finds `cœur`."""
    similar = pl.concat(map(words.of_length, range(len(word) - 2, len(word) + 2)))
    similar = OffensiveFilter.for_list(words).split(similar).kept
    keys = similar if words.alphabet.isascii() else _plain(similar)
    typed = _plain(text_series([word])).item()
    close = difflib.get_close_matches(typed, keys.unique().to_list(), _NEAR, cutoff=0.7)
    return [match for key in close for match in similar.filter(keys == key)][:_NEAR]


def _plain(texts: pl.Series) -> pl.Series:
    return Spelling(strip_accents=True).of_entries(texts).str.replace_many(_DIGRAPHS)
