"""`Network`: any inputs, layers, connections, delays and feedback, with the functions that train them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, cast, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_count, given, is_skipped, type_text
from nntoolbox.core.cell import Cell, brief, duplicate
from nntoolbox.core.declarations import python_only, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.kinds import NETWORK
from nntoolbox.core.messages import worded
from nntoolbox.core.releases import RELEASES
from nntoolbox.core.struct import Struct
from nntoolbox.core.unpacking import refuses_unpacking
from nntoolbox.core.workspace import current
from nntoolbox.model.autoencoder import AUTOENCODER_PROPERTIES, is_autoencoder
from nntoolbox.model.live import live_row
from nntoolbox.model.properties import function_list, user_note
from nntoolbox.model.summary import as_html, summary
from nntoolbox.model.wiring import Wiring

if TYPE_CHECKING:
    from nntoolbox.model.hints import TrainParam

DIVIDE_MODES = ("sample", "time", "sampletime", "value", "all", "none")
DERIVATIVE_FUNCTIONS = ("defaultderiv", "bttderiv", "fpderiv", "staticderiv", "num2deriv", "num5deriv")


@cache
def _toolbox() -> Mapping[str, Any]:
    """The one import from above. A network runs `sim` when it is called, and finds its functions by name, even in a
    process that has only unpickled it."""
    import nntoolbox.exports

    return nntoolbox.exports.EXPORTS


@python_only()
class Network(Wiring):
    """A neural network, with MATLAB's properties.

    Make one with a constructor such as `newlin` or `feedforwardnet`, or wire your own with `network`.
    ``net(P)`` simulates it. `train`, `adapt`, `init` and `configure` return a new network.

    Layer i computes ``a = transferFcn(IW[i, j] @ p + LW[i, k] @ a_k + b[i])``, summed over the inputs j and layers
    k that lead to it. Properties ignore letter case, and subscripts count from 0: ``net.LW{2,1}`` is
    ``net.LW[1, 0]``. Setting a size or a connection resizes the weights, and setting a function resets its
    parameters to their defaults.

    Attributes
    ----------
    IW : layers x inputs Cell
        ``IW[i, j]`` leads from input j to layer i: a row per neuron, a column per element and delay.
    LW : layers x layers Cell
        ``LW[i, j]`` leads from layer j to layer i.
    b : layers x 1 Cell
        Each layer's column of biases.
    numInputs, numLayers : int
        How many separate inputs and layers there are, not how many elements they have.
    biasConnect, inputConnect, layerConnect : bool matrices shaped like b, IW and LW
        Which biases and weights exist.
    outputConnect, targetConnect : 1 x layers of bool
        Which layers are outputs. Each of those can have a target.
    numOutputs, numTargets, numWeightElements : int, read-only
        How many outputs there are, and how many weights and biases learn.
    numInputDelays, numLayerDelays, numFeedbackDelays : int, read-only
        The longest delay of an input weight, of a layer weight, and of an output's feedback.
    inputs, input : inputs x 1 Cell, and the first of them
        Each has a ``size``, a ``range`` and ``processFcns``. ``help(type(net.input))`` lists the rest.
    layers : layers x 1 Cell
        Each has a ``size``, a ``transferFcn`` and an ``initFcn``. See ``help(type(net.layers[0]))``.
    outputs, targets, output : 1 x layers Cell, the same, and the last output
        Each has a ``size``, ``processFcns`` and a ``feedbackMode``. A layer that is no output has an empty cell.
    biases, inputWeights, layerWeights : Cells shaped like b, IW and LW
        How each starts (``initFcn``) and learns (``learn``, ``learnFcn``, ``learnParam``), and a weight's ``delays``.
    trainFcn, trainParam : str, Struct
        What `train` runs, and its parameters, which ``help(trainlm)`` and the like list.
    performFcn, performParam : str, Struct
        The measure of error that training lowers, such as "mse".
    divideFcn, divideParam : str, Struct
        How `train` divides the data into training, validation and test sets; "" trains on all.
    divideMode : str
        What is divided: "sample", "time", "sampletime", "value" (or "all"), or "none".
    adaptFcn, adaptParam : str, Struct
        What `adapt` runs, and its number of ``passes``.
    initFcn, initParam : str, Struct
        What `init` runs: "initlay", which calls each layer's ``initFcn`` and has no parameters.
    version : int
        The version of the toolbox whose behaviour the network follows; see `release`.
    name, userdata, sampleTime : str, anything, float
        For your own use. They are saved with the network.
    plotFcns, plotParams : Cell
        The plots that MATLAB's training window would offer. `train` draws nothing: call them yourself.
    derivFcn : str
        "staticderiv" stops the gradient at the delays. Every other choice gives the exact gradient.
    gradientFcn, gradientParam, efficiency : str, Struct, Struct
        They choose how MATLAB computes a gradient, and change no result.

    Examples
    --------
    >>> net = newlin([[-1, 1], [-1, 1]], 1)
    >>> net.IW[0, 0] = [2, 3]
    >>> net.b[0] = -4
    >>> net([5, 6])
    array([[24.]])
    """

    _functions: ClassVar = {
        "adaptFcn": ("adapt function", "adaptParam"),
        "divideFcn": ("division function", "divideParam"),
        "initFcn": ("network initialiser", None),
        "performFcn": ("performance function", "performParam"),
        "trainFcn": ("training function", "trainParam"),
    }
    _on_demand: ClassVar = {
        **dict.fromkeys(["initParam", "gradientParam"], Struct),
        "userdata": user_note("network"),
        "efficiency": lambda: Struct(cacheDelayedInputs=True, flattenTime=True, memoryReduction=1),
    }

    name: str
    adaptFcn: str
    adaptParam: Struct
    divideFcn: str
    divideParam: Struct
    divideMode: str
    initFcn: str
    initParam: Struct
    performFcn: str
    performParam: Struct
    trainFcn: str
    trainParam: TrainParam
    sampleTime: float
    derivFcn: str
    # These only choose how MATLAB computes the same result.
    gradientFcn: str
    gradientParam: Struct
    efficiency: Struct

    _plots: tuple[str, ...] = ()
    _extras: tuple[Any, ...] = ()
    _warned: frozenset[str] = frozenset()

    def __new__(cls) -> Self:
        _toolbox()
        return super().__new__(cls)

    def __init__(self) -> None:
        self.__dict__.update(
            _release=current().release, _inputs=[], _layers=[], _outputs={}, _links={}, _weights={}, _initial={},
            name="Custom Neural Network", sampleTime=1, divideMode="sample", initFcn="initlay",
            derivFcn="defaultderiv", gradientFcn="defaultderiv", _plan=[None],
        )  # fmt: skip
        self.adaptFcn = self.divideFcn = self.trainFcn = ""
        self.performFcn = "mse"

    @property
    def version(self) -> int:
        """The toolbox version whose behaviour this network follows."""
        return self._release.version

    @version.setter
    def version(self, value: Any) -> None:
        number = as_count(int(value) if isinstance(value, str) and value.isdigit() else value, "net.version")
        if number not in RELEASES:
            raise ArgumentError(f"net.version must be one of {', '.join(map(str, RELEASES))}, got {number}.")
        self._release = RELEASES[number]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in AUTOENCODER_PROPERTIES and is_autoencoder(self):
                return AUTOENCODER_PROPERTIES[name](self)
            return super().__getattr__(name)

    def _set_divideMode(self, mode: Any) -> None:
        if str(mode).lower() not in DIVIDE_MODES:
            raise ArgumentError(f"net.divideMode must be one of {', '.join(DIVIDE_MODES)}; got {brief(mode)}.")
        self.__dict__["divideMode"] = mode.lower()

    def _set_derivFcn(self, function: Any) -> None:
        name = "defaultderiv" if is_skipped(function) else str(getattr(function, "__name__", function)).lower()
        if name not in DERIVATIVE_FUNCTIONS:
            raise ArgumentError(f"net.derivFcn must be one of {', '.join(DERIVATIVE_FUNCTIONS)}; got {name!r}.")
        self.__dict__["derivFcn"] = name

    @property
    def plotFcns(self) -> Cell:
        """The plots that MATLAB's training window would offer. Call them yourself: `train` draws nothing."""
        return live_row(self, "plotFcns", list(self._plots))

    @plotFcns.setter
    def plotFcns(self, value: Any) -> None:
        self._plots = tuple(str(getattr(plot, "__name__", plot)) for plot in function_list(value, "net.plotFcns"))
        self.__dict__.pop("plotParams", None)

    @property
    def plotParams(self) -> Cell:
        """A struct for each of `plotFcns`. It is made when first read, so that copies seldom carry it."""
        if "plotParams" not in self.__dict__:
            self.plotParams = Cell([Struct() for _ in self._plots])
        return cast(Cell, self.__dict__["plotParams"])

    @plotParams.setter
    def plotParams(self, value: Any) -> None:
        self.__dict__["plotParams"] = duplicate(value)

    @property
    def further_outputs(self) -> tuple[Any, ...]:
        """What the `train` or `adapt` that returned this network unpacks into, after the network itself."""
        return self._extras

    @further_outputs.setter
    def further_outputs(self, outputs: tuple[Any, ...]) -> None:
        self._extras = outputs

    @property
    def warned_topics(self) -> frozenset[str]:
        """What the user has been warned of for this network or one that it was copied from."""
        return self._warned

    def note_warning(self, topic: str) -> None:
        self._warned |= {topic}

    def weight_vector(self) -> Array:
        """The weights and biases that learn, as one flat vector."""
        learning = [self._weights[key].ravel(order="F") for key, link in self._links.items() if link.learn]
        return np.concatenate([np.empty(0), *learning])

    def squared_weights(self) -> float:
        """The sum of the squares of the weights that learn, without the biases."""
        weights = (self._weights[key] for key, link in self._links.items() if link.learn and key[0] != "b")
        return float(sum(np.vdot(matrix, matrix) for matrix in weights))

    def target_ranges(self) -> Array:
        return np.vstack([np.empty((0, 2)), *(output._range for output in self._outputs.values())])

    def copy(self) -> Network:
        """An independent copy."""
        net = self._clone()
        net.__dict__.update(
            _inputs=[port._for(net) for port in self._inputs],
            _layers=[layer._for(net) for layer in self._layers],
            _outputs={i: port._for(net) for i, port in self._outputs.items()},
            _links={key: link._for(net) for key, link in self._links.items()},
            _weights={key: value.copy() for key, value in self._weights.items()},
            _extras=(),
        )
        return net

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Network:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_release": self.version, "_plan": None, "_extras": ()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles hold the release's whole table, as it was then.
        version = getattr(state["_release"], "version", state["_release"])
        self.__dict__.update(state, _release=RELEASES[version], _plan=[None])

    @overload
    def __call__(
        self, P: Cell, Pi: Any = ..., Ai: Any = ..., T: Any = ..., *options: Any, nargout: Literal[1] = ...
    ) -> Cell: ...
    @overload
    def __call__(
        self, P: ArrayLike, Pi: Any = ..., Ai: Any = ..., T: Any = ..., *options: Any, nargout: Literal[1] = ...
    ) -> Array: ...
    @overload
    def __call__(
        self, P: Any = ..., Pi: Any = ..., Ai: Any = ..., T: Any = ..., *options: Any, nargout: int = ...
    ) -> Any: ...
    @refuses_unpacking
    def __call__(
        self, P: Any = None, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any, nargout: int = 1
    ) -> Any:
        """The same as ``sim(net, P, Pi, Ai, T)``."""
        return _toolbox()["sim"](self, P, Pi, Ai, T, *options, nargout=nargout)

    def __iter__(self) -> Iterator[Any]:
        if not self._extras:
            raise ArgumentTypeError(
                worded(
                    "Only the result of train (net, tr) or adapt (net, Y, E) unpacks by itself. "
                    "For more outputs of another function, pass nargout, as in net, tr = newrb(P, T, nargout=2).",
                    "A network is one value, and cannot be taken apart like an array.",
                )
            )
        return iter((self, *self._extras))

    def __repr__(self) -> str:
        return summary(self)

    def _repr_html_(self) -> str:
        return as_html(self, _toolbox()["view"])


def as_network(value: Any, function: str) -> Network:
    if isinstance(value, Network):
        return value
    if isinstance(value, tuple) and value and isinstance(value[0], Network):
        raise ArgumentTypeError(
            f"{function}: got a tuple where the network belongs. Unpack it first, as in net, tr = train(...)."
        )
    if isinstance(value, dict) and (names := [name for name, item in value.items() if isinstance(item, Network)]):
        raise ArgumentTypeError(
            f"{function}: got a file's variables. Pick the network, as in load(path)[{names[0]!r}]."
        )
    if isinstance(value, Struct) and (names := [name for name in value if isinstance(value[name], Network)]):
        raise ArgumentTypeError(f"{function}: got a struct. Pick the network in it, as in s.{names[0]}.")
    if isinstance(value, str) and function == "sim":
        raise ArgumentTypeError(f"sim: {value[:60]!r} would be a Simulink model, and there is no Simulink here.")
    if refuse := getattr(type(value), "refuse", None):
        # What load could not read says why.
        refuse(value)
    wanted = worded("a Network", "a network")
    raise ArgumentTypeError(f"{function}: the first argument must be {wanted}, got {type_text(value)}.")


def as_autoencoder(value: Any, function: str) -> Network:
    if not is_autoencoder(net := as_network(value, function)):
        raise ArgumentTypeError(f"{function} does not take this kind of network, only an autoencoder. Use net(X).")
    return net


@toolbox_function("net", NETWORK)
def network(
    numInputs: ArrayLike | Network | None = 0,
    numLayers: ArrayLike | None = 0,
    biasConnect: ArrayLike | None = None,
    inputConnect: ArrayLike | None = None,
    layerConnect: ArrayLike | None = None,
    outputConnect: ArrayLike | None = None,
    targetConnect: ArrayLike | None = None,
) -> Network:
    """Make a custom network, whose sizes and functions you then set.

    Each connection is a matrix of 0 and 1, or one of those for all its elements. A new layer is linear, and the
    network has no training function until you set ``net.trainFcn``. `Network` lists the properties.

    Parameters
    ----------
    numInputs, numLayers : int, default 0
        How many separate inputs and layers there are, not how many elements they have. An autoencoder in their
        place is copied, being a network already.
    biasConnect : layers x 1, optional
        Which layers have a bias.
    inputConnect : layers x inputs, optional
        ``[i, j]`` leads from input j to layer i.
    layerConnect : layers x layers, optional
        ``[i, j]`` leads from layer j to layer i.
    outputConnect : 1 x layers, optional
        Which layers are outputs.
    targetConnect : 1 x layers, optional
        Which layers have targets, as version 4 asks. They become outputs too.

    Returns
    -------
    net : Network
        With only the connections given, and weights of zero.

    Examples
    --------
    >>> net = network(1, 2, [1, 0], [1, 0], [[0, 0], [1, 0]], [0, 1])
    >>> net.inputs[0].size, net.layers[0].size, net.layers[1].size = 2, 3, 1
    >>> net.LW[1, 0].shape
    (1, 3)
    """
    if isinstance(numInputs, Network):
        return numInputs.copy()
    net = Network()
    net.numInputs, net.numLayers = given(numInputs, 0), given(numLayers, 0)
    connections = {
        "biasConnect": biasConnect,
        "inputConnect": inputConnect,
        "layerConnect": layerConnect,
        "outputConnect": outputConnect,
        "targetConnect": targetConnect,
    }
    for name, value in connections.items():
        if not is_skipped(value):
            setattr(net, name, value)
    return net
