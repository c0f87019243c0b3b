"""Slots, the heap and fuel, and how a function becomes machine code."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba import types
from numba.extending import intrinsic

from nntoolbox.translator.compiling.layout import FUEL, HEAP, SLOT, SPARED, HandBack, OutOfRoom

Slot: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_SLOT_TYPE = numba.from_dtype(SLOT)
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS = _OPTIONS | {"no_cpython_wrapper": True}  # for what only machine code calls
_HERE = Path(__file__).parent
# numba's cache notices a change only in a function's own file, and kernels call those of other files.
_STAMP = zlib.crc32(b"".join(path.read_bytes() for path in [*sorted(_HERE.glob("*.py")), _HERE.parent / "layout.py"]))
_MAX_ELEMENTS = 2**25


def _jitted(function: Function, *signature: Any, **options: Any) -> Function:
    return cast(Function, numba.njit(*signature, **options)(function))


def kernel(function: Function, name: str = "", **options: Any) -> Function:
    """Compiled on first use, and kept on disk. Those that one factory makes each need a `name` of their own."""
    function.__qualname__ = f"{name or function.__name__}_{_STAMP:x}"
    return _jitted(function, cache=True, **_INNER_OPTIONS, **options)


def summing_kernel(function: Function) -> Function:
    """It may add in any order, as NumPy and BLAS do."""
    return kernel(function, fastmath={"reassoc"})


def subroutine(function: Function) -> Function:
    """One of the script's functions."""
    return _jitted(function, **_INNER_OPTIONS)


def entry_point(function: Function) -> Function:
    """The loop, which is compiled at once. Python calls it with slot 0."""
    return _jitted(function, (_SLOT_TYPE,), **_OPTIONS)


def _instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """One instruction of LLVM's. It is called without the first parameter of its definition."""
    return intrinsic(definition)


@_instruction
def _as_pointer(context: Any, address: Any) -> Any:
    pointer = types.CPointer(types.float64)  # type: ignore[no-untyped-call]
    return pointer(types.int64), lambda target, code, _, given: code.inttoptr(given[0], target.get_value_type(pointer))


@_instruction
def _as_slot(context: Any, address: Any) -> Any:
    return _SLOT_TYPE(types.int64), lambda target, code, _, given: code.inttoptr(
        given[0], target.get_value_type(_SLOT_TYPE)
    )


@_instruction
def slot(context: Any, table: Any, number: Any) -> Any:
    """A slot by its number, given slot 0."""
    return table(table, types.int64), lambda target, code, _, given: code.gep(given[0], [given[1]], inbounds=True)


@kernel
def data(a: Slot) -> Any:
    return _as_pointer(a.address)


@kernel
def table_of(a: Slot) -> Slot:
    return _as_slot(a.table)


@kernel
def numel(a: Slot) -> Any:
    return a.rows * a.columns


@kernel
def require(condition: bool) -> None:
    if not condition:
        raise HandBack


@kernel
def known(a: Slot) -> Slot:
    require(a.is_set != 0)
    return a


@kernel
def spend(table: Slot, work: float) -> None:
    """Python notices Ctrl-C only when the machine code ends, so that must happen soon."""
    fuel = slot(table, FUEL)
    fuel.value -= work
    require(fuel.value > 0)


@kernel
def spare(table: Slot, work: float) -> None:
    """Count statements that CPython need not run."""
    slot(table, SPARED).value += work
    spend(table, work)


@kernel
def reserved(a: Slot, count: int) -> Any:
    """Make room for `count` elements, and keep those that there are. Doubling makes growth cheap."""
    if count > a.room:
        heap, old, room = slot(table_of(a), HEAP), data(a), max(count, 2 * a.room)
        if room > heap.room:
            raise OutOfRoom
        a.address, a.room = heap.address, room
        heap.address, heap.room = heap.address + 8 * room, heap.room - room
        new = data(a)
        for k in range(numel(a)):
            new[k] = old[k]
    return data(a)


@kernel
def resized(a: Slot, rows: int, columns: int) -> Any:
    """Give a matrix a size, and return its elements to be filled."""
    if rows != a.rows or columns != a.columns:
        require(max(rows, columns, float(rows) * columns) <= _MAX_ELEMENTS)
        reserved(a, rows * columns)
        a.rows, a.columns = rows, columns
    slot(table_of(a), FUEL).value -= rows * columns
    return data(a)


@kernel
def boxed(out: Slot, x: float) -> Slot:
    resized(out, 1, 1)[0] = x
    return out


@kernel
def unboxed(a: Slot) -> Any:
    require(numel(a) == 1)
    return data(a)[0]


@kernel
def copied(out: Slot, a: Slot) -> Slot:
    y, x = resized(out, a.rows, a.columns), data(a)
    for k in range(numel(a)):
        y[k] = x[k]
    return out


@kernel
def moved(out: Slot, a: Slot) -> Slot:
    """As `copied`, of a result that is needed no more. The two trade their memory."""
    out.address, a.address = a.address, out.address
    out.room, a.room = a.room, out.room
    out.rows, a.rows = a.rows, out.rows
    out.columns, a.columns = a.columns, out.columns
    return out


@kernel
def viewed(out: Slot, a: Slot) -> Slot:
    """Another name for the same elements, only to read them."""
    out.address, out.rows, out.columns = a.address, a.rows, a.columns
    return out


@kernel
def cleared(a: Slot) -> None:
    a.is_set = a.rows = a.columns = 0
