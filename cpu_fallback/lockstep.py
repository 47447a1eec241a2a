"""The rules of the game in NumPy: a batch of games, all advanced one turn at a time.

This is the reference that the other back ends must match, so it takes no shortcut through the
rules. Games that have seen the same answers share one state, which is masked and counted once.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.draws import HALF, below, draw, secret_keys
from gpu_hangman.core.rules import Rules, fits


@dataclass(frozen=True)
class Games:
    place: Array  # [games] where the game stood in the batch at the start
    secret: Array  # [games] its row on the board
    key: Array  # [games] uint64
    attempts: Array  # [games] uint64: draws that `proportional` has used
    state: Array  # [games] index into States

    def __getitem__(self, chosen: Array | slice) -> "Games":
        return Games(*(column[chosen] for column in vars(self).values()))


@dataclass(frozen=True)
class States:
    guessed: Array  # [states, alphabet] bool
    mistakes: Array  # [states]
    sizes: Array  # [states] number of candidates
    candidates: Array  # [sum of sizes] rows, ascending within each state


def start(board: Board, rules: Rules, secrets: Array, numbers: Array) -> tuple[Games, States]:
    """Game number numbers[i] against secrets[i], before the first guess."""
    keys = draw(secret_keys(rules.seed, board.length, secrets), numbers.astype(np.uint64))
    places = np.arange(len(secrets))
    games = Games(places, secrets, keys, np.zeros_like(keys), np.zeros_like(places))
    nothing_guessed = np.zeros((1, board.alphabet_size), dtype=bool)
    everyone = np.arange(board.size)
    return games, States(nothing_guessed, np.array([0]), np.array([board.size]), everyone)


def letter_counts(board: Board, states: States) -> Array:
    """[states, alphabet]: how many candidates hold each letter, or 0 if it has been guessed."""
    held = board.presence[states.candidates]
    counts: Array = np.add.reduceat(held, _starts(states.sizes), dtype=np.int32)
    counts[states.guessed] = 0
    return counts


def choose(board: Board, rules: Rules, games: Games, states: States) -> tuple[Array, Games]:
    """Each game's next letter, and the games with their draws used up."""
    if rules.strategy == "proportional":
        return _choose_proportionally(board, games, states)
    return _choose_most_frequent(board, rules, games, states), games


def _choose_most_frequent(board: Board, rules: Rules, games: Games, states: States) -> Array:
    counts = letter_counts(board, states)
    if rules.strategy == "alphabetical":
        first: Array = counts.argmax(axis=1)[games.state]
        return first
    tied = counts == counts.max(axis=1, keepdims=True)
    tied_letters = np.nonzero(tied)[1]
    ties = tied.sum(axis=1)
    pick = _starts(ties)[games.state]  # index into tied_letters
    torn = np.flatnonzero(ties[games.state] > 1)
    keys, options = games.key[torn], ties[games.state[torn]]
    if rules.strategy == "random":
        turn = states.guessed[0].sum(dtype=np.uint64, keepdims=True)  # the same in every state
        pick[torn] += below(draw(keys, turn), options.astype(np.uint64)).astype(np.intp)
    else:
        offered = _ranges(pick[torn], options)
        rank = draw(keys.repeat(options), tied_letters[offered].astype(np.uint64))
        pick[torn] = offered[rank == np.maximum.reduceat(rank, _starts(options)).repeat(options)]
    letters: Array = tied_letters[pick]
    return letters


def _choose_proportionally(board: Board, games: Games, states: States) -> tuple[Array, Games]:
    """Draw a candidate and a position until they show the first copy of an unguessed letter.

    Each candidate offers each of its unguessed letters exactly once, so a letter's chance is
    proportional to the number of candidates that hold it, and nothing has to be counted.
    """
    letters = np.empty(len(games.key), dtype=np.intp)
    attempts = games.attempts.copy()
    starts, sizes = _starts(states.sizes), states.sizes.astype(np.uint64)
    waiting = np.arange(len(letters))
    while len(waiting):
        state = games.state[waiting]
        number = draw(games.key[waiting], attempts[waiting])
        word = states.candidates[starts[state] + below(number, sizes[state]).astype(np.intp)]
        position = below(number << HALF, np.uint64(board.length)).astype(np.intp)
        letters[waiting] = letter = board.letters[word, position]
        attempts[waiting] += np.uint64(1)
        waiting = waiting[states.guessed[state, letter] | board.repeats[word, position]]
    return letters, replace(games, attempts=attempts)


def reveal(
    board: Board, rules: Rules, games: Games, states: States, letters: Array, budget: int
) -> Iterator[tuple[Games, States]]:
    """Answer each game's guess and mask its candidates.

    The games come back in parts, each made by looking at about `budget` candidates.
    """
    revealed = board.positions[games.secret, letters]
    guess = games.state * board.alphabet_size + letters
    order = np.lexsort((revealed, guess))
    games, letters, revealed, guess = games[order], letters[order], revealed[order], guess[order]
    opens_state = np.r_[True, (guess[1:] != guess[:-1]) | (revealed[1:] != revealed[:-1])]
    leaders = np.flatnonzero(opens_state)  # the first game of each new state
    new_state = opens_state.cumsum() - 1
    starts = _starts(states.sizes)

    part = _starts(states.sizes[games.state[leaders]]) // budget
    for own in np.split(leaders, np.flatnonzero(np.diff(part)) + 1):
        parent, letter, pattern = games.state[own], letters[own], revealed[own]
        sizes = states.sizes[parent]
        before = states.candidates[_ranges(starts[parent], sizes)]
        positions = board.positions.take(before * board.alphabet_size + letter.repeat(sizes))
        stays = fits(positions, pattern.repeat(sizes), rules.loose)
        guessed = states.guessed[parent]
        guessed[np.arange(len(own)), letter] = True
        moved = slice(own[0], new_state.searchsorted(new_state[own[-1]], side="right"))
        yield (
            replace(games[moved], state=new_state[moved] - new_state[own[0]]),
            States(
                guessed=guessed,
                mistakes=states.mistakes[parent] + (pattern == 0),
                sizes=np.add.reduceat(stays, _starts(sizes), dtype=np.intp),
                candidates=before[stays],
            ),
        )


def _starts(sizes: Array) -> Array:
    """Where each of several runs begins when they are laid end to end."""
    starts: Array = sizes.cumsum() - sizes
    return starts


def _ranges(firsts: Array, sizes: Array) -> Array:
    """range(first, first + size) for each pair, laid end to end."""
    indices: Array = (firsts - _starts(sizes)).repeat(sizes) + np.arange(sizes.sum())
    return indices
