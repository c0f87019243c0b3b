"""A network's layers, and the weights and biases that lead into them."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, ClassVar, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, as_count, as_counts, as_number, check_size, is_skipped, read_only
from nntoolbox.core.cell import brief, duplicate
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import worded
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.functions.topology import Topology
from nntoolbox.functions.transfer import Transfer, purelin
from nntoolbox.functions.transfer_files import FileTransfer
from nntoolbox.functions.weighting import NetInput, SharedWeights, WeightFunction, dotprod
from nntoolbox.model.live import EMPTY, LiveSettings, live_array
from nntoolbox.model.properties import NoParameters, Part, user_note

# ("IW", layer, input), ("LW", layer, source layer) or ("b", layer, 0).
Key: TypeAlias = tuple[str, int, int]

MAX_DELAY = 1_000_000


class Layer(Part):
    """``net.layers[i]``: a group of neurons with one transfer function.

    Attributes
    ----------
    size, dimensions : int, row
        The number of neurons, and their arrangement in a map, such as ``[4, 5]``.
    transferFcn : str
        Turns the net input into the layer's output, whose limits are ``range``.
    netInputFcn : str
        Combines the weighted inputs and the bias: "netsum" or "netprod".
    initFcn : str
        "initnw", or "initwb" for each weight's and bias's own ``initFcn``.
    topologyFcn, distanceFcn : str
        Give a map's ``positions``, and the ``distances`` between them.
    transferParam, netInputParam, distanceParam : Struct
        Empty, but for the parameters of your own transfer function in ``.m`` files.
    name, userdata : str, anything
        For your own use.
    """

    _title = "net.layers[i]"
    _functions: ClassVar = {
        "initFcn": ("layer initialiser", None),
        "topologyFcn": (Topology.kind, None),
        "distanceFcn": (WeightFunction.kind, None),
    }
    _on_demand: ClassVar = {
        "userdata": user_note("layer"),
        **dict.fromkeys(["transferParam", "netInputParam", "distanceParam"], NoParameters),
    }

    name: str
    initFcn: str
    topologyFcn: str
    distanceFcn: str
    netInputFcn: str
    netInputParam: Struct
    distanceParam: Struct
    _index: int
    _dimensions: tuple[int, ...] = (0,)
    _transfer: Transfer = purelin
    _stands_for_softmax = False
    _positions: Array = EMPTY
    _distances: Array | None = None

    @property
    def layer_index(self) -> int:
        return self._index

    @property
    def transfer_record(self) -> Transfer:
        if isinstance(self._transfer, FileTransfer) and (changed := vars(self).get("transferParam")):
            return FileTransfer(self._transfer.files, changed)
        return self._transfer

    @property
    def stands_for_softmax(self) -> bool:
        """Whether this is a lone logsig neuron that `configure` put in the place of a softmax layer."""
        return self._stands_for_softmax

    @stands_for_softmax.setter
    def stands_for_softmax(self, value: bool) -> None:
        self._stands_for_softmax = value

    @property
    def size(self) -> int:
        return math.prod(self._dimensions)

    @size.setter
    def size(self, value: Any) -> None:
        if (size := as_count(value, f"{self._label}.size")) != self.size:
            self.dimensions = size

    @property
    def dimensions(self) -> Array:
        return live_array(self, "dimensions", np.array([self._dimensions], dtype=float))

    @dimensions.setter
    def dimensions(self, value: Any) -> None:
        dimensions = tuple(as_counts(value, f"{self._label}.dimensions").tolist()) or (0,)
        check_size((math.prod(dimensions), 100), f"{self._label}'s weights")
        before = self._dimensions
        self._dimensions = dimensions
        try:
            self._network._restructure()
        except SizeError:
            self._dimensions = before
            raise
        self._arrange()
        output = self._network._outputs.get(self._index)
        if output and output.processedSize != self.size:
            output.size = self.size

    def resize(self, size: int) -> None:
        """Follow the size of this layer's output."""
        if size != self.size:
            self._dimensions = (size,)
            self._arrange()

    def restore_arrangement(self, dimensions: tuple[int, ...], topology: Any, positions: Array) -> None:
        """Take the neurons' positions as they were saved: randtop would draw new ones."""
        self._choose("topologyFcn", topology)
        self._dimensions, self._positions, self._distances = dimensions, read_only(positions.copy()), None

    def _arrange(self) -> None:
        if self.topologyFcn:
            self._positions = read_only(Topology.find(self.topologyFcn, "topologyFcn")(self._dimensions))
        else:
            self._positions = EMPTY
        self._distances = None

    def _set_topologyFcn(self, value: Any) -> None:
        self._choose("topologyFcn", value)
        self._arrange()

    def _set_distanceFcn(self, value: Any) -> None:
        self._choose("distanceFcn", value)
        self._distances = None

    @property
    def positions(self) -> Array:
        return self._positions

    @property
    def distances(self) -> Array:
        if self._distances is None:
            measurable = self.distanceFcn and self._positions.size
            found = WeightFunction.find(self.distanceFcn, "distanceFcn")(self._positions) if measurable else EMPTY
            self._distances = read_only(found)
        return self._distances

    @property
    def transferFcn(self) -> str:
        return self._transfer.name

    @transferFcn.setter
    def transferFcn(self, value: Any) -> None:
        self._transfer = Transfer.find(value, f"{self._label}.transferFcn")
        self._stands_for_softmax = False
        self.__dict__.pop("transferParam", None)
        self._network._restructure()

    @property
    def transferParam(self) -> Struct:
        if isinstance(record := self.transfer_record, FileTransfer):
            return LiveSettings(record.settings, partial(setattr, self, "transferParam"))
        parameters: Struct = self.__dict__.setdefault("transferParam", NoParameters())
        return parameters

    @transferParam.setter
    def transferParam(self, value: Any) -> None:
        if not isinstance(self._transfer, FileTransfer):
            self._store_parameters("transferParam", value)
            return
        fields = {} if is_skipped(value) else fields_of(value, f"{self._label}.transferParam")
        self.__dict__["transferParam"] = duplicate(Struct(fields))
        self._network._restructure()

    def _set_netInputFcn(self, value: Any) -> None:
        self.__dict__["netInputFcn"] = NetInput.find(value, f"{self._label}.netInputFcn").name
        self._network._restructure()

    @property
    def range(self) -> Array:
        return read_only(np.tile(np.array(self.transfer_record.output_range, dtype=float), (self.size, 1)))


class Link(Part):
    """What weights and biases share: how they start and how they learn."""

    _functions: ClassVar = {"initFcn": ("weight initialiser", None), "learnFcn": ("learning function", "learnParam")}
    _on_demand: ClassVar = {"userdata": user_note("weight"), "initSettings": Struct, "weightParam": NoParameters}

    initFcn: str
    learn: bool
    learnFcn: str
    learnParam: Struct
    _key: Key
    _delays: tuple[int, ...] = (0,)

    @property
    def tap_delays(self) -> tuple[int, ...]:
        return self._delays

    def _set_learn(self, value: Any) -> None:
        self.__dict__["learn"] = bool(as_number(value, f"{self._label}.learn"))
        self._network._restructure()

    @property
    def weight_function(self) -> WeightFunction:
        return WeightFunction.find(vars(self).get("weightFcn", dotprod), "weightFcn")

    def source_rows(self) -> int:
        """How many values it weighs."""
        return 1

    def shape(self) -> tuple[int, int]:
        return self.weight_function.weight_shape(self._network._layers[self._key[1]].size, self.source_rows())

    def incoming_ranges(self) -> Array:
        """The range of the value that each column multiplies."""
        return np.ones((1, 2))


class Bias(Link):
    """``net.biases[i]``: how ``net.b[i]`` starts and learns, by the same properties as a `Weight`."""

    _title = "net.biases[i]"
    _on_demand: ClassVar = {**Link._on_demand, "userdata": user_note("layer")}  # as MATLAB words it

    @property
    def size(self) -> int:
        return self.shape()[0]


class Weight(Link):
    """``net.inputWeights[i, j]`` or ``net.layerWeights[i, j]``: how a weight matrix is applied, starts and learns.

    Attributes
    ----------
    delays : row
        The steps back in time at which the source is read. The matrix's columns run delay by delay.
    size : [rows, columns], read-only
    weightFcn, weightParam : str, Struct
        Applies the matrix, such as "dotprod" or "dist". None of these functions has a parameter.
    initFcn, initSettings : str, Struct
        Makes the first values under "initwb", with what `configure` noted of the data.
    learn : bool
        False keeps the matrix as it is in training, and out of `getwb`.
    learnFcn, learnParam : str, Struct
        The rule that `adapt` and trainers such as `trainb` apply. `trainlm` and its kin do not use it.
    userdata : anything
        For your own use.
    """

    _title = "The weight"

    initSettings: Struct
    weightFcn: str
    weightParam: Struct

    def source_rows(self) -> int:
        kind, _, source = self._key
        net = self._network
        width = net._inputs[source].processedSize if kind == "IW" else net._layers[source].size
        return width * len(self._delays)

    def incoming_ranges(self) -> Array:
        kind, _, source = self._key
        ranges = self._network._inputs[source].processedRange if kind == "IW" else self._network._layers[source].range
        if isinstance(self.weight_function, SharedWeights):
            return np.array([[ranges.min(initial=np.inf), ranges.max(initial=-np.inf)]])
        return np.tile(ranges, (len(self._delays), 1))

    @property
    def size(self) -> Array:
        return read_only(np.array([self.shape()], dtype=float))

    @property
    def delays(self) -> Array:
        return live_array(self, "delays", np.array([self._delays], dtype=float))

    @delays.setter
    def delays(self, value: Any) -> None:
        delays = as_counts(value, "The delays")
        if not delays.size or (np.diff(delays) <= 0).any() or delays[-1] > MAX_DELAY:
            raise ArgumentError(
                f"The delays must rise, as in {worded('[0, 1, 2]', '0:2')}, up to {MAX_DELAY:,}; "
                f"got {brief(delays[:8].tolist())}."
            )
        self._delays = tuple(delays.tolist())
        self._network._restructure()

    def _set_weightFcn(self, value: Any) -> None:
        self.__dict__["weightFcn"] = WeightFunction.find(value, "weightFcn").name
        self._network._restructure()
