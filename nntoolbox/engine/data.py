"""Checking a network's data against it, and arranging that data as signals indexed (element, step, sample)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import (
    Array,
    as_array,
    as_count,
    as_matrix,
    check_columns,
    check_size,
    is_skipped,
    refuse_infinite,
    shape_text,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import subscripted, transposed, warn, worded
from nntoolbox.core.sequences import side_by_side
from nntoolbox.engine.plan import Plan, consecutive


class Inputs(NamedTuple):
    """Everything that a network is shown: the inputs, and what its delays hold at the start."""

    signals: list[Array]
    input_history: list[Array]
    layer_history: list[Array]
    steps: int
    samples: int
    is_sequence: bool

    def formatted(self, signals: list[Array], like: Any = None) -> Any:
        """Signals in the form that the inputs came in, a `Cell` or one matrix; or as a matrix, if `like` is one."""
        if not signals:
            return Cell() if self.is_sequence else np.empty((0, 0))
        if self.is_sequence and (like is None or isinstance(like, Cell) or is_skipped(like)):
            return Cell.from_signals(signals)
        return stacked(signals)

    def split(self, matrix: Array, sizes: Sequence[int]) -> list[Array]:
        """Stacked rows with the steps side by side, as a signal for each size."""
        signal = matrix.reshape(len(matrix), self.steps, self.samples)
        return [signal] if len(sizes) == 1 else [signal[rows] for rows in consecutive(sizes)]


def read_matrix(data: Any, rows: int, what: str) -> Array:
    """A matrix of samples. A 1-D one that is as long as a sample is one sample."""
    matrix = as_matrix(data, what)
    return matrix.T if len(matrix) != rows and matrix.size == rows and np.ndim(data) == 1 else matrix


def read_signals(data: Any, sizes: Sequence[int], what: str, part: str) -> list[Array]:
    """A signal for each input or output, whose sizes are 0 where they are not configured yet."""
    if isinstance(data, Cell):
        if data.shape[0] != len(sizes):
            fix = " Steps run along a row: transpose it." if data.shape[1] == len(sizes) else ""
            raise SizeError(
                f"{what} is a {shape_text(data.shape)} {_cell_array()}, but it needs a row for each of the network's "
                f"{len(sizes)} {part}s and a column for each step.{fix}{_counting_hint(part, sizes)}"
            )
        signals = data.to_signals(what)
        for signal in signals:
            refuse_infinite(side_by_side(signal), what)
        if len({signal.shape[2] for signal in signals}) > 1:
            raise SizeError(f"{what} must hold the same number of samples (columns) in every cell.")
    else:
        matrix = refuse_infinite(read_matrix(data, sum(sizes), what), what)
        if len(sizes) != 1 and (len(matrix) != sum(sizes) or not all(sizes)):
            raise SizeError(
                f"{what} is one {shape_text(matrix.shape)} matrix, but the network has {len(sizes)} {part}s of sizes "
                f"{list(sizes)}. Pass a {_cell_array()} with a row for each.{_counting_hint(part, sizes)}"
            )
        signals = [matrix[:, None]] if len(sizes) == 1 else [matrix[rows, None] for rows in consecutive(sizes)]
    for signal, size in zip(signals, sizes, strict=True):
        if size and len(signal) != size:
            raise wrong_rows(what, signal.shape[::2], size, part, isinstance(data, Cell))
    return signals


def _cell_array() -> str:
    return worded("Cell", "cell array")


def _counting_hint(part: str, sizes: Sequence[int]) -> str:
    if part != "input" or len(sizes) < 2:
        return ""
    return f" net.numInputs counts separate inputs; the number of features is {subscripted('net.inputs', 0)}.size."


def wrong_rows(what: str, shape: Sequence[int], size: int, part: str, in_cell: bool = False) -> SizeError:
    if shape[1] != size:
        fix = ""
    elif in_cell:
        fix = " Each cell holds columns: transpose them."
    else:
        turned = transposed(what.rpartition(" ")[2])
        fix = f" Samples are columns: pass {turned}, unless it was the network that was made from transposed data."
    subject = f"{what} holds cells of" if in_cell else f"{what} is"
    elements = "1 element" if size == 1 else f"{size} elements"
    return SizeError(
        f"{subject} {shape_text(shape)}, but the network's {part} has {elements}, "
        f"so it must be {size} x Q for Q samples.{fix}"
    )


def read_targets(T: Any, sizes: Sequence[int], layout: tuple[int, ...], function: str, rows: int = 0) -> list[Array]:
    """The targets for inputs of this (steps, samples) layout. `rows` is the size of the inputs, for a message."""
    what = f"{function}: T"
    if not isinstance(T, Cell):
        if layout[0] > 1:
            raise ArgumentTypeError(f"{what} is a matrix, but P is a sequence of {layout[0]} steps. Pass con2seq(T).")
        T = read_matrix(T, sum(sizes) or (as_matrix(T, what).size if layout[1] == 1 else 0), what)
        check_columns(function, (rows, layout[1]), T.shape)
    signals = read_signals(T, sizes, what, "output")
    if signals and signals[0].shape[1:] != layout:
        steps, samples = signals[0].shape[1:]
        is_rearranged = steps * samples == layout[0] * layout[1]
        fix = " Pass both as sequences (con2seq) or both as matrices." if is_rearranged else ""
        raise SizeError(
            f"{what} has {steps} steps of {samples} samples, but P has {layout[0]} steps of {layout[1]}.{fix}"
        )
    return signals


def stacked(signals: list[Array]) -> Array:
    """Signals one above the other, with their steps side by side."""
    return side_by_side(signals[0] if len(signals) == 1 else np.concatenate(signals))


def read_history(data: Any, sizes: Sequence[int], delays: int, samples: int, what: str) -> list[Array]:
    """The contents of the delays, oldest first. What is left out or empty is zero."""
    check_size((sum(sizes), delays, samples), what)
    history = [np.zeros((size, delays, samples)) for size in sizes]
    if is_skipped(data):
        return history
    if not delays:
        raise ArgumentError(f"{what} was given, but the network has no such delays. Pass [] in its place.")
    if not isinstance(data, Cell):
        matrix = refuse_infinite(read_matrix(data, sum(sizes), what), what)
        if matrix.shape != (sum(sizes), delays * samples):
            raise SizeError(
                f"{what} must be {sum(sizes)} x {delays * samples} ({delays} steps of {samples} samples side by side), "
                f"got {shape_text(matrix.shape)}."
            )
        return [matrix[rows].reshape(len(matrix[rows]), delays, samples) for rows in consecutive(sizes)]
    if data.shape != (len(sizes), delays):
        raise SizeError(
            f"{what} must be a {len(sizes)} x {delays} {_cell_array()}, with a column for each delay, "
            f"got {shape_text(data.shape)}."
        )
    for zeros, signal in zip(history, data.to_signals(what), strict=True):
        if signal.size and signal.shape != zeros.shape:
            raise SizeError(f"{what} must hold {len(zeros)} x {samples} cells, got {shape_text(signal.shape[::2])}.")
        if signal.size:
            zeros[...] = refuse_infinite(side_by_side(signal), what).reshape(zeros.shape)
    return history


def _free_layout(P: Any, Ai: Any, plan: Plan, function: str) -> tuple[int, int, bool]:
    """The steps and samples for a network with no inputs: Q, ``{Q TS}``, ``{TS}``, or a cell for each step."""
    what = f"{function}: P"
    if is_skipped(Ai):
        samples = 1
    elif isinstance(Ai, Cell):
        samples = max(signal.shape[2] for signal in Ai.to_signals(f"{function}: Ai"))
    else:
        rows = sum(spec.size for spec in plan.layers)
        samples = read_matrix(Ai, rows, f"{function}: Ai").shape[1] // max(plan.layer_delay, 1)
    if isinstance(P, Cell) and not any(np.size(item) for item in P):
        return P.shape[1] or 1, samples, True
    if isinstance(P, Cell) and plan.has_closed_loop and not _holds_counts(P, None if is_skipped(Ai) else samples):
        warn(f"{what} only gives the number of steps: the closed loop has no input, and runs on its own outputs.")
        return P.shape[1], P.to_signals(what)[0].shape[2] if is_skipped(Ai) else samples, True
    numbers = np.empty(0) if is_skipped(P) else (P.to_matrix() if isinstance(P, Cell) else as_array(P, what)).ravel()
    if numbers.size > 2:
        forms = worded("Q or Cell([Q, TS])", "Q or {Q TS}")
        raise SizeError(f"{what} must be {forms}, since the network has no inputs; got {numbers.size} numbers.")
    counts = [as_count(number, what) for number in numbers]
    if len(counts) == 2:
        return counts[1], counts[0], True
    if isinstance(P, Cell):
        return counts[0], samples, True
    return 1, counts[0] if counts else samples, isinstance(Ai, Cell)


def _holds_counts(P: Cell, samples: int | None) -> bool:
    """Whether it can be ``{TS}``, or ``{Q TS}`` with this many samples, and need not be a short series."""
    if P.shape not in ((1, 1), (1, 2)) or any(np.size(item) != 1 for item in P):
        return False
    numbers = P.to_matrix().ravel().tolist()
    are_whole = all(number >= 1 and float(number).is_integer() for number in numbers)
    return are_whole and (len(numbers) == 1 or samples in (None, numbers[0]))


def read_inputs(plan: Plan, P: Any, Pi: Any, Ai: Any, function: str, signals: list[Array] | None = None) -> Inputs:
    """`signals` are the signals of P, if they have been read already."""
    if plan.input_sizes:
        if not all(plan.input_sizes):
            raise ArgumentError(
                f"{function}: the network is not configured yet. "
                "Write net = train(net, P, T), or net = configure(net, P, T): both return a new network."
            )
        signals = signals or read_signals(P, plan.input_sizes, f"{function}: P", "input")
        steps, samples, is_sequence = *signals[0].shape[1:3], isinstance(P, Cell)
    else:
        signals, (steps, samples, is_sequence) = [], _free_layout(P, Ai, plan, function)
        check_size((sum(plan.output_sizes), steps, samples), f"{function}: the outputs")
    if plan.is_static and Pi is None and Ai is None:
        return Inputs(signals, [], [], steps, samples, is_sequence)
    input_history = read_history(Pi, plan.input_sizes, plan.input_delay, samples, f"{function}: Pi")
    layer_history = read_history(Ai, [s.size for s in plan.layers], plan.layer_delay, samples, f"{function}: Ai")
    return Inputs(signals, input_history, layer_history, steps, samples, is_sequence)


def latest(history: Array, signal: Array) -> Array:
    """What delays that held `history` hold once `signal` has passed through them."""
    arrived = min(signal.shape[1], history.shape[1])
    return np.concatenate([history[:, arrived:], signal[:, signal.shape[1] - arrived :]], axis=1)
