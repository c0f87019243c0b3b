"""The structure of a network: its parts, their connections and the weights on those."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from nntoolbox.core.arrays import FLOAT, Array, Mask, as_array, as_count, as_matrix, check_size, is_skipped, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import subscripted
from nntoolbox.core.releases import Release
from nntoolbox.core.sequences import as_cell
from nntoolbox.core.struct import Struct
from nntoolbox.model.layers import Bias, Key, Layer, Link, Weight
from nntoolbox.model.live import ABSENT, EMPTY, LiveCell, RowColumn, live_array
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.properties import Part, Properties

if TYPE_CHECKING:
    from nntoolbox.model.hints import Parts
    from nntoolbox.model.network import Network

P = TypeVar("P", bound=Part)

MAX_PARTS = 1000
_CONNECTIONS = {"b": "biasConnect", "IW": "inputConnect", "LW": "layerConnect"}
_RANK = {"b": 0, "IW": 1, "LW": 2}


def weight_name(key: Key) -> str:
    kind, layer, source = key
    return subscripted("net.b", layer) if kind == "b" else subscripted(f"net.{kind}", layer, source)


class Wiring(Properties):
    """The half of `Network` that keeps sizes, connections and weights consistent."""

    _title = "net"
    _release: Release
    _inputs: list[Input]
    _layers: list[Layer]
    _outputs: dict[int, Output]
    _links: dict[Key, Link]
    _weights: dict[Key, Array]
    _initial: dict[Key, Array]  # as the last init left them; shared among copies, so never changed in place
    _plan: list[Any]  # one place, which copies share, so that a plan made for any of them serves them all

    @property
    def toolbox_release(self) -> Release:
        return self._release

    @property
    def input_list(self) -> Sequence[Input]:
        return self._inputs

    @property
    def layer_list(self) -> Sequence[Layer]:
        return self._layers

    @property
    def outputs_by_layer(self) -> Mapping[int, Output]:
        return self._outputs

    @property
    def input_sizes(self) -> list[int]:
        return [part.size for part in self._inputs]

    @property
    def layer_sizes(self) -> list[int]:
        return [part.size for part in self._layers]

    @property
    def output_sizes(self) -> list[int]:
        return [part.size for part in self._outputs.values()]

    @property
    def links_by_key(self) -> Mapping[Key, Link]:
        """In the order of the flat weight vector: layer by layer, the bias, the input weights and the layer weights."""
        return self._links

    @property
    def weights_by_key(self) -> dict[Key, Array]:
        """The matrices themselves, in the order of `links_by_key`. Replace one only by another of its shape."""
        return self._weights

    @property
    def initial_weights(self) -> Mapping[Key, Array]:
        """The matrices that `revert` goes back to."""
        return self._initial

    def remember_initial_weights(self) -> None:
        self._initial = {key: value.copy() for key, value in self._weights.items()}

    def restore_weights(self, saved: Callable[[Key], Any], initial: dict[Key, Array]) -> None:
        """Take every matrix as it was saved, once the parts have been restored."""
        self._restructure()
        self._weights = {key: self._checked(key, saved(key)) for key in self._weights}
        self._initial = initial

    @property
    def cached_plan(self) -> Any:
        """The engine's analysis of this structure. Any change to the structure sets it back to None."""
        return self._plan[0]

    @cached_plan.setter
    def cached_plan(self, plan: Any) -> None:
        self._plan[0] = plan

    def _behaviour(self) -> Release:
        return self._release

    def _new(self, kind: type[P], **fields: Any) -> P:
        part = kind()
        part.__dict__.update(fields, _network=self)
        return part

    def _restructure(self) -> None:
        """Bring the weights in line with the parts. Those that keep their size keep their values."""
        links = dict(sorted(self._links.items(), key=lambda item: (item[0][1], _RANK[item[0][0]], item[0][2])))
        weights = {}
        for key, link in links.items():
            shape, matrix = link.shape(), self._weights.get(key)
            if matrix is None or matrix.shape != shape:
                check_size(shape, weight_name(key))
                matrix = np.zeros(shape)
            weights[key] = matrix
        self.__dict__.update(_links=links, _weights=weights, _plan=[None])

    @property
    def numInputs(self) -> int:
        """The number of separate inputs, not of the elements in one: that is ``net.inputs[i].size``."""
        return len(self._inputs)

    @numInputs.setter
    def numInputs(self, value: Any) -> None:
        self._resize(self._part_count(value, "numInputs"), self.numLayers)

    @property
    def numLayers(self) -> int:
        return len(self._layers)

    @numLayers.setter
    def numLayers(self, value: Any) -> None:
        self._resize(self.numInputs, self._part_count(value, "numLayers"))

    def _part_count(self, value: Any, name: str) -> int:
        if (count := as_count(value, f"net.{name}")) > MAX_PARTS:
            raise SizeError(f"net.{name} is limited to {MAX_PARTS}, got {count}. It counts parts, not their elements.")
        return count

    def _resize(self, inputs: int, layers: int) -> None:
        del self._inputs[inputs:], self._layers[layers:]
        sources = {"b": 1, "IW": inputs, "LW": layers}
        self._links = {key: link for key, link in self._links.items() if key[1] < layers and key[2] < sources[key[0]]}
        self._outputs = {i: output for i, output in self._outputs.items() if i < layers}
        size = self._release.initial_size
        ranges = np.tile([0.0, 1.0], (size, 1))
        self._inputs += [
            self._new(Input, name="Input", _range=ranges, _processed_range=ranges)
            for _ in range(self.numInputs, inputs)
        ]
        plain = {"name": "Layer", "initFcn": "initwb", "netInputFcn": "netsum", "topologyFcn": "", "distanceFcn": ""}
        self._layers += [
            self._new(Layer, **plain, _index=i, _dimensions=(size,)) for i in range(self.numLayers, layers)
        ]
        self._restructure()

    def keep_parts(self, inputs: Sequence[int], layers: Sequence[int]) -> None:
        """Keep only these inputs and layers, numbered in this order, with the connections among them."""
        numbers = {"b": {0: 0}, "IW": {j: k for k, j in enumerate(inputs)}, "LW": {i: k for k, i in enumerate(layers)}}
        moved = {
            (kind, i, j): (kind, numbers["LW"][i], numbers[kind][j])
            for kind, i, j in self._links
            if i in numbers["LW"] and j in numbers[kind]
        }
        self._inputs, self._layers = [self._inputs[j] for j in inputs], [self._layers[i] for i in layers]
        self._outputs = {k: self._outputs[i] for k, i in enumerate(layers) if i in self._outputs}
        self._links = {new: self._links[old] for old, new in moved.items()}
        self._weights = {new: self._weights[old] for old, new in moved.items()}
        self._initial = {new: self._initial[old] for old, new in moved.items() if old in self._initial}
        for k, layer in enumerate(self._layers):
            layer._index = k
        for k, output in self._outputs.items():
            output._layer = k
        for key, link in self._links.items():
            link._key = key
        for port in self._inputs:
            port.restore_feedback(None if port.feedback_layer is None else numbers["LW"].get(port.feedback_layer))
        self._restructure()

    @property
    def numOutputs(self) -> int:
        return len(self._outputs)

    @property
    def numInputDelays(self) -> int:
        return self._longest_delay("IW")

    @property
    def numLayerDelays(self) -> int:
        return self._longest_delay("LW")

    def _longest_delay(self, kind: str) -> int:
        return max((link._delays[-1] for key, link in self._links.items() if key[0] == kind), default=0)

    @property
    def numFeedbackDelays(self) -> int:
        return max((output.feedbackDelay for output in self._outputs.values()), default=0)

    @property
    def numWeightElements(self) -> int:
        return sum(self._weights[key].size for key, link in self._links.items() if link.learn)

    def _grid(self, kind: str) -> RowColumn:
        return len(self._layers), 1 if kind == "b" else len(self._inputs if kind == "IW" else self._layers)

    def _connections(self, kind: str) -> Mask:
        connected = np.zeros(self._grid(kind), dtype=bool)
        for key in self._links:
            if key[0] == kind:
                connected[key[1:]] = True
        return live_array(self, _CONNECTIONS[kind], connected)

    def _connect(self, kind: str, value: Any) -> None:
        wanted = [(kind, i, j) for i, j in np.argwhere(_flags(value, self._grid(kind), _CONNECTIONS[kind])).tolist()]
        links = {key: link for key, link in self._links.items() if key[0] != kind}
        self._links = links | {key: self._links.get(key) or self._new_link(key) for key in wanted}
        self._restructure()

    def _new_link(self, key: Key) -> Link:
        fields = {"_key": key, "initFcn": "", "learn": True, "learnFcn": "", "learnParam": Struct()}
        return self._new(Bias, **fields) if key[0] == "b" else self._new(Weight, **fields, weightFcn="dotprod")

    @property
    def biasConnect(self) -> Mask:
        return self._connections("b")

    @biasConnect.setter
    def biasConnect(self, value: Any) -> None:
        self._connect("b", value)

    @property
    def inputConnect(self) -> Mask:
        return self._connections("IW")

    @inputConnect.setter
    def inputConnect(self, value: Any) -> None:
        self._connect("IW", value)

    @property
    def layerConnect(self) -> Mask:
        return self._connections("LW")

    @layerConnect.setter
    def layerConnect(self, value: Any) -> None:
        self._connect("LW", value)

    @property
    def outputConnect(self) -> Mask:
        return live_array(self, "outputConnect", np.array([[i in self._outputs for i in range(self.numLayers)]], bool))

    @outputConnect.setter
    def outputConnect(self, value: Any) -> None:
        layers = np.flatnonzero(_flags(value, (1, self.numLayers), "outputConnect")).tolist()
        self._outputs = {i: self._outputs.get(i) or self._new_output(i) for i in layers}
        self._restructure()

    def _new_output(self, layer: int) -> Output:
        output = self._new(Output, name="Output", feedbackMode="none", feedbackDelay=0, _layer=layer)
        output.size = self._layers[layer].size
        return output

    @property
    def targetConnect(self) -> Mask:
        """Version 4 lists the layers with targets apart; every output can have one here."""
        return self.outputConnect

    @targetConnect.setter
    def targetConnect(self, value: Any) -> None:
        self.outputConnect = _flags(value, (1, self.numLayers), "targetConnect") | self.outputConnect

    numTargets = numOutputs

    def _parts(self, shape: RowColumn, parts: dict[RowColumn, Any]) -> Parts[Any]:
        def replace(place: RowColumn, value: Any) -> Any:
            part = parts.get(place, EMPTY)
            if type(value) is not type(part) or part is EMPTY:
                raise ArgumentTypeError(
                    "A part of a network can only be replaced by one of its kind; set its properties."
                )
            if value is not part:
                position = {name: vars(part)[name] for name in ("_index", "_layer", "_key") if name in vars(part)}
                object.__setattr__(part, "__dict__", vars(value._for(cast("Network", self))) | position)
                if isinstance(part, Layer):
                    part.dimensions = part.dimensions
                elif isinstance(part, Output):
                    part._refitted()
                self._restructure()
            return part

        return cast("Parts[Any]", LiveCell(shape, parts, replace, ABSENT))

    def _of_kind(self, kind: str, items: dict[Key, Any]) -> dict[RowColumn, Any]:
        return {key[1:]: item for key, item in items.items() if key[0] == kind}

    @property
    def inputs(self) -> Parts[Input]:
        return self._parts((len(self._inputs), 1), {(j, 0): port for j, port in enumerate(self._inputs)})

    @property
    def layers(self) -> Parts[Layer]:
        return self._parts((len(self._layers), 1), {(i, 0): layer for i, layer in enumerate(self._layers)})

    @property
    def outputs(self) -> Parts[Output]:
        """A cell per layer: the output of a two-layer network is ``net.outputs[1]``."""
        return self._parts((1, len(self._layers)), {(0, i): port for i, port in self._outputs.items()})

    targets = outputs

    @property
    def input(self) -> Input:
        """The first input."""
        return self.inputs[0]

    @property
    def output(self) -> Output:
        """The last output."""
        return self.outputs[max(self._outputs, default=0)]

    @property
    def biases(self) -> Parts[Bias]:
        return self._parts(self._grid("b"), self._of_kind("b", self._links))

    @property
    def inputWeights(self) -> Parts[Weight]:
        return self._parts(self._grid("IW"), self._of_kind("IW", self._links))

    @property
    def layerWeights(self) -> Parts[Weight]:
        return self._parts(self._grid("LW"), self._of_kind("LW", self._links))

    def _values(self, kind: str) -> Cell:
        return LiveCell(self._grid(kind), self._of_kind(kind, self._weights), partial(self._assign, kind))

    def _checked(self, key: Key, value: Any) -> Array:
        old = self._weights.get(key)
        if old is not None and type(value) is np.ndarray and value.dtype is FLOAT and value.shape == old.shape:
            return value.copy()
        name = weight_name(key)
        if key not in self._weights:
            if is_skipped(value):
                return EMPTY
            raise ArgumentError(f"{name} is not connected. Set net.{_CONNECTIONS[key[0]]} first.")
        shape, given = self._weights[key].shape, as_array(value, name)
        fits_flat = given.size == self._weights[key].size and (not given.size or (given.ndim < 2 and 1 in shape))
        if given.shape != shape and not fits_flat:
            found = as_matrix(given, name).shape
            fix = " Use configure(net, P, T) first." if 0 in shape else ""
            if found == shape[::-1]:
                fix = " Transpose it."
            raise SizeError(f"{name} must be {shape_text(shape)}, got {shape_text(found)}.{fix}")
        return given.reshape(shape).copy()

    def _assign(self, kind: str, place: RowColumn, value: Any) -> Array:
        key = (kind, *place)
        checked = self._checked(key, value)
        if key in self._weights:
            self._weights[key] = checked
        return checked

    def _assign_all(self, kind: str, value: Any) -> None:
        if not isinstance(value, Cell) and not is_skipped(value):
            first = subscripted(f"net.{kind}", 0)
            raise ArgumentTypeError(f"net.{kind} has a matrix in each cell. Set one of them, as in {first} = ...")
        given, grid = as_cell(value, f"net.{kind}"), self._grid(kind)
        if given.shape != grid:
            raise SizeError(f"net.{kind} must be a {shape_text(grid)} cell array, got {shape_text(given.shape)}.")
        checked = {(kind, i, j): self._checked((kind, i, j), given[i, j]) for i, j in np.ndindex(grid)}
        self._weights.update({key: value for key, value in checked.items() if key in self._weights})

    @property
    def IW(self) -> Cell:
        """Input weights: ``net.IW[i, j]`` leads from input j to layer i."""
        return self._values("IW")

    @IW.setter
    def IW(self, value: Any) -> None:
        self._assign_all("IW", value)

    @property
    def LW(self) -> Cell:
        """Layer weights: ``net.LW[i, j]`` leads from layer j to layer i."""
        return self._values("LW")

    @LW.setter
    def LW(self, value: Any) -> None:
        self._assign_all("LW", value)

    @property
    def b(self) -> Cell:
        """Biases: ``net.b[i]`` is layer i's column."""
        return self._values("b")

    @b.setter
    def b(self, value: Any) -> None:
        self._assign_all("b", value)


def _flags(value: Any, shape: RowColumn, name: str) -> Mask:
    given = as_array(value, f"net.{name}")
    if ((given != 0) & (given != 1)).any():
        raise ArgumentError(f"net.{name} must hold only 0 and 1.")
    if given.size == 1:
        return np.full(shape, bool(given.item()))
    if given.shape != shape and not (given.size == shape[0] * shape[1] and min(shape) <= 1):
        raise SizeError(f"net.{name} must be {shape_text(shape)}, got {shape_text(as_matrix(given, name).shape)}.")
    return given.reshape(shape).astype(bool)
