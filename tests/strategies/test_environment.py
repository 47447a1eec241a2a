import sys
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.vector import AutoresetMode

import gpu_hangman as gh
from gpu_hangman.cuda.device import why_no_gpu
from gpu_hangman.env import hangman

WORDS = ["bill", "jazz", "star", "wars", "to", "go"]
SECRETS = ["jazz", "go", "star wars", "gall"]


def new_env(num_envs=16, **options):
    return gh.HangmanEnv(WORDS, num_envs, secrets=SECRETS, lives=9, **options)


def rollout(env, seed, steps=60, to_host=np.asarray):
    chance, (seen, _) = np.random.default_rng(1), env.reset(seed=seed)
    shown = [to_host(seen["pattern"])]
    for _ in range(steps):
        actions = np.full(env.num_envs, chance.integers(len(env.alphabet)))
        seen, rewards, *_ = env.step(actions)
        shown.append(to_host(seen["pattern"]) + to_host(rewards)[:, None])
    return np.array(shown)


def test_every_step_follows_the_rules():
    env = new_env(miss_reward=-0.25)
    assert env.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    env.action_space.seed(0)
    seen, info = env.reset(seed=3)
    games = [
        {"fits": set(SECRETS), "guessed": set(), "mistakes": 0, "over": False} for _ in range(16)
    ]
    endings = set()
    for _ in range(200):
        actions = env.action_space.sample()
        before, (seen, rewards, ended, truncated, info) = seen, env.step(actions)
        assert seen in env.observation_space
        assert not truncated.any()
        has_secret = info.get("_secret", np.zeros(16, dtype=bool))
        for i, game in enumerate(games):
            missed = not game["over"] and (before["pattern"][i] == seen["pattern"][i]).all()
            if game["over"]:
                game.update(fits=set(SECRETS), guessed=set(), mistakes=0)
            else:
                game["guessed"].add(env.alphabet[actions[i]])
            game["mistakes"] += missed
            text = "".join(
                {-1: "_", -2: " "}.get(n) or env.alphabet[n] for n in seen["pattern"][i]
            ).rstrip()
            game["fits"] = {
                s
                for s in game["fits"]
                if text == "".join(c if c in game["guessed"] | {" "} else "_" for c in s)
            }
            game["over"] = "_" not in text or game["mistakes"] == 9
            assert game["fits"]
            assert info["secret"][i] in game["fits"] if game["over"] else not has_secret[i]
            assert (seen["mistakes"][i], ended[i]) == (game["mistakes"], game["over"])
            assert rewards[i] == ("_" not in text) - 0.25 * missed
            assert info["action_mask"][i].tolist() == [
                c not in game["guessed"] for c in env.alphabet
            ]
            endings |= {"_" in text} if game["over"] else set()
    assert endings == {True, False}


def test_secrets_are_dealt_from_np_random():
    played = rollout(new_env(), 5)
    np.testing.assert_array_equal(rollout(new_env(), 5), played)
    assert not np.array_equal(rollout(new_env(), 6), played)
    assert not np.array_equal(rollout(new_env(), None), rollout(new_env(), None))
    env = new_env()
    env.np_random = np.random.default_rng(5)
    np.testing.assert_array_equal(rollout(env, None), played)


def test_every_secret_is_dealt_about_as_often():
    patterns = gh.HangmanEnv(WORDS, 3000, secrets=["go", "jazz", "star wars"]).reset(seed=0)[0]
    _, counts = np.unique(patterns["pattern"], axis=0, return_counts=True)
    assert counts.tolist() == pytest.approx([1000] * 3, abs=100)  # four standard errors


def test_a_reset_starts_the_count_of_steps_again():
    env = gh.HangmanEnv(WORDS, 2, max_episode_steps=2)
    env.reset(seed=0)
    env.step(np.array([0, 0]))
    env.reset(options={"reset_mask": np.array([True, False])})
    assert env.step(np.array([1, 1]))[3].tolist() == [False, True]


def test_a_reset_mask_leaves_the_other_games_alone():
    env = new_env(2)
    env.reset(seed=0)
    env.step(np.array([0, 0]))
    seen, _ = env.reset(options={"reset_mask": np.array([True, False])})
    assert seen["guessed"].sum(axis=1).tolist() == [0, 1]


def test_a_reset_mask_lets_another_game_that_has_ended_start_again():
    env = gh.HangmanEnv(WORDS, 2, secrets=["go"], lives=1)
    env.reset(seed=0)
    assert env.step(np.array([0, 0]))[2].all()
    env.reset(options={"reset_mask": np.array([True, False])})
    assert env.step(np.array([2, 2]))[0]["guessed"].sum(axis=1).tolist() == [1, 0]


def test_the_keys_are_in_one_order_everywhere():
    env = new_env()
    for keyed in env.single_observation_space, env.observation_space, env.reset()[0]:
        assert list(keyed.keys()) == ["pattern", "guessed", "mistakes"]


def test_through_gymnasiums_wrappers():
    flat = wrappers.vector.FlattenObservation(new_env())
    env = wrappers.vector.DictInfoToList(wrappers.vector.RecordEpisodeStatistics(flat))
    seen, infos = env.reset(seed=0)
    env.action_space.seed(0)
    episodes = []
    for _ in range(40):
        actions = env.action_space.sample(mask=tuple(info["action_mask"] for info in infos))
        seen, rewards, ended, _, infos = env.step(actions)
        assert seen in env.observation_space
        assert ["episode" in info for info in infos] == ended.tolist()
        episodes += [
            (i["episode"]["r"], r) for i, r in zip(infos, rewards, strict=True) if "episode" in i
        ]
    assert set(episodes) == {(0, 0), (1, 1)}
    env.close()


@pytest.mark.parametrize("actions", [[0], [0, -1], [0, 99], [0.5, 1], [0, [1]], None, "ab"])
def test_a_bad_action_is_refused(actions):
    env = new_env(2)
    env.reset()
    with pytest.raises(gh.InputError, match="2 whole numbers"):
        env.step(actions)


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": "12"},
        {"seed": [0, 1]},
        {"options": {"mask": [True, True]}},
        {"options": {"reset_mask": [1, 0]}},
        {"options": "reset_mask"},
    ],
)
def test_a_bad_seed_or_option_is_refused(arguments):
    with pytest.raises(gh.InputError, match=r"seed|reset_mask"):
        new_env(2).reset(**arguments)


class OnDevice(np.lib.mixins.NDArrayOperatorsMixin):
    """As strict as CuPy's arrays: it never turns into NumPy's, and never mixes with them."""

    def __init__(self, values):
        self._values = values

    def __array__(self, *_, **__):
        raise TypeError("a device array was used on the host")

    def __array_ufunc__(self, function, method, *arguments, **options):
        return on_device(getattr(function, method))(*arguments, **options)

    def __array_function__(self, function, types, arguments, options):
        return on_device(function)(*arguments, **options)

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        found = getattr(self._values, name)
        return on_device(found) if callable(found) else found

    def __getitem__(self, where):
        return on_device(self._values.__getitem__)(where)

    def __setitem__(self, where, values):
        on_device(self._values.__setitem__)(where, values)

    def __len__(self):
        return len(self._values)

    def get(self):
        return self._values


def on_device(function):
    def inner(value):
        assert not isinstance(value, np.ndarray), "a host array was used on the device"
        if isinstance(value, tuple):
            return tuple(map(inner, value))
        return value._values if isinstance(value, OnDevice) else value

    def outer(value):
        if isinstance(value, tuple):
            return tuple(map(outer, value))
        return OnDevice(value) if isinstance(value, np.ndarray) else value

    def call(*arguments, **options):
        return outer(function(*inner(arguments), **{k: inner(v) for k, v in options.items()}))

    return call


def test_on_a_stand_in_for_cupy_every_array_stays_on_the_device(monkeypatch):
    names = "zeros", "ones", "flatnonzero"
    cupy = SimpleNamespace(**{name: on_device(getattr(np, name)) for name in names})
    cupy.asarray = lambda v: v if isinstance(v, OnDevice) else OnDevice(np.array(v))
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    monkeypatch.setattr(hangman, "why_no_gpu", lambda: None)
    options = {"miss_reward": -1, "max_episode_steps": 11}
    found = rollout(new_env(device="cuda", **options), 5, to_host=lambda array: array.get())
    np.testing.assert_array_equal(found, rollout(new_env(**options), 5))


@pytest.mark.parametrize(("name", "value"), [("device", "auto"), ("max_episode_steps", 0)])
def test_a_bad_keyword_is_refused(name, value):
    with pytest.raises(gh.InputError, match=name):
        new_env(**{name: value})


def test_without_a_gpu_cuda_says_why(monkeypatch):
    monkeypatch.setattr(hangman, "why_no_gpu", lambda: "no driver")
    with pytest.raises(gh.HangmanError, match="no driver"):
        new_env(device="cuda")


@pytest.mark.gpu
@pytest.mark.skipif(bool(why_no_gpu()), reason=str(why_no_gpu()))
def test_on_a_real_gpu():
    found = rollout(new_env(device="cuda"), 5, to_host=lambda array: array.get())
    np.testing.assert_array_equal(found, rollout(new_env(), 5))
