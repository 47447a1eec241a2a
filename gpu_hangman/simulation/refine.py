"""Playing the leaders again."""

from dataclasses import replace

import numpy as np

from gpu_hangman.simulation.runner import Execution, Result, run
from gpu_hangman.simulation.table import HARDEST, ranking_order

REFINED_WORDS = 1000


def refined(first: Result, games: int, how: Execution) -> Result:
    """Play the hardest words with game numbers not yet used.

    The new games replace the old: the luck that put a word in the lead must not count again.
    """
    job = first.job
    order = ranking_order(job.selection.names, first.histogram, [], HARDEST, job.by_word())
    slots = np.sort(order[:REFINED_WORDS])
    leaders = replace(job, selection=job.selection.only(slots), games=games, first_game=job.games)
    second = run(leaders, how)
    histogram = first.histogram.astype(np.promote_types(job.count_type, leaders.count_type))
    histogram[slots] = 0
    histogram[slots, : leaders.possible_scores] = second.histogram
    return Result(job, histogram, first.summary + second.summary)
