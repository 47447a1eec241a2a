"""The reader's one rule: whatever holds words and is not read is named."""

import json
import random

import pytest
from list_files import workbook, zipped

import gpu_hangman as gh

BIRDS, TOOLS = ["finch", "heron", "robin", "stork"], ["anvil", "chisel", "easel", "spade"]
PROGRAM = f"words = {BIRDS}\n"


@pytest.mark.parametrize(
    ("name", "content", "unread"),
    [
        ("a.json", json.dumps({"words": BIRDS, "spare": TOOLS}), "spare"),
        ("a.json", json.dumps({"birds": BIRDS, "hints": TOOLS}), "hints"),
        ("a.py", f"{PROGRAM}hints = {TOOLS}\nprint(words)", "hints"),
        ("a.csv", "word,spare\n" + "\n".join(map("{},{}".format, BIRDS, TOOLS)), "spare"),
        ("a.xlsx", workbook(a=[["word"], *zip(BIRDS)], spare=[*zip(TOOLS)]), "spare"),
        ("a.zip", zipped({"words.py": PROGRAM, "requirements.txt": "rich\nnumpy"}), "requirements"),
        ("a.zip", zipped({"game.py": PROGRAM, "requirements.txt": "\n".join(TOOLS)}), "requirem"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 13 else "",
)
def test_words_that_are_not_read_are_named(read, caplog, name, content, unread):
    assert read(content, name) == BIRDS
    assert unread in caplog.text.partition(" and not ")[2]


@pytest.mark.parametrize("seed", range(6))
def test_repeats_never_cost_a_category(read, common, seed):
    chance = random.Random(seed)
    lists = {name: chance.sample(list(common), chance.randint(4, 30)) for name in ("a", "b", "c")}
    repeated = {name: words * chance.choice([1, 3, 12]) for name, words in lists.items()}
    text, name = chance.choice([("{}", "a.json"), ("const bank = {};", "a.js")])
    assert read(text.format(json.dumps(repeated)), name) == sorted({*sum(lists.values(), [])})  # noqa: RUF017


@pytest.mark.parametrize("seed", range(6))
def test_every_cell_is_read_whatever_marks_part_them(read, common, seed):
    chance = random.Random(seed)
    rows = [chance.sample(list(common), chance.randint(3, 9)) for _ in range(12)]
    marks = [", ", " | ", "; "]
    lines = ("".join(w + chance.choice(marks) for w in row[:-1]) + row[-1] for row in rows)
    assert read("\n".join(lines), column="all") == sorted({w for row in rows for w in row})


@pytest.mark.parametrize("column", [None, 1])
def test_a_glossary_is_not_code_for_quoting_some(read, column):
    lines = [f"{word}: a kind of bird" for word in BIRDS] + ["dog: see ('hound', 'pup')"]
    assert read("\n".join(lines), column=column) == ["dog", *BIRDS]


@pytest.mark.parametrize("column", [None, 1, "all"])
def test_code_is_not_a_glossary_for_having_a_word_a_line(read, column):
    text = "words = [\n" + "".join(f'    "{word}",\n' for word in BIRDS + TOOLS) + "]\n"
    assert read(text, column=column) == sorted(BIRDS + TOOLS)


@pytest.mark.parametrize("column", [1, "all"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"about": "Birds and their tools", "nouns": BIRDS + TOOLS}),
        f"import random\nwords = {BIRDS + TOOLS}\nshuffle(words)\nprint(words)\nreturn words",
        "".join(f"{entry},1975\n" for entry in [*BIRDS, *TOOLS]),
        f"{str(BIRDS)[1:-1]},\n{str(TOOLS)[1:-1]}",
    ],
    ids=["wrapped", "program", "table", "inside of a list"],
)
def test_a_column_option_that_was_not_needed_changes_nothing(read, content, column):
    assert read(content, column=column) == sorted(BIRDS + TOOLS)


def test_a_list_that_a_number_passes_over_is_named(read, caplog):
    assert read(json.dumps({"birds": BIRDS, "tools": TOOLS}), column=1) == BIRDS
    assert 'not "tools"' in caplog.text


def test_a_column_of_phrases_is_not_cut_at_its_spaces(read):
    films = ["Jaws", "Star Wars", "The Lion King", "Toy Story", "The Red Shoes", "Top Gun"]
    assert read("".join(f"{film},1975\n" for film in films), column=1) == ["jaws"]


@pytest.mark.parametrize("stray", [":)", "1) Guess", "[", "isn't it}"])
def test_a_stray_bracket_far_from_the_list_does_no_harm(read, stray):
    view = f"export function App() {{\n  return (<p>Well done {stray}</p>);\n}}\n"
    listed = f"const words = {json.dumps(BIRDS)};\n"
    assert read(listed + view, "App.jsx") == read(view + listed, "App.jsx") == BIRDS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"Birds": ["Heron", "finch", "Stork"], "Tools": ["Épée", "anvil", "awl"]}'),
        ("a.txt", "# Birds\nHeron\nfinch\nStork\n\n# Tools\nÉpée\nanvil\nawl"),
        ("a.csv", "category,word\nBirds,Heron\nBirds,finch\nTools,Épée\nTools,anvil"),
    ],
)
def test_an_entry_keeps_its_category_and_spelling(write, name, content):
    entries = gh.load_words(write(content, name), strip_accents=True).entries()
    rows = entries.select("word", "written", "category").rows()
    assert {("heron", "Heron", "Birds"), ("epee", "Épée", "Tools")} < set(rows)
