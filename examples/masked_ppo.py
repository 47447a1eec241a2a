"""Train Stable-Baselines3's masked PPO in the environment, and compare it on held-out words.

pip install -e ".[gym]" sb3-contrib
python examples/masked_ppo.py
"""

from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gpu_hangman as gh

STEPS = 400_000

torch.set_num_threads(1)  # the network is too small to gain from more
train, test = gh.split("familiar", share=0.2, seed=0)
# Wins are rare at first, so a small cost for each mistake gives it something to learn from.
options = {"words": train, "miss_reward": -0.1, "render_mode": None}
envs = make_vec_env("gpu_hangman.env:gpu_hangman/Hangman-v0", 16, env_kwargs=options)
model = MaskablePPO(
    "MultiInputPolicy", envs, n_steps=256, batch_size=512, learning_rate=1e-3, gamma=0.9, seed=0
)
model.learn(STEPS)


def act(seen: dict[str, Any]) -> Any:
    actions, _ = model.predict(seen, action_masks=seen["guessed"] == 0, deterministic=True)
    return actions


guessers: dict[str, gh.StrategyName] = {
    "masked PPO": envs.envs[0].unwrapped.as_policy(act),
    "a to z": "order:abcdefghijklmnopqrstuvwxyz",
    "etaoin": "order:etaoinshrdlcumwfgypbvkjxqz",
    "ngram": "ngram",
}
table = gh.compare(train, guessers, secrets=test, sample=2000, games=1)
print(table.select("strategy", "win_6", "win_6_low", "win_6_high", "mean_mistakes"))
