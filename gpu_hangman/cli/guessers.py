"""The screens for looking at guessers: `explain` and `compare`."""

from dataclasses import asdict
from typing import Any

from rich.text import Text

from gpu_hangman.api import compare as comparing
from gpu_hangman.api import explain as explaining
from gpu_hangman.cli.command import Asked, Json, command
from gpu_hangman.cli.console import bold, print_json, say, show_table
from gpu_hangman.language.offensive import left_out
from gpu_hangman.wording import counted, some_of

WORDS_SHOWN = 30


def guess_cell(letter: str, hit: bool) -> Text:
    return Text(f"{letter} {'hit' if hit else 'miss'}", "green" if hit else "red")


@command(explaining.explain)
def explain(game: explaining.Explanation, asked: Asked, json: Json = False) -> None:
    if json:
        print_json(asdict(game))
        return
    how = f"{game.strategy} strategy, {game.deduction} deduction"
    say(f"{game.word}: game {game.game} of seed {game.seed}, {how}", "bold")
    rows = []
    for turn in game.turns:
        leading = "  ".join(f"{letter}:{count}" for letter, count in turn.letter_counts.items())
        guess = guess_cell(turn.guess, turn.hit)
        rows.append((turn.pattern, f"{turn.candidates:,}", leading, guess, str(turn.mistakes)))
    if rows:
        show_table(["<pattern", "candidates", "<leading letters", "<guess", "mistakes"], rows)
        ending = "Only {} is left" if game.listed else "The guesser has found {}"
        say(f"{ending.format(game.word)}, after {counted(game.mistakes, 'mistake')}.")
    else:
        say("It is the only word of its length, so it takes 0 mistakes.")
    if family := game.family:
        members = some_of(list(family.words), WORDS_SHOWN)
        say(f"Its largest family is {family.pattern}, with {game.family_size} words: {members}.")
        if hidden := game.family_size - len(family.words):
            say(left_out(hidden))
    elif game.listed:
        say("It has no siblings: no word is like it but for one letter.")


@command(comparing.run_comparison, label="Playing")
def compare(report: comparing.CompareReport, asked: Asked) -> None:
    table = report.table
    figures = [*(f"win_{n}" for n in asked.lives), "mean_mistakes"]
    say(f"By length: {figures[0].replace('_', ' ')}, and mean mistakes", "bold")
    by_length = []
    for rows in zip(*table["by_length"].to_list(), strict=True):
        cells = (
            f"{_with_margin(row, figures[0])} {_with_margin(row, figures[-1])}" for row in rows
        )
        by_length.append([str(rows[0]["length"]), f"{rows[0]['secrets']:,}", *cells])
    show_table(["length", "secrets", *table["strategy"]], by_length)
    say(f"\nAll {counted(table['secrets'][0], 'secret')}, with 95% intervals:", "bold")
    show_table(
        ["<strategy", *(name.replace("_", " ") for name in figures), "<against the best"],
        (
            [bold(row["strategy"]), *(_with_interval(row, name) for name in figures), _verdict(row)]
            for row in table.iter_rows(named=True)
        ),
    )
    unseen = " For words that they have never seen, give --held-out 0.2."
    say(report.knew + unseen * (table["listed"][0] == table["secrets"][0]))


def _with_interval(row: dict[str, Any], name: str) -> str:
    scale, digits, unit = (1, 2, "") if name == "mean_mistakes" else (100, 1, "%")
    value, low, high = (row[name + end] for end in ("", "_low", "_high"))
    span = "" if low is None else f" ({scale * low:.{digits}f}-{scale * high:.{digits}f})"
    return f"{scale * value:.{digits}f}{unit}{span}"


def _with_margin(row: dict[str, Any], name: str) -> str:
    """The wider side of the interval."""
    scale, digits, unit = (1, 1, "") if name == "mean_mistakes" else (100, 0, "%")
    value, low, high = (row[name + end] for end in ("", "_low", "_high"))
    margin = "" if low is None else f"±{scale * max(value - low, high - value):.{digits}f}"
    return f"{scale * value:.{digits}f}{margin}{unit}"


def _verdict(row: dict[str, Any]) -> str:
    if row["best"]:
        return "the best"
    if row["wins_differ"]:
        return "really wins less"
    return "differs in mistakes" if row["mistakes_differ"] else "no real difference"
