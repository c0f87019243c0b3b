"""A network as a Python module that needs only NumPy."""

import keyword
import re
from typing import Any

import numpy as np

from nntoolbox.codegen.program import Program, indented
from nntoolbox.engine.plan import consecutive

_TRANSFERS = {
    "logsig": "1 / (1 + np.exp(np.minimum(-n, 709)))",
    "tansig": "np.tanh(n)",
    "hardlim": "np.heaviside(n, 1)",
    "hardlims": "2 * np.heaviside(n, 1) - 1",
    "poslin": "np.maximum(n, 0)",
    "satlin": "np.clip(n, 0, 1)",
    "satlins": "np.clip(n, -1, 1)",
    "radbas": "np.exp(-n * n)",
    "radbasn": "a = np.exp((n * n).min(axis=0) - n * n)\na / a.sum(axis=0)",
    "tribas": "np.maximum(1 - np.abs(n), 0)",
    "compet": "wins = np.arange(len(n))[:, None] == n.argmax(axis=0)\nnp.where(np.isnan(n).any(axis=0), np.nan, wins)",
    "softmax": "a = np.exp(n - n.max(axis=0))\na / a.sum(axis=0)",
    "elliotsig": "n / (1 + np.abs(n))",
    "netinv": "1 / n",
}
_WEIGHTINGS = {
    "normprod": "sums = np.abs(p).sum(axis=0)\nW @ p / np.where(sums == 0, 1, sums)",
    "dist": "np.array([np.linalg.norm(w[:, None] - p, axis=0) for w in W])",
    "negdist": "-np.array([np.linalg.norm(w[:, None] - p, axis=0) for w in W])",
    "mandist": "np.array([np.abs(w[:, None] - p).sum(axis=0) for w in W])",
    "boxdist": "np.array([np.abs(w[:, None] - p).max(axis=0) for w in W])",
}
_PROCESSING = {
    "scale": '(x - settings["offset"]) * settings["gain"] + settings["shift"]',
    "unscale": '(x - settings["shift"]) / settings["gain"] + settings["offset"]',
    "keep_rows": 'x[settings["keep"]]',
    "restore_rows": 'full = np.repeat(settings["filler"], x.shape[1], axis=1)\nfull[settings["keep"]] = x\nfull',
    "project": 'settings["matrix"] @ x',
    "unproject": 'settings["inverse"] @ x',
    "flag_unknowns": """rows, filled = settings["unknown"], x.copy()
known = ~np.isnan(x[rows])
filled[rows] = np.where(known, x[rows], settings["means"][rows])
np.insert(filled, rows + 1, known, axis=0)""",
    "unflag_unknowns": """rows = settings["unknown"]
flags = rows + np.arange(1, len(rows) + 1)
values = np.delete(x, flags, axis=0)
values[rows] = np.where(x[flags] < 0.5, np.nan, values[rows])
values""",
}


def _definitions(bodies: dict[str, str], parameters: str) -> dict[str, str]:
    """The last line of each body is what the function returns."""
    lines = {name: body.splitlines() for name, body in bodies.items()}
    return {
        name: indented([f"def {name}({parameters}):", *body[:-1], f"return {body[-1]}"], 1)
        for name, body in lines.items()
    }


_ARGUMENTS = '''def is_sequence(X):
    try:
        return np.ndim(X[0][0]) > 0
    except (TypeError, LookupError):
        return False


def as_steps(X, rows):
    """A matrix or a sequence, as an array indexed (step, row, sample)."""
    count = 1
    if is_sequence(X):
        count, X = step_count(X), np.vstack([np.vstack(step) for step in X])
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

import numpy as np


{function}


{helpers}


{constants}
'''

_STATIC = '''def {name}(X):
    """The network's output ({outputs} x Q) for Q samples in the columns of X ({inputs} x Q).

    Several inputs or outputs are stacked in rows. A list of such matrices is a time sequence.
    """
    if is_sequence(X):
        return np.array([{name}(x) for x in as_steps(X, {inputs})])
    x = as_steps(X, {inputs})[0]
    {body}
    return {result}'''

_DYNAMIC = '''def {name}(X, Xi=None, Ai=None, nargout=1):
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
    "start": "steps = as_steps(X, {inputs})",
    "end": "Y = Y if is_sequence(X) else Y[0]\n    ",
}
_WITHOUT_INPUTS = {
    "meaning": "the number of time steps",
    "start": "samples = 1 if Ai is None else as_steps(Ai, {layers}).shape[2]\n"
    "    steps = np.empty((X if np.isscalar(X) else step_count(X), 0, samples))",
    "end": "",
}


def _stacked(values: list[str]) -> str:
    return values[0] if len(values) == 1 else f"np.vstack([{', '.join(values)}])"


def _rows(array: str, sizes: list[int]) -> list[str]:
    return [array] if len(sizes) == 1 else [f"{array}[{rows.start}:{rows.stop}]" for rows in consecutive(sizes)]


def _literal(array: Any) -> str:
    if array.dtype.kind == "i":
        return f"np.array({array.tolist()}, dtype=int)"
    if not array.size:
        return f"np.zeros({array.shape})"
    if array.shape[1] == 1 and len(array) <= 4:
        text = str(array.tolist())
    else:
        text = indented(["[", *(f"{row}," for row in array.tolist())], 1) + "\n]"
    return f"np.array({text if np.isfinite(array).all() else re.sub('inf|nan', lambda word: f'np.{word[0]}', text)})"


class PythonProgram(Program):
    first = 0
    keywords = frozenset({*keyword.kwlist, "np", "numpy", "float", "int", "X", "x"})
    library = (
        _definitions(_TRANSFERS, "n") | _definitions(_WEIGHTINGS, "W, p") | _definitions(_PROCESSING, "x, settings")
    )
    matrix_product, element_product = " @ ", " * "

    def define(self, name: str, value: Any) -> str:
        if not isinstance(value, dict):
            return f"{name} = {_literal(value)}"
        return indented([f"{name} = {{", *(f'"{key}": {_literal(item)},' for key, item in value.items())], 1) + "\n}"

    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        if not self.dynamic:
            return signal
        if len(delays) > 1:
            return f"np.vstack([{signal}[t - delay] for delay in {delays}])"
        return f"{signal}[t - {delays[0]}]" if delays[0] else f"{signal}[t]"

    def for_each_sample(self, column: str) -> str:
        layer = int(column[1:])
        broadcasts = any(key[1] == layer and key[0] != "b" for key in self.net._links)
        return column if broadcasts else f"{column}.repeat(x.shape[-1], axis=1)"

    def source(self, name: str) -> str:
        sizes = {"inputs": sum(self.input_sizes), "layers": sum(self.layer_sizes), "outputs": sum(self.output_sizes)}
        function = self._dynamic(name, sizes) if self.dynamic else self._static(name, sizes)
        helpers = [*self.helpers.values(), _ARGUMENTS, *[_STATES] * self.dynamic]
        constants = "\n".join(self.constants.values())
        return _MODULE.format(function=function, helpers="\n\n\n".join(helpers), constants=constants)

    def _static(self, name: str, sizes: dict[str, int]) -> str:
        body = self.input_formulas(_rows("x", self.input_sizes)) + self.layer_formulas()
        return _STATIC.format(name=name, body=indented(body, 1), result=_stacked(self.output_values()), **sizes)

    def _dynamic(self, name: str, sizes: dict[str, int]) -> str:
        net = self.net
        states = [f"{self.signal('p', j)} = {{}}" for j in range(net.numInputs)]
        if states:
            loop = f"for t, step in enumerate(x, {-net.numInputDelays}):"
            states.append(indented([loop, *self.input_formulas(_rows("step", self.input_sizes))], 1))
        layers = [self.signal("a", i) for i in range(net.numLayers)]
        for layer, rows in zip(layers, _rows("step", self.layer_sizes), strict=True):
            states.append(f"{layer} = {{t: {rows} for t, step in enumerate(Ai, {-net.numLayerDelays})}}")
        wording = _WITH_INPUTS if net.numInputs else _WITHOUT_INPUTS
        return _DYNAMIC.format(
            name=name,
            input_delays=net.numInputDelays,
            layer_delays=net.numLayerDelays,
            states=indented(states, 1),
            body=indented(self.layer_formulas(), 2),
            result=_stacked(self.output_values()),
            stacked_layers=_stacked([f"{layer}[t]" for layer in layers]),
            **{key: text.format(**sizes) for key, text in wording.items()},
            **sizes,
        )
