"""Lists as games ship them: in source code, and in categories."""

import json
import re
from pathlib import Path

import pytest

import gpu_hangman as gh
from gpu_hangman.words import limits

SAMPLES = Path(__file__).parent / "samples"
WORDS = ["anvil", "heron", "kettle", "easel", "finch"]
SORTED = sorted(WORDS)
COLUMNS = {"dash-pairs.txt": 2, "categories-name.json": "name", "groups-commas-and-bars.md": "all"}


def code(template, item='"{w}"', between=", "):
    """Fill in the template's ... with an item for each word {w}, hint {h} and number {n}."""
    items = (item.format(w=w, h=f"It''s no {w[::-1]}", n=n) for n, w in enumerate(WORDS, 1))
    return template.replace("...", between.join(items), 1)


@pytest.mark.parametrize("expected", sorted(SAMPLES.glob("games/*.expected")), ids=lambda p: p.stem)
def test_lists_that_games_ship(expected):
    words = gh.load_words(expected.with_suffix(""), column=COLUMNS.get(expected.stem))
    assert list(words) == expected.read_text("utf-8").split()


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("programs/*")), ids=lambda path: path.stem)
def test_a_whole_program_gives_only_its_words(read, path):
    column = {"dump.sql": 2, "game.php": "words"}.get(path.stem)  # these hold other words too
    for name in (path.stem, "pasted.txt"):
        assert read(path.read_bytes(), name, column=column) == SORTED


SOURCES = [
    ("py", code("words = [\n...,\n]", "'{w}'", ",  # isn't it\n")),
    ("py", code("WORDS: tuple[str, str] = (...)")),
    ("py", code("words = {...}")),
    ("py", code("words = frozenset([...])", "u'{w}'")),
    ("py", code("words = [...]", between="\n")),
    ("py", code("[...]", "'{w}'")),
    ("py", code("words = [...]", "('{w}', '{h}')")),
    ("py", code("words = [...]", "('{w}', 'thing', {n})")),
    ("py", code("words = {...}", "'{w}': '{h}'")),
    ("py", code("bank = {...}", "'{w}': {n}")),
    ("py", code("words = [...]", "{{'word': '{w}', 'hint': '{h}', 'used': False}}")),
    ("py", code("words = [...]", "dict(word='{w}', hint='thing{n}')")),
    ("py", code("words = '...'.split()", "{w}", " ")),
    ("py", code("bank = '...'.upper().split(', ')", "{w}")),
    ("py", code('bank = """\n...\nice cream\n""".strip().splitlines()', "{w}", "\n")),
    ("py", code("text = '''...'''\nbank = text.split(' ')", "{w}", " ")),
    ("py", code("text = '''...'''\nbank = text.split()", "{w}", "\n")),
    ("py", code("import random\nsecret = random.choice([...])\nprint('Guess', 'it')")),
    ("py", code('import os\nart = """\n-- O\nlet (\n"""\n# (it\'s\nbank = [...]')),
    ("py", code("def bank():\n    return [...]")),
    ("py", "a = ['anvil', 'heron'] + ['kettle']\nb = ['easel']\nb += ['finch']\nwords = a + b"),
    ("py", "words = ['anvil', 'heron', 'kettle']\nextra = ['easel', 'finch']"),
    ("py", code("words = [...]\nhints = ['Smithy', 'Wader', 'Tea']\ncategories = ['Ab', 'Cd']")),
    ("py", "bank = {'Tools': 'anvil kettle easel'.split(),\n'Birds': 'heron finch'.split()}"),
    (
        "py",
        "if level == 'easy':\n    words = ['anvil', 'heron', 'kettle']\n"
        "else:\n    words = ['easel', 'finch']",
    ),
    ("js", code("export default [...];")),
    ("js", code("module.exports = [\n...\n]", "`{w}`", ",\n")),
    ("js", code("// don't\nvar words = new Array(...);", "'{w}'")),
    ("js", code("const words = Object.freeze([...].map(w => w.toUpperCase()));")),
    ("js", code("const words = [...];", '{{"word": "{w}", "hint": "{h}",}}')),
    ("js", code("const words = [...];", '{{hint: "{h}", text: "{w}"}}')),
    ("js", code("const bank = {...};", '{w}: "{h}"')),
    ("js", code("const bank = new Map([...]);", '["{w}", "{h}"]')),
    ("js", code("let words = [];\n...", 'words.push(new Word("{w}", "{h}"));', "\n")),
    ("js", code('const words = "...".split("|");', "{w}", "|")),
    ("js", code("const words = `...`\n  .trim()\n  .split(/\\s+/);", "{w}", "\n")),
    ("js", code("export default {\n data() { return { lives: 6, words: [...] } }\n}")),
    ("js", code("[...,]")),
    ("js", code("const bank = [[...]];")),
    ("js", code("const bank = {...};", '"{w}": ["{h}"]')),
    ("js", code("```js\nconst words = [...];\n```")),
    ("json", code('{\n // mine\n words: [...], /* "old" */\n}')),
    ("ts", code("export const WORDS: readonly string[] = [...] as const;")),
    ("ts", code("const bank: { word: string; hint: string }[] = [...];", '{{word: "{w}"}}')),
    ("kt", code("object Bank {\n val words = arrayOf<String>(\n...\n)\n}")),
    ("kt", code("val bank = mapOf(...)", '"{w}" to "{h}"')),
    ("kt", code("val bank = listOf(...)", 'Pair("{w}", "{h}")')),
    ("kt", code("val bank = listOf(...)", 'Word(id = {n}, text = "{w}")')),
    (
        "kt",
        'val b = mapOf("x" to listOf("anvil", "heron"), "y" to setOf("kettle", "easel", "finch"))',
    ),
    ("kt", code('val words = """\n...\n""".trimIndent().lines()', "  {w}", "\n")),
    ("java", code("List<String> words = new ArrayList<>(Arrays.asList(...));")),
    ("java", code("String words[] = new String[] {...};")),
    ("java", code("String[][] bank = {...};", '{{"{w}", "{h}"}}')),
    ("java", code("Map<String, String> bank = Map.of(...);", '"{w}", "{h}"')),
    ("java", code("...", 'bank.put("{w}", "{h}");', "\n")),
    ("cpp", code("vector<string> bank;\n...", 'bank.push_back("{w}");', "\n")),
    ("py", "words = ['anvil', 'heron', 'kettle']\nwords.extend(['easel', 'finch'])\nprint(1)"),
    ("java", code('String[] words = ("...").split(" ");', "{w}", ' " +\n"')),
    ("cs", code("var words = new List<string>()\n{\n...\n};")),
    ("cs", code("var bank = new List<Word> {...};", 'new Word {{ Text = "{w}", Hint = "{h}" }}')),
    ("cs", code("var bank = new Dictionary<string, string> {...};", '["{w}"] = "{h}"')),
    ("c", code("char words[5][20] =\n{...};")),
    ("c", code("struct entry bank[] = {...};", '{{.text = "{w}", .level = {n}}}')),
    ("cpp", code("const std::vector<std::string> words{...};")),
    ("swift", code("let words: [String] = [...]")),
    ("swift", code("let bank = [...]", 'Word(text: "{w}", hint: "{h}")')),
    ("swift", code('let words = "...".components(separatedBy: " ")', "{w}", " ")),
    ("php", code("<?php\nreturn [...];", "'{w}' => '{h}'")),
    ("php", code("$words = array(...);", "{n} => '{w}'")),
    ("php", code("<?php\n$words = explode(',', '...');", "{w}", ",")),
    ("rb", code("WORDS = %w[\n...\n].freeze", "{w}", "\n")),
    ("rb", code("WORDS = [...]", '{{ word: "{w}", :hint => "{h}" }}')),
    ("rb", code("WORDS = '...'.split", "{w}", " ")),
    ("pl", code("my @words = qw(...);", "{w}", " ")),
    ("go", code("words := [5]string{...}")),
    ("go", code('var words = strings.Fields("...")', "{w}", " ")),
    ("go", code("var bank = []struct{ a, b string }{...}", '{{"{w}", "{h}"}}')),
    ("rs", code("let words: Vec<String> = vec![...];", 'String::from("{w}")')),
    ("rs", code("pub static WORDS: &[&str] = &[...];")),
    ("rs", code("let words = vec![...];", '"{w}".to_string()')),
    ("lua", code("return {...}")),
    ("lua", code("local bank = {...}", '["{w}"] = "{h}"')),
    ("dart", code("final words = const <String>[...];", "'{w}'")),
    ("r", code("words <- c(...)")),
    ("toml", code("[game]\nlives = 6\nwords = [...]")),
    ("sql", code("INSERT INTO bank (word) VALUES\n...;", "('{w}')")),
    ("sql", code("...", "insert into bank values ({n}, '{w}', '{h}');", "\n")),
    ("sql", code("...", "INSERT INTO [b] ([hint], [t]) VALUES (N'{h}', N'{w}')", "\nGO\n")),
    ("sql", code('INSERT OR IGNORE INTO "b" ("word") VALUES ... ON CONFLICT (word);', '("{w}")')),
]


@pytest.mark.parametrize(("suffix", "text"), SOURCES, ids=lambda text: text[:40])
def test_a_list_in_source_code(read, caplog, suffix, text):
    assert read(text, f"words.{suffix}") == SORTED
    assert "as source code" in caplog.text
    if not re.search(r"%w|qw|words\{", text):  # which only their own language's suffix gives away
        assert read(text, "pasted.txt") == SORTED


@pytest.mark.parametrize("write_out", [repr, json.dumps, lambda words: json.dumps(words, indent=1)])
def test_a_whole_dictionary_in_source_code(write, common, monkeypatch, write_out):
    monkeypatch.setattr(limits.TOKENS, "most", 2000)  # so Pygments is spared nearly all of it
    entries = list(common)
    entries[5000:5000] = ["it's", "a, b", 'a"b']
    words = gh.load_words(write(f"# {['old'] * 50}\nwords = {write_out(entries)}"))
    assert words.digest == common.digest
    assert sum(skipped.count for skipped in words.reading.skipped) == 3


def test_a_long_list_with_a_line_commented_out(read):
    text = f"words = [\n# 'old', 'older',\n{repr(WORDS * 10)[1:]}"
    assert read(text) == SORTED


def test_source_code_on_standard_input_is_read_and_never_run(cli, tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + code("words = [...]")
    assert cli("words", "-", "--list", input=text).stdout.split() == SORTED
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("suffix", "literal"),
    [
        ("py", r"'caf\xe9'"),
        ("py", r"'caf\U000000e9'"),
        ("java", r'"caf\u00e9"'),
        ("rs", r'"caf\u{e9}"'),
        ("js", r'"café\n"'),
    ],
)
def test_escapes(write, suffix, literal):
    words = gh.load_words(write(rf"""words = [{literal}, "it\'s", "a\"b"];""", f"a.{suffix}"))
    assert list(words) == ["café"]
    assert [skipped.examples for skipped in words.reading.skipped] == [("it's",), ('a"b',)]


@pytest.mark.parametrize("rest", ["", "print(WORDS)", "def main():\n    return len(EXTRA)"])
def test_every_list_is_read_whatever_the_rest_of_the_code_says(read, caplog, rest):
    text = code("WORDS = [...]\nEXTRA = ['red', 'tan']\n") + rest
    assert read(text, "game.py") == sorted([*WORDS, "red", "tan"])
    assert 'Read "WORDS", "EXTRA"' in caplog.text
    assert read(text, "game.py", column="words") == SORTED


def test_a_word_and_a_one_word_hint_need_a_choice(read, refusal):
    text = "bank = [('cat', 'pet'), ('fig', 'fruit'), ('oak', 'tree')]"
    assert '--column 1 for "cat", "fig", "oak"; or --column 2 for "pet"' in refusal(text, "a.py")
    assert read(text, "a.py", column=2) == ["fruit", "pet", "tree"]


def test_source_code_that_gives_no_list(refusal):
    assert "never closed" in refusal("# cut short\nwords = ['cat',\n'dog'", "a.py")
    assert "no list of strings" in refusal("words = open('words.txt').read()", "a.py")
    assert "nested too deeply" in refusal("a = " + "['cat'," * 2000 + "]" * 2000, "a.py")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("words.py", code("...", "{w}", "\n")),
        ("words.js", code("...", '"{w}",', "\n")),
        ("words.pl", code("...", '{w} (n.) a "thing"', "\n")),
        ("list.txt", code("...", '{w} = "a thing" (or two)', "\n")),
        ("list.txt", code("...", '{w} = ("a thing")', "\n")),
        ("list.txt", code('# from words = ["old", "new"]\n...', "{w}", "\n")),
        ("list.txt", code("[Today's words]\n...", "{w}", "\n")),
        ("list.txt", code("...", '{w}: see "x".strip() or "a b".split(), [sic]', "\n")),
        ("list.csv", code("...", "{w},x = ['{n}']", "\n")),
    ],
)
def test_plain_lists_that_resemble_source_code(read, name, text):
    assert read(text, name) == SORTED


TOOLS, BIRDS = ["anvil", "kettle", "easel"], ["heron", "finch"]
PLACES = ["Old Mill", "Town Hall", "Fish Market", "Bus Stop", "Car Park", "Harbour"]
CATEGORIES = {"Tools": TOOLS, "Birds": BIRDS, "Places": PLACES}


def each(category):
    return {name: category(words) for name, words in CATEGORIES.items()}


@pytest.mark.parametrize(
    "document",
    [
        CATEGORIES,
        {"version": 2, "categories": CATEGORIES},
        {"words": CATEGORIES, "messages": ["Won", "Lost"]},
        each(lambda words: [{"word": w, "hint": w[::-1]} for w in words]),
        each(lambda words: [{"name": w, "kind": "thing", "used": False} for w in words]),
        each(lambda words: {w: f"It is no {w}." for w in words}),
        each(lambda words: {"icon": "star", "items": words}),
        each(lambda words: {"easy": words[:1], "hard": words[1:]}),
        each(lambda words: [[w, f"It is no {w}."] for w in words]),
        [{"name": name, "items": words} for name, words in CATEGORIES.items()],
        [{"category": name, "word": w} for name, words in CATEGORIES.items() for w in words],
        [{"name": n, "items": [{"name": w} for w in words]} for n, words in CATEGORIES.items()],
        {"Art": TOOLS, "Hard words": BIRDS, "Spelling": PLACES},
        list(CATEGORIES.values()),
        list(CATEGORIES.items()),
    ],
)
def test_every_category_is_read_and_its_phrases_are_counted(write, document):
    words = gh.load_words(write(json.dumps(document), "a.json"))
    assert list(words) == sorted([*WORDS, "harbour"])
    assert [(s.reason, s.count) for s in words.reading.skipped] == [("more than one word", 5)]


def test_a_category_with_no_single_word_is_still_counted(read, caplog):
    assert read(json.dumps({"Films": ["Rocky 2", "Mamma Mia!"], "Birds": BIRDS})) == sorted(BIRDS)
    assert "Skipped 2 entries" in caplog.text


@pytest.mark.parametrize("quote", ["'", '"'])
def test_the_inside_of_a_list_pasted_without_its_brackets(read, quote):
    text = "  'heron', 'anvil', 'kettle',\n  'easel', 'finch'".replace("'", quote)
    assert read(text) == SORTED


def test_a_category_of_one_record_is_read(read):
    pets, birds = [{"name": "cat"}], [{"name": word} for word in BIRDS]
    document = {"pets": pets, "birds": birds}
    assert read(json.dumps(document)) == ["cat", "finch", "heron"]


def test_a_key_that_one_record_has_is_not_taken_for_the_words(read):
    document = each(lambda words: [{"name": word} for word in words])
    document["Places"][0]["status"] = "checked"
    assert read(json.dumps(document)) == sorted([*WORDS, "harbour"])


def test_a_category_or_a_key_can_be_chosen(read, caplog):
    text = json.dumps(each(lambda words: [{"name": w, "fr": w[::-1]} for w in words]))
    assert read(text, column="name") == sorted([*WORDS, "harbour"])
    assert read(text, column="Birds.fr") == ["hcnif", "noreh"]
    assert read(json.dumps(CATEGORIES), column="birds") == sorted(BIRDS)
    caplog.clear()
    read(json.dumps(CATEGORIES))
    assert 'Read "Tools", "Birds", "Places".' in caplog.text


def test_json_with_a_last_comma_is_not_named_after_its_first_key(read):
    assert read('{"description": "Some", "nouns": ["cat", "dog",]}', "a.json") == ["cat", "dog"]
