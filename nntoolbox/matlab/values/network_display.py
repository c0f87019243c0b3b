"""A network, its parts and its functions' parameters, laid out as MATLAB shows them."""

import textwrap
from collections.abc import Iterable
from typing import Any

from nntoolbox.core.formats import number_string
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values.arrays import normalized, to_array
from nntoolbox.matlab.values.model import class_of, count_of, elements_of, is_empty, shape_of
from nntoolbox.matlab.values.structs import fields_in
from nntoolbox.model.network import Network
from nntoolbox.model.properties import Part

_NETWORK = {
    "dimensions": (
        "numInputs numLayers numOutputs numInputDelays numLayerDelays numFeedbackDelays numWeightElements sampleTime"
    ),
    "connections": "biasConnect inputConnect layerConnect outputConnect",
    "subobjects": "inputs layers outputs biases inputWeights layerWeights",
    "functions": (
        "adaptFcn adaptParam derivFcn divideFcn divideParam divideMode initFcn performFcn performParam plotFcns "
        "plotParams trainFcn trainParam"
    ),
    "weight and bias values": "IW LW b",
}
_PROCESSING = "processFcns processParams processSettings processedRange processedSize range size"
_PARTS = {
    "Input": f"name feedbackOutput {_PROCESSING}",
    "Output": f"name feedbackInput feedbackDelay feedbackMode {_PROCESSING}",
    "Layer": (
        "name dimensions distanceFcn distanceParam distances initFcn netInputFcn netInputParam positions range size "
        "topologyFcn transferFcn transferParam"
    ),
    "Weight": "delays initFcn initSettings learn learnFcn learnParam size weightFcn weightParam",
    "Bias": "initFcn learn learnFcn learnParam size",
}
# What a cell array holds, as one and as several.
_NOUNS = {
    "inputs": ("input", "inputs"),
    "layers": ("layer", "layers"),
    "outputs": ("output", "outputs"),
    "biases": ("bias", "biases"),
    "processSettings": ("setting", "settings"),
    **dict.fromkeys(["inputWeights", "layerWeights"], ("weight", "weights")),
    **dict.fromkeys(["plotParams", "processParams"], ("param", "params")),
}
_WEIGHTS = {
    "IW": ("input weight matrix", "input weight matrices"),
    "LW": ("layer weight matrix", "layer weight matrices"),
    "b": ("bias vector", "bias vectors"),
}
_CAPTIONS = {
    "showWindow": "Show Training Window Feedback",
    "showCommandLine": "Show Command Line Feedback",
    "show": "Command Line Frequency",
    "epochs": "Maximum Epochs",
    "time": "Maximum Training Time",
    "goal": "Performance Goal",
    "min_grad": "Minimum Gradient",
    "max_fail": "Maximum Validation Checks",
    "lr": "Learning Rate",
    "mc": "Momentum Constant",
    "lr_inc": "Learning Rate Increase",
    "lr_dec": "Learning Rate Decrease",
    "max_perf_inc": "Maximum Performance Increase",
    "mu": "Mu",
    "mu_dec": "Mu Decrease Ratio",
    "mu_inc": "Mu Increase Ratio",
    "mu_max": "Maximum mu",
    "mem_reduc": "Memory Reduction",
    "delta0": "Initial Delta",
    "delt_inc": "Delta Increase",
    "delt_dec": "Delta Decrease",
    "deltamax": "Maximum Delta",
    "searchFcn": "Line Search Function",
    "scale_tol": "Scale Tolerance",
    "low_lim": "Lower Limit",
    "up_lim": "Upper Limit",
    "max_step": "Maximum Step",
    "min_step": "Minimum Step",
    "bmax": "Maximum Step Size",
    **{name: name.title() for name in ("sigma", "lambda", "alpha", "beta", "delta", "gama")},
}
_NAME_WIDTH = 18
_MOST_LISTED = 12  # numbers in a matrix that is written out


def network_lines(net: Network) -> list[str]:
    lines = ["    Neural Network", " ", *_rows(net, ["name", "userdata"])]
    for heading, names in _NETWORK.items():
        shortcuts = _shortcuts(net) if heading == "subobjects" else []
        lines += [" ", f"    {heading}:", " ", *shortcuts, *_rows(net, names.split())]
    return lines


def part_lines(part: Part) -> list[str]:
    kind = type(part).__name__
    return [f"    Neural Network {kind}", "", *_rows(part, [*_PARTS[kind].split(), "userdata"])]


def parameter_lines(parameters: Struct, function: str) -> list[str]:
    rows = [(_CAPTIONS.get(name, ""), name, _brief(value)) for name, value in fields_in(parameters).items()]
    width = max((len(caption) + len(name) + 1 for caption, name, _ in rows), default=0)
    lines = [f"    {caption}{name:>{width - len(caption)}}: {text}" for caption, name, text in rows]
    return [f"    Function Parameters for '{function}'", " ", *lines]


def _shortcuts(net: Network) -> list[str]:
    """``net.input`` and ``net.output``, where there is just one."""
    ports = {"input": range(net.numInputs), "output": list(net.outputs_by_layer)}
    lines = [
        f"{name:>{_NAME_WIDTH}}: Equivalent to {name}s{{{indices[0] + 1}}}"
        for name, indices in ports.items()
        if len(indices) == 1
    ]
    return [*lines, " "] if lines else []


def _rows(owner: Network | Part, names: Iterable[str]) -> list[str]:
    rows = (f"{name:>{_NAME_WIDTH}}: {_property(owner, name)}" for name in names)
    return [line for row in rows for line in row.replace("\n", "\n" + " " * (_NAME_WIDTH + 2)).split("\n")]


def _property(owner: Any, name: str) -> str:
    value = getattr(owner, name)
    if name == "userdata":
        return "(your custom info)"
    if name in _NOUNS:
        size = "0x0" if name == "processSettings" and is_empty(value) else _size(value)
        return f"{{{size} cell array of {_counted(sum(not is_empty(item) for item in value), *_NOUNS[name])}}}"
    if name in _WEIGHTS:
        count = sum(shape_of(item) != (0, 0) for item in value)
        return f"{{{_size(value)} cell}} containing {_counted(count, *_WEIGHTS[name])}"
    if name.endswith("Fcns"):
        names = [item if k else f"'{item}'" for k, item in enumerate(value)]
        return textwrap.fill(f"{{{', '.join(names)}}}", 45)
    if name == "adaptParam" and value == Struct(passes=1) and owner.adaptFcn == "adaptwb":
        return "(none)"  # MATLAB's has no such field.
    if isinstance(value, Struct):
        return textwrap.fill(", ".join(f".{field}" for field in value), 50) or "(none)"
    if name in ("range", "processedRange", "positions", "distances") and not is_empty(value):
        return f"[{_size(value)} double]"
    return "(none)" if name.endswith("Fcn") and not value else _brief(value)


def _counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def _size(value: Any) -> str:
    return "x".join(map(str, shape_of(value)))


def _brief(value: Any) -> str:
    value = normalized(value)
    if isinstance(value, str):
        return f"'{value}'"
    if isinstance(value, bool):
        return str(value).lower()
    if is_empty(value):
        return "[]"
    is_real = elements_of(value).dtype.kind in "biuf" and len(shape_of(value)) == 2
    if not is_real or count_of(value) > _MOST_LISTED:
        return f"[{_size(value)} {class_of(value)}]"
    text = "; ".join(" ".join(map(number_string, row)) for row in to_array(value).astype(float).tolist())
    return text if count_of(value) == 1 else f"[{text}]"
