"""The table of hardest words, as the terminal shows it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from gpu_hangman.cli.console import new_table, notice, out, say
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    import polars as pl

    from gpu_hangman.simulation.ranking import Ranking


def show_ranking(shown: "Ranking") -> None:
    from gpu_hangman.language.offensive import left_out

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


def show_familiar(table: "pl.DataFrame", sort: str) -> None:
    from gpu_hangman.simulation.ranking import hardest_familiar

    if (rows := hardest_familiar(table, sort)).height:
        say("\nThe hardest familiar word of each length:", "bold")
        _show_rows(rows, ["length"], sort)


def show_first_place(shown: "Ranking", refined_games: int) -> None:
    """After --refine: how much of what is shown can be believed."""
    from gpu_hangman.simulation.ranking import is_clear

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


def say_written(rows: int, output: Path | None) -> None:
    if output is not None and not is_standard_output(output):
        notice(f"Wrote {counted(rows, 'row')} to {output}.")


def is_standard_output(output: Path | None) -> bool:
    return str(output) == "-"


def _show_rows(rows: "pl.DataFrame", leading: list[str], sort: str) -> None:
    sampled = (rows["games"].fill_null(0) > 1).any()
    columns = [*leading, "word", "mean_mistakes", *(["interval", "games"] if sampled else [])]
    columns += [name for name in rows.columns if name.startswith("loss_")]
    columns += [sort] * (sort not in columns and rows[sort].null_count() == 0)
    table = new_table()
    for name in columns:
        style = "bold" if name == "word" else "dim" if name in leading else None
        side: Any = "left" if name == "word" else "right"
        table.add_column(_heading(name), justify=side, style=style, overflow="fold")
    for row in rows.iter_rows(named=True):
        table.add_row(*(_cell(row, name) for name in columns))
    if rows.height:
        out.print(table)


def _heading(name: str) -> str:
    return {"rank": "#", "interval": "95% interval"}.get(name, name.replace("_", " "))


def _cell(row: dict[str, Any], name: str) -> str:
    value = row[name]
    if name == "interval":
        return "{:.2f} - {:.2f}".format(*value) if value else "-"
    if name.startswith("loss_"):
        return f"{value:.1%}"
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}" if name != "word" else value
