"""`gpu-hangman compare`."""

from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text

from gpu_hangman.api.requests import CompareRequest
from gpu_hangman.cli.console import new_table, out, printable, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.ranking import is_standard_output, say_written
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl


@with_flags
def compare(request: CompareRequest, source: WordOptions) -> None:
    """Play several strategies on the same secrets, and say which really differ."""
    from gpu_hangman.api.compare import run_comparison

    words, output = source.load(), request.output
    with found_by("Playing", partial(run_comparison, words, request)) as table:
        if not is_standard_output(output):
            wins = [name for name in table.columns if name.removeprefix("win_").isdecimal()]
            _show_by_length(table, wins[0])
            _show_overall(table, wins)
    say_written(table.height, output)


def _show_overall(table: "pl.DataFrame", wins: list[str]) -> None:
    say(f"\nAll {counted(table['secrets'][0], 'secret')}, with 95% intervals:", "bold")
    shown = new_table()
    shown.add_column("strategy", style="bold", overflow="fold")
    for name in (*wins, "mean_mistakes"):
        shown.add_column(name.replace("_", " "), justify="right")
    shown.add_column("against the best")
    for row in table.iter_rows(named=True):
        cells = (_with_interval(row, name) for name in (*wins, "mean_mistakes"))
        shown.add_row(Text(printable(row["strategy"])), *cells, _verdict(row))
    out.print(shown)


def _show_by_length(table: "pl.DataFrame", win: str) -> None:
    say(f"By length: {win.replace('_', ' ')}, and mean mistakes", "bold")
    shown = new_table()
    for heading in ("length", "secrets", *table["strategy"]):
        shown.add_column(Text(printable(heading)), justify="right", overflow="fold")
    for rows in zip(*table["by_length"].to_list(), strict=True):
        cells = (f"{_with_margin(row, win)} {_with_margin(row, 'mean_mistakes')}" for row in rows)
        shown.add_row(str(rows[0]["length"]), f"{rows[0]['secrets']:,}", *cells)
    out.print(shown)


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
