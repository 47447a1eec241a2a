"""All that relies on Numba's private interface, which any of its releases may change.

pyproject.toml therefore bounds Numba's version from above. Before raising that bound, run the tests
on the new release. If a hook fails all the same, jit.py reports that in one line.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.compiler import Compiler
from numba.core.runtime import rtsys


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's own raises on a damaged file, and on a disk that fills up or turns read-only.

    It also imports the whole compiler before it loads anything, which takes longer than a short
    run's games. Code that is already compiled needs only the runtime that allocates arrays.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        load = self._load_overload  # outside the `try`, so that a renamed hook is not overlooked
        try:
            return load(signature, context)
        except Exception:  # damaged pickles raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def cache_on_disk(dispatcher: Any) -> None:
    with suppress(RuntimeError):  # no cache folder is writable, so every process compiles
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)


Context = Callable[[], AbstractContextManager[None]]


def compile_within(dispatcher: Any, always: Context, on_cache_miss: Context) -> None:
    """Enter one context when the dispatcher needs machine code, and one if it has to make it."""
    for owner, context in (dispatcher, always), (dispatcher._compiler, on_cache_miss):
        owner.compile = _within(context, owner.compile)


def _within(context: Context, function: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(*arguments: Any) -> Any:
        with context():
            return function(*arguments)

    return guarded


class UnoptimisingCompiler(Compiler):  # type: ignore[misc]
    """Leaves optimising to the kernel that inlines the function, which would only do it again."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.state.library = self.state.targetctx.codegen().create_library("helper")
        self.state.library._optimize_final_module = lambda: None
