"""A network's weights and biases as one vector: layer by layer, the bias, the input weights and the layer weights."""

from __future__ import annotations

from typing import Any, Literal, overload

from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_array, outputs, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import NETWORK, REALS
from nntoolbox.model.network import Network, as_network


@toolbox_function("wb", REALS)
def getwb(net: Network) -> Array:
    """A network's weights and biases as one column.

    They run layer by layer: the bias, the input weights, then the layer weights, each matrix column by column.
    Those whose ``learn`` is false are left out. `getx` is the same function.

    Parameters
    ----------
    net : Network
        Any network.

    Returns
    -------
    wb : net.numWeightElements x 1
        A copy of the values.

    Examples
    --------
    >>> getwb(newlind([1, 2], [5, 7])).T.round(10)
    array([[3., 2.]])
    """
    return as_network(net, "getwb").weight_vector()[:, None]


@toolbox_function("net", NETWORK)
def setwb(net: Network, wb: ArrayLike) -> Network:
    """A network with its weights and biases taken from one vector.

    `setx` is the same function.

    Parameters
    ----------
    net : Network
        It is left as it is.
    wb : vector of net.numWeightElements
        The values, in the order of `getwb`.

    Returns
    -------
    net : Network
        A copy with those values.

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
    for key, matrix in net.weights_by_key.items():
        if net.links_by_key[key].learn:
            matrix[...], rest = rest[: matrix.size].reshape(matrix.shape, order="F"), rest[matrix.size :]
    return net


@toolbox_function("wb", REALS)
def formwb(net: Network, b: Cell, IW: Cell, LW: Cell) -> Array:
    """Join biases and weights into one column, in the order of `getwb`.

    `formx` is the same function.

    Parameters
    ----------
    net : Network
        Gives the sizes, and which weights learn.
    b, IW, LW : Cell
        Matrices of the same sizes as those in ``net.b``, ``net.IW`` and ``net.LW``.

    Returns
    -------
    wb : net.numWeightElements x 1
        The values that learn.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> formwb(net, Cell([3]), Cell([2]), net.LW).T
    array([[3., 2.]])
    """
    net = as_network(net, "formwb").copy()
    net.b, net.IW, net.LW = b, IW, LW
    return getwb(net)


@overload
def separatewb(net: Network, wb: ArrayLike, *, nargout: Literal[1] = 1) -> Cell: ...
@overload
def separatewb(net: Network, wb: ArrayLike, *, nargout: Literal[2]) -> tuple[Cell, Cell]: ...
@overload
def separatewb(net: Network, wb: ArrayLike, *, nargout: Literal[3]) -> tuple[Cell, Cell, Cell]: ...
@toolbox_function("b IW LW")
def separatewb(net: Network, wb: ArrayLike, *, nargout: int = 1) -> Any:
    """Split a vector in the order of `getwb` into biases and weights.

    Parameters
    ----------
    net : Network
        Gives the sizes, and the values of the weights that do not learn.
    wb : vector of net.numWeightElements
        The values.

    Returns
    -------
    b : layers x 1 Cell
        The biases.
    IW : layers x inputs Cell
        The input weights, with ``nargout=2``.
    LW : layers x layers Cell
        The layer weights, with ``nargout=3``.

    Examples
    --------
    >>> separatewb(newlin([[0, 1]], 1), [3, 2], nargout=2)
    ({[3]}, {[2]})
    """
    net = setwb(as_network(net, "separatewb"), wb)
    return outputs("separatewb", nargout, net.b.copy(), net.IW.copy(), net.LW.copy())


getx, setx, formx = alias("getx", getwb), alias("setx", setwb), alias("formx", formwb)
