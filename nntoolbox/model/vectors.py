"""A network's weights and biases as one vector: layer by layer, the bias, the input weights and the layer weights."""

from typing import Any

from nntoolbox.core.arrays import Array, as_array, outputs, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import NETWORK, REALS
from nntoolbox.model.network import Network, as_network


@toolbox_function("y", REALS)
def getwb(net: Network) -> Array:
    """The weights and biases that learn, as a column. Each matrix is read column by column. `getx` is the same.

    Examples
    --------
    >>> getwb(newlind([1, 2], [5, 7])).T.round(10)
    array([[3., 2.]])
    """
    return as_network(net, "getwb").weight_vector()[:, None]


@toolbox_function("net", NETWORK)
def setwb(net: Network, wb: Any) -> Network:
    """The network with its weights and biases taken from a vector in the order of `getwb`. `setx` is the same.

    Examples
    --------
    >>> setwb(newlin([[0, 1]], 1), [3, 2])(10)
    array([[23.]])
    """
    net, vector = as_network(net, "setwb").copy(), as_array(wb, "setwb: wb")
    if vector.size != net.numWeightElements or (vector.size and vector.size not in (*vector.shape, 1)):
        raise SizeError(
            f"setwb: wb must be a vector of {net.numWeightElements} numbers, got {shape_text(vector.shape)}."
        )
    rest = vector.ravel()
    for key, matrix in net._weights.items():
        if net._links[key].learn:
            matrix[...], rest = rest[: matrix.size].reshape(matrix.shape, order="F"), rest[matrix.size :]
    return net


@toolbox_function("y", REALS)
def formwb(net: Network, b: Cell, IW: Cell, LW: Cell) -> Array:
    """The vector of `getwb` for these biases and weights.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> formwb(net, Cell([3]), Cell([2]), net.LW).T
    array([[3., 2.]])
    """
    net = as_network(net, "formwb").copy()
    net.b, net.IW, net.LW = b, IW, LW
    return getwb(net)


@toolbox_function("b IW LW")
def separatewb(net: Network, wb: Any, *, nargout: int = 1) -> Any:
    """The cells ``b, IW, LW`` for a vector in the order of `getwb`.

    Examples
    --------
    >>> separatewb(newlin([[0, 1]], 1), [3, 2], nargout=2)
    ({[3]}, {[2]})
    """
    net = setwb(as_network(net, "separatewb"), wb)
    return outputs("separatewb", nargout, net.b.copy(), net.IW.copy(), net.LW.copy())


getx, setx = alias("getx", getwb), alias("setx", setwb)
