"""The screens of `hardest`, `simulate` and `merge`."""

from typing import Any

import polars as pl

from gpu_hangman.api import options
from gpu_hangman.api.hardest import HardestReport, run_hardest, usual_lists
from gpu_hangman.api.merge import MergeReport, run_merge
from gpu_hangman.api.simulate import SimulationReport, run_simulation
from gpu_hangman.cli.command import KNOWN_WORDS, SOURCES, Asked, command, load_list, matching_files
from gpu_hangman.cli.console import bold, progress_bar, say, show_table
from gpu_hangman.language.offensive import OffensiveFilter, left_out
from gpu_hangman.simulation.ranking import Ranking, View, ranking
from gpu_hangman.simulation.runner import Summary
from gpu_hangman.simulation.table import HARDEST, is_average
from gpu_hangman.wording import counted
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList

_NOTICEABLE_SECONDS = 0.05


def _load_each(asked: Asked) -> list[WordList]:
    lists = [load_words(source, **asked.list_options) for source in asked.source or ()]
    return lists or usual_lists(**asked.list_options)


_LISTS = KNOWN_WORDS._replace(
    help=f"Give it once for each list that a guesser may know: {SOURCES}.",
    shown_default="scowl, familiar, and known with --weights familiarity",
    repeated=True,
)


@command(run_hardest, label="Playing", load=_load_each, words_flag=_LISTS)
def hardest(report: HardestReport, asked: Asked) -> None:
    rows = []
    for row in report.rows.iter_rows(named=True):
        ranks = ([f"{row[f'rank_{n}_{g}']:>3}" for g in report.guessers] for n in report.lists)
        span = f"{row['best_rank']:,} - {row['worst_rank']:,}"
        place = "=" * row["tied"] + str(row["rank"])
        rows.append(
            [place, bold(row["word"]), f"{row['typical_rank']:.1f}", span, *map(" ".join, ranks)]
        )
    show_table(["#", "<word", "typical rank", "range", *report.lists], rows)
    say(f"Ranks among {counted(report.table.height, 'word')}. Typical is the geometric mean.")
    say(f"Under each list that the guesser knows: {', '.join(report.guessers)}.")
    _explain_ties(report.rows)
    if report.hidden:
        say(left_out(report.hidden))


@command(run_simulation, label="Playing", fixed={"histogram": False})
def simulate(report: SimulationReport, asked: Asked) -> None:
    if not asked.shard:
        with progress_bar("Playing off") as progress:
            leaders = report.leaders(progress)
        _show_ranking(leaders.ranking)
        if (familiar := leaders.familiar) and familiar.rows.height:
            say("\nThe hardest familiar word of each length:", "bold")
            _show_rows(familiar.rows, ["length"], familiar.view.sort)
        _explain_ties(*(one.rows for one in (leaders.ranking, familiar) if one))
        if leaders.replayed:
            words, games = counted(leaders.replayed, "word"), counted(leaders.games, "fresh game")
            say(f"Shown from a play-off: {games} among the {words} that could lead.")
    say(_summary_line(report.first.summary, report.table.height, asked.exact))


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
    _show_ranking(shown := ranking(report.table, View(report.sort, top, offensive=offensive)))
    _explain_ties(shown.rows)


def _show_ranking(shown: Ranking) -> None:
    if shown.rows.is_empty() and not shown.hidden:
        return
    _show_rows(
        shown.rows, ["length", "rank"] if shown.view.per_length else ["rank"], shown.view.sort
    )
    if shown.tied and not shown.view.per_length:
        sort, last = shown.view.sort, shown.rows.row(-1, named=True)
        which = "row is one" if shown.tied_shown == 1 else f"{shown.tied_shown} rows are some"
        value = f"{'about ' * bool(last['interval'] and is_average(sort))}{_cell(last, sort)}"
        say(f"The last {which} of {shown.tied:,} words that tie, at {value}.")
    if shown.hidden:
        say(left_out(shown.hidden))


def _explain_ties(*shown: pl.DataFrame) -> None:
    if any(rows["tied"].any() for rows in shown):
        say("= marks a tie, or a place that is too close to call.")


def _show_rows(rows: pl.DataFrame, leading: list[str], sort: str) -> None:
    columns = [*leading, "word", HARDEST]
    if rows["interval"].count():
        # Rows that were picked by the extremes or the spread of their games were picked by luck.
        columns += (
            ["games"] if sort.endswith("_mistakes") and sort != HARDEST else ["interval", "games"]
        )
    columns += [name for name in rows.columns if name.startswith("loss_")]
    columns += [sort] * (sort not in columns and rows[sort].null_count() == 0)
    if rows.height:
        cells = [[_cell(row, name) for name in columns] for row in rows.iter_rows(named=True)]
        for row, tied in zip(cells, rows["tied"], strict=True):
            row[len(leading) - 1] = "=" * tied + row[len(leading) - 1]
        show_table(["<word" if name == "word" else _heading(name) for name in columns], cells)


def _heading(name: str) -> str:
    return {"rank": "#", "interval": "95% interval"}.get(name, name.replace("_", " "))


def _cell(row: dict[str, Any], name: str) -> str:
    value = row[name]
    if name == "interval":
        return "{:.2f}-{:.2f}".format(*value) if value else "-"
    if name.startswith("loss_"):
        return f"{value:.1%}"
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}" if name != "word" else value
