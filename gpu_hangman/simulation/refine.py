"""Playing the leaders again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.simulation.runner import Execution, Result, run
from gpu_hangman.simulation.table import HARDEST, figures, ranking_order

REFINED_WORDS = 1000
MOST_ROUNDS = 30

_SETTLED_SHARE = 0.1  # of the leaders: those at the very top, which must all have been refined
_NOT_LUCK = ("word", "length", "games")


def refined(
    first: Result, games: int, how: Execution, lives: Sequence[int], sort: str, per_length: bool
) -> Result:
    """Play the leaders with game numbers not yet used.

    The new games replace the old: the luck that put a word in the lead must not count again. By a
    figure such as a loss rate, thousands of words may tie at the top after a few games. As the
    refined ones sink, others take their places, so those are refined in further rounds.
    """
    job, sort = first.job, HARDEST if sort in _NOT_LUCK else sort
    histogram = first.histogram.astype(np.promote_types(job.count_type, np.min_scalar_type(games)))
    summary, fresh = first.summary, np.zeros(len(histogram), dtype=bool)
    plain = sort == HARDEST and not per_length
    for _ in range(1 if plain else MOST_ROUNDS):
        if plain:
            order = ranking_order(job.selection.names, histogram, lives, sort, job.by_word())
            slots = np.sort(order[:REFINED_WORDS])
        else:
            slots = _next_round(
                figures(job.selection.names, histogram, lives), fresh, sort, per_length
            )
        if not len(slots):
            break
        leaders = replace(
            job, selection=job.selection.only(slots), games=games, first_game=job.games
        )
        if how.checkpoint and not plain:  # pieces are numbered among the leaders, so name those
            how = replace(how, checkpoint=how.checkpoint.section(leaders.selection.digest[:16]))
        second = run(leaders, how)
        histogram[slots], fresh[slots] = 0, True
        histogram[slots, : leaders.possible_scores] = second.histogram
        summary += second.summary
    return Result(job, histogram, summary)


def _next_round(table: pl.DataFrame, fresh: Array, sort: str, per_length: bool) -> Array:
    """The slots of the best unrefined words of each ranking whose top still has any."""
    ranking = pl.col("length") if per_length else pl.col("length") * 0
    leaders = max(REFINED_WORDS // table.select(ranking.n_unique()).item(), REFINED_WORDS // 10, 1)
    ranked = table.with_row_index().with_columns(ranking=ranking, fresh=fresh)
    keys = list(dict.fromkeys([sort, HARDEST, "word"]))
    ranked = ranked.sort(keys, descending=[key != "word" for key in keys])
    place = pl.int_range(pl.len()).over("ranking")
    # A tie with the last of the top counts, since the table breaks ties by word.
    least = pl.col(sort).head(max(int(leaders * _SETTLED_SHARE), 1)).min().over("ranking")
    unsettled = (
        (~pl.col("fresh") & (pl.col(sort) >= least) & (pl.col(sort) > 0)).any().over("ranking")
    )
    waiting = ranked.filter(unsettled | ~pl.col("fresh").any().over("ranking")).filter(
        ~pl.col("fresh")
    )
    return np.sort(waiting.filter(place < leaders)["index"].to_numpy())
