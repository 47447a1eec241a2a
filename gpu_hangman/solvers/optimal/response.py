"""The guesser's best response to a setter's mix of words."""

from typing import NamedTuple

from gpu_hangman.core.bits import Array
from gpu_hangman.core.stop import Stop
from gpu_hangman.solvers.optimal.search import STOPPED
from gpu_hangman.solvers.optimal.searcher import Searcher
from gpu_hangman.solvers.optimal.tree import Tree


class Response(NamedTuple):
    loss: float  # for each unit of the mix's weight
    tree: Tree | None  # her strategy, on every word of the board; None if stopped before that


def best_response(
    searcher: Searcher,
    weights: Array,
    support: Array,
    *,
    width: int,
    threads: int,
    budget: int,
    stop: Stop,
) -> Response | None:
    """Against the words of `support`, by their weights. None if stopped, or out of budget.

    The searcher lends its memory, and forgets what it knew of other weights.
    """
    searcher.reweigh(weights, support)
    total, letter = searcher.solve(width, stop, threads=threads, budget=budget)
    if letter == STOPPED:
        return None
    return Response(
        total / int(weights[support].sum()), searcher.tree(width, stop, whole_board=True)
    )
