"""Autoencoders, and the deep networks that are stacked from them. Each is an ordinary `Network`."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from nntoolbox.constructors.multilayer import layered
from nntoolbox.constructors.parts import Data, sample_data
from nntoolbox.core.arrays import Array, as_array, as_count, as_matrix, as_number, check_samples, given, shape_text
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.declarations import Literals, constructor, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError, suggestion
from nntoolbox.core.kinds import REALS
from nntoolbox.core.struct import Struct
from nntoolbox.engine.configuration import configure
from nntoolbox.engine.simulation import sim
from nntoolbox.functions.initialisers import symmetric_uniform
from nntoolbox.model.autoencoder import image_size, is_autoencoder
from nntoolbox.model.network import Network, as_autoencoder, as_network
from nntoolbox.model.ports import InputOrOutput
from nntoolbox.processing.mappings import apply_all
from nntoolbox.training.train import train

# A tuple lists the choices, and the first is the default.
_COMMON = {"MaxEpochs": 1000, "ShowProgressWindow": True, "TrainingAlgorithm": ("trainscg",)}
_SOFTMAX = _COMMON | {"LossFunction": ("crossentropy", "mse")}
_AUTOENCODER = _COMMON | {
    "EncoderTransferFunction": ("logsig", "satlin"),
    "DecoderTransferFunction": ("logsig", "satlin", "purelin"),
    "L2WeightRegularization": 0.001,
    "LossFunction": ("msesparse",),
    "SparsityProportion": 0.05,
    "SparsityRegularization": 1,
    "ScaleData": True,
    "UseGPU": False,
}


def _options(function: str, known: dict[str, Any], pairs: tuple[Any, ...], named: dict[str, Any]) -> Struct:
    if len(pairs) % 2 or not all(isinstance(name, str) for name in pairs[::2]):
        raise ArgumentTypeError(f"{function}: options come last, as names and values.")
    chosen = Struct({name: value[0] if isinstance(value, tuple) else value for name, value in known.items()})
    for written, value in (*zip(pairs[::2], pairs[1::2], strict=True), *named.items()):
        matches = [name for name in known if name.lower().startswith(written.lower())]
        if len(matches) != 1:
            raise UnknownNameError(f"{function} has no option {written!r}.{suggestion(written, known)}")
        if not isinstance(choices := known[name := matches[0]], tuple):
            chosen[name] = as_number(value, f"{function}: {name}")
        elif (word := str(getattr(value, "__name__", value)).lower()) in choices:
            chosen[name] = word
        else:
            raise ArgumentError(f"{function}: {name} must be {' or '.join(map(repr, choices))}, got {brief(value)}.")
    return chosen


def _columns(X: Any, what: str) -> Array:
    """A matrix as it is, or a cell array of images with each as a column."""
    if not isinstance(X, Cell):
        return as_matrix(X, what)
    images = [as_array(image, what) for image in X]
    if len(shapes := {image.shape for image in images}) != 1:
        raise SizeError(
            f"{what} must hold images of one size, got {' and '.join(map(shape_text, list(shapes)[:2])) or 'none'}."
        )
    return np.column_stack([image.ravel(order="F") for image in images])


def _ready(name: str, sizes: list[int], transfers: list[str], options: Struct) -> Network:
    net = layered(sizes, transfers, options.TrainingAlgorithm, None, options.LossFunction)
    net.name, net.divideFcn, net.initFcn = name, "dividetrain", ""
    net.trainParam.epochs, net.trainParam.showWindow = options.MaxEpochs, bool(options.ShowProgressWindow)
    return net


def _trained(net: Network, X: Array, T: Array, *options: Any) -> Network:
    """From Glorot and Bengio's start: biases of zero, and weights within sqrt(6 / (inputs + neurons))."""
    for key, weights in net.weights_by_key.items():
        if key[0] != "b":
            weights[...] = math.sqrt(6 / sum(weights.shape)) * symmetric_uniform(*weights.shape)
    net.initFcn = "initlay"
    net.remember_initial_weights()
    return train(net, X, T, *options)


def _shift_constant_rows(port: InputOrOutput) -> None:
    """`mapminmax` leaves them alone, where a bounded decoder could not reach them."""
    (settings,) = port.processSettings
    settings.xoffset, settings.no_change = np.nan_to_num(settings.xmin), False


@constructor("autoenc", literals=Literals.NESTED)
def trainAutoencoder(X: Data, hiddenSize: int | str = 10, *pairs: Any, **options: Any) -> Network:
    """Train a sparse autoencoder: a hidden layer that encodes each sample, and a layer that rebuilds it.

    It lowers `msesparse` by `trainscg`. The options are given as names and values, or as keywords.

    Parameters
    ----------
    X : R x Q matrix, or Cell of Q images
        The samples. Those with a NaN are left out.
    hiddenSize : int, default 10
        The length of the code.
    EncoderTransferFunction, DecoderTransferFunction : default "logsig"
        Or "satlin"; for the decoder, "purelin" too.
    MaxEpochs : int, default 1000
        The most epochs to train for.
    L2WeightRegularization, SparsityRegularization, SparsityProportion : default 0.001, 1 and 0.05
        The lambda, beta and rho of `msesparse`.
    ScaleData : bool, default True
        Whether to map each row to [0, 1]. `encode`, `decode` and `predict` then do so too. The errors stay in the
        data's units, so for large values the regularizations must be larger too.
    ShowProgressWindow, UseGPU : bool, default True and False
        As ``showWindow`` and ``"useGPU"`` are for `train`.
    LossFunction, TrainingAlgorithm
        Only "msesparse" and "trainscg".

    Returns
    -------
    autoenc : Network
        It also has the read-only HiddenSize, EncoderWeights, EncoderBiases, EncoderTransferFunction, the same three for
        the Decoder, ScaleData and TrainingParameters.

    Examples
    --------
    >>> X = np.eye(4)
    >>> autoenc = trainAutoencoder(X, 3, SparsityRegularization=0, MaxEpochs=100)
    >>> encode(autoenc, X).shape, bool((predict(autoenc, X).round() == X).all())
    ((3, 4), True)
    """
    if isinstance(hiddenSize, str):
        hiddenSize, pairs = 10, (hiddenSize, *pairs)
    chosen = _options("trainAutoencoder", _AUTOENCODER, pairs, options)
    samples = sample_data(_columns(X, "trainAutoencoder: X"), "trainAutoencoder: X")
    sizes = [as_count(given(hiddenSize, 10), "trainAutoencoder: hiddenSize", 1), 0]
    net = _ready("Autoencoder", sizes, [chosen.EncoderTransferFunction, chosen.DecoderTransferFunction], chosen)
    net.layers[0].name, net.layers[1].name = "Encoder", "Decoder"
    net.performParam = Struct(
        L2WeightRegularization=chosen.L2WeightRegularization,
        sparsityRegularization=chosen.SparsityRegularization,
        sparsity=chosen.SparsityProportion,
    )
    for port in (net.input, net.output) if chosen.ScaleData else ():
        port.processFcns = "mapminmax"
        port.processParams[0].ymin = 0
    net = configure(net, samples, samples)
    for port in (net.input, net.output) if chosen.ScaleData else ():
        _shift_constant_rows(port)
    if isinstance(X, Cell):
        net.input.userdata.imageSize = np.array([np.atleast_2d(X[0]).shape], dtype=float)
    return _trained(net, samples, samples, "useGPU", bool(chosen.UseGPU))


@constructor(literals=Literals.NESTED)
def trainSoftmaxLayer(X: Data, T: Data, *pairs: Any, **options: Any) -> Network:
    """Train one `softmax` layer to classify, as the last part of a `stack`.

    The options are given as names and values, or as keywords.

    Parameters
    ----------
    X, T : R x Q and S x Q matrices
        The inputs, which are not scaled, and their classes as `ind2vec` codes them.
    MaxEpochs : int, default 1000
        The most epochs to train for.
    LossFunction : default "crossentropy"
        Or "mse".
    ShowProgressWindow : bool, default True
        As ``showWindow`` is for `train`.
    TrainingAlgorithm
        Only "trainscg".

    Returns
    -------
    net : Network
        It is trained on all the samples.

    Examples
    --------
    >>> vec2ind(trainSoftmaxLayer([0, 1, 4, 5], ind2vec([1, 1, 2, 2]))([0.5, 6]))
    array([[1., 2.]])
    """
    net = _ready("Softmax Layer", [0], ["softmax"], _options("trainSoftmaxLayer", _SOFTMAX, pairs, options))
    inputs, targets = sample_data(X, "trainSoftmaxLayer: X"), sample_data(T, "trainSoftmaxLayer: T")
    check_samples("trainSoftmaxLayer", inputs, targets, ("X", "T"))
    return _trained(configure(net, inputs, targets), inputs, targets)


def _encoder(autoenc: Network) -> Network:
    net = autoenc.copy()
    net.numLayers = 1
    net.outputConnect, net.performFcn = 1, "mse"
    return net


def _images(columns: Array, size: tuple[int, ...] | None) -> Array | Cell:
    if size is None:
        return columns
    images = (column.reshape(size, order="F").copy() for column in columns.T)
    return Cell.from_objects(np.fromiter(images, object, columns.shape[1])[None])


@toolbox_function("Z", REALS, is_method=True)
def encode(autoenc: Network, Xnew: Data) -> Array:
    """An autoencoder's code for each sample: the outputs of its hidden layer.

    Parameters
    ----------
    autoenc : Network
        From `trainAutoencoder`.
    Xnew : R x Q matrix, or Cell of Q images
        The samples.

    Returns
    -------
    Z : HiddenSize x Q array
        The codes.

    Examples
    --------
    >>> encode(trainAutoencoder(np.eye(4), 2, MaxEpochs=5), np.eye(4)).shape
    (2, 4)
    """
    net = _encoder(as_autoencoder(autoenc, "encode"))
    return sim(net, _columns(Xnew, "encode: Xnew") if isinstance(Xnew, Cell) else _one_image(net, Xnew))


def _one_image(net: Network, X: Any) -> Any:
    """A single image needs no cell array."""
    return np.reshape(X, (-1, 1), order="F") if np.shape(X) == image_size(net) else X


@toolbox_function("Y", is_method=True)
def decode(autoenc: Network, Z: Data) -> Array | Cell:
    """The samples that an autoencoder rebuilds from codes.

    Parameters
    ----------
    autoenc : Network
        From `trainAutoencoder`.
    Z : HiddenSize x Q matrix
        The codes, as `encode` gives them.

    Returns
    -------
    Y : R x Q array, or Cell of Q images
        In the form of the data that it was trained on.

    Examples
    --------
    >>> decode(trainAutoencoder(np.eye(4), 2, MaxEpochs=5), [[0], [1]]).shape
    (4, 1)
    """
    net = as_autoencoder(autoenc, "decode").copy()
    net.keep_parts([], [1])
    net.numInputs, net.inputConnect = 1, 1
    net.input.size, net.inputWeights[0, 0].weightFcn = autoenc.layers[0].size, autoenc.layerWeights[1, 0].weightFcn
    net.IW[0, 0] = autoenc.LW[1, 0]
    return _images(sim(net, as_array(Z, "decode: Z")), image_size(autoenc))


@toolbox_function("Y")
def predict(autoenc: Network, X: Data) -> Array | Cell:
    """An autoencoder's reconstruction of samples: ``decode(autoenc, encode(autoenc, X))``.

    A script's ``predict`` also takes the fitted models of the statistics functions.

    Parameters
    ----------
    autoenc : Network
        From `trainAutoencoder`.
    X : R x Q matrix, Cell of Q images, or one image
        The samples.

    Returns
    -------
    Y : in the form of X
        What the autoencoder makes of them.

    Examples
    --------
    >>> predict(trainAutoencoder(np.eye(4), 2, MaxEpochs=5), np.eye(4)).shape
    (4, 4)
    """
    net = as_autoencoder(autoenc, "predict")
    if isinstance(X, Cell):
        return _images(sim(net, _columns(X, "predict: X")), np.atleast_2d(X[0]).shape)
    rebuilt: Array = sim(net, _one_image(net, X))
    return rebuilt.reshape(np.shape(X), order="F") if np.shape(X) == image_size(net) else rebuilt


@constructor("stackednet", is_random=False, is_method=True)
def stack(*parts: Network) -> Network:
    """Join the encoders of autoencoders in a row, and perhaps a last network, into one that `train` can tune.

    It computes what the parts do in turn: the scaling of each part's input but the first's goes into its weights.

    Parameters
    ----------
    *parts : Networks
        Autoencoders, each trained on the codes of the one before. The last may be any network with one input and no
        delays, such as `trainSoftmaxLayer` makes.

    Returns
    -------
    stackednet : Network
        With the training settings of the last part.

    Examples
    --------
    >>> X = np.eye(4)
    >>> first = trainAutoencoder(X, 3, MaxEpochs=5)
    >>> stack(first, trainSoftmaxLayer(encode(first, X), X, MaxEpochs=5)).IW[0, 0].shape
    (3, 4)
    """
    if len(parts) < 2:
        raise ArgumentTypeError("stack needs an autoencoder, and at least one more or a network.")
    last = as_network(parts[-1], "stack")
    net = _encoder(last) if is_autoencoder(last) and last.performFcn == "msesparse" else last.copy()
    if net.numInputs != 1 or net.numInputDelays:
        raise ArgumentError("stack: the last network must have one input, without delays.")
    for number, part in reversed(list(enumerate(parts[:-1], 1))):
        if (size := as_autoencoder(part, "stack").layers[0].size) != net.input.size:
            raise SizeError(
                f"stack: part {number} gives codes of {size} elements, but the next takes {net.input.size}."
            )
        _put_in_front(part, net)
    net.name = "Stacked Network"
    net.remember_initial_weights()
    return net


def _put_in_front(autoenc: Network, net: Network) -> None:
    """Make the encoder the first layer, and what read the input read that."""
    readers = {i + 1: _without_scaling(net, i) for kind, i, _ in list(net.links_by_key) if kind == "IW"}
    net.numLayers += 1
    net.keep_parts([0], np.roll(range(net.numLayers), 1).tolist())
    net.layers[0] = autoenc.layers[0]
    for i, weights in readers.items():
        net.layerConnect[i, 0] = True
        net.layerWeights[i, 0] = net.inputWeights[i, 0]
        net.LW[i, 0] = weights
    net.inputConnect, net.biasConnect[0, 0] = np.eye(net.numLayers, 1), autoenc.biasConnect[0, 0]
    net.inputs[0], net.inputWeights[0, 0] = autoenc.input, autoenc.inputWeights[0, 0]
    if autoenc.biasConnect[0, 0]:
        net.biases[0] = autoenc.biases[0]
    net.IW[0, 0], net.b[0] = autoenc.IW[0, 0], autoenc.b[0]


def _without_scaling(net: Network, layer: int) -> Array:
    """The weights that take the input as it comes. The layer's bias is changed to match."""
    weights, mappings = net.IW[layer, 0], net.input.mappings()
    if not mappings:
        return np.array(weights)
    if net.inputWeights[layer, 0].weightFcn != "dotprod" or net.layers[layer].netInputFcn != "netsum":
        raise ArgumentError("stack: a network that scales its input must weigh it by dotprod and netsum.")
    net.biasConnect[layer, 0] = True
    net.b[layer] = net.b[layer] + weights @ apply_all(mappings, np.zeros((net.input.size, 1)))
    slopes = np.eye(net.input.size)
    for mapping in mappings:
        slopes = mapping.slopes(len(slopes)) @ slopes
    return np.array(weights @ slopes)
