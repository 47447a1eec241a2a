"""`gpu-hangman simulate` and `merge`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.api.options import TopOptions
from gpu_hangman.api.requests import MergeRequest, SimulateRequest
from gpu_hangman.cli.console import notice, say
from gpu_hangman.cli.flags import matching_files, with_flags
from gpu_hangman.cli.ranking import (
    is_standard_output,
    say_written,
    show_familiar,
    show_first_place,
    show_ranking,
)
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    from gpu_hangman.simulation.runner import Summary

_FEW_GAMES = 100  # a word; below this, luck decides the top of a long ranking
_NOTICEABLE_SECONDS = 0.05


@with_flags
def simulate(request: SimulateRequest, source: WordOptions) -> None:
    """Rank every word, or only those named, by the mistakes that a guesser makes on it."""
    from gpu_hangman.api.simulate import run_simulation
    from gpu_hangman.language.english import has_familiar_words

    words = source.load()
    with found_by("Playing", partial(run_simulation, words, request)) as report:
        table, summary, piped = report.table, report.summary, is_standard_output(request.output)
        if not (request.shard or piped):
            show_ranking(report.ranking)
            if request.refine and request.top != 0:
                show_first_place(report.ranking, request.refine)
            if not request.only and request.top != 0 and has_familiar_words(words.sorted_words()):
                show_familiar(table, request.sort)
    say_written(table.height, request.output)
    (notice if piped else say)(_summary_line(summary, table.height, request.exact))
    chosen = request.refine or request.shard or request.only
    if summary.is_random and request.games < _FEW_GAMES and not chosen:
        slow = summary.backends == {"numpy"} and table.height > 100
        solvable = (
            request.strategy in (None, "random")
            and request.backend in ("auto", "numba")
            and request.unlisted == "skip"
            and not request.checkpoint
        )
        advice = f"Add --refine {200 if slow else 10000}" + ", or --exact" * solvable
        notice(f"So few games leave the order partly to luck. {advice}.")


def _summary_line(summary: "Summary", words: int, exact: bool) -> str:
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


@with_flags
def merge(
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD.parquet|FOLDER")],
    request: MergeRequest,
    view: TopOptions,
    source: WordOptions,
) -> None:
    """Add up the shards of `simulate --shard` into one table, or write out a checkpoint's."""
    from gpu_hangman.api.merge import run_merge

    files = matching_files(shards)
    words = None if source == WordOptions() else source.load()
    with found_by("Merging", lambda progress: run_merge(files, words, request)) as report:
        if not is_standard_output(request.output):
            show_ranking(report.ranking(view))
    say_written(report.table.height, request.output)
