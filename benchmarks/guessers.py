"""What it costs to train and score a guesser of your own, on one thread.

    python benchmarks/guessers.py [--words NAME|FILE] [--only env policy phrases ngram] [--brief]

env     Steps a second of `gh.HangmanEnv` (the `gym` extra), and of plain_env.py beside it,
        alone and in Gymnasium's SyncVectorEnv. The actions are random letters, drawn beforehand.
policy  Games a second of a policy that does nothing: the whole warm `gh.simulate` call.
phrases Games a second of `human`, who knows `familiar`, on phrases of two or three of its words.
        Numba and NumPy play the same games: the whole warm call again.
ngram   Its win rate on words that it does not know, and the time, training included. The secrets
        are drawn from the words whose SHA-256 has a first byte under 90, and it knows the others.
        That is a random split, which leaks the forms of a word. splits.py measures how much.
"""

import hashlib
import math
import random
import time
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import gpu_hangman as gh
from gpu_hangman.core.bits import Array
from measure import best_seconds, parser_for, positive, time_simulate

PARTS = ["env", "policy", "phrases", "ngram"]
BATCHES = 1024, 8192  # games stepped at once
PLAIN_BATCH = 128
LIVES = 6
SECRET_BELOW = 90


class Work(NamedTuple):
    steps: int
    plain_steps: int
    phrases: int
    phrase_games: int


FULL = Work(steps=200, plain_steps=100_000, phrases=100, phrase_games=100)
BRIEF = Work(steps=5, plain_steps=1000, phrases=3, phrase_games=5)


def vector_rate(env: Any, steps: int, repeats: int) -> float:
    actions = np.random.default_rng(0).integers(
        env.single_action_space.n, size=(steps, env.num_envs)
    )
    env.reset(seed=0)
    env.step(actions[0])

    def run() -> None:
        for letters in actions:
            env.step(letters)

    return actions.size / best_seconds(run, repeats)


def plain_rates(ours: "gh.HangmanEnv", work: Work, repeats: int) -> tuple[float, float]:
    """The game alone, and several of it in Gymnasium's SyncVectorEnv."""
    from gymnasium.vector import SyncVectorEnv

    from plain_env import GymnasiumEnv, PlainEnv

    secrets, spaces = (
        ours.secrets.to_list(),
        (ours.single_observation_space, ours.single_action_space),
    )
    env = PlainEnv(secrets, ours.alphabet)
    actions = np.random.default_rng(0).integers(len(ours.alphabet), size=work.plain_steps).tolist()

    def run() -> None:
        for letter in actions:
            env.step(letter)

    makers = [lambda: GymnasiumEnv(PlainEnv(secrets, ours.alphabet), *spaces)] * PLAIN_BATCH
    bare = len(actions) / best_seconds(run, repeats)
    return bare, vector_rate(SyncVectorEnv(makers), work.steps, repeats)


def time_environments(words: gh.WordList, work: Work, repeats: int) -> None:
    envs = [gh.HangmanEnv(words, batch) for batch in BATCHES]
    bare, wrapped = plain_rates(envs[0], work, repeats)
    print(f"{'plain Python environment':34} {bare:12,.0f} steps/s")
    print(f"{'the same in SyncVectorEnv':34} {wrapped:12,.0f} steps/s")
    for env in envs:
        rate = vector_rate(env, work.steps, repeats)
        label = f"HangmanEnv, {env.num_envs:,} games at once"
        ratios = f"{rate / bare:6.1f}x plain Python, {rate / wrapped:.0f}x SyncVectorEnv"
        print(f"{label:34} {rate:12,.0f} steps/s {ratios}", flush=True)


def do_nothing(seen: gh.Observation) -> Array:
    return np.zeros(seen.guessed.shape)


def time_policy(words: gh.WordList, repeats: int) -> None:
    seconds, _ = time_simulate(words, repeats, strategy=do_nothing, games=1, threads=1)
    print(f"{'a policy that does nothing':34} {len(words) / seconds:12,.0f} games/s", flush=True)


def time_phrases(work: Work, repeats: int) -> None:
    words, chance = gh.load_words("familiar"), random.Random(0)
    listed = list(words)
    phrases = [" ".join(chance.sample(listed, chance.choice([2, 3]))) for _ in range(work.phrases)]
    for backend in ("numpy", "numba"):
        options: dict[str, Any] = {"strategy": "human", "unlisted": "play", "backend": backend}
        gh.simulate(words, only=phrases[0], **options)  # compiles
        options |= {"games": work.phrase_games, "threads": 1}
        play = partial(gh.simulate, words, only=phrases, **options)
        rate = work.phrases * work.phrase_games / best_seconds(play, repeats)
        print(f"{'human on phrases, ' + backend:34} {rate:12,.0f} games/s", flush=True)


def split(words: gh.WordList) -> tuple[list[str], list[str]]:
    """The words that the guesser knows, and the secrets."""
    sides: tuple[list[str], list[str]] = [], []
    for word in words:
        sides[hashlib.sha256(word.encode()).digest()[0] < SECRET_BELOW].append(word)
    return sides


def time_ngram(words: gh.WordList, count: int) -> None:
    listed, unlisted = split(words)
    if not (listed and unlisted):
        raise SystemExit(f"{words.name} has too few words to split.")
    known = gh.load_words(listed, quiet=True)
    secrets = [unlisted[i] for i in np.random.default_rng(0).permutation(len(unlisted))[:count]]
    options: dict[str, Any] = {"strategy": "ngram", "unlisted": "play", "threads": 1}
    gh.simulate(["ab", "ac", "bc"], only="ca", **options)  # compiles, on a model of its own

    started = time.perf_counter()
    table = gh.simulate(known, secrets=secrets, lives=LIVES, **options)
    seconds = time.perf_counter() - started
    wins = 1 - table[f"loss_{LIVES}"].to_numpy().mean()
    margin = 1.96 * math.sqrt(wins * (1 - wins) / table.height)
    print(
        f"ngram knows {len(known):,} words, and plays {table.height:,} of {len(unlisted):,} others"
    )
    print(f"  it wins {wins:.1%} +/- {margin:.1%} at {LIVES} lives (a 95% interval)")
    print(f"  {seconds:.1f} s, training included: {table.height / seconds:,.0f} games/s")


def main() -> None:
    parser = parser_for(__doc__, baseline=False)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--secrets", type=positive, default=5000, help="how many `ngram` plays")
    parser.add_argument("--brief", action="store_true", help="only enough work to see that it runs")
    arguments = parser.parse_args()
    words, work = arguments.words, BRIEF if arguments.brief else FULL
    print(f"{words.name}: {len(words):,} words, one thread")
    if "env" in arguments.only:
        try:
            time_environments(words, work, arguments.repeats)
        except gh.HangmanError as error:
            print(f"Not measured: {error}")
    if "policy" in arguments.only:
        time_policy(words, arguments.repeats)
    if "phrases" in arguments.only:
        time_phrases(work, arguments.repeats)
    if "ngram" in arguments.only:
        time_ngram(words, arguments.secrets)


if __name__ == "__main__":
    main()
