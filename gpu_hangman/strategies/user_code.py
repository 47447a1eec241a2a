"""Loading a policy from FILE.py:NAME or MODULE:NAME."""

import importlib.util
import sys
from dataclasses import replace
from functools import reduce
from pathlib import Path
from types import ModuleType

from gpu_hangman.checks import with_home
from gpu_hangman.core.rules import Strategy
from gpu_hangman.errors import InputError
from gpu_hangman.strategies.policy import failure, from_policy
from gpu_hangman.strategies.printing import printing_to_stderr


def load_policy(given: str) -> Strategy:
    where, _, name = given.rpartition(":")
    is_file, path = where.lower().endswith(".py"), with_home(Path(where))
    if is_file and not path.is_file():
        raise InputError(f"Cannot load the policy {given}: there is no file {where}.")
    try:
        with printing_to_stderr():
            module = _run_file(path.resolve()) if is_file else _import(where)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{where}.".startswith(f"{error.name}."):
            raise InputError(
                f"Cannot load the policy {given}: there is no module {where}. "
                "For a file, write FILE.py:NAME."
            ) from None
        raise failure(f"Cannot load the policy {given}", error) from error
    policy = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)  # type: ignore[arg-type,return-value]
    if not callable(policy):
        raise InputError(f"Cannot load the policy {given}: {where} has no function {name!r}.")
    source = getattr(module, "__file__", None)
    return replace(from_policy(policy, given), files=(Path(source),) if source else ())


def _run_file(path: Path) -> ModuleType:
    """As a script would be run, it can import its neighbours; but its name is not __main__."""
    _search(path.parent)
    specification = importlib.util.spec_from_file_location(f"_policy_{path.stem}", path)
    module = importlib.util.module_from_spec(specification)  # type: ignore[arg-type]
    sys.modules[module.__name__] = module  # dataclasses and pickle look for it there
    exec(compile(path.read_bytes(), path, "exec"), vars(module))  # no stale bytecode after an edit
    return module


def _import(name: str) -> ModuleType:
    _search(Path.cwd())
    return importlib.import_module(name)


def _search(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
