"""The further properties of a network that is an autoencoder."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from nntoolbox.core.struct import Struct

if TYPE_CHECKING:
    from nntoolbox.model.network import Network


def is_autoencoder(net: Network) -> bool:
    """Whether it is static, with two layers in a row and as many outputs as inputs."""
    weights = [key for key in net.links_by_key if key[0] != "b"]
    is_chain = weights == [("IW", 0, 0), ("LW", 1, 0)] and list(net.outputs_by_layer) == [1]
    return is_chain and net.input_sizes == net.output_sizes != [0] and not net.numInputDelays + net.numLayerDelays


def image_size(net: Network) -> tuple[int, ...] | None:
    """Of the images that an autoencoder was trained on, if it was."""
    notes = net.input.userdata
    return tuple(map(int, notes.imageSize.flat)) if isinstance(notes, Struct) and "imageSize" in notes else None


def _training_parameters(net: Network) -> Struct:
    loss = vars(net.performParam)
    return Struct(
        LossFunction=net.performFcn,
        L2WeightRegularization=loss.get("L2WeightRegularization", 0.0),
        SparsityRegularization=loss.get("sparsityRegularization", 0.0),
        SparsityProportion=loss.get("sparsity", 0.0),
        TrainingAlgorithm=net.trainFcn,
        MaxEpochs=vars(net.trainParam).get("epochs", 0.0),
    )


AUTOENCODER_PROPERTIES: dict[str, Callable[[Network], Any]] = {
    "HiddenSize": lambda net: net.layer_list[0].size,
    "EncoderTransferFunction": lambda net: net.layer_list[0].transferFcn,
    "EncoderWeights": lambda net: net.IW[0, 0].copy(),
    "EncoderBiases": lambda net: net.b[0].copy(),
    "DecoderTransferFunction": lambda net: net.layer_list[1].transferFcn,
    "DecoderWeights": lambda net: net.LW[1, 0].copy(),
    "DecoderBiases": lambda net: net.b[1].copy(),
    "TrainingParameters": _training_parameters,
    "ScaleData": lambda net: bool(net.input_list[0].processing_steps),
}
