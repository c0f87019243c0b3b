"""What an autoencoder's neurons respond to."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.drawing.canvas import figure_of
from nntoolbox.model.autoencoder import image_size
from nntoolbox.model.network import Network, as_autoencoder
from nntoolbox.plots.placement import own_axes

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@toolbox_plot()
def plotWeights(autoenc: Network, *, ax: Any = None) -> Figure:
    """Draw each encoding neuron's weights as a tile, from black for its least to white for its greatest.

    The tiles have the shape of the images that it was trained on. For other data they are as square as can be.

    Parameters
    ----------
    autoenc : Network
        From `trainAutoencoder`.
    ax : matplotlib Axes, optional
        Where to draw.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotWeights(trainAutoencoder(np.eye(4), 2, MaxEpochs=5)).axes[0].images[0].get_array().shape
    (4, 7, 4)
    """
    weights = as_autoencoder(autoenc, "plotWeights").IW[0, 0]
    spans = np.ptp(weights, axis=1, keepdims=True)
    shades = (weights - weights.min(axis=1, keepdims=True)) / np.where(spans > 0, spans, 1)
    side = math.ceil(math.sqrt(weights.shape[1]))
    height, width, *channels = image_size(autoenc) or (side, math.ceil(weights.shape[1] / side))
    depth = 3 if channels == [3] else 1
    width *= math.prod(channels) // depth  # Other channels than colours lie side by side.
    across = math.ceil(math.sqrt(len(weights)))
    picture = np.zeros((math.ceil(len(weights) / across) * (height + 1) + 1, across * (width + 1) + 1, 4))
    for neuron, own in enumerate(shades):
        tile = np.pad(own, (0, height * width * depth - len(own)), constant_values=np.nan)
        tile = tile.reshape(height, width, depth, order="F")
        top, left = np.multiply(divmod(neuron, across), (height + 1, width + 1)) + 1
        place = picture[top : top + height, left : left + width]
        place[..., :3], place[..., 3] = np.nan_to_num(tile), np.isfinite(tile[..., 0])
    axes = own_axes("plotWeights", ax)
    axes.imshow(picture, interpolation="nearest")
    axes.set_axis_off()
    return figure_of(axes)
