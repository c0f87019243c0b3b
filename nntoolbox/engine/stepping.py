"""Running a pass step after step, where the cost of each call is everything.

Each job of a step is one lazy stream. zip advances them in turn, which keeps the whole loop out of the interpreter.
Memoryviews stand in for arrays where they can, as they move a few numbers several times faster than NumPy does.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat
from operator import call, setitem
from typing import Any, TypeAlias

from nntoolbox.core.arrays import Array
from nntoolbox.engine.layers import Op

# Pairs of a pass's buffer and an array that has one such buffer for every step.
Transfers: TypeAlias = list[tuple[Array, Array]]

_STEPS_BETWEEN_INTERRUPTS = 2000
_FEW_STEPS = 4  # for which a memoryview is not worth making
_put: Callable[..., None] = setitem


def _in_a_row(steps: Sequence[int]) -> bool:
    return isinstance(steps, range) and steps.step == 1


def _loading(slot: Any, source: Any, steps: Sequence[int]) -> Iterable[None]:
    if len(steps) > _FEW_STEPS and not slot.ndim and source.flags.aligned:
        slot, source = slot.data, source.data
    values = source[steps[0] : steps[-1] + 1] if _in_a_row(steps) else map(source.__getitem__, steps)
    return map(_put, repeat(slot), repeat(...), values)


def _calling(op: Op, count: int) -> Iterable[object]:
    if isinstance(op, partial):
        return map(op.func, *map(repeat, op.args, repeat(count)))
    return map(call, repeat(op, count))


def _storing(value: Array, record: Array, steps: Sequence[int]) -> Iterable[None]:
    if not (len(steps) > _FEW_STEPS and value.size and record.flags.c_contiguous and _in_a_row(steps)):
        return map(_put, repeat(record), steps, repeat(value))
    edges = range(steps[0] * value.nbytes, (steps[-1] + 2) * value.nbytes, value.nbytes)
    return map(_put, repeat(record.data.cast("B")), map(slice, edges, edges[1:]), repeat(value.data.cast("B")))


def step_through(order: Sequence[int], loads: Transfers, ops: Sequence[Op], stores: Transfers) -> None:
    """For each step: fill the slots from their sources, run the ops, and copy the values into their records."""
    for start in range(0, len(order), _STEPS_BETWEEN_INTERRUPTS):
        steps = order[start : start + _STEPS_BETWEEN_INTERRUPTS]
        jobs = (
            *(_loading(slot, source, steps) for slot, source in loads),
            *(_calling(op, len(steps)) for op in ops),
            *(_storing(value, record, steps) for value, record in stores),
        )
        deque(zip(*jobs, strict=False), maxlen=0)
