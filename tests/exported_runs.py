"""Running exported C, ONNX and printed equations beside `sim`. checks/exported_networks.py uses it too."""

import ctypes
import re
import subprocess
from typing import Any, NamedTuple

import numpy as np

from nntoolbox import Cell, cell2mat, genFunction, sim


class Case(NamedTuple):
    """A network and data for it. Each array is indexed (row, step, sample)."""

    net: Any
    x: np.ndarray  # all inputs, stacked
    past: dict[str, np.ndarray]  # by MATLAB's names for the states, such as xi1 and ai2
    y: np.ndarray  # what sim gives


def case(net, P, Pi=None, Ai=None):
    P = P if isinstance(P, Cell) else Cell([P])
    Y = sim(net, P, Pi, Ai)
    y = cell2mat(Y).reshape(sum(net.output_sizes), P.shape[1], -1)
    x = np.concatenate(P.to_signals("P")) if net.numInputs else y[:0]
    past = {}
    for name, given, sizes, delays in (
        ("xi", Pi, net.input_sizes, net.numInputDelays),
        ("ai", Ai, net.layer_sizes, net.numLayerDelays),
    ):
        signals = given.to_signals(name) if given is not None and given.size else [np.empty(0)] * len(sizes)
        for k, (signal, size) in enumerate(zip(signals, sizes, strict=True), 1):
            past[f"{name}{k}"] = signal if signal.size else np.zeros((size, delays, y.shape[2]))
    return Case(net, x, past, y)


def error(got, want):
    """The largest difference as a share of the output's scale. NaN and infinities must be in the same places."""
    is_finite = np.isfinite(want)
    if got.shape != want.shape or not np.array_equal(got[~is_finite], want[~is_finite], equal_nan=True):
        return np.inf
    scale = np.abs(want[is_finite]).max(initial=0) or 1
    return float(np.nan_to_num(np.abs(got[is_finite] - want[is_finite]), nan=np.inf).max(initial=0) / scale)


def in_c(cases, folder, *options, optimised="-O0"):
    """The outputs for each case, from one run of the compiler."""
    files = [genFunction(each.net, folder / f"net{k}.c", *options) for k, each in enumerate(cases)]
    (folder / "all.c").write_text("".join(f'#include "{file.name}"\n' for file in files))
    flags = f"-std=c99 -pedantic -Wall -Wextra -Wdouble-promotion -Werror {optimised} -shared -fPIC"
    subprocess.run(["gcc", *flags.split(), "all.c", "-o", "all.so", "-lm"], cwd=folder, check=True)
    library, real = ctypes.CDLL(str(folder / "all.so")), np.float32 if options else np.float64
    return [_stepped(getattr(library, f.stem), f.read_text(), each, real) for f, each in zip(files, cases, strict=True)]


def _stepped(function, source, each, real):
    fields = re.findall(r"^    \w+ ([xa]i\d+)\[(\d+)\]", source, re.M)
    result = np.empty(each.y.shape)
    for sample in range(each.y.shape[2]):
        past = [each.past[name][:, -int(depth) :, sample].T.ravel() for name, depth in fields]
        state = [np.concatenate(past).astype(real)] if past else []
        for step in range(each.y.shape[1]):
            x, y = each.x[:, step, sample].astype(real), np.empty(len(result), real)
            function(*(array.ctypes.data_as(ctypes.c_void_p) for array in (*state, x, y)))
            result[:, step, sample] = y
    return result


def in_onnx(each, folder, *options):
    import onnx
    import onnxruntime

    file, real = str(genFunction(each.net, folder / "model.onnx", *options)), np.float32 if options else np.float64
    onnx.checker.check_model(file, full_check=True)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, settings)
    shapes = {declared.name: declared.shape for declared in session.get_inputs()}
    states = {name: each.past[name][:, -shape[1] :].T.astype(real) for name, shape in shapes.items() if name != "x"}
    steps = []
    for x in each.x.transpose(1, 2, 0).astype(real):
        y, *finals = session.run(None, states | ({"x": x} if "x" in shapes else {}))
        states = dict(zip(states, finals, strict=True))
        steps.append(y)
    return np.array(steps).transpose(2, 0, 1)


def _across(function):
    return lambda *values: function(np.broadcast_arrays(*values), axis=0)


_NAMES = {
    **vars(np),
    "atan": np.arctan,
    "asinh": np.arcsinh,
    "NaN": np.nan,
    "Inf": np.inf,
    "IF": np.where,
    "NOT": np.logical_not,
    "max": _across(np.max),
    "min": _across(np.min),
    "argmax": lambda *n: _across(np.argmax)(*n) + 1,
}


@np.errstate(all="ignore")
def by_hand(text, each):
    """The outputs that printed equations give, read as the docs say and with no help from the toolbox."""
    code = "\n".join(re.findall(r"^  (\S+ = .*)", text, re.M))
    count = len(re.findall(r"^  \S+ = ", text.partition("\nLayer")[0], re.M))
    code = re.sub(r"\b([xupnavys]\d+(?:_\d+)?)\b(?:\(t(-\d+)?\))?", r"at['\1', t\2]", code)
    for written, python in {"^": "**", "if(": "IF(", "not(": "NOT(", " and ": " & ", " or ": " | "}.items():
        code = code.replace(written, python)
    code = re.sub(r"^(at\['a.*? = )(.*)", r"\1 1.0 * (\2)", code, flags=re.M)  # a comparison is 1 or 0
    processing = "\n".join(code.splitlines()[:count])
    net, at = each.net, {}
    inputs = _element_names("x", net.input_sizes, net.numInputs > 1)
    for letter, elements in (("x", inputs), ("a", _element_names("a", net.layer_sizes, True))):
        rows = [row for name, past in each.past.items() if name[0] == letter for row in past]
        at |= {(name, t - len(row)): now for name, row in zip(elements, rows, strict=True) for t, now in enumerate(row)}
    at |= {(name, t): now for name, row in zip(inputs, each.x, strict=True) for t, now in enumerate(row)}
    early, whole = (compile(lines, "equations", "exec") for lines in (processing, code))
    for t in range(-net.numInputDelays, each.y.shape[1]):
        exec(early if t < 0 else whole, _NAMES | {"at": at, "t": t})
    outputs = _element_names("y", net.output_sizes, net.numOutputs > 1)
    return np.array([[at[name, t] + np.zeros(each.y.shape[2]) for t in range(each.y.shape[1])] for name in outputs])


def _element_names(letter, sizes, is_numbered):
    prefixes = [f"{letter}{k}_" if is_numbered else letter for k in range(1, len(sizes) + 1)]
    return [f"{prefix}{row + 1}" for prefix, size in zip(prefixes, sizes, strict=True) for row in range(size)]
