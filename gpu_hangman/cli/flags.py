"""A command's flags, from the groups of options in its signature."""

import functools
import glob
import inspect
import os
from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from gpu_hangman.checks import with_home

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def matching_files(typed: list[Path]) -> list[Path]:
    """Windows' shells leave `*.parquet` to the program. What matches nothing stays as typed."""
    files = []
    for path in map(with_home, typed):
        matches = [] if os.path.lexists(path) else glob.glob(str(path))  # noqa: PTH207
        files += sorted(map(Path, matches)) or [path]
    return files


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each parameter that is a group of options, in place of the group."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    shown = [
        flag.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for p in own
        for flag in (_parameters(p.annotation) if p.name in groups else [p])
    ]

    @functools.wraps(command)
    def expanded(**arguments: Any) -> None:
        for name, group in groups.items():
            given = {one.name: arguments.pop(one.name) for one in fields(group)}
            # Typer gives None or an empty list for what was left out, and the group has defaults.
            arguments[name] = group(**{k: v for k, v in given.items() if v not in (None, [])})
        command(**arguments)

    expanded.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    expanded.__annotations__ = {p.name: p.annotation for p in shown}
    return expanded


def _parameters(group: type) -> list[inspect.Parameter]:
    """The group's own options come first, and then those that it shares with other commands."""
    own = inspect.get_annotations(group)
    return list(map(_parameter, sorted(fields(group), key=lambda one: one.name not in own)))


def _parameter(one: Field[Any]) -> inspect.Parameter:
    (kind, settings), default = one.metadata["flag"], one.default
    settings = dict(settings)
    declare = typer.Argument if settings.pop("positional", False) else typer.Option
    info = declare(*settings.pop("names", ()), **settings)
    if default is MISSING:
        default = inspect.Parameter.empty
    elif default in (None, ()):
        kind, default = kind | None, None
    elif kind is str:  # several numbers are typed as 6,8,13
        default = ",".join(map(str, default)) if isinstance(default, tuple) else str(default)
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(one.name, keyword, default=default, annotation=Annotated[kind, info])
