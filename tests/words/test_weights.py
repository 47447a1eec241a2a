"""Weights from a column, from a mapping and from wordfreq."""

import json
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from list_files import parquet, workbook

import gpu_hangman as gh
from gpu_hangman.core.board import MAX_TOTAL_WEIGHT

COUNTS = {"rock": 40, "jazz": 7, "blue": 1200, "folk": 3, "soul": 19}
PAIRS = [list(pair) for pair in COUNTS.items()]
RECORDS = [{"word": word, "count": count} for word, count in PAIRS]
COLUMNS = {"word": list(COUNTS), "count": list(COUNTS.values())}


def weights_of(source, weights="count", **options):
    words = gh.load_words(source, weights=weights, **options)
    return dict(
        zip(words, [1] * len(words) if words.weights is None else words.weights, strict=True)
    )


def lines(template, top="", pairs=PAIRS):
    return top + "".join(template.format(*pair, n=n) + "\n" for n, pair in enumerate(pairs, 1))


@pytest.fixture
def weigh(write):
    """The weights that some numbers give, written one a row."""

    def weights(*numbers):
        text = lines("{}\t{}", "word\tcount\n", zip("abcdefg", numbers, strict=False))
        return list(weights_of(write(text)).values())

    return weights


@pytest.mark.parametrize(
    ("content", "number"),
    [
        (lines("{} {}"), 2),
        (lines("{} {}", "word count\n"), 2),
        (lines("{} {}", "# by us\nOur word list\n\n") + "ice cream 12\n1990 4\nx-ray n/a\n", 2),
        (lines("{}: {}"), 2),
        (lines("{}={}"), 2),
        (lines("{} - {}"), 2),
        (lines("{} ({})"), 2),
        (lines("- {} {}"), 2),
        (lines("{:12}{:6}"), 2),
        (lines("{1:7} {0}"), 1),
        (lines("{n}. {} {}"), 3),
        (lines("{} noun {}"), 3),
        (lines("{},{}"), 2),
        (lines("{},{}", "Word,Count\n") + "Total,1269\n", 2),
        (lines("{n};{1};{0}", "My list;;\n;;\nrank;count;word\n"), 2),
        (lines('"{}","two\nlines","{}"', "word,hint,count\n"), 3),
        (lines("| {} | {} |", "| word | count |\n|---|---|\n"), 3),
        (json.dumps(COUNTS), 2),
        (json.dumps({"name": "mine", "words": COUNTS}), 2),
        (json.dumps(RECORDS), 2),
        (json.dumps({"Old": RECORDS[:2], "New": RECORDS[2:]}), 2),
        (json.dumps(PAIRS), 2),
        (json.dumps({"words": PAIRS}), 2),
        (json.dumps(COLUMNS), 2),
        (json.dumps({w: {"pos": "noun", "count": n} for w, n in PAIRS}), 3),
        (json.dumps([{w: n} for w, n in PAIRS]), 2),
        ("\n".join(map(json.dumps, RECORDS)), 2),
        (f"bank = {COUNTS}", 2),
        (lines("INSERT INTO t (word, count) VALUES ('{}', {});"), 2),
        (parquet(**COLUMNS), 2),
        (workbook(One=[["word", "count"], *PAIRS]), 2),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_column_by_name_or_number(write, content, number):
    path = write(content)
    named, numbered = (gh.load_words(path, weights=column) for column in ("count", number))
    assert dict(zip(numbered, numbered.weights, strict=True)) == COUNTS
    assert (named.weights_digest, named.reading.weights.lower()) == (
        numbered.weights_digest,
        "count",
    )
    assert list(gh.load_words(path)) == list(named) == sorted(COUNTS)


@pytest.mark.parametrize(
    "source", [COUNTS, COLUMNS, pl.DataFrame(COLUMNS), pl.LazyFrame(COLUMNS)], ids=type
)
def test_a_column_of_something_in_memory(source):
    assert weights_of(source) == weights_of(source, 2) == COUNTS


def test_the_published_counts(shared):
    path = shared / "wordlists" / "frequent-counts.txt"
    counts = {word: int(n) for word, n in map(str.split, path.read_text().splitlines())}
    assert weights_of(path) == counts


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        (["0.5", "0.125", "2"], [4, 1, 16]),
        (["0,5", "0,125", "2"], [4, 1, 16]),
        (["1e-12", "2.5E-11", ".0000000000003e1"], [1, 25, 3]),
        (["12.5%", "50 %", "0.25"], [1, 4, 2]),
        (["1,234,567", "1,234", "5"], [1234567, 1234, 5]),
        (["1.234.567", "1.234", "5"], [1234567, 1234, 5]),
        (["1,234.5", "1,234", "1"], [2469, 2468, 2]),
        (["1.234,5", "1.234", "1"], [2469, 2468, 2]),
        (["1 234", "1\u202f235", "1'236", "+７"], [1234, 1235, 1236, 7]),
        (["1.234", "2.001"], [1234, 2001]),
        (["1.2340", "2"], [617, 1000]),
        (["12.0", "5.0"], [12, 5]),
        ([2**39 + 1, 2**38], [2**39 + 1, 2**38]),
        ([10**30, 3 * 10**30], [1, 3]),
        ([0, 3, 6], [1, 1000, 2000]),
        (["-0.0", "0.3"], [1, 1000]),
    ],
)
def test_numbers_keep_their_proportions_exactly(weigh, caplog, numbers, expected):
    assert weigh(*numbers) == expected
    assert not caplog.text


@pytest.mark.parametrize("numbers", [(10**30, 10**29, 1), ("1e300", "1e299", "1e-300")])
def test_too_wide_a_range_is_scaled_down_with_a_notice(weigh, caplog, numbers):
    large, tenth, least = weigh(*numbers)
    assert 0.99 * MAX_TOTAL_WEIGHT < large + tenth + least <= MAX_TOTAL_WEIGHT
    assert (round(large / tenth, 9), least) == (10, 1)
    assert "scaled" in caplog.text


def test_random_decimals_and_repeats_against_fractions(write):
    chance = random.Random(0)
    pairs = [
        (chance.choice(["Été", "ete", "ÉTÉ", "cat", "Cat", "dog"]), f"{chance.random() * 9:.5f}")
        for _ in range(50)
    ]
    totals = dict.fromkeys(["ete", "cat", "dog"], Fraction())
    for word, number in pairs:
        totals[word.lower().replace("é", "e")] += Fraction(number)
    found = weights_of(write(lines("{},{}", "word,count\n", pairs)), strip_accents=True)
    assert len({totals[word] / int(found[word]) for word in totals}) == 1


@pytest.mark.parametrize("number", ["", "-3", "NaN", "inf", "many", "1.2.3"])
@pytest.mark.parametrize("template", ["{} {}", "{},{}", "{}\t{}"])
def test_a_bad_weight_names_its_line(refusal, number, template):
    text = lines(template, "# ours\n\n", [*PAIRS, ("Punk", number), ("ska", "-1")])
    message = refusal(text, weights=2)
    assert 'line 8 ("Punk")' in message
    assert (f'the weight "{number}"' if number else "no weight") in message


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (lines("{} {}", "punk\n"), 'line 1 ("punk")'),
        (lines("{},{}", "punk,-1\n"), 'line 1 ("punk")'),
        (lines('{},"a\nb",{}', "word,hint,count\n") + "punk,c\n", 'line 12 ("punk")'),
        (workbook(One=[[], ["word", "count"], *PAIRS, [], ["punk", True]]), 'row 9 ("punk")'),
        (parquet(word=["jazz", "punk"], count=[1, None]), 'item 2 ("punk")'),
        (parquet(word=["jazz", "punk"], count=[1.0, float("nan")]), 'item 2 ("punk")'),
        (json.dumps([*RECORDS, {"word": "punk"}]), 'item 6 ("punk")'),
        (json.dumps(COUNTS | {"punk": None}), 'the key "punk"'),
        (json.dumps(COUNTS | {"punk": True}), 'the key "punk"'),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_weight_names_its_place_in_any_format(refusal, content, place):
    assert place in refusal(content, weights="count")


def test_no_silent_guess_between_a_thousand_and_one(write, refusal):
    assert 'line 2 ("b") has the weight "1.234". That may be' in refusal("a 5\nb 1.234", weights=2)
    assert "may be a decimal" in refusal(workbook(One=[["a", 5], ["b", "1.234"]]), weights=2)
    assert "line 3" in refusal("a 0.5\nb 0.25\nc 0,5\n", weights=2)
    for split in ("a,5\nb,1,234\n", "word,n\na,2,000\nb,1,234\n"):
        assert "a cell too many" in refusal(split, weights=2)
    for typed in ('{"a": 5, "b": 1.234}', workbook(One=[["a", 5], ["b", 1.234]])):
        assert weights_of(write(typed), 2) == {"a": 2500, "b": 617}


def test_whole_numbers_beside_it_make_a_comma_one_between_thousands(write, caplog):
    path = write('word,count\njazz,"4,210"\nrock,955\nblue,12\n', "a.csv")
    assert weights_of(path) == {"jazz": 4210, "rock": 955, "blue": 12}
    assert "4,210 as 4210" in caplog.text


def test_a_workbook_keeps_its_small_and_large_numbers(write):
    assert weights_of(write(workbook(One=[["a", 1e-12], ["b", 3e-12]])), 2) == {"a": 1, "b": 3}
    assert weights_of(write(workbook(One=[["a", 1e20], ["b", 3e20]])), 2) == {"a": 1, "b": 3}


def test_weights_that_are_not_there(refusal):
    assert "every weight is zero" in refusal("cat 0\ndog 0\n", weights=2)
    assert "no usable word" in refusal("", weights=2)
    assert "Give --weights frequency" in refusal("cat\ndog\n", weights=2)
    assert "Give --weights n." in refusal("word,n\ncat,1\ndog,2\n", weights="count")
    assert "has its words in column" in refusal("cat 1\ndog 2\n", weights=1)
    assert "no one column" in refusal("cat 1 5\ndog 2 6\n", weights="count")
    with pytest.raises(gh.InputError, match="no columns"):
        gh.load_words("common", weights=2)


def test_a_mapping_of_weights():
    given = {"Été": np.int8(1), "ete": Decimal("0.5"), "cat": Fraction(1, 4), "spare": "ignored"}
    assert weights_of(["été", "cat", "cat"], given, strip_accents=True) == {"cat": 1, "ete": 6}
    for bad, cause in (
        ({"cat": 1}, 'the key "dog"'),
        ({"cat": 1, "dog": -1}, 'the key "dog".*-1'),
        ({"cat": 1, "dog": True}, "finite number"),
        ({"cat": 1, 2: 1}, "must be words"),
    ):
        with pytest.raises(gh.InputError, match=cause):
            gh.load_words(["cat", "dog"], weights=bad)


def test_frequencies_are_wordfreqs(caplog):
    from wordfreq import word_frequency

    found = weights_of(["the", "straße", "syzygy", "qqxqq"], "frequency")
    for word in ("straße", "syzygy"):
        ratio = word_frequency(word, "en") / word_frequency("the", "en")
        assert found[word] / found["the"] == pytest.approx(ratio, rel=0.02)
    assert found["syzygy"] == 1000 * found["qqxqq"]
    assert 'lacks 1 of the 4 words, such as "qqxqq"' in caplog.text


@pytest.mark.parametrize("strip_accents", [False, True])
@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("el", "λόγος θάλασσα πρωτεΐνη"),
        ("da", "smør blåbær"),
        ("TR", "IŞIK İNCİ KAPI"),
        ("sr-RS", "љубав кућа"),
        ("ro", "acelaşi țară"),
    ],
)
def test_frequencies_are_found_however_wordfreq_spells(caplog, language, words, strip_accents):
    found = weights_of(words.split(), "frequency", language=language, strip_accents=strip_accents)
    assert len(set(found.values())) == len(words.split())
    assert not caplog.text


def test_frequency_and_its_language_are_checked():
    with pytest.raises(gh.InputError, match=r'no language "xx".* de, el, en,'):
        gh.load_words(["cat"], weights="frequency", language="xx")
    with pytest.raises(gh.InputError, match="none of its words"):
        gh.load_words(["qqxqq"], weights="frequency")
    with pytest.raises(gh.InputError, match="a code such as en"):
        gh.load_words(["cat"], language="French")


@pytest.mark.parametrize("name", ["frequency", "familiarity"])
def test_a_column_named_as_wordfreqs_weights_is_chosen_by_its_capital(write, caplog, name):
    table = write(f"word,{name}\nthe,1\njazz,2\n")
    assert gh.load_words(table, weights=name).reading.weights == f"{name} (en)"
    assert f"give --weights {name.title()}" in caplog.text
    assert weights_of(table, name.title()) == {"the": 1, "jazz": 2}
