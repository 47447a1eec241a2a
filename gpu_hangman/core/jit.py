"""Numba compilation with a safe disk cache, and the bit operations that kernels share."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar, cast

import numpy as np

from gpu_hangman.core import draws, pools
from gpu_hangman.core.bits import ONE
from gpu_hangman.core.stop import compile_clock
from gpu_hangman.errors import BackendError
from gpu_hangman.wording import in_brief

log = logging.getLogger(__name__)

Record = Any  # one element of a structured array, whose fields compiled code reads as attributes
Function = TypeVar("Function", bound=Callable[..., Any])


@contextmanager
def _numba_errors() -> Iterator[None]:
    """Numba's failures share no base class, so anything raised while it works counts as one."""
    try:
        yield
    except BackendError:
        raise
    except Exception as error:
        raise BackendError(f"Numba cannot compile here ({in_brief(error)}).") from error


with _numba_errors():
    import numba
    from llvmlite import ir
    from numba.core import cgutils
    from numba.extending import intrinsic, register_jitable

    from gpu_hangman.core import numba_hooks

if numba.config.DISABLE_JIT:  # the bit operations below exist only as machine code
    raise BackendError("Numba cannot compile here (NUMBA_DISABLE_JIT is set).")


@contextmanager
def _timed() -> Iterator[None]:
    """Numba compiles one function at a time, and a kernel's helpers in the course of it."""
    if not compile_clock.seconds:
        log.info("Compiling for this processor. It takes some seconds, the first time only.")
    started, before = perf_counter(), compile_clock.seconds
    yield
    compile_clock.seconds = before + perf_counter() - started


@cache
def _sources_digest(folder: Path) -> str:
    """Covers the folder, the core and, for minimax, the solvers' code that it shares."""
    shared = [folder.with_name("solvers")] if folder.name == "minimax" else []
    sources = sorted({p for f in (folder, *shared, Path(__file__).parent) for p in f.glob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def kernel(function: Function) -> Function:
    """Compile an entry point on first use. It releases the GIL and is cached on disk.

    It is given its working space: without reference counting it compiles in half the time.
    """
    return _entry_point(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    return _entry_point(function)


def _entry_point(function: Function, **options: Any) -> Function:
    # Numba misses a change to a callee in another file and would go on running the old code.
    # It names cache files after the function, so the name carries a digest of the sources.
    function.__qualname__ += "_" + _sources_digest(Path(function.__code__.co_filename).parent)
    with _numba_errors():
        jit = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
        compiled = jit(function)
        numba_hooks.cache_on_disk(compiled)
        numba_hooks.compile_within(compiled, _numba_errors, _timed)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that allocates no array, to be inlined into the kernels that call it.

    Reference counting is off inside it: counting each array argument costs more than the work
    of a short function, and threads would contend for the counts of the arrays they share.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    with _numba_errors():
        compiler = numba_hooks.UnoptimisingCompiler
        jit = numba.njit(_nrt=False, forceinline=True, pipeline_class=compiler, **options)
        return cast(Function, jit(function))


def _popcount(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.uint64), generate


def _lowest_bit(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.uint64), generate


def _highest_bit(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))
        return builder.sub(context.get_constant(numba.int64, 63), zeros)

    return numba.int64(numba.uint64), generate


def _either(typing_context: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return numba.int64(numba.boolean, numba.int64, numba.int64), generate


def _prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data
        return context.get_dummy_value()

    return numba.void(array, numba.int64), generate


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)  # one element of a contiguous array
# `a if condition else b`, where LLVM would otherwise make a branch that cannot be predicted.
either: Callable[[Any, int, int], int] = intrinsic(_either)
# LLVM turns a loop over popcount into vector instructions where the processor has them.
popcount: Callable[[Any], int] = intrinsic(_popcount)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)  # its position; 64 for no bits
highest_bit: Callable[[Any], int] = intrinsic(_highest_bit)  # -1 for no bits
# Numba makes a float of a variable that is signed on one path and unsigned on another.
signed = cast(Callable[[Any], int], np.int64)

register_jitable(draws.draw)
register_jitable(draws.below)
register_jitable(draws.below_wide)
register_jitable(pools.try_number)
register_jitable(pools.tries_before_scan)

# [n * 256 + byte]: the position of the byte's n-th bit
_IN_BYTE = np.array(
    [
        ([i for i in range(8) if byte >> i & 1] + [0] * 8)[n]
        for n in range(8)
        for byte in range(256)
    ],
    dtype=np.uint8,
)


@helper
def nth_bit(bits: np.uint64, n: int) -> int:
    """Without a branch: halving finds its byte, and a table the bit."""
    position = 0
    for width in (32, 16, 8):
        lower = popcount(bits >> np.uint64(position) & (ONE << np.uint64(width)) - ONE)
        position, n = either(n < lower, position, position + width), either(n < lower, n, n - lower)
    byte = bits >> np.uint64(position) & np.uint64(255)
    return position + signed(_IN_BYTE[np.uint64(n) << np.uint64(8) | byte])
