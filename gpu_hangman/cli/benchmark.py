"""`gpu-hangman benchmark`."""

from functools import partial
from typing import TYPE_CHECKING, Any

from gpu_hangman.api.requests import BenchmarkRequest
from gpu_hangman.cli.console import new_table, out, say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.ranking import is_standard_output
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.cli.work import found_by
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

_HEADINGS = (
    "threads",
    "games\na word",
    "words",
    "games\na second",
    "spread",
    "speed-\nup",
    "on short\nwords",
)
_MOSTLY = 0.5


@with_flags
def benchmark(request: BenchmarkRequest, source: WordOptions) -> None:
    """Compare plain Python, NumPy, Numba and CUDA on this machine."""
    from gpu_hangman.api.benchmark import run_benchmark

    words = source.load()
    with found_by("Timing", partial(run_benchmark, words, request)) as table:
        if not is_standard_output(request.output):
            _show(table, len(words))


def _show(table: "pl.DataFrame", words: int) -> None:
    rows = table.rows(named=True)
    shown = new_table()
    shown.add_column("back end")
    for heading in _HEADINGS:
        shown.add_column(heading, justify="right")
    for row in rows:
        shown.add_row(*_cells(row, words), style="dim" if row["not_measured"] else None)
    out.print(shown)

    first, measured = rows[0], {row["backend"] for row in rows if not row["not_measured"]}
    compared = len(measured) > 1 or measured - {"python", "numpy"}
    agreed = " Results agreed before timing." if compared else ""
    say(f"Strategy {first['strategy']}, {words:,} words.{agreed}")
    say("A rate is the best of three runs, and the spread is how much longer the slowest took.")
    if any(row["speed_up"] for row in rows):
        say("The speed-up is over one thread, on the same words.")
    if any(
        (row[f"{kind}overhead_share"] or 0) > _MOSTLY for row in rows for kind in ("", "short_")
    ):
        say("* Mostly overhead: one game for each word length takes over half as long as this did.")
    if any(row["short_words"] for row in rows):
        say("Short words are those of up to four letters, whose games differ most.")
    if "python" in measured:
        say("Plain Python plays fewer games a word, which does not change its rate.")
    for row in rows:
        if row["kernel_seconds"] is not None:
            say(_kernel_line(row))
    for row in {row["backend"]: row for row in rows if row["startup_seconds"]}.values():
        say(_start_up_line(row))
    say(f"CPU: {first['cpu']}, {first['cores']} cores. GPU: {first['gpu'] or 'none'}.")
    for backend, reason in {row["backend"]: row["not_measured"] for row in rows}.items():
        if reason:
            say(f"{backend} was not measured, because {reason}.")


def _cells(row: dict[str, Any], words: int) -> list[str]:
    cells = [row["backend"], str(row["threads"] or ""), f"{row['games_per_word']:,}"]
    if row["not_measured"]:
        return [*cells, "", "not measured"]
    return [
        *cells,
        "all" if row["words"] == words else f"{row['words']:,}",
        _rate(row["games_per_second"], row["overhead_share"]),
        f"{row['spread']:.0%}",
        f"{row['speed_up']:.2f}x" if row["speed_up"] else "",
        _rate(row["short_games_per_second"], row["short_overhead_share"]),
    ]


def _rate(rate: float | None, overhead_share: float) -> str:
    return f"{'*' if overhead_share > _MOSTLY else ''}{rate:,.0f}" if rate else ""


def _start_up_line(row: dict[str, Any]) -> str:
    line = f"A new process takes {row['startup_seconds']:.1f} s to start {row['backend']}"
    if compiling := row["compile_seconds"]:
        line += f", and {compiling:.1f} s more to compile the first time"
    return f"{line}."


def _kernel_line(row: dict[str, Any]) -> str:
    line = (
        f"{row['backend']} at {counted(row['games_per_word'], 'game')} a word: the kernels took "
        f"{row['kernel_seconds']:.3f} s of the call's {row['seconds']:.3f} s."
    )
    if rate := row["kernel_games_per_second"]:
        games = row["kernel_games_per_word"]
        line += f" Alone, they play {rate:,.0f} games a second at {games:,} a word."
    return line
