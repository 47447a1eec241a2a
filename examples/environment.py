"""Learn, in the vector environment, which letters are worth guessing. It needs the `gym` extra.

python examples/environment.py
"""

from typing import Any

import numpy as np

import gpu_hangman as gh

train, test = gh.split("familiar", share=0.2, seed=0)
env = gh.HangmanEnv(train, num_envs=4096, lives=6)
letters = len(env.alphabet)
chance = np.random.default_rng(0)
hits, tries = np.ones(letters), np.ones(letters)
seen, info = env.reset(seed=0)
ended = np.zeros(env.num_envs, dtype=bool)

for epoch in range(3):
    wins, games = 0.0, 0.0
    worth = (hits / tries) ** 3
    for _ in range(50):
        scores = worth * chance.random((env.num_envs, letters)) * info["action_mask"]
        actions, mistakes = scores.argmax(axis=1), seen["mistakes"]
        counts = ~ended  # a game that has just ended ignores its action, and starts again
        seen, rewards, ended, _truncated, info = env.step(actions)
        tries += np.bincount(actions, counts, letters)
        hits += np.bincount(actions, counts & (seen["mistakes"] == mistakes), letters)
        wins, games = wins + rewards.sum(), games + ended.sum()
    print(f"epoch {epoch}: won {wins / games:.1%} of {games:,.0f} games")

print("best letters:", "".join(env.alphabet[i] for i in np.argsort(-hits / tries)[:8]))


def learned(seen: dict[str, Any]) -> Any:
    return hits / tries * (seen["guessed"] == 0)


guessers: dict[str, gh.StrategyName] = {"learned": env.as_policy(learned), "a to z": "order:"}
table = gh.compare(train, guessers, secrets=test, games=1)
print(table.select("strategy", "win_6", "mean_mistakes"))
