"""A network as a Python module that needs only NumPy."""

import keyword
import math
import re
import sys
from typing import ClassVar

import numpy as np

from nntoolbox.codegen.description import names, sizes
from nntoolbox.codegen.exporter import Exporter
from nntoolbox.codegen.expression import FUNCTIONS
from nntoolbox.codegen.notation import indented
from nntoolbox.core.arrays import Array
from nntoolbox.engine.plan import consecutive

_ARGUMENTS = '''def is_sequence(X):
    if hasattr(X, "columns") or isinstance(X, np.matrix):
        return False
    try:
        return getattr(X[0], "ndim", 0) > 1 or np.ndim(X[0][0]) > 0
    except (TypeError, LookupError):
        return False


def as_steps(X, rows):
    """A matrix or a sequence, as an array indexed (step, row, sample)."""
    if any(isinstance(name, str) for name in getattr(X, "columns", ())):
        raise ValueError("A table has a row per sample, but samples are columns here: pass X.T.to_numpy().")
    count = 1
    if is_sequence(X):
        count, X = step_count(X), np.vstack([part for step in X for part in step])
    X = np.asarray(X, dtype=float)
    if X.ndim < 2:
        X = X.reshape((rows, 1) if X.size == rows else (1, -1))
    if len(X) != count * rows:
        raise ValueError(f"Expected {rows} rows and a column per sample, got {len(X) / count:g} x {X.shape[1]}.")
    return X.reshape(count, rows, X.shape[1])


def step_count(X):
    """A cell array has a column per time step, and a list an item."""
    return X.shape[1] if len(getattr(X, "shape", ())) == 2 else len(X)'''

_STATES = '''def as_states(states, delays, rows, samples):
    """The steps before the first, oldest first. They are zero unless given."""
    if states is None or not len(states) or not delays:
        return np.zeros((delays, rows, samples))
    states = as_steps(states, rows)
    if len(states) == 1 and states.shape[2] == delays * samples:
        states = states.reshape(rows, delays, samples).swapaxes(0, 1)
    if states.shape != (delays, rows, samples):
        raise ValueError(f"Expected delay states for {delays} steps, each {rows} x {samples}, got {states.shape}.")
    return states'''

_MODULE = '''"""A neural network that needs only NumPy. Written by nntoolbox's genFunction."""

{imports}


{function}


{helpers}


{constants}
'''

_STATIC = '''@np.errstate(over="ignore")
def {name}(X):
    """The network's output ({outputs} x Q) for Q samples in the columns of X ({inputs} x Q).

    Several inputs or outputs are stacked in rows. A list of such matrices is a time sequence.
    """
    steps = as_steps(X, {inputs})
    x = np.hstack(steps)
    {body}
    return np.array(np.hsplit({result}, len(steps))) if is_sequence(X) else {result}'''

_DYNAMIC = '''@np.errstate(over="ignore")
def {name}(X, Xi=None, Ai=None, nargout=1):
    """The network's output: Y[t] is the {outputs} x Q matrix of time step t.

    X   {meaning}
    Xi  the inputs of the {input_delays} steps before the first, oldest first; zero by default
    Ai  the outputs of all layers ({layers} x Q) for the {layer_delays} steps before the first; zero by default

    Several inputs, layers or outputs are stacked in rows. With nargout=3 the result is Y, Xf, Af, and passing
    Xf and Af as the next Xi and Ai continues the sequence.
    """
    {start}
    count, _, samples = steps.shape
    x = np.concatenate([as_states(Xi, {input_delays}, {inputs}, samples), steps])
    Ai = as_states(Ai, {layer_delays}, {layers}, samples)
    {states}
    Y = np.empty((count, {outputs}, samples))
    for t in range(count):
        {body}
        Y[t] = {result}
    Af = np.array([{stacked_layers} for t in range(count - {layer_delays}, count)])
    {end}return Y if nargout == 1 else (Y, x[count:], Af)[:nargout]'''

_WITH_INPUTS = {
    "meaning": "a list with a matrix ({inputs} x Q) per time step; a single matrix is one step of Q samples",
    "start": """steps = as_steps(X, {inputs})
    if not is_sequence(X) and steps.shape[2] > 1 and not any(s is not None and len(s) for s in (Xi, Ai)):
        warnings.warn(
            "A matrix holds separate samples, so this network's delays see only zeros. "
            "For a time series, pass a list with a matrix per step.",
            stacklevel=3,
        )""",
    "end": "Y = Y if is_sequence(X) else Y[0]\n    ",
}
_WITHOUT_INPUTS = {
    "meaning": "the number of time steps",
    "start": "samples = 1 if Ai is None else as_steps(Ai, {layers}).shape[2]\n"
    "    steps = np.empty((X if np.isscalar(X) else step_count(X), 0, samples))",
    "end": "",
}

_MATRIX_ONLY = '''def {name}({parameters}, nargout=1):
    """The results {results}: the first, or the first `nargout` of them.

    Each x is an input and each y an output, with a column per {column}.{states}
    """
    {body}
    results = [{results}]
    return results[0] if nargout == 1 else tuple(results[:nargout])'''

_MATRIX_STATES = """
    Each xi and ai holds an input's or a layer's values before the first step, oldest first; zero by default.
    Each xf and af holds those that continue the series."""

_SERIES = '''def as_series(matrices, sizes, steps):
    """A matrix per signal, with a column per step, as an array indexed (step, row, 1). Empty means zero."""
    rows = [as_steps(x, size)[0] if x is not None and np.size(x) else np.zeros((size, steps))
            for x, size in zip(matrices, sizes)]
    if any(x.shape[1] != steps for x in rows):
        raise ValueError(f"Expected {steps} columns, one per time step, got {[x.shape[1] for x in rows]}.")
    return np.vstack(rows).T[:, :, None]'''


def _with_np(numbers: str) -> str:
    return re.sub("inf|nan", lambda word: f"np.{word[0]}", numbers)


def _stacked(values: list[str]) -> str:
    return values[0] if len(values) == 1 else f"np.vstack([{', '.join(values)}])"


def _rows(array: str, heights: list[int]) -> list[str]:
    return [array] if len(heights) == 1 else [f"{array}[{rows.start}:{rows.stop}]" for rows in consecutive(heights)]


def _literal(array: Array) -> str:
    if not array.size:
        return f"np.zeros({array.shape})"
    if array.shape[1] == 1 and len(array) <= 4:
        text = str(array.tolist())
    else:
        text = indented(["[", *(f"{row}," for row in array.tolist())], 1) + "\n]"
    return f"np.array({text if np.isfinite(array).all() else _with_np(text)})"


def _split(parts: list[str], array: str, heights: list[int]) -> list[str]:
    return [f"{name} = {rows}" for name, rows in zip(parts, _rows(array, heights), strict=True)] if parts else []


class PythonExporter(Exporter):
    first = 0
    # A file named after one of Python's modules would hide it from NumPy.
    keywords = frozenset({*keyword.kwlist, *sys.stdlib_module_names, "np", "numpy", "float", "int", "str", "X", "x"})
    comment = "  #"
    operators: ClassVar = {
        "add": "+", "subtract": "-", "negative": "-", "multiply": "*", "divide": "/", "power": "**", "matmul": "@",
        "equal": "==", "not_equal": "!=", "less": "<", "less_equal": "<=", "greater": ">", "greater_equal": ">=",
        "bitwise_and": "&", "bitwise_or": "|", "invert": "~",
    }  # fmt: skip
    templates: ClassVar = {
        **{name: f"np.{name}({{all}})" for name in (*FUNCTIONS, "absolute", "arctan", "arcsinh", "isnan")},
        **{name: f"np.{name}({{all}})" for name in ("maximum", "minimum", "heaviside", "where")},
        **{f"column_{name}": f"np.{name}({{0}}, axis=0, keepdims=True)" for name in ("sum", "max", "min")},
        "column_cumsum": "np.cumsum({0}, axis=0)",
        "spread": "np.tile({0}, x.shape[-1])",
    }

    def number(self, value: float) -> str:
        return repr(value).removesuffix(".0") if math.isfinite(value) else _with_np(repr(value))

    def neuron_by_neuron(self, name: str, assignments: list[str], row: str) -> str:
        loop = indented(["for i, w in enumerate(W[:, :, None]):", *assignments, f"z[i] = {row}"], 1)
        return indented([f"def {name}(W, p):", "z = np.empty((len(W), p.shape[1]))", loop, "return z"], 1)

    def define(self, name: str, array: Array) -> str:
        return f"{name} = {_literal(array)}"

    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        if not self.is_dynamic:
            return signal
        if len(delays) > 1:
            return f"np.vstack([{signal}[t - delay] for delay in {delays}])"
        return f"{signal}[t - {delays[0]}]" if delays[0] else f"{signal}[t]"

    def rows_of(self, matrix: str, rows: list[int]) -> str:
        return f"{matrix}[{rows}]"

    def source(self, name: str, matrix_only: bool) -> str:
        whole = self.computation
        totals = {part: sum(sizes(getattr(whole, part))) for part in ("inputs", "layers", "outputs")}
        main = "simulate" if matrix_only else name
        functions = [self._dynamic(main, totals) if self.is_dynamic else self._static(main, totals)]
        helpers = [*self.helpers.values(), _ARGUMENTS]
        if self.is_dynamic:
            helpers += [_STATES, _SERIES] if matrix_only else [_STATES]
        if matrix_only:
            functions.insert(0, self._matrix_only(name))
        return _MODULE.format(
            imports="import warnings\n\nimport numpy as np" if "warnings." in functions[-1] else "import numpy as np",
            function="\n\n\n".join(functions),
            helpers="\n\n\n".join(helpers),
            constants="\n".join(self.constants.values()),
        )

    def _matrix_only(self, name: str) -> str:
        whole, form = self.computation, self.matrix_form()
        if self.is_dynamic:
            body = self._over_time()
        else:
            inputs = [f"as_steps({x}, {size})[0]" for x, size in zip(form.inputs, sizes(whole.inputs), strict=True)]
            body = [f"Y = simulate({_stacked(inputs)})", *_split(form.outputs, "Y", sizes(whole.outputs))]
        states = [f"{state}=None" for state in form.input_states + form.layer_states]
        return _MATRIX_ONLY.format(
            name=name,
            parameters=", ".join([*(form.inputs or ["steps"]), *states]),
            results=", ".join(form.results),
            column="time step" if self.is_dynamic else "sample",
            states=_MATRIX_STATES if states else "",
            body=indented(body, 1),
        )

    def _over_time(self) -> list[str]:
        def series(matrices: list[str], rows: list[int], steps: int | str) -> str:
            return f"as_series([{', '.join(matrices)}], {rows}, {steps})" if matrices else "None"

        whole, form = self.computation, self.matrix_form()
        finals = form.results[len(whole.outputs) :]
        count = [f"steps = as_steps(x0, {sizes(whole.inputs)[0]}).shape[2]"] if form.inputs else []
        return [
            *count,
            f"X = {series(form.inputs, sizes(whole.inputs), 'steps') if form.inputs else 'steps'}",
            f"Xi = {series(form.input_states, sizes(whole.inputs), whole.input_delays)}",
            f"Ai = {series(form.layer_states, sizes(whole.layers), whole.layer_delays)}",
            "Y, Xf, Af = (series[:, :, 0].T if series.size else series for series in simulate(X, Xi, Ai, 3))",
            *_split(form.outputs, "Y", sizes(whole.outputs)),
            *_split(finals[: len(form.input_states)], "Xf", sizes(whole.inputs)),
            *_split(finals[len(form.input_states) :], "Af", sizes(whole.layers)),
        ]

    def _static(self, name: str, totals: dict[str, int]) -> str:
        body = self.input_statements(_rows("x", sizes(self.computation.inputs))) + self.layer_and_output_statements()
        return _STATIC.format(
            name=name, body=indented(body, 1), result=_stacked(names(self.computation.outputs)), **totals
        )

    def _dynamic(self, name: str, totals: dict[str, int]) -> str:
        whole = self.computation
        states = [f"{port.stages[-1].name} = {{}}" for port in whole.inputs]
        if states:
            loop = f"for t, step in enumerate(x, {-whole.input_delays}):"
            states.append(indented([loop, *self.input_statements(_rows("step", sizes(self.computation.inputs)))], 1))
        layers = names(whole.layers)
        for layer, rows in zip(layers, _rows("step", sizes(whole.layers)), strict=True):
            states.append(f"{layer} = {{t: {rows} for t, step in enumerate(Ai, {-whole.layer_delays})}}")
        wording = _WITH_INPUTS if whole.inputs else _WITHOUT_INPUTS
        return _DYNAMIC.format(
            name=name,
            input_delays=whole.input_delays,
            layer_delays=whole.layer_delays,
            states=indented(states, 1),
            body=indented(self.layer_and_output_statements(), 2),
            result=_stacked(names(self.computation.outputs)),
            stacked_layers=_stacked([f"{layer}[t]" for layer in layers]),
            **{key: text.format(**totals) for key, text in wording.items()},
            **totals,
        )
