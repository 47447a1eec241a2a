"""Reading the games of `refine` from the checkpoints of releases up to 0.3.0.

Their pieces number the leaders among themselves, so the leaders are chosen here as they were then.
By the mean, there was one round. By any other view there were several, and a round's pieces are
named by a hash of its secrets, which tells which view that was.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl

from gpu_hangman.checks import MAX_GAMES
from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.checkpoint import Checkpoint
from gpu_hangman.simulation.pieces import Piece, subtract
from gpu_hangman.simulation.selection import Selection
from gpu_hangman.simulation.table import HARDEST, figures, ranking_order

_LEADERS = 1000


def refined_games(
    checkpoint: Checkpoint, selection: Selection, first: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """For each round: its secrets' slots, their histograms, and how many game numbers they used.

    `first` has the histograms of the run's own games.
    """
    if "draws_version" in checkpoint.manifest or checkpoint.manifest["exact"]:
        return
    names, histogram = selection.names, first.astype(np.int64)
    yield _held(checkpoint, np.sort(ranking_order(names, first, [], HARDEST)[:_LEADERS]), first)

    sections, fresh = checkpoint.sections(), np.zeros(len(first), dtype=bool)
    while sections:
        table = figures(names, histogram, range(1, first.shape[1] + 1))
        views = product(table.columns[table.columns.index(HARDEST) :], (False, True))
        for slots in (_next_round(table, fresh, *view) for view in views):
            if section := sections.pop(selection.only(slots).digest[:16], None):
                break
        else:
            return
        yield (held := _held(section, slots, first))
        histogram[held[0]], fresh[held[0]] = held[1], True


def _held(section: Checkpoint, slots: Array, first: Array) -> tuple[Array, Array, Array]:
    games = section.manifest["games"]
    share, reached = Piece(0, range(len(slots)), games, MAX_GAMES), np.zeros_like(slots)
    counts = np.zeros((len(slots), first.shape[1]), dtype=np.int64)
    for piece in subtract(share, section.pieces_within(share))[0]:
        rows, held = piece.selection, section.load(piece, exact=False)
        counts[rows, : held.shape[1]] += held
        reached[rows] = np.maximum(reached[rows], piece.end_game - games)
    return slots[reached > 0], counts[reached > 0], reached[reached > 0]


def _next_round(table: pl.DataFrame, fresh: Array, sort: str, per_length: bool) -> Array:
    """The slots of the best unrefined words of each ranking whose top tenth still had any."""
    ranking = pl.col("length") if per_length else pl.col("length") * 0
    leaders = max(_LEADERS // table.select(ranking.n_unique()).item(), _LEADERS // 10)
    ranked = table.with_row_index().with_columns(ranking=ranking, old=~fresh)
    keys = list(dict.fromkeys([sort, HARDEST, "word"]))
    ranked = ranked.sort(keys, descending=[key != "word" for key in keys])
    is_old, value = pl.col("old"), pl.col(sort)
    least = value.head(leaders // 10).min()
    unsettled = (is_old & (value >= least) & (value > 0)).any() | is_old.all()
    waiting = ranked.filter(unsettled.over("ranking"), is_old)
    return np.sort(waiting.filter(pl.int_range(pl.len()).over("ranking") < leaders)["index"])
