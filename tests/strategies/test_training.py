"""From the registered id to a `compare` table, by the calls that a training library makes."""

import copy
import pickle
import subprocess
import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import gpu_hangman as gh
from gpu_hangman.env import hangman

ID = "gpu_hangman.env:gpu_hangman/Hangman-v0"
WORDS = ["bill", "jazz", "star", "wars", "to", "go"]  # the alphabet is abgijlorstwz
OPTIONS = {"words": WORDS, "secrets": ["jazz", "go", "star wars", "gall"], "miss_reward": -0.5}

pytestmark = pytest.mark.filterwarnings("error")


def first_unguessed(seen):
    return seen["guessed"].argmin(axis=1)


def test_the_id_needs_no_import_and_works_in_gymnasiums_worker_processes():
    """On Linux they are forked, and Polars hangs in a fork."""
    program = f"""
import gymnasium
env = gymnasium.make_vec({ID!r}, 2, vectorization_mode="async", words=["ab", "ba"])
env.reset(seed=0)
print(env.get_attr("alphabet"), env.step([0, 1])[0]["guessed"].tolist())
env.close()
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=300)
    assert printed.strip() == "('ab', 'ab') [[1, 0], [0, 1]]"


def test_a_forked_process_is_refused_words_that_its_parent_did_not_load(monkeypatch):
    gymnasium.make(ID, words=WORDS)
    monkeypatch.setattr(hangman, "os", SimpleNamespace(getpid=lambda: -1))
    assert len(gymnasium.make(ID, words=list(WORDS), lives=3).secrets) == len(WORDS)
    with pytest.raises(gh.HangmanError, match="spawn"):
        gymnasium.make(ID, words=WORDS, length=2)


@pytest.mark.parametrize("options", [{}, {"render_mode": "ansi", "lives": 1}])
def test_gymnasiums_checker_has_no_warning(options):
    env = gymnasium.make(ID, **OPTIONS, **options)
    check_env(env)
    assert env.unwrapped is env


@pytest.mark.parametrize("limit", [{}, {"max_episode_steps": 7}])
def test_single_games_are_the_vector_environments(limit):
    """Under a limit, the single games are truncated by Gymnasium's own TimeLimit."""
    ours = gymnasium.make_vec(ID, 5, **OPTIONS, **limit)
    singles = gymnasium.make_vec(ID, 5, vectorization_mode="sync", **OPTIONS, **limit)
    assert isinstance(ours, gh.HangmanEnv)
    shared = np.random.default_rng(4)  # so that they take their secrets in turn, as a batch does
    for single in singles.envs:
        single.np_random = shared
    assert data_equivalence(ours.reset(seed=4), singles.reset(), exact=True)
    secrets, endings = set(), set()
    for actions in np.random.default_rng(0).integers(12, size=(200, 5)):
        (*found, info), (*expected, its_info) = ours.step(actions), singles.step(actions)
        assert data_equivalence(found, expected, exact=True)
        assert {k: v.tolist() for k, v in info.items()} == {
            k: v.tolist() for k, v in its_info.items()
        }
        np.testing.assert_array_equal(ours.action_masks(), singles.call("action_masks"))
        np.testing.assert_array_equal(ours.action_masks(), info["action_mask"])
        secrets.update(info.get("secret", ()))
        endings.update(zip(*found[2:], strict=True))
    assert secrets == {*OPTIONS["secrets"], None}
    assert len(endings) == (4 if limit else 2)  # of terminated and truncated


def test_max_episode_steps_truncates_and_the_next_step_starts_again():
    env = gymnasium.make_vec(ID, 3, words=WORDS, secrets=["star wars"], max_episode_steps=5)
    env.reset(seed=0)
    steps = [env.step(np.full(3, letter)) for letter in range(12)]
    assert [n for n, step in enumerate(steps, 1) if step[3].all()] == [5, 11]
    assert not any(step[2].any() for step in steps)
    assert not steps[5][0]["guessed"].any()


def test_a_single_game_is_dealt_from_np_random():
    def dealt(env, **seed):
        first = env.reset(**seed)[0]
        return [seen["pattern"].tolist() for seen in (first, *(env.reset()[0] for _ in range(20)))]

    env = gymnasium.make(ID, **OPTIONS)
    seeded = dealt(env, seed=3)
    env.np_random = np.random.default_rng(3)
    assert dealt(env) == seeded != dealt(env)


def test_a_game_is_rendered_and_shows_its_secret_only_at_the_end(capsys):
    env = gymnasium.make(ID, words=WORDS, secrets=["go-to"], lives=2, render_mode="ansi")
    assert "secret" not in env.reset()[1]
    assert env.render() == "_ _   _ _   missed: -   lives: 2"
    infos = [env.step(env.alphabet.index(letter))[4] for letter in "ozo"]
    assert [info.get("secret") for info in infos] == [None, None, "go-to"]
    assert env.render() == "_ o   _ o   missed: z   lives: 0"
    with pytest.raises(gh.HangmanError, match="has ended"):
        env.step(0)

    for mode, printed in (None, ""), ("human", "_ _   missed: -   lives: 6\n"):
        env = gymnasium.make(ID, words=WORDS, length=2, render_mode=mode)
        env.reset()
        assert (env.render(), capsys.readouterr().out) == (None, printed)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("vector", [False, True])
def test_a_copy_plays_on_alike_and_apart(clone, vector):
    def play(env):
        played = []
        for letter in [0, 11, 4, 2, 6] * 8:
            played.append(env.step(np.array([letter] * 3) if vector else letter)[:3])
            if not vector and played[-1][2]:
                env.reset()
        return played

    options = OPTIONS | {"words": gh.load_words(WORDS)}
    env = gymnasium.make_vec(ID, 3, **options) if vector else gymnasium.make(ID, **options)
    env.reset(seed=1)
    play(env)
    other = clone(env)
    assert data_equivalence(play(env), play(other), exact=True)


@pytest.mark.parametrize("action", [-1, 12, 0.0, True, "a", None, [0], np.array([0, 1])])
def test_a_bad_action_is_refused(action):
    env = gymnasium.make(ID, **OPTIONS)
    env.reset()
    with pytest.raises(gh.InputError, match="An action must be a whole number from 0 to 11"):
        env.step(action)
    assert env.step(np.array(3))[0]["guessed"].nonzero()[0].tolist() == [3]


def test_bad_options_are_refused():
    for name, value in ("lives", 0), ("miss_reward", "1"), ("length", 9):
        with pytest.raises(gh.InputError, match=name):
            gymnasium.make(ID, words=WORDS, **{name: value})
    env = gymnasium.make(ID, words=WORDS)
    with pytest.raises(gh.HangmanError, match="Call reset before step"):
        env.step(0)
    for name, value in ("seed", -1), ("seed", [1]), ("options", {"secret": "go"}):
        with pytest.raises(gh.InputError, match=name):
            env.reset(**{name: value})


def test_asking_for_pictures_fails_in_the_way_that_stable_baselines3_recovers_from():
    with pytest.warns(match="rgb_array"), pytest.raises(TypeError, match="ansi") as caught:
        gymnasium.make(ID, words=WORDS, render_mode="rgb_array")
    assert isinstance(caught.value, gh.InputError)


def test_an_agent_sees_in_a_simulation_what_it_saw_in_the_environment():
    env = gymnasium.make(ID, words=WORDS, secrets=["star wars", "go"], lives=20)
    seen, shown, ended = env.reset(seed=0)[0], [], False
    trained_on = []
    while not ended:
        trained_on.append({key: np.array([value]) for key, value in seen.items()})
        seen, _, ended, _, info = env.step(env.action_masks().argmax())

    def spy(batch):
        shown.append(batch)
        return first_unguessed(batch)

    options = {"only": info["secret"], "unlisted": "play", "games": 1}
    table = gh.simulate(WORDS, strategy=env.as_policy(spy), **options)
    assert data_equivalence(shown, trained_on, exact=True)
    assert table["mean_mistakes"][0] == seen["mistakes"]


@pytest.mark.parametrize("scores", [False, True])
def test_an_agent_sees_nothing_outside_its_space(scores, caplog):
    """The simulation has longer and shorter secrets, more mistakes, and another alphabet."""
    env = gh.HangmanEnv(WORDS, 1, lives=2)

    def act(seen):
        for row in zip(*seen.values(), strict=True):
            assert dict(zip(seen, row, strict=True)) in env.single_observation_space
        assert (seen["pattern"] == -1).any(axis=1).all()
        return -np.arange(12) + np.zeros_like(seen["guessed"]) if scores else first_unguessed(seen)

    words = ["cab", "bills", "zoo", "to", "quartz"]
    options = {"secrets": [*words, "a billboard", "toot toot"], "unlisted": "play", "games": 1}
    table = gh.simulate(words, strategy=env.as_policy(act), **options)
    assert table.equals(gh.simulate(words, strategy="order:abilorstzcqu", **options))
    assert caplog.text.count("sees 4 positions at most") == 1


def test_an_agent_that_repeats_a_letter_is_told_so_once(caplog):
    policy = gh.HangmanEnv(WORDS, 1).as_policy(lambda seen: seen["mistakes"] * 0)
    table = gh.simulate(WORDS, strategy=policy, games=1)
    assert table.equals(gh.simulate(WORDS, strategy="order:"))
    assert caplog.text.count("guessed already") == 1


@pytest.mark.parametrize(
    "act",
    [
        lambda seen: (first_unguessed(seen), None),
        lambda seen: first_unguessed(seen) - 1,
        lambda seen: first_unguessed(seen) / 1,
        lambda seen: seen["pattern"],
        lambda seen: None,
    ],
)
def test_an_agent_that_returns_something_else_is_refused(act):
    with pytest.raises(gh.InputError, match="must return actions from 0 to 11") as caught:
        gh.simulate(WORDS, strategy=gh.HangmanEnv(WORDS, 1).as_policy(act))
    assert "agent.py" not in str(caught.value)


def test_a_learner_trained_through_the_id_beats_alphabetical_order(common):
    """The calls of examples/masked_ppo.py, with each letter's mean reward in place of a network."""
    train, test = gh.split(common.of_length(8), share=0.2, seed=0)
    env = gymnasium.make(ID, words=train, miss_reward=-1, render_mode=None)
    rewards, tries = np.zeros(env.action_space.n), np.ones(env.action_space.n)
    env.action_space.seed(0)
    env.reset(seed=0)
    for _ in range(1000):
        action = env.action_space.sample(mask=env.action_masks().astype(np.int8))
        _, reward, terminated, truncated, _ = env.step(action)
        rewards[action] += reward
        tries[action] += 1
        if terminated or truncated:
            env.reset()

    def act(seen):
        return np.where(seen["guessed"] == 0, rewards / tries, -np.inf).argmax(axis=1)

    table = gh.compare(train, [env.as_policy(act), "order:"], secrets=test, games=1)
    assert table.select("strategy", "best", "wins_differ").rows() == [
        ("act", True, False),
        ("order:", False, True),
    ]


def test_split_keeps_together_the_forms_that_simplemma_misfiles():
    for seed in range(8):
        halves = gh.split(["play", "playing", "sing", "singing", "house"], 0.5, seed)
        assert all(("play" in half) == ("playing" in half) for half in halves)
