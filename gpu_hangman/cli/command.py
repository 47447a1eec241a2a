"""From a function and a screen to a subcommand: its flags, its run, and its exit status."""

import glob
import inspect
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import NoneType, SimpleNamespace
from typing import Annotated, Any

import polars as pl
import typer
from typer.core import TyperCommand

from gpu_hangman.api.outputs import Interrupted, Unwritten
from gpu_hangman.checks import Option, check_arguments, declared, with_home
from gpu_hangman.cli.console import notice, progress_bar, show_notices
from gpu_hangman.errors import INTERRUPTED, HangmanError, InputError
from gpu_hangman.files import STANDARD_OUTPUT, standard_output, write_table
from gpu_hangman.wording import as_flag, counted, naming
from gpu_hangman.words.bundled import DEFAULT, NAMES
from gpu_hangman.words.load import LIST_PANEL, load_words
from gpu_hangman.words.word_list import WordList

Json = Annotated[bool, Option("Print JSON.")]
Function = Callable[..., Any]

SOURCES = f"{', '.join(NAMES)}, a file, or - for standard input"
KNOWN_WORDS = Option(
    f"The words that the guesser knows: {SOURCES}.",
    metavar="NAME|FILE",
    shown_default=DEFAULT,
    panel=LIST_PANEL,
)


def _flags_of(function: Function) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function).parameters.items()
    return {name: p for name, p in parameters if (found := declared(p)) and found[0].help}


LIST_FLAGS = _flags_of(load_words)


class Asked(SimpleNamespace):
    """The checked value of each flag. `source` is what was typed for the list, and `words` that."""

    words: WordList

    @property
    def list_options(self) -> dict[str, Any]:
        """Those of `load_words` that were given."""
        given = {name: getattr(self, name) for name in LIST_FLAGS}
        return {name: value for name, value in given.items() if value != LIST_FLAGS[name].default}


def load_list(asked: Asked) -> WordList:
    return load_words(asked.source, **asked.list_options)


@dataclass
class Command:
    """`show(found, asked, **own)` prints what `run` found. Its annotated keywords are flags too."""

    show: Function
    run: Function | None = None  # with none, `show` is given the list
    label: str = "Working"  # on the progress bar
    load: Callable[[Asked], Any] = load_list
    words_flag: Option = KNOWN_WORDS
    fixed: dict[str, Any] = field(default_factory=dict)  # keywords of `run` that have no flag

    def add_to(self, app: typer.Typer, name: str, summary: str) -> None:
        kind = inspect.Parameter.KEYWORD_ONLY
        source: Any = Annotated[str | None, self.words_flag]
        flags = {
            **(_flags_of(self.run) if self.run else {}),
            **_flags_of(self.show),
            "words": inspect.Parameter("words", kind, default=None, annotation=source),
            **LIST_FLAGS,
        }

        def callback(**given: Any) -> None:
            # Typer gives None or an empty list for what was left out.
            given = {n: flags[n].default if v in (None, []) else v for n, v in given.items()}
            _with_exit_status(lambda: self._perform(Asked(**check_arguments(flags, given))))

        shown = list(map(_for_typer, flags.values()))
        callback.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
        callback.__annotations__ = {p.name: p.annotation for p in shown}
        settings = {"ignore_unknown_options": "pattern" in flags}  # `-a--` is a pattern
        app.command(name, cls=_EachOptionOnce, help=summary, context_settings=settings)(callback)

    def _perform(self, asked: Asked) -> None:
        output = getattr(asked, "output", None)
        if piped := str(output) == STANDARD_OUTPUT:
            standard_output()  # is it open?
        asked.source = asked.words
        asked.words = self.load(asked)
        own = {name: getattr(asked, name) for name in _flags_of(self.show)}
        if self.run is None:
            self.show(asked.words, asked, **own)
            return

        def present(found: Any) -> None:
            if piped:
                with suppress(BrokenPipeError):  # as after `| head`, which has had all it wants
                    write_table(_table_of(found), STANDARD_OUTPUT, {})
            else:
                self.show(found, asked, **own)

        keywords = {name: getattr(asked, name) for name in [*_flags_of(self.run), "words"]}
        try:
            # What a user's own policy prints must not land in a table.
            with redirect_stdout(sys.stderr), progress_bar(self.label) as progress:
                keywords |= {"output": None} if piped else {}
                if "progress" in inspect.signature(self.run).parameters:
                    keywords["progress"] = progress
                found = self.run(**keywords, **self.fixed)
        except (Interrupted, Unwritten) as trouble:
            try:
                if trouble.found is not None:
                    present(trouble.found)
            finally:  # it says which files were written, and so matters more than a broken screen
                raise trouble
        present(found)
        if output and not piped:
            notice(f"Wrote {counted(_table_of(found).height, 'row')} to {output}.")
        if pack := getattr(asked, "pack", None):
            notice(f"Wrote the pack to {pack}.")
        if save := getattr(asked, "save", None):
            notice(f"Saved the guesser. Play it with the same --words and --strategy {save}")


def command(run: Function | None = None, **settings: Any) -> Callable[[Function], Command]:
    """Decorates the function that shows what `run` has found."""
    return partial(Command, run=run, **settings)


def matching_files(typed: Iterable[str | Path]) -> list[Path]:
    """Windows' shells leave `*.parquet` to the program. What matches nothing stays as typed."""
    files = []
    for path in (with_home(Path(name)) for name in typed):
        matches = [] if os.path.lexists(path) else glob.glob(str(path))  # noqa: PTH207
        files += sorted(map(Path, matches)) or [path]
    return files


def _table_of(found: Any) -> pl.DataFrame:
    return found if isinstance(found, pl.DataFrame) else pl.DataFrame(found.table)


def _with_exit_status(work: Callable[[], None]) -> None:
    show_notices()
    spelling = naming.set(as_flag)
    try:
        work()
    except BrokenPipeError:  # as after `| head`, which Typer ends quietly
        raise
    except (HangmanError, OSError, MemoryError) as error:
        notice(f"Error: {str(error) or 'out of memory.'}", "red")
        raise typer.Exit(2 if isinstance(error, InputError) else 1) from None
    except KeyboardInterrupt as interrupt:  # a solver's says where its outputs went
        notice(f"Interrupted.\n{interrupt}".strip())
        raise typer.Exit(INTERRUPTED) from None
    finally:
        naming.reset(spelling)


def _for_typer(parameter: inspect.Parameter) -> inspect.Parameter:
    """Numbers and switches are parsed by Typer. The rest stays text, for the option's check."""
    option, kinds = declared(parameter) or (Option(None), ())
    plain = [kind for kind in kinds if kind is not NoneType]
    kind: Any = plain[0] if plain in ([bool], [int], [float]) else str
    kind, default = list[str] if option.repeated else kind, parameter.default
    if default is None or (option.repeated and default is not parameter.empty):
        kind, default = kind | None, None
    elif kind is str and default is not parameter.empty:  # several numbers are typed as 6,8,13
        default = ",".join(map(str, default)) if isinstance(default, tuple) else str(default)
    settings: dict[str, Any] = {
        "help": option.help,
        "metavar": option.metavar,
        "show_default": option.shown_default or default not in (None, "", False),
        "rich_help_panel": option.panel,
    }
    names = filter(None, [as_flag(parameter.name, None), option.short])
    flag = typer.Argument(**settings) if option.positional else typer.Option(*names, **settings)
    annotation = Annotated[kind, flag]
    return parameter.replace(kind=parameter.KEYWORD_ONLY, default=default, annotation=annotation)


class _EachOptionOnce(TyperCommand):
    """The parser would keep the last of two values in silence."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        in_order: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for one in in_order:
            if in_order.count(one) > 1 and not (one.multiple or one.is_flag):
                ctx.fail(f"{one.opts[0]} is given twice, and only one can count.")
        return super().parse_args(ctx, args)
