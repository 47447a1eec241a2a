"""The screens of `verify` and `benchmark`."""

from typing import Any

import polars as pl

from gpu_hangman.api import benchmark as machine
from gpu_hangman.cli.command import Asked, command
from gpu_hangman.cli.console import say, show_table
from gpu_hangman.errors import HangmanError
from gpu_hangman.wording import counted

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


@command(machine.verify, label="Verifying")
def verify(verdicts: list[machine.Verdict], asked: Asked) -> None:
    for verdict in verdicts:
        if verdict.not_checked:
            say(f"{verdict.backend}: not checked, because {verdict.not_checked}.", "yellow")
        elif verdict.failure:
            say(f"{verdict.backend}: FAILED. {verdict.failure}", "red")
        else:
            say(f"{verdict.backend}: identical to numpy in {verdict.games:,} games.", "green")
    if failed := [verdict.backend for verdict in verdicts if verdict.failure]:
        raise HangmanError(f"Do not trust {' or '.join(failed)} on this machine.")
    if all(verdict.not_checked for verdict in verdicts):
        raise HangmanError("No back end could be compared with numpy.")


@command(machine.benchmark, label="Timing")
def benchmark(table: pl.DataFrame, asked: Asked) -> None:
    rows, words = table.rows(named=True), len(asked.words)
    show_table(["<back end", *_HEADINGS], (_cells(row, words) for row in rows))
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
            say(
                f"{row['backend']} at {counted(row['games_per_word'], 'game')} a word: the kernels "
                f"took {row['kernel_seconds']:.3f} s of the call's {row['seconds']:.3f} s, and "
                f"played {row['kernel_games_per_second']:,.0f} games a second."
            )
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
