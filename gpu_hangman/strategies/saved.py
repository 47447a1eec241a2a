"""A strategy that `optimal` or `equilibrium` saved: playing it, and its file (docs/formats.md)."""

import hashlib
import json
import logging
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from gpu_hangman.core.batch import Batch
from gpu_hangman.core.bits import MAX_LENGTH, Array, bit
from gpu_hangman.core.draws import TieBreak, below_wide
from gpu_hangman.core.rules import Cost, Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.files import write_whole
from gpu_hangman.solvers.plan import OFF_PLAN, Plan
from gpu_hangman.strategies import most_frequent
from gpu_hangman.wording import option
from gpu_hangman.words.word_list import WordList

log = logging.getLogger(__name__)

FORMAT = "gpu-hangman strategy"
VERSION = 1
MOST_ODDS = 2**32
_LEFT_THE_PLAN = np.iinfo(np.uint64).max  # in a game's memory, in place of its last move

_compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def load_saved(path: Path, words: WordList) -> Strategy:
    plans, digest = read_plans(path, words)
    return Strategy(
        str(path),
        "as a solver saved it",
        partial(choose, plans),
        is_random=any(plan.is_mixed for plan in plans.values()),
        cost=Cost(numpy=2e-5),
        files=(path,),
        lengths=tuple(plans),
        knows_last_word=True,
        digest=digest,
    )


def choose(plans: Mapping[int, Plan], batch: Batch) -> Array:
    plan = plans[batch.secrets.length]
    position = _position(plan, batch)
    on_plan = np.flatnonzero(position != OFF_PLAN)
    running, position = plan.running_odds, position[on_plan]
    totals = plan.total_odds[position].astype(np.uint64)
    amounts = below_wide(batch.draw(batch.turn)[on_plan], totals).astype(np.int64)
    moves = running.searchsorted(running[plan.first_move[position]] + amounts, "right") - 1
    is_new = batch.games.guessed[on_plan] & bit(plan.letter[moves]) == 0  # a solver's always is
    on_plan, moves = on_plan[is_new], moves[is_new]

    letters = np.empty(len(batch), dtype=np.intp)
    if len(on_plan) < len(batch):
        letters = most_frequent.choose(TieBreak.FIRST, batch)
    letters[on_plan] = plan.letter[moves]
    batch.memory[:], batch.memory[on_plan] = _LEFT_THE_PLAN, moves
    return letters


def _position(plan: Plan, batch: Batch) -> Array:
    if batch.turn == 0:
        return np.full(len(batch), 0 if len(plan.moves) else OFF_PLAN)
    position, games = np.full(len(batch), OFF_PLAN), np.flatnonzero(batch.memory != _LEFT_THE_PLAN)
    moves = batch.memory[games].astype(np.intp)
    shown = batch.pattern[games] == plan.letter[moves, None]
    position[games] = plan.following(moves, shown @ bit(np.arange(batch.secrets.length)))
    return position


def write_plans(
    words: WordList, plans: Mapping[int, Plan], about: Mapping[str, Any], path: Path
) -> None:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "sorted": True,
        "words_sha256": words.digest,
        "about": dict(about),
        "lengths": {str(n): _as_lists(plan, words.alphabet, n) for n, plan in plans.items()},
    }
    sealed = record | {"checksum": _checksum(record, sort_keys=True)}
    write_whole(path, _compact(sealed, sort_keys=True).encode() + b"\n")


def read_plans(path: Path, words: WordList) -> tuple[dict[int, Plan], str]:
    """The plans by length, and a digest of them."""
    refusal = f"Cannot play {path}:"
    try:
        record = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{refusal} {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{refusal} it is damaged or cut short. Save it again.") from error
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(
            f"{refusal} it is not a strategy. `optimal` writes one with {option('save')}."
        )
    if record.get("version") != VERSION:
        raise InputError(f"{refusal} it is in a newer format, or damaged. Upgrade gpu-hangman.")
    is_sorted, keys = record.get("sorted") is True, list(record)
    if record.pop("checksum", None) not in (_checksum(record, sort) for sort in (is_sorted, False)):
        # Release 0.2.0 summed its keys in the order of its search, which no reader can restore.
        if is_sorted or keys != sorted(keys):
            raise InputError(f"{refusal} it is damaged: its checksum is wrong. Save it again.")
        log.warning("The keys of %s were re-sorted, so its checksum cannot be checked.", path)
    if record.get("words_sha256") != words.digest:
        raise InputError(
            f"{refusal} it was made for another word list than {words.name}. "
            f"Give the {option('words')} that it was saved with."
        )
    try:
        plans = {
            int(n): _from_lists(lists, words.alphabet, int(n))
            for n, lists in record["lengths"].items()
        }
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{refusal} it is damaged: its moves make no sense ({error}).") from error
    return dict(sorted(plans.items())), _checksum(record["lengths"], is_sorted)


def _checksum(record: Mapping[str, Any], sort_keys: bool = False) -> str:
    text = _compact(record, sort_keys=sort_keys)
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _as_lists(plan: Plan, alphabet: str, length: int) -> list[list[Any]]:
    @cache
    def spelled(answer: int) -> str:
        return ",".join(str(position) for position in range(length) if answer >> position & 1)

    moves: list[Any] = [
        [alphabet[letter], odds, {}]
        for letter, odds in zip(plan.letter.tolist(), plan.odds.tolist(), strict=True)
    ]
    edges = plan.edge_move.tolist(), plan.edge_answer.tolist(), plan.edge_target.tolist()
    for move, answer, target in zip(*edges, strict=True):
        moves[move][2][spelled(answer)] = target
    spans = zip(plan.first_move.tolist(), plan.moves.tolist(), strict=True)
    return [moves[first : first + count] for first, count in spans]


def _from_lists(positions: list[list[Any]], alphabet: str, length: int) -> Plan:
    if not 1 <= length <= MAX_LENGTH:
        raise ValueError(f"no word has {length} letters")
    numbers = {letter: number for number, letter in enumerate(alphabet)}
    bits = {str(position): 1 << position for position in range(length)}
    moves: list[tuple[int, int]] = []
    edges: list[tuple[int, int, int]] = []
    for number, position in enumerate(positions):
        if not position:
            raise ValueError(f"position {number} has no move")
        for letter, odds, targets in position:
            if not (isinstance(odds, int) and 1 <= odds <= MOST_ODDS):
                raise ValueError(f"position {number} has odds of {odds!r}")
            for answer, target in targets.items():
                if not (isinstance(target, int) and number < target < len(positions)):
                    raise ValueError(f"position {number} leads to {target!r}")
                revealed = sum({bits[at] for at in answer.split(",") if answer})
                edges.append((len(moves), revealed, target))
            moves.append((numbers[letter], odds))
    letter, odds = np.array(moves, dtype=np.int64).reshape(-1, 2).T
    move, answer, target = np.array(edges, dtype=np.uint64).reshape(-1, 3).T
    counts = np.array(list(map(len, positions)), dtype=np.int64)
    return Plan(counts, letter, odds, move.astype(np.int64), answer, target.astype(np.int64))
