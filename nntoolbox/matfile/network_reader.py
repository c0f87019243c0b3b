"""A `Network` from the struct that any version of the toolbox saves."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, as_counts, as_matrix, as_number, check_size, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import FileFormatError
from nntoolbox.core.function_files import running_no_files
from nntoolbox.core.sequences import joined
from nntoolbox.core.struct import Struct
from nntoolbox.matfile import records
from nntoolbox.matfile.unreadable import Unreadable
from nntoolbox.model.layers import Key, Layer
from nntoolbox.model.network import Network
from nntoolbox.model.ports import InputOrOutput, Output, Step, frozen, unbounded
from nntoolbox.model.properties import WITHOUT_FIELDS, Properties, function_list
from nntoolbox.processing.mappings import apply_all, reverse_all
from nntoolbox.processing.processes import Process

# What is assigned as a user would assign it, and so is checked in the same way. A function precedes its parameters.
_CONNECTIONS = "numInputs numLayers biasConnect inputConnect layerConnect outputConnect"
_NETWORK = """name userdata efficiency sampleTime adaptFcn adaptParam divideFcn divideParam divideMode initFcn initParam
    performFcn performParam plotFcns plotParams trainFcn trainParam derivFcn gradientFcn gradientParam"""
_LAYER = "name userdata initFcn distanceFcn distanceParam netInputFcn netInputParam transferFcn transferParam"
_BIAS = "userdata initFcn learn learnFcn learnParam"
_WEIGHT = f"{_BIAS} delays initSettings weightFcn weightParam"
# These have no effect. A value that would be refused if it were assigned does not keep a network from loading.
_AS_SAVED = (*WITHOUT_FIELDS, "derivFcn")
_LINKS = {"b": ("biases", _BIAS), "IW": ("inputWeights", _WEIGHT), "LW": ("layerWeights", _WEIGHT)}


@running_no_files()
def read_network(saved: Struct) -> Network:
    """The whole network, or an error that names what stands in the way."""
    _refuse_unreadable(saved)
    net = Network()
    net.version = _version(saved)
    _assign(net, saved, _CONNECTIONS)
    for layer, fields in zip(net.layer_list, saved.layers, strict=True):
        _read_layer(layer, fields)
    for port, fields in zip(net.input_list, saved.inputs, strict=True):
        _read_port(port, fields, "exampleInput")
        port.restore_feedback(_fed_from(net, vars(fields).get("feedbackOutput")))
    for index, output in net.outputs_by_layer.items():
        _read_output(output, saved.outputs[index], net.layer_list[index].size)
    for (kind, i, j), link in list(net.links_by_key.items()):
        _assign(link, saved[_LINKS[kind][0]][i, j], _LINKS[kind][1])
    net.restore_weights(lambda key: saved[key[0]][key[1:]], _initial_weights(net, saved))
    if isinstance(vars(saved).get("divideParam"), Struct):
        saved.divideParam = records.from_file(saved.divideParam, "division")
    _assign(net, saved, _NETWORK)
    return net


def _refuse_unreadable(value: Any) -> None:
    if isinstance(value, Unreadable):
        raise FileFormatError(f"{value.place} is needed, but {value.cause}")
    if isinstance(value, Cell):
        for item in value:
            _refuse_unreadable(item)
    elif isinstance(value, Struct):
        for name, item in vars(value).items():
            # What users added themselves may be anything, and raises its error only if it is used.
            if name != "userdata" and not (name.endswith("Param") and isinstance(item, Struct)):
                _refuse_unreadable(item)


def _version(saved: Struct) -> Any:
    # Version 5, which brought gradientFcn, already behaves as 6.
    number = vars(saved).get("version", "5" if "gradientFcn" in saved else "4")
    return "6" if number == "5" else number


def _assign(owner: Properties, saved: Struct, names: str) -> None:
    fields = vars(saved)
    for name in names.split():
        if name in _AS_SAVED:
            if isinstance(fields.get(name), str | Struct) and fields[name] not in ("", "none", Struct()):
                vars(owner)[name] = fields[name]
        elif name in fields and not (name.endswith("Connect") and is_skipped(fields[name])):
            setattr(owner, name, "" if name == "name" and not isinstance(fields[name], str) else fields[name])


def _read_layer(layer: Layer, saved: Struct) -> None:
    size, dimensions = as_count(saved.size, "A layer's size"), as_counts(saved.dimensions, "A layer's dimensions")
    check_size((size, 100), "A layer's weights")
    shape = tuple(dimensions.tolist()) if dimensions.size and math.prod(dimensions) == size else (size,)
    layer.restore_arrangement(shape, saved.topologyFcn, as_matrix(saved.positions, "A layer's positions"))
    _assign(layer, saved, _LAYER)


def _read_port(port: InputOrOutput, saved: Struct, example: str) -> None:
    fields = vars(saved)
    _assign(port, saved, "name userdata")
    ranges = _ranges(fields.get("range"), saved.size)
    processed = _ranges(fields.get("processedRange", ranges), fields.get("processedSize", saved.size))
    lists = [function_list(fields.get(f"process{part}"), "processFcns") for part in ("Fcns", "Params", "Settings")]
    if not len(ranges) and not lists[2]:
        lists[2] = [Struct(no_change=True)] * len(lists[0])
    if len(set(map(len, lists))) > 1:
        raise FileFormatError("an input or output lacks the settings of its processFcns")
    port.restore_processing(ranges, processed, joined(fields.get(example, []), example), tuple(map(_step, *lists)))
    if port.size:
        _check_processing(port)


def _ranges(ranges: Any, size: Any) -> Any:
    """Before version 6 an output has only a size."""
    size = as_count(size, "A size")
    if is_skipped(ranges):
        check_size((size, 100), "A range")
        return unbounded(size)
    if np.shape(ranges) != (size, 2):
        raise FileFormatError(f"a range does not have the {size} rows of its input or output")
    return as_matrix(ranges, "A range").copy()


def _step(name: Any, parameters: Any, settings: Any) -> Step:
    structs = (Struct() if is_skipped(struct) else struct for struct in (parameters, settings))
    parameters, settings = (frozen(records.from_file(struct, "settings"), name) for struct in structs)
    return Step(Process.find(name, "processFcns"), parameters, settings)


@np.errstate(all="ignore")
def _check_processing(port: InputOrOutput) -> None:
    mappings = port.mappings()
    processed = apply_all(mappings, np.zeros((port.size, 1)))
    if processed.shape != (port.processedSize, 1) or reverse_all(mappings, processed).shape != (port.size, 1):
        raise FileFormatError("the processing settings of an input or output do not fit its size")


def _read_output(output: Output, saved: Struct, layer_size: int) -> None:
    _read_port(output, saved, "exampleOutput")
    if output.processedSize != layer_size:
        if output.size and output.active_steps():
            raise FileFormatError(f"an output of size {output.processedSize} belongs to a layer of size {layer_size}")
        # Without processing, the output is the layer's, whatever size was last noted for it.
        output.size = layer_size
    _assign(output, saved, "feedbackDelay")
    mode = vars(saved).get("feedbackMode") or "none"
    if mode not in ("none", "open", "closed"):
        raise FileFormatError(f"it has the unknown feedbackMode {mode!r}")
    output.restore_feedback(mode)


def _fed_from(net: Network, number: Any) -> int | None:
    if is_skipped(number):
        return None
    layer = as_number(number, "feedbackOutput") - 1
    if layer not in net.outputs_by_layer:
        raise FileFormatError(f"an input stands in for layer {number}, which has no output")
    return int(layer)


def _initial_weights(net: Network, saved: Struct) -> dict[Key, Array]:
    grids, initial = vars(saved).get("revert", vars(saved).get("revertProps")), {}
    for kind, i, j in net.links_by_key:
        grid = vars(grids).get(kind) if isinstance(grids, Struct) else None
        if isinstance(grid, Cell) and i < grid.shape[0] and j < grid.shape[1] and np.shape(grid[i, j]) != (0, 0):
            initial[kind, i, j] = as_matrix(grid[i, j], "revert").copy()
    return initial
