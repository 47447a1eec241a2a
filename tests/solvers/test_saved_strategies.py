import json
from pathlib import Path

import polars as pl
import pytest

import gpu_hangman as gh
from gpu_hangman.strategies import saved
from solver_oracle import small_list

STORED = Path(__file__).parent / "format-1"
WORDS = ["bill", "fill", "hill", "ball", "fall", "jazz", "to", "go"]


@pytest.mark.parametrize("lives", [None, 2])
def test_the_simulator_finds_the_loss_that_optimal_claims(lives, tmp_path):
    for seed in range(20):
        weights = small_list(seed, 40)
        words = gh.load_words(weights, weights=2)
        claimed = gh.optimal(words, lives=lives, save=tmp_path / "best.json")["upper"][0]
        table = gh.simulate(words, strategy=str(tmp_path / "best.json"), lives=2)
        losses = table.select("word", "loss_2" if lives else "mean_mistakes").rows()
        played = sum(weights[word] * loss for word, loss in losses) / sum(weights.values())
        assert played == pytest.approx(claimed), seed


def test_no_word_beats_the_equilibriums_guesser(common, tmp_path):
    words = list(common.of_length(3))[::8]
    found = gh.equilibrium(words, lives=4, gap=0.03, save=tmp_path / "mixed.json")
    table = gh.simulate(words, strategy=tmp_path / "mixed.json", games=2000, lives=4)
    assert table["loss_4"].max() == pytest.approx(found.upper, abs=0.045)  # four standard errors
    against_mix = table.join(found.table, on="word").select(pl.col("loss_4").dot("chance")).item()
    assert found.lower - 0.01 < against_mix < found.upper + 0.01


def test_explain_plays_a_saved_strategy(cli, tmp_path):
    (listed := tmp_path / "list.txt").write_text("\n".join(WORDS))
    first = gh.optimal(listed, save=tmp_path / "best.json")["first_letter"][-1]
    game = gh.explain(listed, "hill", strategy=str(tmp_path / "best.json"))
    assert game.turns[0].guess == first
    result = cli("explain", "hill", "--words", listed, "--strategy", tmp_path / "best.json")
    assert result.exit_code == 0


def test_files_of_format_1_still_play():
    words = STORED / "words.txt"
    for name in ("optimal", "equilibrium"):
        table = gh.simulate(words, strategy=STORED / f"{name}.json", games=50).drop("histogram")
        assert table.equals(pl.read_csv(STORED / f"{name}.csv"))


def _resorted(text, reverse):
    def in_order(pairs):
        return dict(sorted(pairs, reverse=reverse))

    return json.dumps(json.loads(text, object_pairs_hook=in_order))


@pytest.mark.parametrize("reverse", [False, True])
def test_a_file_whose_keys_were_re_sorted_is_the_same_strategy(tmp_path, caplog, reverse):
    words, path = gh.load_words([*WORDS, "dictionary"]), tmp_path / "best.json"
    gh.optimal(words, save=path)
    plans, digest = saved.read_plans(path, words)
    path.write_text(_resorted(path.read_text(), reverse))
    again, same = saved.read_plans(path, words)
    assert (list(again), same) == ([2, 4, 10], digest)
    assert again[4].letter.tolist() == plans[4].letter.tolist()
    assert "checksum" not in caplog.text


def test_an_older_file_whose_keys_were_re_sorted_plays_with_a_warning(tmp_path, caplog):
    path = tmp_path / "edited.json"
    path.write_text(_resorted((STORED / "equilibrium.json").read_text(), False))
    table = gh.simulate(STORED / "words.txt", strategy=path, games=50).drop("histogram")
    assert table.equals(pl.read_csv(STORED / "equilibrium.csv"))
    assert "checksum cannot be checked" in caplog.text


def _resealed(change):
    def damage(text):
        record = json.loads(text)
        del record["checksum"]
        change(record)
        return json.dumps(record | {"checksum": saved._checksum(record)})

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged or cut short"),
        (lambda text: text.replace('["', '["x', 1), "checksum is wrong"),
        (lambda text: '["bill"]', "not a strategy"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer format"),
        (lambda text: _resorted(text, True).replace('["', '["x', 1), "checksum is wrong"),
        (_resealed(lambda record: record.update(lengths={"65": [[["l", 1, {}]]]})), "65 letters"),
        (_resealed(lambda record: record.update(lengths={"0": []})), "0 letters"),
        (_resealed(lambda record: record.update(words_sha256="0")), "another word list"),
        (_resealed(lambda record: record.update(lengths={"4": [[["l", 1, {"": 0}]]]})), "leads"),
        (_resealed(lambda record: record.update(lengths={"4": [[["é", 1, {}]]]})), "no sense"),
        (_resealed(lambda record: record.update(lengths={"4": [[["l", 0, {}]]]})), "odds of 0"),
    ],
)
def test_a_bad_file_is_refused_by_name(damage, message, tmp_path):
    gh.optimal(WORDS, save=(path := tmp_path / "best.json"))
    path.write_text(damage(path.read_text()))
    with pytest.raises(gh.InputError, match=f"best.json.*{message}"):
        gh.simulate(WORDS, strategy=str(path))


def test_only_the_saved_lengths_are_played(tmp_path):
    gh.optimal(WORDS, length=2, save=(path := tmp_path / "best.json"))
    assert sorted(gh.simulate(WORDS, strategy=path)["word"]) == ["go", "to"]
    with pytest.raises(gh.InputError, match=r"best\.json"):
        gh.simulate(WORDS, only="jazz", strategy=path)
