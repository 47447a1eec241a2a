"""Lines and tables, written in the many ways that people write them."""

import random
from pathlib import Path

import pytest
from list_files import zipped

import gpu_hangman as gh

SAMPLES = Path(__file__).parent / "samples"
# Out of order, and with words that readers take for headers, nulls and booleans.
WORDS = ["rock", "na", "jazz", "word", "true", "blue", "null", "days", "term", "grey", "count"]
SORTED = sorted(WORDS)


def lines(template, top="", words=WORDS):
    """One line a word. {w} is the word, {W} in capitals, {n} its number, {p} a part of speech."""
    return top + "".join(
        template.format(w=w, W=w.upper(), C=w.title(), n=n, p=("noun", "verb", "adj")[n % 3]) + "\n"
        for n, w in enumerate(words, 1)
    )


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("english/*")), ids=lambda path: path.name)
def test_english_samples(path):
    assert list(gh.load_words(path)) == (SAMPLES / "english.expected").read_text().split()


@pytest.mark.parametrize("expected", sorted(SAMPLES.glob("other/*.expected")), ids=lambda p: p.stem)
def test_samples_in_other_languages(expected):
    assert list(gh.load_words(expected.with_suffix(""))) == expected.read_text("utf-8").split()


LINES = [
    ("{w}", ""),
    ("{w}\r", ""),
    ("{w}\r\r", ""),
    ("\t{w}\t", ""),
    ("{w}\n", ""),
    ("{w}\xa0", ""),
    ("{w}\0\0\0", ""),
    ('"{w}"', ""),
    ('"{w}",', ""),
    ("'{w}',", ""),
    ("{w},", ""),
    ("{w};", ""),
    ("{w}  # number {n}", ""),
    ("{w}", "Animals\n\n"),
    ("{w}", "ANIMALS\n=======\n"),
    ("{W}", "Spelling\n\n"),
    ("{w}", "Word\n"),
    ("{w}", "11\n"),
    ("{w}", "// one\n; two\n% three\n"),
    ("{w}", "[Animals]\n"),
    ("{n}. {w}", ""),
    ("{n}.{w}", ""),
    ("{n}) {C}", "Spelling\n"),
    ("({n}) {w}", ""),
    ("{n}: {w}", ""),
    ("{n} - {w}", ""),
    ("#{n} {w}", ""),
    ("{n}.\t{w}", ""),
    ("   {n}00 {w}", ""),
    ("{n},200 {w}", ""),
    ("{n}. {w} - a thing, or {p}", "Week 3 spelling\n\n"),
    ("{n} {w} {n}00 {p}", ""),
    ("{n} {w} {p} {n}00", "rank word pos count\n"),
    ("- {w}", "words:\n"),
    ("* {w}", "# Words\n\n"),
    ("• {C}", ""),
    ("{w} {n}", "word count\n"),
    ("{w} {n},000", ""),
    ("{w} -0.{n}", ""),
    ("{w} ({n})", ""),
    ("{w}:{n}", ""),
    ("{w} = {n}", ""),
    ("{w} {p} {n}", ""),
    ("{w:12}{n:6}  {p}", ""),
    ("{w}: a thing, more or less", ""),
    ("{w}: a thing, {w}ish", ""),
    ("{w}: a thing", "Source: Webster\n\n"),
    ("{C}: A thing; a {p}.", ""),
    ("{w} - a thing", "Glossary\n\n"),
    ("{w} – a thing", ""),
    ("{w}—a thing", ""),
    ("{w} = thing", ""),
    ("{w} (n.) a thing", ""),
    ("{w} [{p}]", ""),
    ("{w} /wɜːd/ a thing", ""),
    ("{W} a thing, {w}ish", ""),
    ("{W} A thing [n -S]", ""),
    ("{W}\t(Scots) a thing, or two [n]", "Club words (2019), with definitions.\n\n"),
    ("{W}  W ER1 D", ";;; pronunciations\n"),
    ("{w}, a thing, or two", ""),
    ("{w}/SM", ""),
    ("{w}/S.() po:nom is:fem", "11\n"),
    ("{w}/12,7\t{n}", "11\n"),
]
TABLES = [
    ("{w},{n}", ""),
    ("{n},{w}", ""),
    ("{n},{p},{w}", ""),
    ("{w},{n}", "word,count\n"),
    ("{w},{n}", "sep=,\nword,count\n"),
    ("{n},{w}", "#,word\n"),
    ("{n},{w}", ",word\n"),
    ("{n},{w},{p}", "id,thing,kind\n"),
    ("{n};{w};0,{n}", "Rang;Wort;Häufigkeit\n"),
    ("{n};{w};0,{n}", "Nr;Ausdruck;Anteil\n"),
    ("{w}ish\t{w}", "перевод\tслово\n"),
    ("{w}ish,{w}", "lemma,word\n"),
    ("\t{w}\t{n}", "\tword\tn\n"),
    ("{w}|{n}", ""),
    ("| {n} | {w} |", "| No | Word |\n|---|:---|\n"),
    ('"{w}", "a thing, or ""two"""', '"term", "definition"\n'),
    ('"a thing, {n}",{w}', ""),
    ("a thing called {n},{w}", "clue,answer\n"),
    ('{w},"a thing\nthat\nruns on"', "word,definition\n"),
    ('{w}\t{n}" of a thing', ""),
    ('{w}\t"a thing', ""),
    ("{w},{p}", "Animal,Kind\n"),
    ("{w},animals", "name,group\n"),
    ("{w},{n},,", "My list,,,\n,,,\nword,count,,\n"),
    ("{w},{n}", "Exported,2024-01-01\nRows,11\n\nword,count\n"),
    ("{w},{n}", "word,count\n(text),(per million)\n"),
    ("{w},{n},{n}", "Entry,Use,Use\nword,spoken,written\n"),
    ("#f{n},{w}", "#N/A,word\n"),
    ("{w},{n}\n,", "word,count\n"),
]


@pytest.mark.parametrize(("template", "top"), LINES)
def test_lines(read, template, top):
    assert read(lines(template, top)) == SORTED


@pytest.mark.parametrize("name", ["list.csv", "list.txt"])
@pytest.mark.parametrize(("template", "top"), TABLES)
def test_tables(read, template, top, name):
    assert read(lines(template, top), name) == SORTED


@pytest.mark.parametrize("seed", range(30))
def test_any_layout_at_any_size(read, seed):
    chance = random.Random(seed)
    size = chance.choice([3, 5, 40, 1500])
    words = ["".join(chance.choices("bcdfgéñ", k=chance.randint(5, 9))) for _ in range(size)]
    template, top = chance.choice([*LINES, *TABLES[:16]])
    text = lines(template, top, words).replace("\r", "").replace("\n", chance.choice("\n\r"))
    assert read(text) == sorted(set(words)), (template, top)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " | "])
def test_words_on_one_line(read, separator):
    assert read(separator.join(WORDS)) == SORTED


def test_a_dictionary_on_one_line_between_spaces(read, common):
    assert read(" ".join(common)) == list(common)


@pytest.mark.parametrize("separator", [", ", ",", "; ", " | "])
def test_words_wrapped_into_rows_in_any_order(read, separator):
    for words in (WORDS, SORTED):
        rows = [separator.join(words[n : n + 4]) for n in range(0, len(words), 4)]
        assert read("\n".join(rows)) == SORTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jazz", "jazz"),
        ("word", "word"),
        ("a\nI\n", "a i"),
        ("cat,dog", "cat dog"),
        ("jazz 12", "jazz"),
        ("1. jazz", "jazz"),
        ("word,count\njazz,1\n", "jazz"),
        ("word,5\njazz,1\n", "jazz word"),
        ("and/or\njazz\n", "jazz"),
        ("2\nand/or\njazz\nrock\n", "jazz rock"),
        ("AC/DC\nTCP/IP\nJAZZ\n", "jazz"),
        ("ice cream\njazz\n", "jazz"),
        ("catch 22\njazz\nrock\n", "catch jazz rock"),
        ("TV set\nCD player\njazz\nrock\n", "jazz rock"),
        ("jazz\n\nrock\nblue\ndays\n", "blue days jazz rock"),
        ("Paris\njazz\nrock\n", "jazz paris rock"),
        ("ice cream: a dessert\njazz: music\nrock: stone\nblue\n", "blue jazz rock"),
        ("ICE CREAM a dessert\nJAZZ loud music\nROCK a stone\n", "jazz rock"),
        ("ice cream 12\njazz 11\nrock 10\n", "jazz rock"),
        ("jazz,n/a\nrock,2\nblue,3\ndays,4\n", "blue days jazz rock"),
        ('jazz\t9\n"\t8\nrock\t7\nblue\t6\n"\t5\n', "blue jazz rock"),
        ('jazz\t9\n"\t8\nrock\t7\n', "jazz rock"),
        ("Pets:\ncat\n\nFruit:\nfig\n", "cat fig"),
        ("A cappella\nA priori\nI am\njazz\n", "jazz"),
        ("term,12\ncat,\ndog,3\n", "cat dog term"),
        ("yes, please\njazz\nrock\nblue\n", "blue jazz please rock yes"),
    ],
)
def test_small_lists_that_resemble_other_shapes(read, text, expected):
    assert read(text) == expected.split()


def test_a_list_that_is_mostly_phrases_gives_only_its_words(read, caplog):
    assert read(lines("{w}ing of it\n{w}ed up\nto {w}\n{w}")) == SORTED
    assert "Skipped 33 entries" in caplog.text


def test_word_heads_a_csv_file_but_is_a_word_in_a_plain_list(read, caplog):
    text = "word\njazz\nrock\n"
    assert read(text, "list.csv") == read(text, column="word") == ["jazz", "rock"]
    assert not caplog.text
    assert read(text) == ["jazz", "rock", "word"]
    assert "--column word" in caplog.text
    for top in ("word\n", "Our list\n\nword\n"):
        assert read(lines("{w}", top), "list.csv") == SORTED


def test_a_doubtful_first_row_is_mentioned(read, caplog):
    assert read("answer\njazz\nblue\n", "list.csv") == ["blue", "jazz"]
    assert 'Left out "answer" as a header' in caplog.text
    assert read("animal\ncat\ndog\n", "list.csv") == ["animal", "cat", "dog"]
    assert '"animal", was read as data' in caplog.text
    assert read("animal\ncat\ndog\n", "list.csv", column="animal") == ["cat", "dog"]


def test_two_columns_of_words_need_a_choice(read, refusal):
    text = "English,French\ncat,chat\ndog,chien\n"
    assert 'English for "cat", "dog"; or --column French for "chat"' in refusal(text)
    assert "--column" in refusal(text)
    assert read(text, column="french") == read(text, column=2) == ["chat", "chien"]
    assert read(text, column="all") == ["cat", "chat", "chien", "dog"]
    for missing in ("German", "3", "-1", ""):
        assert "no column" in refusal(text, column=missing)


def test_lines_of_several_words_need_a_choice(read, refusal):
    text = lines("{w} is a thing")
    assert "--column 1 for the first word of each, or --split-phrases" in refusal(text)
    assert read(text + "alone\n", column=1) == sorted([*WORDS, "alone"])
    assert read(text + "alone\n", column=0) == ["alone"]
    assert read(text, split_phrases=True) == sorted([*WORDS, "a", "is", "thing"])


def test_a_word_before_a_row_may_be_its_heading_or_be_defined_by_it(read, refusal):
    text = "big: large, huge\npets: cat, dog\n"
    assert '--column 1 for "big", "pets"; or --column all for "large, huge"' in refusal(text)
    assert read(text, column=1) == ["big", "pets"]
    assert read(text, column="all") == ["cat", "dog", "huge", "large"]


def test_words_that_are_written_as_headings_are_named(read, caplog):
    assert read("cat:\ndog:\nhen\nfox:\nowl\n") == ["hen", "owl"]
    assert all(f'"{word}:"' in caplog.text for word in ("cat", "dog", "fox"))


@pytest.mark.parametrize("header", ["English,German", "word,translation", "term,Deutsch"])
@pytest.mark.parametrize("article", ["", "die "])
def test_a_table_in_two_languages_needs_a_choice(read, refusal, header, article):
    text = f"{header}\ncat,{article}Katze\nduck,{article}Ente\n"
    message = refusal(text, "a.csv", language="de")
    assert '"cat", "duck"' in message
    assert f'"{article}Katze"' in message


def test_a_header_in_the_lists_own_language_settles_it(read):
    assert read("English,Wort\ncat,Katze\nduck,Ente\n", language="de") == ["ente", "katze"]


def test_a_table_without_its_words_is_refused(refusal):
    assert "--column" in refusal(lines("{n},{p},{n}", "rank,pos,count\n"), "list.csv")
    assert "no usable word" in refusal("word,count\n", "list.csv")


def test_column_is_not_ignored_in_silence(read, caplog):
    assert read(lines("{w}"), column="lemma") == SORTED
    assert "--column does not apply" in caplog.text


def test_hunspell_says_that_it_gives_stems(read, caplog):
    text = "5\n/ a remark\nand\\/or/S\nice cream/S\njazz/MS\nrock po:noun\nblue\t12\n"
    assert read(text, "en.dic") == ["blue", "jazz", "rock"]
    assert "stems" in caplog.text
    assert len(caplog.records) == 1


@pytest.mark.parametrize(("gap", "name"), [(" ", "a.txt"), (",", "a.csv"), ("\t", "a.tsv")])
def test_a_row_of_totals_is_known_by_its_capital(read, caplog, gap, name):
    rows = "apple 12\nbanana 9\ncherry 4\n{} 25\n".replace(" ", gap)
    assert read(rows.format("Total"), name) == ["apple", "banana", "cherry"]
    assert "row of totals" in caplog.text
    assert read(rows.format("total"), name) == ["apple", "banana", "cherry", "total"]
    assert read("apple\nbanana\nTotal\n") == ["apple", "banana", "total"]


@pytest.mark.parametrize("units", ["", ",per million\n", "(a-z),(n)\n"])
@pytest.mark.parametrize("count", ["", "about 12", "12"])
def test_a_first_word_whose_number_is_faulty_is_not_a_row_of_units(read, units, count):
    table = f"word,count\n{units}apple,{count}\nbanana,9\ncherry,4\ndamson,2\nelder,1\nfig,1\n"
    assert read(table, "a.csv") == ["apple", "banana", "cherry", "damson", "elder", "fig"]


@pytest.mark.parametrize("mark", [" - ", " – ", "—", ": ", ":", " = ", " -> ", " => "])
@pytest.mark.parametrize("prefix", ["", "{n}. ", "- "])
def test_the_second_half_of_pairs(read, mark, prefix):
    pairs = ["Foal|Horse", "Sea Pup|Seal", "Cub|Polar Bear", "Lamb|Sheep", "Kid|Billy-goat"]
    text = lines(prefix + "{w}", words=pairs).replace("|", mark)
    assert read(text, column=2) == ["horse", "seal", "sheep"]
    assert read(text) == read(text, column=1) == ["cub", "foal", "kid", "lamb"]


def test_answers_after_their_clues(read):
    assert read(lines("What is thing number {n}, then? - {w}"), column=2) == SORTED


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Foal - Horse\nLamb - Sheep\n", '--column 2 for "Horse", "Sheep"'),
        ("catch 22\njazz\n", 'only the start of lines like "catch 22"'),
        ("Source: club\njazz\n", 'only the start of lines like "Source: club"'),
        ("Animals\n\ncat\ndog\n", 'Left out "Animals" as a title'),
        ("Old Mill,grain\nTown Hall,law\nBus Stop,travel\n", 'column "2" and not "1"'),
        ('{"Plays": ["King Lear"], "Books": ["Moby Dick"]}', 'Read "keys" and not "lists"'),
    ],
)
def test_every_guess_is_announced(read, caplog, text, guess):
    read(text)
    assert guess in caplog.text


@pytest.mark.parametrize(
    ("settings", "marks", "flags"),
    [
        ("", "d h o", "dS Sh o S"),
        ("", "ä ö ü", "äS Sö ü S"),
        ("FLAG UTF-8", "ä ö ü", "äS Sö ü é"),
        ("FLAG long", "Fw Na Oc", "FwSs SsNa Oc sFwN"),
        ("FLAG num", "1 22 3", "1,7 7,22 3 13,2"),
        ("AF 4\nAF dS # 1\nAF Sh\nAF o\nAF S", "d h o", "1 2 3 4"),
    ],
)
def test_hunspell_stems_that_are_marked_as_no_words(write, settings, marks, flags):
    encoding = "UTF-8" if "UTF-8" in settings else "ISO8859-1"
    affixes = "SET {}\n{}\nFORBIDDENWORD {}\nNEEDAFFIX {}\nONLYINCOMPOUND {}\n"
    affixes = affixes.format(encoding, settings, *marks.split()).encode(encoding)
    stems = "6\nalptraum/{0}\nhäus/{1}\narbeits/{2}\ngrün/{3}\nzeit/{2}\nZeit\n"
    stems = stems.format(*flags.split()).encode(encoding)
    write(affixes, "de.aff")
    for path in write(stems, "de.dic"), write(zipped({"a/de.dic": stems, "a/de.aff": affixes})):
        words = gh.load_words(path)
        assert list(words) == ["grün", "zeit"]
        assert [s.count for s in words.reading.skipped if not s.routine] == [4]


def test_a_stem_that_needs_an_affix_is_a_word_if_an_empty_one_will_do(read, write):
    rules = (
        "SFX a Y 1\nSFX a 0 0/L .\nSFX b Y 1\nSFX b er er .\nSFX c Y 2\nSFX c 0 0/h .\nSFX c 0 s ."
    )
    write("NEEDAFFIX h\n" + rules, "fr.aff")
    assert read("3\nchat/ah\naimer/bh\ngen/ch\n", "fr.dic") == ["aimer", "chat"]


def test_published_lists(enable, moby):
    assert (len(enable), len(moby)) == (172_823, 351_075)
    assert moby.reading.shape == "one word a line"


def test_decimals_at_the_start_of_rows_do_not_number_a_list(read):
    text = "score,word\n2.5,blue\n1.5,jazz\n3.5,rock\n1.25,folk\n"
    assert read(text, "list.csv") == ["blue", "folk", "jazz", "rock"]
