"""The host side of pools.cu, proportional.cu and human.cu."""

from typing import Any, NamedTuple

import numpy as np

from gpu_hangman.core.bits import Array
from gpu_hangman.core.board import Vocabulary
from gpu_hangman.core.candidates import running_total
from gpu_hangman.core.pools import JoinedBoards, TablesFor, human_model, joined_boards
from gpu_hangman.core.rules import Rules
from gpu_hangman.core.secrets import Secrets
from gpu_hangman.core.stop import Stop
from gpu_hangman.cuda.scorer import CudaScorer

_POOL_SLOTS = 2053  # as in pools.cu

Bits = type[np.uint32] | type[np.uint64]


class _SharedPools(NamedTuple):
    """Those that are the same for all secrets: see Boards in pools.cu."""

    rows: Array
    running: Array
    class_answers: Array
    class_starts: Array
    first_classes: dict[int, Array]  # by length


class _OnDevice(NamedTuple):
    key: tuple[frozenset[int], Bits]  # the lengths
    boards: JoinedBoards
    words: list[Any]  # these three are on the device
    pools: list[Any]
    classes: list[Any]
    first_classes: dict[int, Array]
    shared_words: int
    largest: int  # of the pools that a warp may have to mask


def _shared_pools(boards: JoinedBoards, answers: Array) -> _SharedPools:
    """A stable sort of each letter's answers gives all the pools after one hit."""
    rows, class_answers, class_sizes = [np.arange(len(boards.letters))], [], []
    first_classes, classes = {}, 0
    for length, own in boards.rows.items():
        first_classes[length] = np.full(len(answers) + 1, classes, dtype=np.uint32)
        for letter, column in enumerate(answers[:, own.start : own.stop]):
            holders = np.flatnonzero(column)
            given = column[holders].astype(np.min_scalar_type(2**length - 1))  # for a radix sort
            order = given.argsort(kind="stable")
            distinct, sizes = np.unique(given[order], return_counts=True)
            rows.append(own.start + holders[order])
            class_answers.append(distinct.astype(answers.dtype))
            class_sizes.append(sizes)
            first_classes[length][letter + 1] = classes = classes + len(sizes)
    every_row = np.concatenate(rows).astype(np.uint32)
    sizes = np.concatenate([list(map(len, boards.rows.values())), *class_sizes])
    starts, before = running_total(sizes).astype(np.intp), running_total(boards.weights[every_row])
    running = (before[1:] - before[starts[:-1]].repeat(sizes)).astype(answers.dtype)
    class_starts = starts[len(boards.rows) :].astype(np.uint32)
    return _SharedPools(
        every_row, running, np.concatenate(class_answers), class_starts, first_classes
    )


class CudaPoolScorer(CudaScorer):
    """A subclass names its kernel, and may add to its arguments."""

    name: str
    slices = 256, 2048
    usual_room = 1 << 12, 1 << 16  # words of a secret's later pools: twice its board, within these
    _on_device: _OnDevice | None = None

    def own_arguments(self, secrets: Secrets, bits: Bits) -> tuple[Any, ...]:
        return ()

    def play(self, secrets: Secrets, first_game: int, games: int) -> Array:
        import cupy

        parts, bits = secrets.parts, self._bits_for(secrets)
        there = self._uploaded(frozenset(map(len, parts)), bits)
        rows = [there.boards.rows[len(part)] for part in parts]
        shapes = [(p.start, len(p), r.start, len(r)) for p, r in zip(parts, rows, strict=True)]
        own = (
            np.array([there.first_classes[len(part)] for part in parts]),
            np.array(shapes, dtype=np.uint32),
            np.ascontiguousarray(secrets.letters),
            np.dstack([secrets.letter_sets.astype(bits), secrets.extras.astype(bits)]),
        )
        words, width = there.boards.letters.shape
        room = max(there.largest, int(np.clip(2 * words, *self.usual_room)))
        weighted, size = self.vocabulary.weights is not None, np.dtype(bits).itemsize
        table_bytes = _POOL_SLOTS * (2 * size + 8)
        plan = self.plan(secrets, games, table_bytes + room * (4 + size * weighted))
        shared = there.shared_words
        all_rows = cupy.empty(shared + plan.warps * room, dtype=np.uint32)
        running = cupy.empty(shared + plan.warps * room * weighted, dtype=bits)
        all_rows[:shared], running[:shared] = there.pools
        return self.launch(
            f"{self.name}_{8 * size}",
            plan,
            first_game,
            table_bytes,
            *(*there.words, all_rows, running, *there.classes),  # POOL_PARAMETERS
            *map(cupy.asarray, own),
            *map(np.uint32, (words, width, len(parts), shared, room)),
            *map(np.int32, (weighted, secrets.listed)),
            *self.own_arguments(secrets, bits),
        )

    def _bits_for(self, secrets: Secrets) -> Bits:
        """The greatest sum is a scan's, in which a word counts once for each of its letters."""
        boards = (self.vocabulary.board(len(part)) for part in secrets.parts)
        most = max(int(board.weight.sum()) * board.length for board in boards)
        most += int(secrets.extras.max())
        narrow = max(secrets.alphabet_size, secrets.length) <= 32 and most < 2**32
        return np.uint32 if narrow else np.uint64

    def _uploaded(self, lengths: frozenset[int], bits: Bits) -> _OnDevice:
        import cupy

        if self._on_device is None or self._on_device.key != (lengths, bits):
            self._on_device = None  # its memory is wanted
            boards = joined_boards(self.vocabulary, lengths)
            answers = boards.answers(bits)
            shared = _shared_pools(boards, answers)
            sets, weights = boards.letter_sets.astype(bits), boards.weights.astype(bits)
            # Under loose deduction the classes are not pools, and a warp masks the boards.
            sources = boards.rows.values() if self.rules.loose else ()
            largest = max([*map(len, sources), int(np.diff(shared.class_starts).max(initial=0))])
            self._on_device = _OnDevice(
                key=(lengths, bits),
                boards=boards,
                words=list(map(cupy.asarray, (boards.letters, sets, weights, answers))),
                pools=list(map(cupy.asarray, (shared.rows, shared.running))),
                classes=list(map(cupy.asarray, (shared.class_answers, shared.class_starts))),
                first_classes=shared.first_classes,
                shared_words=len(shared.rows),
                largest=largest,
            )
        return self._on_device


class CudaProportionalScorer(CudaPoolScorer):
    name = "play_proportional"


class CudaHumanScorer(CudaPoolScorer):
    name = "play_human"

    def __init__(
        self, vocabulary: Vocabulary, length: int, rules: Rules, stop: Stop, tables: TablesFor
    ) -> None:
        super().__init__(vocabulary, length, rules, stop)
        self.tables = tables

    def own_arguments(self, secrets: Secrets, bits: Bits) -> tuple[Any, ...]:
        import cupy

        model = human_model(
            self.tables, self.vocabulary, tuple(secrets.parts), np.dtype(bits).itemsize
        )
        return cupy.asarray(model.recall), cupy.asarray(model.habit_sums), np.uint32(model.leftmost)
