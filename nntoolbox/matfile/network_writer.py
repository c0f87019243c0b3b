"""A `Network` as the struct that version 8 of the toolbox saves."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import subscripted, worded
from nntoolbox.core.registry import registered
from nntoolbox.core.struct import Struct
from nntoolbox.functions.own_performance import UserPerformance
from nntoolbox.functions.transfer import UserTransfer
from nntoolbox.model.layers import Bias, Layer, Weight
from nntoolbox.model.network import Network
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.properties import Part, Properties

_MOST_MEASURED_NEURONS = 1000
_PORT = "processFcns processParams processSettings processedRange processedSize range size userdata"
# The fields in MATLAB's order.
_LAYOUT = {
    Network: """name efficiency userdata numInputs numLayers numOutputs numInputDelays numLayerDelays
        numFeedbackDelays numWeightElements sampleTime biasConnect inputConnect layerConnect outputConnect inputs
        layers biases outputs inputWeights layerWeights adaptFcn adaptParam divideFcn divideParam divideMode initFcn
        performFcn performParam plotFcns plotParams derivFcn trainFcn trainParam IW LW b""",
    Input: f"name feedbackOutput {_PORT} exampleInput",
    Output: f"name feedbackInput feedbackDelay feedbackMode {_PORT} exampleOutput",
    Layer: """dimensions distanceFcn distanceParam distances initFcn name netInputFcn netInputParam positions range
        size topologyFcn transferFcn transferParam userdata""",
    Bias: "initFcn learn learnFcn learnParam size userdata",
    Weight: "delays initFcn initSettings learn learnFcn learnParam size userdata weightFcn weightParam",
}


def _refuse_own_functions(net: Network, what: str) -> None:
    if isinstance(registered(UserPerformance.kind).get(net.performFcn.lower()), UserPerformance):
        raise ArgumentError(
            f"{what} uses your own performance function {net.performFcn}, whose code cannot be written out. "
            "Only training needs it, so set net.performFcn = 'mse' first."
        )
    for i, layer in enumerate(net.layer_list):
        if type(layer.transfer_record) is UserTransfer:
            instead = worded("use pickle, or save its weights", "save its weights")
            raise ArgumentError(
                f"{subscripted(f'{what}.layers', i)} uses your own transfer function {layer.transferFcn}, whose code "
                f"cannot be written out. To keep this network, {instead}: getwb(net)."
            )


def network_fields(net: Network, place: str) -> Struct:
    _refuse_own_functions(net, f"save: {place}")
    return fields_in(net)


def fields_in(net: Properties) -> Struct:
    """A network, or a part of one, as a struct."""
    if not isinstance(net, Network):
        return Struct(_fields(net))
    return Struct(
        {"version": "8", **_fields(net)},
        revert=Struct({kind: _initial(net, kind) for kind in ("IW", "LW", "b")}),
        gradientFcn=net.gradientFcn,
        gradientParam=net.gradientParam,
    )


def _fields(owner: Properties) -> dict[str, Any]:
    layout = _LAYOUT[Network if isinstance(owner, Network) else type(owner)]
    # The distances follow from the positions, and for a large map they would dwarf everything else.
    skipped = "distances" if isinstance(owner, Layer) and owner.size > _MOST_MEASURED_NEURONS else None
    return {
        name: np.empty((0, 0)) if name == skipped else _plain(getattr(owner, name), name) for name in layout.split()
    }


def _plain(value: Any, name: str) -> Any:
    """Numbers in the types that `load` gives without a note, and parts as structs."""
    if name == "userdata":
        return value
    if isinstance(value, Cell) and any(isinstance(item, Part) for item in value):
        parts = [Struct(_fields(item)) if isinstance(item, Part) else item for item in value]
        return Cell.from_objects(np.fromiter(parts, object, len(parts)).reshape(value.shape, order="F"))
    if isinstance(value, np.ndarray) and value.size == 1:
        return value.item()
    return float(value) if type(value) is int else value


def _initial(net: Network, kind: str) -> Cell:
    rows, columns = getattr(net, kind).shape
    weights = np.empty((rows, columns), dtype=object)
    for i, j in np.ndindex(rows, columns):
        weights[i, j] = net.initial_weights.get((kind, i, j), np.empty((0, 0)))
    return Cell.from_objects(weights)
