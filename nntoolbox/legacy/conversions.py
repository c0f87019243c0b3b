"""Version 3's ways from version 2's bare weights to a network."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.classic import newelm, newff
from nntoolbox.constructors.competitive import newc, newlvq, newsom
from nntoolbox.constructors.linear import newlin, newp
from nntoolbox.constructors.parts import NamedFunction, chain, ranges_of
from nntoolbox.core.arrays import (
    as_finite,
    as_matrix,
    given,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Literals, constructor
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.model.network import Network


def _holding(net: Network, *weights: Any) -> Network:
    """The network with these as its biases and weights, in the order of `getwb`."""
    for (kind, i, j), value in zip(list(net.weights_by_key), weights, strict=True):
        getattr(net, kind)[i, j] = value
    return net


def _neurons(W: Any) -> int:
    return len(as_matrix(W, "The weights"))


@constructor(literals=Literals.NESTED)
def nnt2p(
    PR: ArrayLike, W: ArrayLike, B: ArrayLike, TF: NamedFunction = "hardlim", LF: NamedFunction = "learnp"
) -> Network:
    """Make a perceptron of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W, B : S x R matrix and S x 1 column
        The weights and the biases.
    TF, LF : functions, default "hardlim" and "learnp"
        As for `newp`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2p([[0, 2]], 1, -1)([0, 2])
    array([[0., 1.]])
    """
    return _holding(newp(PR, _neurons(W), TF, LF), B, W)


@constructor(literals=Literals.NESTED)
def nnt2lin(PR: ArrayLike, W: ArrayLike, B: ArrayLike, LR: float = 0.01) -> Network:
    """Make a linear layer of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W, B : S x R matrix and S x 1 column
        The weights and the biases.
    LR : float, default 0.01
        As for `newlin`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2lin([[0, 2]], 2, 1)([3])
    array([[7.]])
    """
    return _holding(newlin(PR, _neurons(W), [0], LR), B, W)


@constructor(literals=Literals.NESTED)
def nnt2c(PR: ArrayLike, W: ArrayLike, KLR: float = 0.01, CLR: float = 0.001) -> Network:
    """Make a competitive layer of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W : S x R matrix
        The weights.
    KLR, CLR : float, default 0.01 and 0.001
        As for `newc`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2c([[0, 4]], [[1], [4]])([3]).T
    array([[0., 1.]])
    """
    net = newc(PR, _neurons(W), KLR, CLR)
    return _holding(net, net.b[0], W)


@constructor(literals=Literals.NESTED)
def nnt2som(
    PR: ArrayLike, D: ArrayLike, W: ArrayLike, OLR: float = 0.9, OSTEPS: int = 1000, TLR: float = 0.02, TND: float = 1
) -> Network:
    """Make a self-organising map of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    D, W : row of int, and S x R matrix
        The size of the grid, and the weights.
    OLR, OSTEPS, TLR, TND : default 0.9, 1000, 0.02 and 1
        As for `newsom`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2som([[0, 4]], 2, [[1], [4]])([3]).T
    array([[0., 1.]])
    """
    return _holding(newsom(ranges_of(PR, "nnt2som: PR"), D, "gridtop", "linkdist", OLR, OSTEPS, TLR, TND), W)


@constructor(literals=Literals.NESTED)
def nnt2lvq(PR: ArrayLike, W1: ArrayLike, W2: ArrayLike, LR: float = 0.01, LF: NamedFunction = "learnlv2") -> Network:
    """Make a network for learning vector quantisation of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W1, W2 : S1 x R and S2 x S1 matrices
        The prototypes, and the class of each.
    LR, LF : default 0.01 and "learnlv2"
        As for `newlvq`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2lvq([[0, 4]], [[1], [4]], np.eye(2))([3]).T
    array([[0., 1.]])
    """
    counts = as_finite(W2, "nnt2lvq: W2").sum(axis=1)
    return _holding(newlvq(PR, _neurons(W1), counts / (counts.sum() or 1), LR, LF), W1, W2)


@constructor(literals=Literals.NESTED)
def nnt2rb(PR: ArrayLike, W1: ArrayLike, B1: ArrayLike, W2: ArrayLike, B2: ArrayLike) -> Network:
    """Make a radial basis network of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W1, B1, W2, B2 : matrices and columns
        As `solverb` gives them.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2rb([[0, 2]], 1, 1, 2, 3)([1])
    array([[5.]])
    """
    net = chain([_neurons(W1), _neurons(W2)], ["radbas", "purelin"], 1, "Radial Basis Network")
    net.layers[0].netInputFcn, net.inputWeights[0, 0].weightFcn = "netprod", "dist"
    net.input.range = ranges_of(PR, "nnt2rb: PR")
    return _holding(net, B1, W1, B2, W2)


@constructor(literals=Literals.NESTED)
def nnt2ff(
    PR: ArrayLike,
    W: Cell | list[Any],
    B: Cell | list[Any],
    TF: Any = None,
    BTF: NamedFunction = "traingdx",
    BLF: NamedFunction = "learngdm",
    PF: NamedFunction = "mse",
) -> Network:
    """Make a feed-forward network of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W, B : Cells or lists
        The weights and the biases of each layer.
    TF, BTF, BLF, PF : default `tansig` throughout, "traingdx", "learngdm" and "mse"
        As for `newff`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2ff([[0, 2]], [2, 3], [1, 0], ["purelin", "purelin"])([1])
    array([[9.]])
    """
    if not (isinstance(W, Cell | list) and isinstance(B, Cell | list) and len(W) == len(B)):
        raise ArgumentTypeError("nnt2ff: W and B must be cell arrays with a matrix for each layer.")
    net = newff(PR=PR, S=[*map(_neurons, W)], TF=TF, BTF=given(BTF, "traingdx"), BLF=BLF, PF=PF)
    return _holding(net, *(part for layer in zip(B, W, strict=True) for part in layer))


@constructor(literals=Literals.NESTED)
def nnt2elm(
    PR: ArrayLike,
    W1: ArrayLike,
    B1: ArrayLike,
    W2: ArrayLike,
    B2: ArrayLike,
    BTF: NamedFunction = "traingdx",
    BLF: NamedFunction = "learngdm",
    PF: NamedFunction = "mse",
) -> Network:
    """Make Elman's network of version 2's weights.

    Parameters
    ----------
    PR : R x 2 matrix
        A [min, max] row for each input.
    W1, B1, W2, B2 : matrices and columns
        As `initelm` gives them.
    BTF, BLF, PF : default "traingdx", "learngdm" and "mse"
        As for `newelm`.

    Returns
    -------
    net : Network
        With those weights.

    Examples
    --------
    >>> nnt2elm([[0, 1]], [[1, 2]], 0, 1, 0).LW[0, 0]
    array([[2.]])
    """
    net = newelm(PR=PR, S=[_neurons(W1), _neurons(W2)], TF=["tansig", "purelin"], BTF=BTF, BLF=BLF, PF=PF)
    return _holding(net, B1, *np.hsplit(as_matrix(W1, "nnt2elm: W1"), [net.input.size]), B2, W2)
