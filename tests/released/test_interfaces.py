"""The names, flags and arguments that the manuals of earlier releases gave."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

import gpu_hangman as gh
from gpu_hangman.cli import app_for

INTERFACES = {
    path.parent.name: json.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).parent.glob("*/interface.json"))
}
FUNCTIONS = [(release, name) for release in INTERFACES for name in INTERFACES[release]["functions"]]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_every_name_and_flag_is_there(release):
    assert all(hasattr(gh, name) and name in gh.__all__ for name in INTERFACES[release]["names"])
    for name, flags in INTERFACES[release]["flags"].items():
        command = typer.main.get_command(app_for([name])).commands[name]
        assert set(flags) <= {flag for option in command.params for flag in option.opts}


@pytest.mark.parametrize(("release", "name"), FUNCTIONS)
def test_every_argument_keeps_its_place_and_default(release, name):
    now = [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(resolve_name(name)).parameters.values()
    ]
    for place, released in enumerate(INTERFACES[release]["functions"][name]):
        if (name, released[0]) == ("gpu_hangman:grade", "strategy"):
            released = [*released[:2], repr("person")]  # a correction; docs/grading.md has it
        assert released in (now if released[1] == "KEYWORD_ONLY" else now[place : place + 1])
