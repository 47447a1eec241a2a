"""Results go to standard output; progress and notices go to standard error."""

import json
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from gpu_hangman.wording import escaped

# Markup is off everywhere, so that text from a file or the command line is never styling.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_QUIET_SECONDS = 0.5  # shorter work shows no bar
_LOG_LINE_SECONDS = 10.0


def printable(text: str) -> str:
    """Text that is safe for a terminal, with its line breaks kept."""
    return "\n".join(map(escaped, text.split("\n")))


def say(text: str, style: str | None = None) -> None:
    out.print(printable(text), style=style, soft_wrap=True)


def notice(text: str, style: str | None = None) -> None:
    err.print(printable(text), style=style, soft_wrap=True)


def print_json(record: Mapping[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    """A heading that starts with < is of a column of text. The others hold figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        side: Any = "left" if heading.startswith("<") else "right"
        table.add_column(Text(printable(heading.removeprefix("<"))), justify=side, overflow="fold")
    for row in rows:
        table.add_row(*(printable(cell) if isinstance(cell, str) else cell for cell in row))
    out.print(table)


def bold(text: str) -> Text:
    return Text(escaped(text), "bold")


class _NoticeHandler(logging.Handler):
    """Several steps of a command may meet the same thing, and it is said once."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self.said:
            self.said.add(message)
            notice(message, "yellow" if record.levelno >= logging.WARNING else None)


_handler = _NoticeHandler()


def show_notices() -> None:
    """Print what the library logs."""
    _handler.said.clear()
    for package in ("gpu_hangman", "cpu_fallback"):
        logging.getLogger(package).setLevel(logging.INFO)
        logging.getLogger(package).addHandler(_handler)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `report(done, total)`. A terminal gets a bar, and a log file an occasional line."""
    columns = TextColumn(label, markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, TimeRemainingColumn(), console=err, transient=True)
    task = bar.add_task(label)
    last_said = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last_said
        bar.update(task, completed=done, total=total)
        waited = time.monotonic() - last_said
        if err.is_terminal and waited > _QUIET_SECONDS:
            bar.start()
        elif not err.is_terminal and waited > _LOG_LINE_SECONDS:
            notice(f"{label}: {done / max(total, 1):.0%}")
            last_said += waited

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
