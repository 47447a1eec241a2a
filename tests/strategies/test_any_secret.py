"""Weights, unlisted secrets and phrases, held to the plain one-game-at-a-time player."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import gpu_hangman as gh
from gpu_hangman.strategies.plain_player import PlainPlayer
from gpu_hangman.strategies.registry import BUILT_IN
from parity import assert_plays_any_secret, small_game, weighted_list

WORDS = ["bill", "fill", "hill", "jazz", "star", "wars", "man", "don", "to", "go"]


@pytest.mark.parametrize("deduction", ["full", "loose"])
@pytest.mark.parametrize("strategy", [*PlainPlayer.STRATEGIES, "order:qeb"])
def test_every_game_is_the_plain_players(strategy, deduction):
    for seed in range(6):
        words, secrets, weights = small_game(seed)
        rules = {"strategy": strategy, "deduction": deduction, "seed": seed, "unlisted": "play"}
        listed, plain = (
            weighted_list(words, weights),
            PlainPlayer(words, strategy, deduction, seed, weights),
        )
        table = gh.simulate(listed, only=secrets, games=4, **rules)
        assert sorted(table["word"]) == secrets
        for secret, games, histogram in table.select("word", "games", "histogram").rows():
            expected = plain.histogram(secret, range(games))
            assert histogram == expected + [0] * (len(histogram) - len(expected)), (seed, secret)
        secret = next(secret for secret in secrets if secret not in words)
        turns = gh.explain(listed, secret, game=3, **rules).turns
        assert [turn.guess for turn in turns] == plain.guesses(secret, 3)
        assert turns[-1].revealed == secret


@pytest.mark.parametrize("deduction", ["full", "loose"])
@pytest.mark.parametrize("backend", ["numpy", "numba"])
def test_person_plays_any_secret_with_its_extra_weight(backend, deduction):
    assert_plays_any_secret(backend, "person", deduction, seeds=16)


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_every_strategy_plays_any_secret_whatever_is_played_beside_it(strategy):
    secrets = ["jazz", "gill", "star wars", "don't", "q"]
    options = {"strategy": strategy, "unlisted": "play", "games": 3}
    table = gh.simulate(WORDS, only=secrets, **options)
    for word, games, histogram in table.select("word", "games", "histogram").rows():
        played = [
            gh.explain(WORDS, word, strategy=strategy, unlisted="play", game=g)
            for g in range(games)
        ]
        assert [sum(p.mistakes == k for p in played) for k in range(len(histogram))] == histogram
        assert all(len({t.guess for t in game.turns}) == len(game.turns) for game in played)


@pytest.mark.parametrize("backend", ["numpy", "numba"])
@pytest.mark.parametrize("strategy", PlainPlayer.STRATEGIES)
def test_equal_weights_give_the_unweighted_table(common, strategy, backend):
    words = common.of_length(3).to_list()
    options = {"strategy": strategy, "backend": backend, "games": 5}
    weighted = gh.load_words(words, weights=dict.fromkeys(words, 2.5))
    assert_frame_equal(
        gh.simulate(weighted, **options), gh.simulate(words, **options), check_exact=True
    )


def test_a_wrong_last_candidate_costs_mistakes_and_then_the_commonest_letters_are_tried():
    game = gh.explain(["cat", "zoo", "to", "go"], "zot", strategy="alphabetical", unlisted="play")
    assert ("".join(turn.guess for turn in game.turns), game.mistakes) == ("aotcgz", 3)


def test_exact_figures_follow_the_weights():
    weighted = gh.load_words(["bill", "fill", "hill"], weights={"bill": 1, "fill": 1, "hill": 5})
    table = gh.simulate(weighted, exact=True)
    assert dict(table.select("word", "mean_mistakes").rows()) == {
        "bill": 1.5,
        "fill": 1.5,
        "hill": 0,
    }


def test_skipped_and_refused_secrets_name_the_option(cli, caplog):
    assert gh.simulate(WORDS, secrets=["jazz", "gill", "star wars"])["word"].to_list() == ["jazz"]
    assert caplog.text.count("`unlisted='play'`") == 2
    for command in (["simulate", "jazzz"], ["simulate", "Star Wars"], ["explain", "jazzz"]):
        result = cli(*command, "--words", "common")
        assert (result.exit_code, "--unlisted play" in result.stderr) == (2, True)
    with pytest.raises(gh.InputError, match="`unlisted='play'`"):
        gh.simulate(WORDS, secrets=["gill"])


def test_a_phrase_is_spelled_counted_and_played_beside_compiled_words():
    summaries, secrets = [], ["Star  Wars", "don’t", "jazz", "tó"]
    table = gh.simulate(
        WORDS,
        only=secrets,
        unlisted="play",
        games=10**5,
        sort="word",
        on_summary=summaries.append,
        length="2-8",
        strategy="alphabetical",
    )
    assert table.select("word", "length").rows() == [
        ("don't", 4),
        ("jazz", 4),
        ("star wars", 8),
        ("tó", 2),
    ]
    assert gh.explain(WORDS, "tó", unlisted="play").turns[-1].revealed == "to"
    with pytest.raises(gh.InputError, match="numba back end cannot play unlisted"):
        gh.simulate(WORDS, only=secrets, unlisted="play", backend="numba")
    with pytest.raises(gh.InputError, match="cuda back end cannot play the strategy ngram"):
        gh.simulate(WORDS, strategy="ngram", backend="cuda")


def test_exclude_takes_any_list_and_leaves_the_guessers_alone(caplog):
    caplog.set_level("INFO")
    table = gh.simulate(WORDS, exclude=["Bill", "wars"])
    assert table.equals(gh.simulate(WORDS).filter(~pl.col("word").is_in(["bill", "wars"])))
    assert "Left out 2 secrets" in caplog.text
    phrases = gh.simulate(WORDS, secrets=["star wars", "go to"], unlisted="play", exclude=["wars"])
    assert phrases["word"].to_list() == ["go to"]


def test_weights_and_phrases_reach_shards_and_checkpoints(tmp_path):
    weights = {word: place + 1 for place, word in enumerate(WORDS)}
    words, other = (gh.load_words(WORDS, weights=weights | change) for change in ({}, {"go": 99}))
    options = {"secrets": [*WORDS, "star wars", "q"], "unlisted": "play", "strategy": "human"}
    whole = gh.simulate(words, checkpoint=tmp_path / "saved", **options)
    assert gh.simulate(words, checkpoint=tmp_path / "saved", **options).equals(whole)
    shards = [tmp_path / f"{number}.parquet" for number in (1, 2)]
    for number, path in enumerate(shards, start=1):
        gh.simulate(words, shard=(number, 2), output=path, **options)
    assert gh.merge(shards).equals(whole)

    gh.simulate(other, shard=(2, 2), output=shards[1], **options)
    with pytest.raises(gh.InputError, match="other weights"):
        gh.merge(shards)
    with pytest.raises(gh.InputError, match="other weights"):
        gh.simulate(WORDS, checkpoint=tmp_path / "saved", **options)


@pytest.mark.parametrize("command", ["simulate --unlisted play", "grade"])
def test_titles_with_digits_and_signs_are_played(cli, command):
    titles = ["Otters, Inc.", "Harbour: The Return", "Salt & Thunder", "Who Took It?", "R2-D2"]
    options = "--words", "common", "--secrets", "-", "--games", 2, "--backend", "numpy", "-o", "-"
    shown = cli(*command.split(), *options, input="\n".join(titles))
    assert sorted(pl.read_csv(shown.stdout.encode())["word"]) == sorted(map(str.lower, titles))


def test_digits_and_signs_are_shown_from_the_start_and_cost_nothing():
    game = gh.explain(WORDS, "Star2, Wars!", strategy="alphabetical", unlisted="play")
    assert game.turns[0].pattern == "____2, ____!"
    plain = gh.explain(WORDS, "star wars", strategy="alphabetical", unlisted="play")
    assert [turn.guess for turn in game.turns] == [turn.guess for turn in plain.turns]
