"""A guesser who asks the most informative question, compared with the built-in ones.

python examples/entropy.py
gpu-hangman explain jazz --strategy examples/entropy.py:policy
"""

import numpy as np
from numpy.typing import NDArray

import gpu_hangman as gh


def policy(seen: gh.Observation) -> NDArray[np.float64]:
    """What a letter tells of the secret, in bits, for each life that it is expected to cost."""
    hit = seen.letter_counts / np.maximum(seen.candidates, 1)[:, None]  # [games, letters]
    hit = hit.clip(1e-9, 1 - 1e-9)
    bits = -hit * np.log2(hit) - (1 - hit) * np.log2(1 - hit)  # of hit or miss
    blanks = (seen.pattern == -1).sum(axis=1, keepdims=True)
    scores: NDArray[np.float64] = (bits + hit * np.log2(blanks)) / (
        1 - hit
    )  # a hit says where, too
    return scores


if __name__ == "__main__":
    rivals: dict[str, gh.StrategyName] = {
        name: name for name in ("shuffled", "proportional", "human", "ngram")
    }
    table = gh.compare("familiar", {"entropy": policy} | rivals, sample=1000, games=1)
    print(table.select("strategy", "win_6", "mean_mistakes", "best", "wins_differ"))
