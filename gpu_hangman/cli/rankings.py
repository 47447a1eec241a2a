"""The screens of `simulate` and `merge`."""

from typing import Any

import polars as pl

from gpu_hangman.api import options
from gpu_hangman.api.merge import MergeReport, run_merge
from gpu_hangman.api.simulate import SimulationReport, run_simulation
from gpu_hangman.cli.command import Asked, command, load_list, matching_files
from gpu_hangman.cli.console import say, show_table
from gpu_hangman.language.lists import has_familiar_words
from gpu_hangman.language.offensive import OffensiveFilter, left_out
from gpu_hangman.simulation.ranking import Ranking, View, hardest_familiar, is_clear, ranking
from gpu_hangman.simulation.runner import Summary
from gpu_hangman.wording import counted
from gpu_hangman.words.word_list import WordList

_FEW_GAMES = 100
_NOTICEABLE_SECONDS = 0.05


@command(run_simulation, label="Playing", fixed={"histogram": False})
def simulate(report: SimulationReport, asked: Asked) -> None:
    table, summary = report.table, report.summary
    if not asked.shard:
        _show_ranking(report.ranking)
        if asked.refine and asked.top != 0:
            show_first_place(report.ranking, asked.refine)
        wanted = (
            not asked.only and asked.top != 0 and has_familiar_words(asked.words.sorted_words())
        )
        if wanted and (rows := hardest_familiar(table, asked.sort)).height:
            say("\nThe hardest familiar word of each length:", "bold")
            _show_rows(rows, ["length"], asked.sort)
    say(_summary_line(summary, table.height, asked.exact))


def _summary_line(summary: Summary, words: int, exact: bool) -> str:
    if not summary.backends:
        return "Nothing was left to play."
    compiling = summary.compile_seconds if summary.compile_seconds >= _NOTICEABLE_SECONDS else 0
    seconds = summary.seconds - compiling
    where = f"on {' and '.join(sorted(summary.backends))} in {seconds:.2f} s"
    if exact:
        line = f"Exact figures for {counted(words, 'word')} {where}."
    else:
        games, rate = counted(summary.games_played, "game"), summary.games_played / seconds
        line = f"{games} over {counted(words, 'word')} {where}: {rate:,.0f} games a second."
        if summary.games_resumed:
            line += f" Another {summary.games_resumed:,} came from the checkpoint."
    return f"{line}\nCompiling took another {compiling:.1f} s." if compiling else line


def _files_and_list(asked: Asked) -> WordList | None:
    asked.shards = matching_files(asked.shards)
    return load_list(asked) if asked.source or asked.list_options else None


@command(run_merge, label="Merging", load=_files_and_list)
def merge(
    report: MergeReport,
    asked: Asked,
    top: options.Top = None,
    show_offensive: options.ShowOffensive = False,
) -> None:
    """A shard does not hold its list, so the language is told from the secrets."""
    offensive = OffensiveFilter.for_words(report.table["word"], show_offensive)
    _show_ranking(ranking(report.table, View(report.sort, top, offensive=offensive)))


def _show_ranking(shown: Ranking) -> None:
    if shown.rows.is_empty() and not shown.hidden:
        return
    _show_rows(
        shown.rows, ["length", "rank"] if shown.view.per_length else ["rank"], shown.view.sort
    )
    if shown.tied and shown.view.per_length:
        say(f"{shown.tied_shown} of these tie with words that are not shown. Ties go by word.")
    elif shown.tied:
        sort, last = shown.view.sort, shown.rows.row(-1, named=True)
        which = (
            "last row is one"
            if shown.tied_shown == 1
            else f"last {shown.tied_shown} rows are a few"
        )
        say(
            f"The {which} of {shown.tied:,} words that tie at {_heading(sort)} {_cell(last, sort)}."
        )
    if shown.hidden:
        say(left_out(shown.hidden))


def show_first_place(shown: Ranking, refined_games: int) -> None:
    """After --refine: how much of what is shown can be believed."""
    view = shown.view
    if unrefined := shown.rows.filter(shown.rows["games"] != refined_games).height:
        say(f"{unrefined} of the rows shown were not refined: see their games.", "yellow")
    everyone = shown.everyone.collect()
    rankings = everyone.partition_by("length") if view.per_length else [everyone]
    pairs = [ranked.head(2).to_dicts() for ranked in rankings if ranked.height > 1]
    verdicts = [(is_clear(first, second, view.sort), first, second) for first, second in pairs]
    if not verdicts or verdicts[0][0] is None:
        return
    if view.per_length:
        close = sorted(first["length"] for clear, first, _ in verdicts if not clear)
        exceptions = f" except at {', '.join(map(str, close))}" if close else ""
        say(f"First place is clear of second at every length{exceptions}.")
    else:
        ((clear, first, second),) = verdicts
        gap = "more than luck explains" if clear else "within what luck explains"
        verdict = "is clear of" if clear else "is not clear of"
        say(f"First place, {first['word']}, {verdict} second, {second['word']}: the gap is {gap}.")


def _show_rows(rows: pl.DataFrame, leading: list[str], sort: str) -> None:
    sampled = (rows["games"].fill_null(0) > 1).any()
    columns = [*leading, "word", "mean_mistakes", *(["interval", "games"] if sampled else [])]
    columns += [name for name in rows.columns if name.startswith("loss_")]
    columns += [sort] * (sort not in columns and rows[sort].null_count() == 0)
    if rows.height:
        cells = ([_cell(row, name) for name in columns] for row in rows.iter_rows(named=True))
        show_table(["<word" if name == "word" else _heading(name) for name in columns], cells)


def _heading(name: str) -> str:
    return {"rank": "#", "interval": "95% interval"}.get(name, name.replace("_", " "))


def _cell(row: dict[str, Any], name: str) -> str:
    value = row[name]
    if name == "interval":
        return "{:.2f} - {:.2f}".format(*value) if value else "-"
    if name.startswith("loss_"):
        return f"{value:.1%}"
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}" if name != "word" else value
